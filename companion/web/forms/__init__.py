"""WTForms forms, and their fields."""
