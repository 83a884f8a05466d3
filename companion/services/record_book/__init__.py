"""Standings, records, rivalries and each player's figures, all from finished matches."""
