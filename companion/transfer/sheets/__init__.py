"""Spreadsheets: CSV and xlsx, both the app's own and those that people already keep."""
