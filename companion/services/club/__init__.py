"""Running a club: its members, nights and seasons."""
