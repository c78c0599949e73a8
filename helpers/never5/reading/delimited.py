"""A table from text with a separator, such as CSV."""

import csv
import io
import itertools
import re
import warnings
from collections.abc import Collection, Iterator

import pandas as pd

from never5.core.column import Column
from never5.core.numerals import is_number, points_of
from never5.reading.tables import EXTRA_CELLS, TOP_ROWS, FileTable, Layout

_SAMPLE_BYTES = 200_000
_LONGEST_CELL = 2**31 - 1
_NOT_A_QUANTITY = re.compile(r"0\d+|\d{16,}")  # as a number, an identifier would lose digits
_UNREADABLE = "It cannot be read as a table. Is a quote left open?"
_SEPARATORS = "\t;|, "  # the earlier wins a tie, so that 1;0,5 has a decimal comma
_DECIMAL = r"-?\d+,\d+(?:[eE][+-]?\d+)?"
_DECIMAL_BETWEEN_SPACES = re.compile(rf"(?<= ){_DECIMAL}(?!\S)|(?<!\S){_DECIMAL}(?= +[^\s,])")
# Before 3.1, pandas gets last digits wrong unless it is asked not to, and so makes and breaks ties.
_EXACT = {"float_precision": "round_trip"} if pd.__version__.startswith(("2.", "3.0.")) else {}


def read(content: bytes, asked_for: Collection[str]) -> FileTable:
    """`content` is in UTF-8."""
    separator = _separator_of(content)
    top, ends = _top_of(content, separator)
    layout = Layout(top, asked_for)
    points = [points_of(cell) for case in layout.cases for cell in case[:20]]
    point, skipped = "," if {","} in points and {"."} not in points else ".", layout.skipped
    start, widest = ends[skipped], max(map(len, top[skipped:]))
    body = io.BytesIO(content)
    body.seek(start)
    frame = _parse(body, separator, point, widest, skipped, _text_columns(layout.cases))
    table = layout.table(frame)
    if content.find(b'"', start) >= 0 and content.count(b"\n", start) > len(frame):
        for column in table.columns:  # some cell has a line break
            _refuse_swallowed_rows(column, separator, min(map(len, layout.cases)))
    return table


def _top_of(content: bytes, separator: str) -> tuple[list[list[str]], list[int]]:
    """The first rows, and the byte at which each starts."""
    position, rows, starts = 0, [], [0]

    def lines() -> Iterator[str]:
        nonlocal position
        for line in io.TextIOWrapper(io.BytesIO(content), "utf-8", newline=""):
            position += len(line.encode())
            yield line.strip(" ")

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True)
    limit = csv.field_size_limit(_LONGEST_CELL)
    try:
        for row in itertools.islice(reader, TOP_ROWS):
            rows.append(row)
            starts.append(position)
    except csv.Error:
        raise ValueError(_UNREADABLE) from None
    finally:
        csv.field_size_limit(limit)  # it is the whole program's
    return rows, starts


def _text_columns(cases: list[list[str]]) -> list[int]:
    """Those to keep as they are written. Telling pandas also saves it a pass over them."""
    return [
        place
        for place, cells in enumerate(itertools.zip_longest(*cases, fillvalue=""))
        if any(map(_NOT_A_QUANTITY.fullmatch, cells))
        or not (is_number(cells[0]) or cells[0].casefold() in ("", "true", "false"))
    ]


def _separator_of(content: bytes) -> str:
    # A long cell is taken whole, and so are the rows after it.
    end = 0
    while end < len(content) and (not end or content.count(b'"', 0, end) % 2):
        closing = content.find(b'"', end) if end else 0
        if closing < 0 or end > 50 * _SAMPLE_BYTES:
            break
        end = closing + _SAMPLE_BYTES
    unquoted = re.sub(r'"[^"]*"', "x", content[:end].decode(errors="ignore"))
    lines = [line.strip(" ") for line in unquoted.splitlines() if line.strip()][:60]
    if not lines:
        raise ValueError("The file is empty.")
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


def _parse(
    body: io.BytesIO, separator: str, point: str, widest: int, skipped: int, texts: list[int]
) -> pd.DataFrame:
    try:
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            return pd.read_csv(
                body,
                sep=r"\s+" if separator == " " else separator,
                decimal=point,
                dtype=dict.fromkeys(texts, object),
                # With a column to spare, no cell can fall off the end unseen.
                header=None,
                names=range(widest + 1),
                skipinitialspace=True,
                skip_blank_lines=False,
                keep_default_na=False,
                na_values=[""],
                **_EXACT,
            )
    except pd.errors.ParserError as error:
        if line := re.search(r"in line (\d+)", str(error)):
            raise ValueError(f"Row {skipped + int(line[1])} {EXTRA_CELLS}") from None
        raise ValueError(_UNREADABLE) from error


def _refuse_swallowed_rows(column: Column, separator: str, width: int) -> None:
    """A stray quote makes one cell of everything up to the next, with each row's separators."""
    if column.values.dtype.kind != "O":
        return
    mark = separator.strip(" ") or ","
    end_of_a_row = re.compile(r"\t.*\n" if mark == "\t" else rf"{re.escape(mark)}[-+.\deE]*\d\r?\n")
    for row, cell in zip(column.rows, column.values, strict=True):
        if isinstance(cell, str) and "\n" in cell and end_of_a_row.search(cell):
            breaks = len(re.findall(r"\S[^\n]*\n", cell))
            if cell.count(mark) >= breaks * max(1, width - 1):
                raise ValueError(f"Row {row} opens a quote that runs into other rows.")
