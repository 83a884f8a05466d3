"""Whether a sheet is a club's tally, and what has to be asked about one."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date

from companion.club.night import Club
from companion.formats.dates import find_date
from companion.formats.grid import Sheet
from companion.formats.preview import Choices, Findings, Reading, Topic
from companion.formats.reading import UnreadableError
from companion.formats.tally_sheets.headings import are_nights, stated_first_date
from companion.formats.tally_sheets.scores import TallySheet, read_tally, tally_nights
from companion.scoring.match import MOST_PLAYERS
from companion.scoring.wording import quoted

_LAYOUT = "A club’s tally sheet, with a row for each player."
_NIGHT_NAME = "Club night"


def read_if_tally(
    sheets: Sequence[Sheet], choices: Choices, as_matches: Callable[[], Reading]
) -> Reading:
    """A sheet that reads as matches is that, unless the user says otherwise."""
    answer = choices.answers.get(Topic.TALLY)
    if answer == "no":
        return as_matches()
    if answer:
        return _read(read_tally(sheets[0]), sheets, choices)
    tally = None
    with suppress(UnreadableError):
        tally = read_tally(sheets[0])
    if not (tally and (tally.rows > MOST_PLAYERS or are_nights(tally.headings))):
        return as_matches()
    with suppress(UnreadableError):
        if not (reading := as_matches()).errors:
            return reading
    return _read(tally, sheets, choices)


def _read(tally: TallySheet, sheets: Sequence[Sheet], choices: Choices) -> Reading:
    findings = Findings(choices)
    for place in tally.left_out:
        findings.skipped.add(f"{place} holds no player’s scores.")
    for sheet in sheets[1:]:
        findings.skipped.add(f"Worksheet {quoted(sheet[0].worksheet)}: only the first is read.")
    findings.notes.add("A blank or 0 means that the player was not there.")
    columns = findings.ask(
        Topic.TALLY,
        "Is this a club’s tally sheet?",
        nights="Yes, with a column for each night",
        rounds="Yes, with a column for each round of one night",
        no="No, it holds whole matches with their teams",
    )
    if columns and (first := stated_first_date(tally.headings) or _ask_date(tally, findings)):
        try:
            nights = tally_nights(tally, _NIGHT_NAME, first, as_nights=columns == "nights")
            findings.club = Club(nights=tuple(nights))
        except UnreadableError as error:
            findings.errors.add(error)
    return findings.reading((), _LAYOUT)


def _ask_date(tally: TallySheet, findings: Findings) -> date | None:
    question = f"On what date was {quoted(tally.headings[0])} played? Write it like 6 Jan 2026."
    if not (answer := findings.ask(Topic.FIRST_DATE, question)):
        return None
    days = set(find_date(answer) or ()) - {None}
    if len(days) != 1:
        findings.errors.add(f"{quoted(answer)} is no clear date. Write it like 6 Jan 2026.")
    return days.pop() if len(days) == 1 else None
