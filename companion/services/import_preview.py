"""Reading a file for a group, with the answers that it gave for earlier sheets."""

from functools import lru_cache

from sqlalchemy import select

from companion.formats.files import read_file
from companion.formats.preview import Choices, Reading
from companion.scoring.pad import Pad
from companion.services.import_plan import score_for_import
from companion.storage.database import db
from companion.storage.models import Import, ImportStage


def remembered_choices(group_id: int) -> dict[str, Choices]:
    """How the latest sheet with each set of headings was read, unless its import was undone."""
    query = (
        select(Import.headings, Import.choices)
        .filter_by(group_id=group_id, stage=ImportStage.DONE)
        .where(Import.headings.is_not(None), Import.choices.is_not(None))
    )
    rows = db.session.execute(query.order_by(Import.id))
    return {headings: Choices.from_json(stored) for headings, stored in rows if headings and stored}


def read_upload(group_id: int, content: bytes, choices: Choices) -> tuple[Reading, list[Pad]]:
    """An upload's matches, scored. Raises UnreadableError."""
    return _read(content, choices, tuple(remembered_choices(group_id).items()))


def forget_upload() -> None:
    _read.cache_clear()


@lru_cache(maxsize=1)  # the upload, its preview and its import would each read a long file again
def _read(
    content: bytes, choices: Choices, remembered: tuple[tuple[str, Choices], ...]
) -> tuple[Reading, list[Pad]]:
    reading = read_file(content, choices, dict(remembered))
    return reading, [score_for_import(match) for match in reading.matches]
