"""The import command, with a flag for each question that the app may ask about a sheet."""

import shlex
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from companion.cli.options import (
    NO,
    YES,
    data_option,
    group_option,
    load_config,
    opened_app,
    opened_group,
    reading,
)
from companion.formats.files import read_file, write_file
from companion.formats.preview import Choices, Question, Reading, Role, Topic
from companion.formats.reading import UnreadableError
from companion.scoring.wording import counted, listed, quoted

if TYPE_CHECKING:
    from companion.storage.models import Import

# The answers that each flag takes, or the name of what is typed.
_ANSWER_FLAGS: dict[Topic, tuple[tuple[str, ...] | str, str]] = {
    Topic.EACH_ROW: (("deal", "match"), "Whether a row is one deal or a whole match."),
    Topic.EACH_COLUMN: (("deal", "match"), "The same for columns such as “Game 1”."),
    Topic.SCORES: (("deal", "running"), "Whether figures are of one deal, or the total so far."),
    Topic.DEALS: (("3", "4", "5", "all"), "Where nothing parts one match’s deals from the next."),
    Topic.TEAMS: (("2", "3", "all"), "Where nothing parts one match’s teams from the next."),
    Topic.PARTNERS: (("add", "alone"), "For partners with scores of their own."),
    Topic.KEEPER: ("NAME", "Whose sheet it is, where it names only a partner."),
    Topic.TOTALS: (("scores", "totals"), "Which count where most totals differ from the scores."),
    Topic.YEAR: ("YEAR|none", "The year of dates that have none."),
    Topic.UNDATED: (("above", "none"), "The date of a match without one of its own."),
    Topic.NEW_NAME: (("substitute", "same"), "Who a new name in the middle of a match is."),
    Topic.REPEATS: (("keep", "skip"), "For a match that the file holds twice."),
    Topic.VOID: (("keep", "skip"), "For matches marked as void, practice or a draft."),
    Topic.OTHER_TABLES: (("keep", "skip"), "For tables that may hold no matches."),
    Topic.TALLY: (("nights", "rounds", "no"), "What the columns of a club’s tally sheet are."),
    Topic.FIRST_DATE: ("DATE", "The date of a tally sheet’s first column."),
}


def _answer_options(command: Callable[..., int]) -> Callable[..., int]:
    for topic, (answers, text) in reversed(_ANSWER_FLAGS.items()):
        kind: dict[str, Any] = (
            {"metavar": answers} if isinstance(answers, str) else {"type": click.Choice(answers)}
        )
        command = click.option(f"--{topic}", topic.name.lower(), help=text, **kind)(command)
    return command


@click.command("import")
@click.argument("file")
@click.option("--dry-run", is_flag=True, help="Print the match file that was read; store nothing.")
@click.option("--day-first/--month-first", default=None, help="How to read a date like 3/4/2026.")
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="COLUMN=ROLE",
    help=f"Correct what a column, named by heading or letter, holds: {listed(Role, 'or')}.",
)
@click.option("--skip-row", multiple=True, metavar="[WORKSHEET!]ROW", help="Leave a row out.")
@click.option("--skip-worksheet", multiple=True, metavar="NAME", help="Leave a worksheet out.")
@_answer_options
@click.option(
    "--changed",
    type=click.Choice(("replace", "keep", "add")),
    help="For matches that differ from their earlier selves.",
)
@click.option("--leave-binned", is_flag=True, help="Restore no match that is in the bin.")
@data_option
@group_option
def import_(
    file: str,
    dry_run: bool,
    day_first: bool | None,
    columns: tuple[str, ...],
    skip_row: tuple[str, ...],
    skip_worksheet: tuple[str, ...],
    changed: str | None,
    leave_binned: bool,
    data: Path | None,
    group_name: str | None,
    **flags: str | None,
) -> int:
    """Store the matches of a match file, CSV or xlsx."""
    from companion.services import imports
    from companion.services.import_plan import Decisions, OnChange, refusals, score_for_import

    answers = {Topic[name.upper()].value: answer for name, answer in flags.items() if answer}
    if day_first is not None:
        answers[Topic.DATES] = "day" if day_first else "month"
    left_out = frozenset((*skip_row, *(f"{name}!" for name in skip_worksheet)))
    with reading(file) as content:
        read = _read(
            content, Choices(answers, {}, left_out), columns, _remembered(data, group_name)
        )
    for line in (read.layout, *read.notes, *read.skipped, *read.differences):
        click.echo(line, err=True)
    if dry_run:
        click.echo(write_file(read.matches, "json", read.house_rules, read.club), nl=False)
    pads = [score_for_import(match) for match in read.matches]
    if refused := refusals(pads):
        click.echo("\n".join([*refused, "Nothing was stored."]), err=True)
        return NO
    if not dry_run:
        decisions = Decisions(OnChange(changed) if changed else None, leave_binned=leave_binned)
        with opened_group(data, group_name) as group_id:
            done = imports.import_at_once(
                group_id, Path(file).name, pads, _show_progress, reading=read, decisions=decisions
            )
            click.echo(_describe(done))
            if read.club.nights:
                click.echo(f"The file had {counted(len(read.club.nights), 'club night')}.")
    return YES


