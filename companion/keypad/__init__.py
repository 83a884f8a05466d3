"""A deal while it is being entered: what each key and typed field does to a team's side."""
