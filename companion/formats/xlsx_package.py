"""The zip archive of XML parts that an xlsx file is, opened within the limits."""

import io
import lzma
import posixpath
import zlib
from collections.abc import Iterator
from typing import NoReturn
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from companion.formats import reading
from companion.formats.reading import UnreadableError

SAVE_AS = "Choose “Save as” or “Export” there, and save it as xlsx or CSV."
DAMAGED = f"The workbook is damaged. Try to open it in your spreadsheet. {SAVE_AS}"
# All that `zipfile` and `expat` raise for a broken file, and a part or an index that is not there.
DAMAGE = (
    BadZipFile,
    EOFError,
    LookupError,
    OSError,
    OverflowError,
    RuntimeError,
    ValueError,
    expat.ExpatError,
    lzma.LZMAError,
    zlib.error,
)

Element = tuple[str, dict[str, str], str]  # tag without its prefix, attributes, text

_CHUNK = 2**16
_OTHER_KINDS = {
    "content.xml": "an OpenDocument file (.ods). Open it in LibreOffice.",
    "Index/Document.iwa": "a Numbers file. Open it in Numbers.",
    "Index.zip": "a Numbers file. Open it in Numbers.",
    "xl/workbook.bin": "a binary workbook (.xlsb). Open it in Excel.",
    "word/document.xml": "a Word document. Copy its table into a spreadsheet.",
}


class Package:
    def __init__(self, content: bytes) -> None:
        self._archive = ZipFile(io.BytesIO(content))
        names = set(self._archive.namelist())
        for name, kind in _OTHER_KINDS.items():
            if name in names:
                raise UnreadableError(f"This is {kind} {SAVE_AS}")
        if "_rels/.rels" not in names:
            raise UnreadableError("This is a zip archive. Take the xlsx or CSV file out of it.")
        # `zipfile` never unpacks more than a part declares, so the sizes can be trusted.
        if sum(part.file_size for part in self._archive.infolist()) > reading.LARGEST_UNPACKED:
            raise UnreadableError(
                f"The workbook unpacks to over {reading.LARGEST_UNPACKED // 2**20} MB. "
                "Split it in two."
            )

    def links(self, part: str, kind: str) -> dict[str, str]:
        """The parts of one kind that `part` refers to, by id. The package itself is ''."""
        folder, name = posixpath.split(part)
        return {
            link["Id"]: posixpath.normpath(posixpath.join(folder, link["Target"])).lstrip("/")
            for tag, link, _ in self.elements(posixpath.join(folder, "_rels", f"{name}.rels"))
            if tag == "Relationship" and link["Type"].endswith(f"/{kind}")
        }

    def elements(self, part: str) -> Iterator[Element]:
        """Each element as it closes, so children come before their parent."""
        deepest = reading.DEEPEST_NESTING
        unclosed: list[dict[str, str]] = []
        closed: list[Element] = []
        text: list[str] = []

        def start(_: str, attributes: dict[str, str]) -> None:
            unclosed.append(attributes)
            text.clear()
            if len(unclosed) > deepest:
                raise UnreadableError(f"The workbook nests its XML too deeply: over {deepest}.")

        def end(tag: str) -> None:
            closed.append((tag.rpartition(":")[2], unclosed.pop(), "".join(text)))

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = start
        parser.EndElementHandler = end
        parser.CharacterDataHandler = text.append
        parser.StartDoctypeDeclHandler = _refuse_doctype
        with self._archive.open(part) as stream:
            while chunk := stream.read(_CHUNK):
                parser.Parse(chunk)
                yield from closed
                closed.clear()
        parser.Parse(b"", True)
        yield from closed


def _refuse_doctype(*_: object) -> NoReturn:
    """No spreadsheet writes one, and its entities could swell past any limit."""
    raise UnreadableError(DAMAGED)
