"""Parse a file's rows into a table."""

import csv
import io
import itertools
import re
import statistics
import warnings
from collections.abc import Collection
from pathlib import Path

import pandas as pd

from never5.reading import header, words
from never5.reading.column import Column
from never5.reading.files import read_text
from never5.reading.numbers import points_of
from never5.reading.tables import Table, columns_of

_SAMPLE_ROWS = 200
_SAMPLE_CHARACTERS = 10_000_000
_EXTRA_CELLS = "has more cells than there are columns: a separator inside a value, or a note?"
_UNREADABLE = "It cannot be read as a table. Is a quote left open?"


def read_table(path: Path, sheet: str | None, asked_for: Collection[str]) -> Table:
    """Rows are numbered as an editor or a spreadsheet shows them, from 1 at the very top."""
    text, separator = read_text(path, sheet)
    lines = io.StringIO(text[:_SAMPLE_CHARACTERS], newline="")
    reader = csv.reader((x.strip(" ") for x in lines), delimiter=separator, skipinitialspace=True)
    try:
        top = [(row, lines.tell()) for row in itertools.islice(reader, _SAMPLE_ROWS)]
    except csv.Error:
        raise ValueError(_UNREADABLE) from None
    sample = {n: cells for n, (row, _) in enumerate(top, 1) if (cells := _trimmed(row))}
    numbers, rows = list(sample), list(sample.values())
    if not rows:
        raise ValueError("The file is empty.")
    head, first = header.locate(rows, statistics.mode(map(len, rows[len(rows) // 2 :])), asked_for)
    if first == len(rows):
        raise ValueError("The file has a header but no rows of predictions.")

    cases, skipped = rows[first:], numbers[first] - 1
    points = [points_of(cell) for case in cases for cell in case[:20]]
    point = "," if {","} in points and {"."} not in points else "."
    body = text[top[skipped - 1][1] if skipped else 0 :].encode()
    frame = _parse(body, separator, point, max(len(row) for row, _ in top[skipped:]), skipped)

    names = [] if head is None else _names(top[numbers[head] - 1][0], cases)
    width = len(names) or statistics.mode(map(len, cases))
    if (overflowing := ~_are_blank(frame.iloc[:, width:])).any():
        raise ValueError(f"Row {overflowing.idxmax()} {_EXTRA_CELLS}")
    frame = frame.reindex(columns=range(width))
    notes = []
    if titles := first if head is None else head:
        notes.append(f"Everything above row {numbers[titles]} was taken for a title.")
    if head is None:
        notes.append(f"There is no header: row {numbers[first]} was read as the first case.")
    has_line_breaks_in_cells = body.count(b"\n") > len(frame)
    columns = columns_of(frame[~_are_blank(frame)], names or [None] * width, "row")
    for column in columns:
        _refuse_a_summary(column)
        if has_line_breaks_in_cells:
            _refuse_swallowed_rows(column, separator)
    return Table(columns, tuple(notes))


def _refuse_a_summary(column: Column) -> None:
    for row, value in column.values.tail(3).items():
        if words.key_of(value).rstrip(":") in words.SUMMARY and (column.values == value).sum() == 1:
            raise ValueError(f"Row {row}, {words.quoted(value)}, looks like a summary. Delete it.")


def _refuse_swallowed_rows(column: Column, separator: str) -> None:
    """A stray quote makes one cell of everything up to the next."""
    if column.values.dtype.kind == "O":
        end_of_a_row = rf"(?:\t.*|{re.escape(separator.strip() or ',')}[-+.\deE]*\d)\r?\n"
        swallowed = column.values.astype(str).str.contains(end_of_a_row, na=False)
        if swallowed.any():
            raise ValueError(f"Row {swallowed.idxmax()} opens a quote that runs into other rows.")


def _trimmed(row: header.Row) -> header.Row:
    cells = [cell.strip() for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _names(untrimmed: header.Row, cases: list[header.Row]) -> list[str]:
    row = _trimmed(untrimmed)
    names = row[1:] if row[0] == "#" and len(row) > len(cases[0]) else row
    names = [names[0].removeprefix("# "), *names[1:]]  # NumPy writes a header as a comment
    one_short = statistics.mode(map(len, cases)) == len(names) + 1
    if one_short and len({case[0] for case in cases}) == len(cases):
        # The column with no heading is R's row names, unless the header ends in a gap for it.
        return [*names, ""] if row[0] and not untrimmed[-1] else ["", *names]
    return names


def _parse(body: bytes, separator: str, point: str, widest: int, skipped: int) -> pd.DataFrame:
    try:
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            frame = pd.read_csv(
                io.BytesIO(body), sep=r"\s+" if separator == " " else separator, decimal=point,
                # With a column to spare, no cell can fall off the end unseen.
                header=None, names=range(widest + 1), skipinitialspace=True,
                skip_blank_lines=False, keep_default_na=False, na_values=[""],
            )  # fmt: skip
    except pd.errors.ParserError as error:
        if line := re.search(r"in line (\d+)", str(error)):
            raise ValueError(f"Row {skipped + int(line[1])} {_EXTRA_CELLS}") from None
        raise ValueError(_UNREADABLE) from error
    frame.index += skipped + 1
    return frame


def _are_blank(frame: pd.DataFrame) -> "pd.Series[bool]":
    blank = frame.select_dtypes(["number", "bool"]).isna().all(axis=1)
    # Text is slow to look through, so only the rows that are still in doubt are looked at.
    for _, cells in frame.select_dtypes(exclude=["number", "bool"]).items():
        texts = cells[blank].dropna()
        spaces = [text for text in texts.unique() if not str(text).strip()]
        blank[texts.index[~texts.isin(spaces)]] = False
    return blank
