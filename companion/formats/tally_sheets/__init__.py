"""A club's old tally sheet: a row for each player, and a column for each night or round."""
