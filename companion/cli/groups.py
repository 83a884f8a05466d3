"""Commands for a server that hosts several groups."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from companion.cli.options import data_option, load_config, opened_app
from companion.config import Config

if TYPE_CHECKING:
    from companion.storage.models import Group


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


def _describe(hosted: "Group", config: Config) -> str:
    return f"{hosted.name}\t{hosted.short_code}\t{config.public_url}/join/{hosted.invitation}"
