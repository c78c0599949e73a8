"""Open a file, and hand it to the reader of its format."""

import re
from pathlib import Path

from never5.core.labels import key_of
from never5.reading import delimited, records, workbooks
from never5.reading.tables import FileTable
from never5.reading.told import Told

LARGEST_FILE = 1_000_000_000
# An object may come after a line of something else, which is then named as the fault.
_JSON = re.compile(rb'\s*(\{|\[\s*\{|[^\n]*\n\{"[^\t\n]*\}\r?\n)')


def read_table(path: Path, told: Told) -> FileTable:
    sheet, asked_for = told.sheet, set(map(key_of, told.columns()))  # they help to find the header
    content = _content_of(path)
    if content.startswith(b"PK\3\4"):
        return workbooks.read(content, sheet, asked_for)
    if sheet is not None:
        raise ValueError("This is not an xlsx workbook, so it has no sheet to choose.")
    if not content:
        raise ValueError("The file is empty.")
    if content.startswith(b"PAR1") and b"\0" in content[:10_000]:
        return records.read_parquet(content)
    content = _in_utf8(content)
    if b"\0" in content or re.search(rb"[\1-\6\x0e-\x19]", content[:10_000]):
        raise ValueError("This is a binary file, not a table. Save the predictions as CSV or xlsx.")
    if _JSON.match(content[:100_000]):
        return records.read_json_lines(content)
    return delimited.read(content, asked_for, set(map(key_of, told.keys())))


def _content_of(path: Path) -> bytes:
    size = path.stat().st_size
    parts: list[bytes] = []
    with path.open("rb") as file:  # a pipe has no size, so it comes a part at a time
        while max(size, sum(map(len, parts))) <= LARGEST_FILE:
            if not (part := file.read(max(size, 2**20))):
                return b"".join(parts)
            parts.append(part)
    raise ValueError(f"The file is over the limit of {LARGEST_FILE / 1e9:g} GB.")


def _in_utf8(content: bytes) -> bytes:
    if content.isascii():
        return content
    from bs4.dammit import UnicodeDammit  # here, since most files can do without the wait

    # It obeys a byte-order mark, and otherwise takes the first of these that fits.
    text = UnicodeDammit(content, user_encodings=["utf-8", "cp1252", "latin-1"]).unicode_markup
    return (text or "").encode()
