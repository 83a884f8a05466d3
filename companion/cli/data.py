"""Commands on the stored scores: import, export, backup, restore and group."""

import os
import shutil
import sys
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

import click

from companion.cli.options import (
    NO,
    YES,
    data_option,
    group_option,
    load_config,
    opened_app,
    opened_group,
    plain_errors,
    reading,
)
from companion.config import Config
from companion.formats.files import MEDIA_TYPES, read_file, write_file
from companion.formats.preview import Choices, Reading, Role
from companion.formats.reading import UnreadableError
from companion.scoring.wording import counted, listed, quoted

if TYPE_CHECKING:
    from companion.storage.models import Group

_OTHER_SPREADSHEETS = ("xls", "ods", "numbers")
_SQLITE_FILE = b"SQLite format 3\0"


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
@data_option
@group_option
def import_(
    file: str,
    dry_run: bool,
    day_first: bool | None,
    columns: tuple[str, ...],
    data: Path | None,
    group_name: str | None,
) -> int:
    """Store the matches of a match file, CSV or xlsx."""
    from companion.services import imports
    from companion.services.import_plan import refusals, score_for_import

    with reading(file) as content:
        read = _read(content, day_first, columns)
    for line in (read.layout, *read.notes, *read.skipped, *read.differences):
        click.echo(line, err=True)
    if dry_run:
        click.echo(write_file(read.matches, "json"), nl=False)
    pads = [score_for_import(match) for match in read.matches]
    if refused := refusals(pads):
        click.echo("\n".join([*refused, "Nothing was stored."]), err=True)
        return NO
    if not dry_run:
        with opened_group(data, group_name) as group_id:
            done = imports.import_at_once(group_id, Path(file).name, pads, _show_progress)
            known = f"; {done.known:,} were there already" if done.known else ""
            click.echo(f"Stored {counted(done.stored, 'match', 'matches')}{known}.")
    return YES


@click.command()
@click.option("--format", "file_format", type=click.Choice(list(MEDIA_TYPES)))
@click.option("--output", type=click.Path(path_type=Path), help="By default, standard output.")
@data_option
@group_option
def export(
    file_format: str | None, output: Path | None, data: Path | None, group_name: str | None
) -> None:
    """Write all matches, as a match file unless --format or the name of --output says otherwise."""
    from companion.services.history import every_match

    output = None if output == Path("-") else output
    file_format = file_format or _format_of(output)
    if file_format == "xlsx" and not output and sys.stdout.isatty():
        raise click.ClickException("An xlsx file cannot be shown here. Name one with --output.")
    with opened_group(data, group_name) as group_id:
        matches = every_match(group_id)
        first = list(islice(matches, 1))
        content = write_file(chain(first, matches), file_format)
    if output is None:
        click.echo(content, nl=False)
        return
    try:
        _check_may_replace(output, has_matches=bool(first))
        _write(output, content)
    except OSError as error:
        raise click.ClickException(f"{output}: {error.strerror}.") from None


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@data_option
def backup(file: Path | None, data: Path | None) -> None:
    """Copy every group's scores to FILE, or into the backups folder. The app may be running."""
    from companion.storage.backups import BackupReason, make_backup

    if file and (file.exists() or not file.absolute().parent.is_dir()):
        raise click.ClickException(f"{file}: Name a new file, in a folder that exists.")
    config = load_config(data)
    with plain_errors():
        click.echo(make_backup(config, BackupReason.ASKED, file))


@click.command()
@click.argument(
    "file", required=False, type=click.Path(path_type=Path, exists=True, dir_okay=False)
)
@data_option
def restore(file: Path | None, data: Path | None) -> None:
    """Bring back the backup FILE, keeping what it replaces. Without FILE, list the backups."""
    from companion.storage.backups import list_backups, restore_backup

    config = load_config(data)
    if file is None:
        found = "\n".join(map(str, list_backups(config)))
        click.echo(
            f"{found}\nThe newest is last. Run “companion restore FILE”."
            if found
            else "There are no backups."
        )
        return
    with plain_errors():
        replaced = restore_backup(config, file)
    click.echo("Restored." + (f" What it replaced is kept in {replaced}" if replaced else ""))


@click.group()
def group() -> None:
    """Host several groups, each with its own invitation."""


@group.command()
@click.argument("name")
@data_option
def add(name: str, data: Path | None) -> None:
    """Add a group. With more than one, this computer needs an invitation too."""
    from companion.services.groups import add_group

    config = load_config(data)
    with opened_app(config):
        click.echo(_describe(add_group(name), config))


@group.command("list")
@data_option
def list_(data: Path | None) -> None:
    """Show each group with its short code and invitation."""
    from companion.services.groups import all_groups

    config = load_config(data)
    with opened_app(config):
        for each in all_groups():
            click.echo(_describe(each, config))


def _format_of(output: Path | None) -> str:
    suffix = output.suffix.lower().removeprefix(".") if output else ""
    if suffix in _OTHER_SPREADSHEETS:
        raise click.ClickException(f"--output: End the name in .xlsx or .csv, not .{suffix}.")
    return suffix if suffix in MEDIA_TYPES else "json"


def _check_may_replace(output: Path, *, has_matches: bool) -> None:
    if not output.is_file():
        return
    with output.open("rb") as file:
        start = file.read(len(_SQLITE_FILE))
    if start == _SQLITE_FILE:
        raise click.ClickException(f"{output} is a database or a backup. Name another file.")
    if start and not has_matches:
        raise click.ClickException(
            f"There are no matches to replace {output} with. Check --data and --group."
        )


def _write(output: Path, content: bytes) -> None:
    from companion.storage.files import replacing

    if output.exists() and not (output.is_file() and os.access(output, os.W_OK)):
        output.write_bytes(content)  # a pipe or a device, or else it raises the right error
        return
    with replacing(output.resolve()) as successor:
        if output.exists():
            shutil.copymode(output, successor)
        successor.write_bytes(content)


def _read(content: bytes, day_first: bool | None, columns: tuple[str, ...]) -> Reading:
    read = read_file(content, Choices(day_first))
    if columns:
        roles = {key: role for column in columns for key, role in _roles(column, read).items()}
        read = read_file(content, Choices(day_first, roles))
    if read.errors:
        unanswered = read.asks_day_first and day_first is None
        advice = " Use --day-first or --month-first." if unanswered else ""
        raise UnreadableError(read.errors[0] + advice)
    return read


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


def _show_progress(stored: int, to_store: int) -> None:
    if sys.stderr.isatty():
        click.echo(f"\r{stored:,} of {to_store:,}", nl=stored == to_store, err=True)


def _describe(hosted: "Group", config: Config) -> str:
    return f"{hosted.name}\t{hosted.short_code}\t{config.public_url}/join/{hosted.invitation}"