def _remembered(data: Path | None, group_name: str | None) -> Mapping[str, Choices]:
    """The group's earlier answers. Where there are no scores yet, a dry run must make no folder."""
    from companion.services.errors import RefusedError
    from companion.services.groups import named_group
    from companion.services.import_preview import remembered_choices
    from companion.storage.database import DATABASE_FILE

    config = load_config(data)
    if not (config.database_url or (config.data_dir / DATABASE_FILE).exists()):
        return {}
    with opened_app(config), suppress(RefusedError):  # a dry run needs no group
        return remembered_choices(named_group(group_name).id)
    return {}


def _read(
    content: bytes, choices: Choices, columns: Sequence[str], remembered: Mapping[str, Choices]
) -> Reading:
    read = read_file(content, choices, remembered)
    if columns:
        roles = {key: role for column in columns for key, role in _roles(column, read).items()}
        read = read_file(content, replace(choices, roles=roles), remembered)
    if question := next(iter(read.open_questions), None):
        raise UnreadableError(f"{question.text} Use {_flags(question, read)}.")
    if read.errors:
        raise UnreadableError(read.errors[0])
    return read


def _flags(question: Question, read: Reading) -> str:
    """The flags that answer a question."""
    if question.key == Topic.DATES:
        return "--day-first or --month-first"
    if question.key in _ANSWER_FLAGS:
        typed = _ANSWER_FLAGS[Topic(question.key)][0]
        answers = [typed] if isinstance(typed, str) else question.answers
        return listed((f"--{question.key} {answer}" for answer in answers), "or")
    column = next(each for each in read.columns if each.key == question.key)
    name = shlex.quote(column.letters or column.heading)
    return listed((f"--column {name}={role}" for role in question.answers), "or")


def _roles(correction: str, read: Reading) -> dict[str, Role]:
    heading, _, role = correction.rpartition("=")
    keys = [column.key for column in read.columns if column.heading.lower() == heading.lower()]
    keys = keys or [column.key for column in read.columns if column.letters == heading.upper()]
    if role not in list(Role):
        raise click.ClickException(f"--column: {quoted(role)} is none of {listed(Role, 'or')}.")
    if not keys:
        raise click.ClickException(
            f"--column: No column has the heading or letter {quoted(heading)}."
        )
    return dict.fromkeys(keys, Role(role))


def _describe(done: "Import") -> str:
    replaced = f", {done.replaced:,} in place of earlier ones, now in the bin" * bool(done.replaced)
    known = f"; {done.known:,} were there already" * bool(done.known)
    return f"Stored {counted(done.stored, 'match', 'matches')}{replaced}{known}."


def _show_progress(stored: int, to_store: int) -> None:
    if sys.stderr.isatty():
        click.echo(f"\r{stored:,} of {to_store:,}", nl=stored == to_store, err=True)
