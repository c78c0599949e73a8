"""A table from text with a separator, such as CSV."""

import contextlib
import csv
import functools
import io
import itertools
import re
import statistics
import warnings
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

import pandas as pd

from never5.core.labels import key_of
from never5.core.numerals import is_number, points_of
from never5.reading.tables import EXTRA_CELLS, TOP_ROWS, FileTable, Layout

_LONGEST_CELL = 2**31 - 1
_FEW_VALUES = 20
_SEPARATORS = "\t;| ,"  # the earlier wins a tie, so that 1;0,5 has a decimal comma
# Before 3.1, pandas gets last digits wrong unless it is asked not to, and so makes and breaks ties.
_EXACT = {"float_precision": "round_trip"} if pd.__version__.startswith(("2.", "3.0.")) else {}


def read(content: bytes, asked_for: Collection[str], as_text: Collection[str]) -> FileTable:
    """`content` is in UTF-8. The columns named in `as_text` are known to hold no quantities."""
    separator = _separator_of(content)
    top = list(itertools.islice(_rows(content, separator), TOP_ROWS))
    layout = Layout([cells for cells, _ in top], asked_for)
    points = [points_of(cell) for case in layout.cases for cell in case[:20]]
    start = sum(len(text.encode()) for _, text in top[: layout.skipped])
    widest = max(len(cells) for cells, _ in top[layout.skipped :])
    quantities = _quantities(layout, as_text)

    def parse(**options: Any) -> pd.DataFrame:
        body = io.BytesIO(content)
        body.seek(start)
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            return pd.read_csv(
                body,
                sep=r"\s+" if separator == " " else separator,
                decimal="," if {","} in points and {"."} not in points else ".",
                # With a column to spare, no cell can fall off the end unseen.
                header=None,
                names=range(widest + 1),
                skipinitialspace=True,
                skip_blank_lines=False,
                keep_default_na=False,
                na_values=[""],
                **_EXACT | options,
            )

    @functools.cache
    def as_written() -> pd.DataFrame:
        frame = parse(dtype=object)
        return frame.set_axis(frame.index + layout.skipped + 1)

    try:
        frame = parse(dtype={place: object for place in range(widest) if place not in quantities})
    except pd.errors.ParserError as error:
        _check_quotes(content, separator, layout)
        line = re.search(r"in line (\d+)", str(error))
        fault = f"Row {layout.skipped + int(line[1])} {EXTRA_CELLS}" if line else "It is no table."
        raise ValueError(fault) from None
    if b'"' in content and len(content[start:].splitlines()) > len(frame):
        _check_quotes(content, separator, layout)
    table = layout.table(frame)
    for place in quantities.intersection(range(len(table.columns))):
        reread = functools.partial(lambda place: as_written()[place], place)
        table.columns[place] = replace(table.columns[place], reread=reread)
    return table


def _rows(content: bytes, separator: str) -> Iterator[tuple[list[str], str]]:
    """Each row's cells, and the text that they came from."""
    taken: list[str] = []

    def lines() -> Iterator[str]:
        for line in io.TextIOWrapper(io.BytesIO(content), "utf-8", newline=""):
            taken.append(line)
            yield line.strip(" ")

    with _long_cells():
        for cells in csv.reader(lines(), delimiter=separator, skipinitialspace=True):
            yield cells, "".join(taken)
            taken.clear()


@contextlib.contextmanager
def _long_cells() -> Iterator[None]:
    limit = csv.field_size_limit(_LONGEST_CELL)
    try:
        yield
    finally:
        csv.field_size_limit(limit)  # it is the whole program's


def _separator_of(content: bytes) -> str:
    """The one that splits the most rows alike, the header among them, and then most numbers."""
    merits = {}
    for separator in _SEPARATORS:
        rows = [cells for cells, _ in itertools.islice(_rows(content, separator), 60) if any(cells)]
        if not rows:
            raise ValueError("The file is empty.")
        width = statistics.mode(map(len, rows[len(rows) // 2 :]))
        alike = [cells for cells in rows if len(cells) == width]
        # Text has spaces of its own, so they part cells only if nothing else comes between those.
        marked = (cell for cell in alike[-1] if re.search("[\t;|,]", cell))
        is_parted = separator == " " and not all(is_number(c) and c[-1] != "," for c in marked)
        if width > 1:
            merits[separator] = not is_parted, len(alike), sum(map(is_number, alike[-1]))
    if not merits:
        raise ValueError(
            "Two columns are needed, the truth and a score, separated by commas, semicolons, "
            "tabs or spaces."
        )
    return max(merits, key=merits.__getitem__)


def _quantities(layout: Layout, as_text: Collection[str]) -> set[int]:
    """The columns that are worth parsing as numbers. This changes the speed, and nothing else."""
    columns = itertools.zip_longest(*layout.cases, fillvalue="")
    return {
        place
        for place, (name, cells) in enumerate(zip(layout.names, columns, strict=False))
        if key_of(name) not in as_text
        and all(map(is_number, cells))
        and (len(set(cells)) > _FEW_VALUES or not all(map(str.isdecimal, cells)))
    }


def _check_quotes(content: bytes, separator: str, layout: Layout) -> None:
    """A row may span lines only if its quotes are in order, and its lines are not each a row."""
    known = {cell for case in layout.cases for cell in case if cell}

    def is_row(line: str) -> bool:
        cells = line.split(separator.strip(" ") or None)
        is_familiar = any(is_number(cell) or cell.strip() in known for cell in cells)
        return len(cells) == len(layout.names) and is_familiar

    for number, (_, text) in enumerate(_rows(content, separator), 1):
        if len(lines := [line for line in text.splitlines() if line.strip()]) > 1:
            try:
                next(csv.reader([text], delimiter=separator, skipinitialspace=True, strict=True))
            except csv.Error:
                lines = []
            if all(map(is_row, lines)):
                raise ValueError(f"Row {number} opens a quote that runs into other rows.")
