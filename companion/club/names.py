"""Lists of names: as people paste them, and as they look for their own."""

import re
import unicodedata

from companion.scoring.match import check_name, name_key, tidy_text
from companion.scoring.wording import quoted

_BULLET = re.compile(r"^(?:[-–•*·☐□✓✔]+|\(?\d+[.):]?(?=\s)|\d+[.)])\s*")
_CONTACT = re.compile(r"<?[^\s<>,;]+@[^\s<>,;]+>?|\+?\(?\d[\d() .-]{5,}\d")
_COUPLE = re.compile(r"\s(?:&|and|\+)\s", re.IGNORECASE)
_HEADINGS = {"name", "names", "member", "members", "player", "players", "first name last name"}


def read_names(text: str) -> list[str]:
    """One name to a line, or all on one line with commas. Raises ValueError where it must guess.

    Numbering, bullets, a heading, telephone numbers and e-mail addresses are dropped.
    """
    lines = [line for line in _CONTACT.sub("", text).splitlines() if line.strip()]
    if len(lines) == 1:
        lines = re.split(r"[,;\t]", lines[0])
    names = [_BULLET.sub("", tidy_text(line)).strip(' ,;:"-–') for line in lines]
    names = [name for name in names if name]
    if names and name_key(names[0]) in _HEADINGS:
        del names[0]
    unique: dict[str, str] = {}
    for name in names:
        if _COUPLE.search(name) or set(name) & set(",;"):
            raise ValueError(
                f"Is {quoted(name)} one person or more? Give each person a line, without commas."
            )
        check_name(name)
        if name_key(name) in unique:
            raise ValueError(f"{quoted(name)} is there twice. Remove one, or add an initial.")
        unique[name_key(name)] = name
    return list(unique.values())


def alphabetically(name: str) -> tuple[str, str]:
    """A sort key that puts Émile among the Es."""
    letters = unicodedata.normalize("NFKD", name_key(name))
    return "".join(letter for letter in letters if not unicodedata.combining(letter)), name
