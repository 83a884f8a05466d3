"""One blueprint for each screen."""

from companion.web.screens import (
    deals,
    entry,
    files,
    history,
    home,
    joining,
    managing,
    pad,
    players,
    referee,
    rules,
    stats,
)

BLUEPRINTS = [
    screen.blueprint
    for screen in (
        home,
        pad,
        entry,
        deals,
        managing,
        referee,
        rules,
        history,
        stats,
        players,
        files,
        joining,
    )
]
