"""An xlsx sheet as CSV, so that it is read by the same rules."""

import csv
import io
import warnings
import zipfile
from typing import Any

from never5.reading.words import flag, key_of, listed, quoted

LARGEST_WORKBOOK = 500_000_000  # unpacked


def sheet_as_csv(content: bytes, sheet: str | None) -> str:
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
    return tables[chosen[0]]


def _tables_of(content: bytes) -> dict[str, str]:
    import openpyxl  # here, since most files can do without the wait

    with warnings.catch_warnings(action="ignore"):  # about styles that it cannot keep
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        visible = [each for each in book.worksheets if each.sheet_state == "visible"]
        return {each.title: text for each in visible if (text := _table_on(each))}


def _table_on(sheet: Any) -> str:
    sheet.reset_dimensions()  # some programs write them wrongly
    text, wide_rows = io.StringIO(), 0
    writer = csv.writer(text)
    for row in sheet.values:
        writer.writerow(row)
        wide_rows += len(row) - row.count(None) > 1
    return text.getvalue() if wide_rows > 1 else ""
