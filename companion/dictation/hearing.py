"""What can be made of a text that may not all be understood."""

from dataclasses import dataclass
from itertools import pairwise

from companion.dictation.errors import MOST_WORDS, NotUnderstoodError
from companion.dictation.side import read_with_doubts
from companion.scoring.entry import Entry
from companion.scoring.terms import Terms

MOST_GAPS = 5  # past this, the text is about something else


@dataclass(frozen=True)
class Heard:
    text: str
    entry: Entry  # what was understood
    understood: str  # the text without its gaps, which reads as that entry
    gaps: tuple[NotUnderstoodError, ...]  # in the order found

    @property
    def question(self) -> NotUnderstoodError | None:
        """The first trouble, if an answer would settle it."""
        return self.gaps[0] if self.gaps and self.gaps[0].choices else None

    @property
    def pieces(self) -> list[tuple[str, bool]]:
        """The text in order, with whether each piece is a gap."""
        cuts = sorted({0, len(self.text)}.union(*((gap.start, gap.end) for gap in self.gaps)))
        pieces: list[tuple[str, bool]] = []
        for start, end in pairwise(cuts):
            piece = self.text[start:end]
            is_gap = any(gap.start <= start < gap.end for gap in self.gaps)
            if is_gap and len(pieces) > 1 and pieces[-1][0].isspace():  # neighbours are one gap
                piece = pieces.pop(-2)[0] + pieces.pop()[0] + piece
            pieces.append((piece, is_gap))
        return pieces

    @property
    def rest(self) -> str:
        """The words that are still to be put right."""
        return " ".join(piece for piece, is_gap in self.pieces if is_gap)


def hear(text: str, terms: Terms) -> Heard:
    """Read what can be read, leaving out each stretch that cannot."""
    gaps: list[NotUnderstoodError] = []
    understood = text
    # Each gap costs another reading, and all of them together are held to the longest text's.
    for _ in range(
        max(1, min(MOST_GAPS, MOST_WORDS // (len(text.split(maxsplit=MOST_WORDS)) or 1)))
    ):
        try:
            reading = read_with_doubts(understood, terms)
            if not reading.doubts:
                return Heard(text, reading.entry, understood, tuple(gaps))
            gap = reading.doubts[0]
        except NotUnderstoodError as error:
            gap = error
        gaps.append(gap)
        # Of the same length, so that later gaps have their places in the text as it was said.
        blank = ";".ljust(gap.end - gap.start)
        understood = understood[: gap.start] + blank + understood[gap.end :]
    return Heard(text, Entry(), "", tuple(gaps))
