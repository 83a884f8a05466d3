"""A club: who sits where, who won a night, and who leads a season. It stores nothing."""
