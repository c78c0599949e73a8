"""A table from a sheet of an xlsx workbook."""

import io
import warnings
import zipfile
from collections.abc import Collection
from typing import Any

import pandas as pd

from never5.core.labels import key_of
from never5.core.text import flag, listed, quoted
from never5.reading.tables import TOP_ROWS, Layout, Table

LARGEST_WORKBOOK = 500_000_000  # unpacked


def read(content: bytes, sheet: str | None, asked_for: Collection[str]) -> Table:
    try:
        unpacked = sum(each.file_size for each in zipfile.ZipFile(io.BytesIO(content)).filelist)
        tables = _tables_of(content) if unpacked <= LARGEST_WORKBOOK else None
    except Exception as error:  # a damaged workbook can fail in any of several parsers
        raise ValueError(
            "This is a binary file that does not open as xlsx. Save the predictions as CSV or xlsx."
        ) from error
    if tables is None:
        raise ValueError(
            f"Unpacked, the workbook is over the limit of {LARGEST_WORKBOOK / 1e6:g} MB. "
            "Save the sheet as CSV."
        )
    if not tables:
        raise ValueError("The workbook is empty: no sheet has a table of two columns or more.")
    chosen = [name for name in tables if sheet is None or key_of(name) == key_of(sheet)]
    if len(chosen) != 1:
        wrong = "" if sheet is None else f"There is no table on {quoted(sheet)}. "
        raise ValueError(
            f"{wrong}The sheets with tables are {listed(tables)}. Choose with {flag('sheet')}."
        )
    rows = tables[chosen[0]]
    top = [["" if cell is None else str(cell) for cell in row] for row in rows[:TOP_ROWS]]
    layout = Layout(top, asked_for)
    return layout.table(pd.DataFrame(dict(enumerate(row)) for row in rows[layout.skipped :]))


def _tables_of(content: bytes) -> dict[str, list[list[Any]]]:
    import openpyxl  # here, since most files can do without the wait

    with warnings.catch_warnings(action="ignore"):  # about styles that it cannot keep
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        visible = [each for each in book.worksheets if each.sheet_state == "visible"]
        return {each.title: rows for each in visible if (rows := _table_on(each))}


def _table_on(sheet: Any) -> list[list[Any]]:
    sheet.reset_dimensions()  # some programs write them wrongly
    rows = list(map(list, sheet.values))
    return rows if sum(len(row) - row.count(None) > 1 for row in rows) > 1 else []
