from companion.formats.grid import column_letters


def test_columns_are_lettered_as_in_a_spreadsheet():
    assert [column_letters(column) for column in (0, 25, 26, 52)] == ["A", "Z", "AA", "BA"]
