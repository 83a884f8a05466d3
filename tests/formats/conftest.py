import io
from pathlib import Path

import pytest
from openpyxl import Workbook


@pytest.fixture
def sample():
    """The text of one of the sample sheets."""
    return lambda name: (Path(__file__).parent.parent / "sheets" / f"{name}.csv").read_text()


@pytest.fixture
def workbook():
    """An xlsx file from rows by worksheet name."""

    def save(worksheets):
        book = Workbook()
        book.remove(book.active)
        for name, rows in worksheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        content = io.BytesIO()
        book.save(content)
        return content.getvalue()

    return save
