"""The app's own spreadsheet, written as CSV or xlsx and read back."""
