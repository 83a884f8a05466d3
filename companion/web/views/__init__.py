"""One blueprint for each screen."""

from companion.web.views import (
    deals,
    entry,
    files,
    history,
    home,
    joining,
    match_settings,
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
        match_settings,
        referee,
        rules,
        history,
        stats,
        players,
        files,
        joining,
    )
]
