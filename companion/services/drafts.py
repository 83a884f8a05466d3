"""A deal being counted, as the screens and the other services see it."""

import hashlib
from functools import cached_property

from sqlalchemy import select

from companion.keypad.fields import field_label
from companion.keypad.side import Side
from companion.keypad.typed import SideReading, read_fields
from companion.scoring.checks import check_against_pack, check_entry
from companion.scoring.match import Deal, Match
from companion.scoring.pad import ScoredDeal, score_deal
from companion.scoring.problems import errors
from companion.scoring.score import score_entry
from companion.scoring.terms import Terms
from companion.services.errors import NotFoundError
from companion.storage.database import db
from companion.storage.models import Draft, MatchRecord, Status, Visibility


class DealInProgress:
    """A draft, read by the rules of its match. It lasts for one request."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.record = draft.match

    @cached_property
    def match(self) -> Match:
        """The teams and the rules. Its saved deals are not loaded."""
        return self.record.to_match(with_deals=False)

    @cached_property
    def terms(self) -> tuple[Terms, ...]:
        number = self.draft.number
        return self.match.terms(
            number, [sum(team.scores[: number - 1]) for team in self.record.teams]
        )

    @property
    def minimums_differ(self) -> bool:
        return len({terms.minimum for terms in self.terms}) > 1

    @property
    def sides(self) -> tuple[Side, ...]:
        return self.draft.sides

    def set_side(self, team: int, side: Side) -> None:
        self.draft.sides = (*self.sides[:team], side, *self.sides[team + 1 :])

    def reading(self, team: int) -> SideReading:
        return read_fields(self.sides[team], self.match.rules)

    def running_total(self, team: int) -> int | None:
        """The side's score so far. None while a typed field cannot be read."""
        reading = self.reading(team)
        return None if reading.mistakes else score_entry(reading.entry, self.terms[team]).total

    def reasons_not_to_save(self, team: int) -> list[str]:
        """Why this side cannot be saved, even by a table ruling."""
        if self.record.visibility == Visibility.BIN:
            return ["This match is in the bin. Restore it on its score pad first."]
        if self.record.status == Status.ABANDONED and not self.draft.is_correction:
            return ["This match was abandoned. Take it up again on its score pad first."]
        if self.record.status == Status.FINISHED and not self.draft.is_correction:
            return ["This match is over, so it takes no further deal."]
        if self.sides[team].second_counts:
            return [f"{self.match.labels[team]} were counted twice. Choose which count is right."]
        reading = self.reading(team)
        if reading.entry.is_empty and not reading.mistakes:
            label = self.match.labels[team]
            return [f"No cards are entered for {label}. Enter what was melded and left over."]
        return [f"{field_label(name)}: {text}" for name, text in reading.mistakes.items()]

    def broken_rules(self, team: int) -> list[str]:
        entry, terms = self.reading(team).entry, self.terms[team]
        found = [*check_entry(entry, terms), *check_against_pack([entry], terms)]
        return [error.message for error in errors(found)]

    def scored(self, ruling: str = "") -> ScoredDeal:
        entries = tuple(self.reading(team).entry for team in range(len(self.sides)))
        return score_deal(Deal(entries, ruling), self.terms, self.match.labels)

    def still_counting(self) -> list[int]:
        return [team for team, side in enumerate(self.sides) if not side.finished]

    def teams_to_wait_for(self) -> list[int]:
        """Teams that could finish and have not. One that the rules refuse waits for a ruling."""
        if self.draft.is_correction:
            return []
        return [team for team in self.still_counting() if not self.broken_rules(team)]

    @property
    def version(self) -> str:
        """A mark that changes with any side, so that an answer can name what it was given about."""
        return digest([side.to_json() for side in self.sides])

    @property
    def corrected_deal(self) -> Deal | None:
        return (
            self.record.to_match().deals[self.draft.number - 1]
            if self.draft.is_correction
            else None
        )

    @property
    def differs_from_saved(self) -> bool:
        saved = self.corrected_deal
        return saved is not None and saved.entries != self.scored().deal.entries

    @property
    def was_discarded(self) -> bool:
        return not self.draft.is_open and self.differs_from_saved

    def is_taken(self, team: int, phone: str) -> bool:
        """Whether another phone is counting this team."""
        return self.sides[team].phone not in ("", phone) and not self.sides[team].finished

    def teams_left_for(self, phone: str) -> list[int]:
        """The teams that this phone could count next, its own first."""
        free = [team for team in self.teams_to_wait_for() if not self.is_taken(team, phone)]
        return sorted(free, key=lambda team: not self.sides[team].phone)


def digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:12]


def find_deal(group_id: int, draft_id: str, team: int = 0) -> DealInProgress:
    draft = db.session.get(Draft, draft_id)
    if draft is None or not draft.match.is_visible_to(group_id) or not 0 <= team < len(draft.sides):
        raise NotFoundError
    return DealInProgress(draft)


def lock_deal(group_id: int, draft_id: str, team: int = 0) -> DealInProgress:
    """Within a transaction, take the lock of the draft's match, and then read the draft."""
    if db.engine.name != "sqlite":  # which has a single writer anyway
        its_match = select(MatchRecord.id).join(Draft).where(Draft.id == draft_id)
        db.session.execute(its_match.with_for_update(of=MatchRecord))
    return find_deal(group_id, draft_id, team)


def unsaved_corrections(record: MatchRecord) -> list[Draft]:
    query = select(Draft).filter_by(match_id=record.id, is_open=True, is_correction=True)
    drafts = db.session.scalars(query.order_by(Draft.number))
    return [draft for draft in drafts if DealInProgress(draft).differs_from_saved]
