"""A table from text with a separator, such as CSV."""

import csv
import io
import itertools
import re
import warnings
from collections.abc import Collection

import pandas as pd
from bs4.dammit import UnicodeDammit

from never5.core.column import Column
from never5.core.numerals import points_of
from never5.reading.tables import EXTRA_CELLS, TOP_ROWS, Layout, Table

_SAMPLE_CHARACTERS = 10_000_000
_UNREADABLE = "It cannot be read as a table. Is a quote left open?"
_SEPARATORS = "\t;|, "  # the earlier wins a tie, so that 1;0,5 has a decimal comma
_DECIMAL = r"-?\d+,\d+(?:[eE][+-]?\d+)?"
_DECIMAL_BETWEEN_SPACES = re.compile(rf"(?<= ){_DECIMAL}(?!\S)|(?<!\S){_DECIMAL}(?= +[^\s,])")
# Before 3.1, pandas gets last digits wrong unless it is asked not to, and so makes and breaks ties.
_EXACT = {"float_precision": "round_trip"} if pd.__version__.startswith(("2.", "3.0.")) else {}


def read(content: bytes, asked_for: Collection[str]) -> Table:
    # It obeys a byte-order mark, and otherwise takes the first of these that fits.
    text = (
        UnicodeDammit(content, user_encodings=["utf-8", "cp1252", "latin-1"]).unicode_markup or ""
    )
    if "\0" in text or re.search(r"[\1-\6\x0e-\x19]", text[:10_000]):
        raise ValueError("This is a binary file, not a table. Save the predictions as CSV or xlsx.")
    separator = _separator_of(text)
    lines = io.StringIO(text[:_SAMPLE_CHARACTERS], newline="")
    reader = csv.reader((x.strip(" ") for x in lines), delimiter=separator, skipinitialspace=True)
    try:
        top = [(row, lines.tell()) for row in itertools.islice(reader, TOP_ROWS)]
    except csv.Error:
        raise ValueError(_UNREADABLE) from None
    layout = Layout([row for row, _ in top], asked_for)
    points = [points_of(cell) for case in layout.cases for cell in case[:20]]
    point, skipped = "," if {","} in points and {"."} not in points else ".", layout.skipped
    body = text[top[skipped - 1][1] if skipped else 0 :].encode()
    frame = _parse(body, separator, point, max(len(row) for row, _ in top[skipped:]), skipped)
    table = layout.table(frame)
    if body.count(b"\n") > len(frame):  # some cell has a line break
        for column in table.columns:
            _refuse_swallowed_rows(column, separator)
    return table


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


def _parse(body: bytes, separator: str, point: str, widest: int, skipped: int) -> pd.DataFrame:
    try:
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            return pd.read_csv(
                io.BytesIO(body), sep=r"\s+" if separator == " " else separator, decimal=point,
                # With a column to spare, no cell can fall off the end unseen.
                header=None, names=range(widest + 1), skipinitialspace=True,
                skip_blank_lines=False, keep_default_na=False, na_values=[""], **_EXACT,
            )  # fmt: skip
    except pd.errors.ParserError as error:
        if line := re.search(r"in line (\d+)", str(error)):
            raise ValueError(f"Row {skipped + int(line[1])} {EXTRA_CELLS}") from None
        raise ValueError(_UNREADABLE) from error


def _refuse_swallowed_rows(column: Column, separator: str) -> None:
    """A stray quote makes one cell of everything up to the next."""
    if column.values.dtype.kind == "O":
        end_of_a_row = rf"(?:\t.*|{re.escape(separator.strip() or ',')}[-+.\deE]*\d)\r?\n"
        swallowed = pd.Series(column.values, column.rows, str).str.contains(end_of_a_row, na=False)
        if swallowed.any():
            raise ValueError(f"Row {swallowed.idxmax()} opens a quote that runs into other rows.")
