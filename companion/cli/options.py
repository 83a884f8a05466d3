"""What the commands share: exit statuses, options, and ways to their input.

Flask and the database are imported late, so that commands which store nothing start at once.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from companion.config import Config, ConfigError
from companion.formats.reading import LARGEST_FILE, UnreadableError

if TYPE_CHECKING:
    from flask import Flask

YES, NO, UNREADABLE = 0, 1, 2

data_option = click.option(
    "--data", type=click.Path(path_type=Path), metavar="DIR", help="The folder of the scores."
)
group_option = click.option(
    "--group", "group_name", metavar="NAME", help="Which group, where there are several."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def load_config(data: Path | None) -> Config:
    try:
        return Config.from_environment(data)
    except ConfigError as error:
        raise click.ClickException(str(error)) from None


@contextmanager
def reading(path: str) -> Iterator[bytes]:
    """A file's content, or standard input for `-`. Whatever fails to read it names the file."""
    try:
        with click.open_file(path, "rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise click.ClickException(f"{path}: {error.strerror}.") from None
    try:
        yield content
    except UnreadableError as error:
        raise click.ClickException(f"{path}: {error}") from None


@contextmanager
def plain_errors() -> Iterator[None]:
    from companion.services.errors import RefusedError
    from companion.storage.errors import StorageError, explained_errors

    try:
        with explained_errors():
            yield
    except (RefusedError, StorageError) as error:
        raise click.ClickException(str(error)) from None


@contextmanager
def opened_app(config: Config) -> Iterator["Flask"]:
    from companion.storage.database import db
    from companion.web import create_app

    with plain_errors():
        app = create_app(config)
        with app.app_context():
            try:
                yield app
            finally:
                db.session.close()
                db.engine.dispose()


@contextmanager
def opened_group(data: Path | None, name: str | None) -> Iterator[int]:
    from companion.services.groups import named_group

    with opened_app(load_config(data)):
        yield named_group(name).id
