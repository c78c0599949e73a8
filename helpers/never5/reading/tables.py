"""A table of named columns, from a DataFrame or from the rows of a file."""

import statistics
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from never5.core.labels import key_of
from never5.core.text import flag, listed, quoted, tidy
from never5.reading import header
from never5.reading.cells import Cells, unwrapped
from never5.reading.told import Name

_SUMMARIES = ("total", "totals", "sum", "mean", "average", "auc", "accuracy")
TOP_ROWS = 200
MOST_LISTED = 100  # of the columns, in a message
OF_TRUTH_FILE = " (truth file)"  # ends the name of a joined column, if both files have that name
EXTRA_CELLS = "has more cells than there are columns: a separator inside a value, or a note?"


@dataclass(frozen=True)
class FileTable:
    """`notes` tell the reader of anything that was assumed or passed over.

    A `caveat` is a note that may also explain why the table is refused.
    """

    columns: list[Cells]
    notes: tuple[str, ...] = ()
    caveat: str = ""
    path: Path | None = None

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def find(self, name: Name) -> Cells | None:
        """The column of that name, or failing that of that number."""
        numbered = {str(number): column for number, column in enumerate(self.columns, 1)}
        return (numbered | {key_of(each.name): each for each in self.columns}).get(key_of(name))

    def column(self, name: Name, role: str) -> Cells:
        if found := self.find(name):
            return found
        raise ValueError(
            f"There is no column {quoted(str(name))} for {flag(role)}. "
            f"The columns are {listed(self.names, MOST_LISTED)}."
        )


def from_frame(frame: pd.DataFrame, place: str = "index") -> FileTable:
    if frame.empty:
        raise ValueError("The DataFrame is empty.")
    return FileTable(_columns_of(frame, map(str, frame.columns), place))


class Layout:
    """Where a file's header and cases are, from its first `TOP_ROWS` rows as text.

    Rows are numbered as an editor or a spreadsheet shows them, from 1 at the very top.
    """

    def __init__(self, top: Sequence[header.Row], asked_for: Collection[str]) -> None:
        sample = {n: cells for n, row in enumerate(top, 1) if (cells := _trimmed(row))}
        numbers, rows = list(sample), list(sample.values())
        if not rows:
            raise ValueError("The file is empty.")
        width = statistics.mode(map(len, rows[len(rows) // 2 :]))
        head, first = header.locate(rows, width, asked_for)
        if first == len(rows):
            raise ValueError("The file has a header but no rows of predictions.")
        self.cases, self.skipped = rows[first:], numbers[first] - 1
        self.names: Sequence[str | None] = [None] * statistics.mode(map(len, self.cases))
        self.notes = []
        if titles := first if head is None else head:
            self.notes.append(f"Everything above row {numbers[titles]} was taken for a title.")
        if head is None:
            self.notes.append(
                f"There is no header: row {numbers[first]} was read as the first case."
            )
        else:
            self.names = _names(top[numbers[head] - 1], self.cases)

    def table(self, frame: pd.DataFrame) -> FileTable:
        """`frame` holds every row after the skipped ones."""
        frame.index += self.skipped + 1
        if (overflowing := ~_are_blank(frame.iloc[:, len(self.names) :])).any():
            raise ValueError(f"Row {overflowing.idxmax()} {EXTRA_CELLS}")
        frame = frame.reindex(columns=range(len(self.names)))
        if (blank := _are_blank(frame)).any():
            frame = frame[~blank]
        columns = _columns_of(frame, self.names, "row")
        for column in columns:
            for row, value in zip(column.rows[-3:], column.values[-3:], strict=True):
                if key_of(value).rstrip(":") in _SUMMARIES and sum(column.values == value) == 1:
                    raise ValueError(
                        f"Row {row}, {quoted(value)}, looks like a summary. Delete it."
                    )
        return FileTable(columns, tuple(self.notes))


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


def _are_blank(frame: pd.DataFrame) -> "pd.Series[bool]":
    blank = frame.select_dtypes(["number", "bool"]).isna().all(axis=1)
    # Text is slow to look through, so only the rows that are still in doubt are looked at.
    for _, cells in frame.select_dtypes(exclude=["number", "bool"]).items():
        texts = cells[blank].dropna()
        spaces = [text for text in texts.unique() if not str(text).strip()]
        blank[texts.index[~texts.isin(spaces)]] = False
    return blank


def _columns_of(frame: pd.DataFrame, names: Iterable[str | None], place: str) -> list[Cells]:
    """A name is None where there is no header, and empty where the header has a gap."""
    tidied = [name and tidy(name) for name in names]
    uses = Counter(name.casefold() for name in tidied if name)
    columns = []
    for number, name in enumerate(tidied, 1):
        shown = name or f"column {number}"
        if name and uses[name.casefold()] > 1:
            shown = f"{name} (column {number})"
        values = unwrapped(frame.iloc[:, number - 1].to_numpy())
        is_index = name == "" or shown.startswith("Unnamed: ")
        columns.append(Cells(shown, values, frame.index, place, is_index=is_index))
    return columns
