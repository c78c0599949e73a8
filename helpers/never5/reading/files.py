"""Open a file, and hand it to the reader of its format."""

from collections.abc import Collection
from pathlib import Path

from never5.reading import delimited, workbooks
from never5.reading.tables import Table

LARGEST_FILE = 1_000_000_000


def read_table(path: Path, sheet: str | None, asked_for: Collection[str]) -> Table:
    """`asked_for` are names of columns, which help to find the header."""
    with path.open("rb") as file:
        # A pipe has no size, so the reading is bounded too.
        too_large = path.stat().st_size > LARGEST_FILE
        content = b"" if too_large else file.read(LARGEST_FILE + 1)
    if too_large or len(content) > LARGEST_FILE:
        raise ValueError(f"The file is over the limit of {LARGEST_FILE / 1e9:g} GB.")
    if content.startswith(b"PK\3\4"):
        return workbooks.read(content, sheet, asked_for)
    if sheet is not None:
        raise ValueError("This is not an xlsx workbook, so it has no sheet to choose.")
    if not content:
        raise ValueError("The file is empty.")
    return delimited.read(content, asked_for)
