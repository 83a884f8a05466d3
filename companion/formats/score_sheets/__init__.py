"""Reads the score sheets that people already keep.

`tables` finds a worksheet's tables, and `reshape` turns and splits them until matches run down.
`columns` proposes a role for each column, and `layout` shares the columns out among the teams.
`lines` reads each row by that layout, `group_rows` gathers rows into matches, `parts` chooses
which figures to add, and `totals` adds them. `build_matches` and `whole_file` check the result.
Where two readings fit, a step asks the user, through `Findings.ask`.
"""
