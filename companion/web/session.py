"""What a phone's cookie remembers from page to page. None of it grants any access."""

from flask import session


def remember(**facts: object) -> None:
    """Write to the cookie. Never call it in a poll, which could bring back an old cookie."""
    for name, value in facts.items():
        if session.get(name) != value:
            session[name] = value


def way_of_entry() -> str | None:
    return session.get("entry")


def last_match_id() -> int | None:
    return session.get("match")


def last_team(draft_id: str) -> int | None:
    """The team that this phone was counting in this deal."""
    return session.get("team") if session.get("draft") == draft_id else None


def wants_ruling(draft_id: str) -> bool:
    return session.get("ruling") == draft_id
