"""Hand & Foot Companion keeps score for people who play with real cards."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask

    from companion.config import Config


def create_app(config: "Config | None" = None) -> "Flask":
    """The Flask app. Without `config`, its settings come from the environment."""
    from companion import web  # here, so that `companion.scoring` loads no Flask

    return web.create_app(config)
