"""A table from a sheet of an xlsx workbook."""

import contextlib
import io
import re
import warnings
import zipfile
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

import pandas as pd

from never5.core.labels import key_of
from never5.core.text import flag, listed, quoted
from never5.reading.tables import TOP_ROWS, FileTable, Layout
from never5.reading.told import Question

LARGEST_WORKBOOK = 500_000_000  # unpacked
MOST_CELLS = 30_000_000  # empty ones too: about as many as the largest workbook can fill
_SPARE_COLUMNS = 10  # in which a cell that spills over is still seen
_UNSAVED = (
    "The workbook has formulas with no saved values, which count as empty. Open it in a "
    "spreadsheet and save it."
)

Rows = dict[int, tuple[Any, ...]]  # those that are not empty, by their place from 0


class _TooLargeError(ValueError):
    pass


def read(content: bytes, sheet: str | None, asked_for: Collection[str]) -> FileTable:
    with _opened(content, data_only=True) as sheets:
        filled = {name: _rows_on(each) for name, each in sheets.items()}
    unsaved = _unsaved_columns(content, filled)
    tables = {
        name: rows
        for name, rows in filled.items()
        if sum(len(row) - row.count(None) > 1 for row in rows.values()) > 1
    }
    chosen = [name for name in tables if sheet is None or key_of(name) == key_of(sheet)]
    if not chosen and any(unsaved.values()):
        raise ValueError(_UNSAVED)
    if not tables:
        raise ValueError("The workbook is empty: no sheet has a table of two columns or more.")
    if len(chosen) != 1:
        wrong = "" if sheet is None else f"There is no table on {quoted(sheet)}. "
        raise Question(
            f"{wrong}The sheets with tables are {listed(tables)}. Choose with {flag('sheet')}.",
            sheet=next(iter(tables)),
        )
    rows = tables[chosen[0]]
    top = [rows.get(place, ()) for place in range(TOP_ROWS)]
    layout = Layout([["" if cell is None else str(cell) for cell in row] for row in top], asked_for)
    cases = {place - layout.skipped: row for place, row in rows.items() if place >= layout.skipped}
    frame = pd.DataFrame(list(cases.values()), list(cases), dtype=object)
    frame[sorted(unsaved[chosen[0]])] = None
    return replace(layout.table(frame.apply(_typed)), caveat=_UNSAVED if unsaved[chosen[0]] else "")


def _typed(cells: "pd.Series[Any]") -> "pd.Series[Any]":
    return cells.infer_objects() if cells.notna().any() else cells.astype(float)


@contextlib.contextmanager
def _opened(content: bytes, data_only: bool) -> Iterator[dict[str, Any]]:
    """The visible sheets, by name."""
    import openpyxl  # here, since most files can do without the wait

    try:
        unpacked = sum(each.file_size for each in zipfile.ZipFile(io.BytesIO(content)).filelist)
        if unpacked > LARGEST_WORKBOOK:
            raise _TooLargeError(
                f"Unpacked, the workbook is over the limit of {LARGEST_WORKBOOK / 1e6:g} MB. "
                "Save the sheet as CSV."
            )
        with warnings.catch_warnings(action="ignore"):  # about styles that it cannot keep
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=data_only)
            sheets = {each.title: each for each in book.worksheets if each.sheet_state == "visible"}
            for each in sheets.values():
                each.reset_dimensions()  # some programs write them wrongly
            yield sheets
    except _TooLargeError:
        raise
    except Exception as error:  # a damaged workbook can fail in any of several parsers
        raise ValueError(
            "This is a binary file that does not open as xlsx. Save the predictions as CSV or xlsx."
        ) from error


def _rows_on(sheet: Any) -> Rows:
    """The top rows set the width, since an empty cell with a format may be 16,000 columns out."""
    top = sheet.iter_rows(max_row=TOP_ROWS, values_only=True)
    used = (place for row in top for place, cell in enumerate(row, 1) if cell is not None)
    width, rows = max(used, default=0) + _SPARE_COLUMNS, {}
    empty = (None,) * width
    for place, row in enumerate(sheet.iter_rows(max_col=width, values_only=True)):
        if place * width > MOST_CELLS + _SPARE_COLUMNS * place:
            raise _TooLargeError(
                f"{quoted(sheet.title)} spans more than {MOST_CELLS:,} cells, which is the limit. "
                "Delete what lies far outside the table, or save the sheet as CSV."
            )
        if tuple(row) != empty:
            rows[place] = tuple(row)
    return rows


def _unsaved_columns(content: bytes, filled: dict[str, Rows]) -> dict[str, set[int]]:
    """A program that writes a formula stores nothing or 0, and asks for it to be worked out."""
    found: dict[str, set[int]] = {name: set() for name in filled}
    with _opened(content, data_only=False) as sheets:
        book = zipfile.ZipFile(io.BytesIO(content)).read("xl/workbook.xml")
        unsaved = (None, 0) if re.search(rb'fullCalcOnLoad="(1|true)"', book) else (None,)
        for name, rows in filled.items():
            for place, row in enumerate(sheets[name].iter_rows(max_row=TOP_ROWS)):
                for column in [column for column, cell in enumerate(row) if cell.data_type == "f"]:
                    if any(each not in unsaved for each in rows.get(place, ())[column:][:1]):
                        return {name: set() for name in filled}  # one has a value, so all do
                    found[name].add(column)
    return found
