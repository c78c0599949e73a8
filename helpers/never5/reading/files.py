"""A file's contents as delimited text."""

import csv
import re
from pathlib import Path

from bs4.dammit import UnicodeDammit

from never5.reading.workbooks import sheet_as_csv

LARGEST_FILE = 1_000_000_000
_SEPARATORS = "\t;|, "  # the earlier wins a tie, so that 1;0,5 has a decimal comma
_DECIMAL_BETWEEN_SPACES = re.compile(r"(?<= )-?\d+,\d+(?!\S)|(?<!\S)-?\d+,\d+(?= +[^\s,])")


def read_text(path: Path, sheet: str | None) -> tuple[str, str]:
    """The text, and the character between its cells."""
    with path.open("rb") as file:
        # A pipe has no size, so the reading is bounded too.
        too_large = path.stat().st_size > LARGEST_FILE
        content = b"" if too_large else file.read(LARGEST_FILE + 1)
    if too_large or len(content) > LARGEST_FILE:
        raise ValueError(f"The file is over the limit of {LARGEST_FILE / 1e9:g} GB.")
    if content.startswith(b"PK\3\4"):
        return sheet_as_csv(content, sheet), ","
    if sheet is not None:
        raise ValueError("This is not an xlsx workbook, so it has no sheet to choose.")
    if not content:
        raise ValueError("The file is empty.")
    # It obeys a byte-order mark, and otherwise takes the first of these that fits.
    text = (
        UnicodeDammit(content, user_encodings=["utf-8", "cp1252", "latin-1"]).unicode_markup or ""
    )
    if "\0" in text or re.search(r"[\1-\6\x0e-\x19]", text[:10_000]):
        raise ValueError("This is a binary file, not a table. Save the predictions as CSV or xlsx.")
    return text, _separator_of(text)


def _separator_of(text: str) -> str:
    unquoted = re.sub(r'"[^"]*"', "x", text[:200_000])
    lines = [line.strip(" ") for line in unquoted.splitlines() if line.strip()][:60]
    if not lines:
        raise ValueError("The file is empty.")
    if lines[0].lstrip().startswith(("{", "[{")):
        raise ValueError("This looks like JSON, not a table. Save the predictions as CSV or xlsx.")
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_SEPARATORS)
    # The sniffer looks for a character that every line has equally often. So it sees no title,
    # and only the commonest shape of line: a faulty row is for the parser to name.
    rows = [_DECIMAL_BETWEEN_SPACES.sub("x", line) for line in lines[len(lines) // 2 :]]
    shapes = [re.sub(f"[^{_SEPARATORS}]+", "x", re.sub(" +", " ", row)) for row in rows]
    try:
        return sniffer.sniff(max(shapes, key=shapes.count), _SEPARATORS).delimiter
    except csv.Error:
        raise ValueError(
            "Two columns are needed, the truth and a score, separated by commas, semicolons, "
            "tabs or spaces."
        ) from None
