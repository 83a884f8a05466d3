"""All of a group's scores as one file."""

from companion.formats.files import write_file
from companion.services.club.transfer import exported_club
from companion.services.history import every_match
from companion.services.house_rules import exported_rules


def export_file(group_id: int, file_format: str) -> bytes:
    house_rules, club = exported_rules(group_id), exported_club(group_id)
    return write_file(every_match(group_id), file_format, house_rules, club)


def has_scores(group_id: int) -> bool:
    return bool(next(every_match(group_id), None) or exported_club(group_id).nights)
