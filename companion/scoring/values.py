"""Numbers and switches as JSON holds them, in rules and in match files alike."""

from companion.scoring.wording import quoted


def whole_number(value: object, least: int, most: int) -> int:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is int and least <= value <= most:
        return value
    in_quotes = isinstance(value, str) and value.removeprefix("-").isdecimal()
    hint = " Write it without quotes." if in_quotes else ""
    raise ValueError(f"{quoted(value)} is not a whole number from {least:,} to {most:,}.{hint}")


def switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError(f"{quoted(value)} is neither true nor false.")
    return value
