"""Where a table's text may break, and how much room the table needs.

A browser will not say that a table overflows, except to a script, and a notebook runs none. So
widths are estimated here, in ems of the table's text, for a font as wide as DejaVu Sans or Verdana.
"""

import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from never5.reports.blocks import Table

_NUMBER = r"[(\[]?[-+−]?\d[\d.,]{0,24}(?:e[-+]?\d+)?%?[)\],;:.]*"
# A browser would break these at a hyphen.
_HYPHENATED = re.compile(r"((?<![\w.-])(?:--[a-z][a-z-]{0,20}|-?\d[\d.]{0,24}e-\d+)(?![\w-]))")
_ESTIMATE = re.compile(r"(\S*\d\S*) (\(\S+ to \S+\))")
_LONGEST_WORD = 8.0
_PADDING = 1.0
_BOLD = 1.13
_LINES_OF_A_NAME = 4


class TablePart(NamedTuple):
    """A table, or those of its columns that start at `first`, with the names of the rows."""

    table: Table
    first: int
    widths: list[float]

    @property
    def width(self) -> int:
        return math.ceil(sum(self.widths))

    @property
    def turned_width(self) -> int:
        """With the names of the columns on their sides, where a long one takes several lines."""
        head, rows, _ = self.table
        turned = [_PADDING + 1.2 * math.ceil(_BOLD * _width(name) / 9) for name in head]
        counts = [_PADDING + _BOLD * max(map(_least, cells)) for cells in zip(*rows, strict=True)]
        return math.ceil(self.widths[0] + sum(map(max, turned[1:], counts[1:])))

    @property
    def is_crowded(self) -> bool:
        """If so every interval goes under its estimate, since rows that wrap unevenly look odd."""
        columns = zip(*self.table.rows, strict=True)
        return sum(_PADDING + max(map(_width, cells)) for cells in columns) > 56

    @property
    def wordy(self) -> list[bool]:
        """For each column, whether it holds words rather than numbers."""
        columns = zip(*self.table.rows, strict=True)
        return [not any(re.match(_NUMBER, cell) for cell in cells) for cells in columns]


class Layout(NamedTuple):
    """`parts` are for paper, which cannot scroll. There are none if the whole fits."""

    whole: TablePart
    parts: list[TablePart]
    is_numbered: bool


def lay_out(table: Table, paper: float) -> Layout:
    """`paper` is the width that there is to print in."""
    widths = _widths(table)
    is_numbered = (
        table.kind == "matrix" and sum(widths) > paper and max(map(len, table.head[1:])) > 3
    )
    if is_numbered:
        table = _numbered(table)
        widths = _widths(table)
    whole = TablePart(table, 1, widths)
    return Layout(whole, _split(whole, paper) if whole.width > paper else [], is_numbered)


def _numbered(matrix: Table) -> Table:
    """Each class is named once, at its row, and its column has that row's number."""
    head = [matrix.head[0], *map(str, range(1, len(matrix.head)))]
    rows = [
        [f"{number}.\N{NO-BREAK SPACE}{name}", *counts]
        for number, (name, *counts) in enumerate(matrix.rows, 1)
    ]
    return Table(head, rows, matrix.kind)


def _split(whole: TablePart, paper: float) -> list[TablePart]:
    """As few parts as fit, with nearly the same number of columns in each."""
    (head, rows, kind), _, widths = whole

    def part(start: int, stop: int) -> TablePart:
        cut = [[row[0], *row[start:stop]] for row in [head, *rows]]
        return TablePart(Table(cut[0], cut[1:], kind), start, [widths[0], *widths[start:stop]])

    parts, columns = [], len(head) - 1
    for count in range(2, columns + 1):
        edges = [1 + math.ceil(columns * at / count) for at in range(count + 1)]
        parts = list(map(part, edges, edges[1:]))
        if all(each.width <= paper for each in parts):
            break
    return parts


def _widths(table: Table) -> list[float]:
    """The least that each column can be read in."""
    weight = 1 if table.kind == "table" else _BOLD
    return [
        _PADDING + max([_BOLD * _least(name), *(weight * _least(cell) for cell in cells)])
        for name, *cells in zip(table.head, *table.rows, strict=True)
    ]


def _least(text: str) -> float:
    if found := _ESTIMATE.fullmatch(text):
        low, _, high = found[2].rpartition(" ")
        return max(_width(found[1]), 0.9 * _width(low), 0.9 * _width(high))
    words = [word for piece in pieces(text) for word in piece.split(" ")]
    return max([min(_width(text) / _LINES_OF_A_NAME, 10), *map(_width, words)])


def _width(text: str) -> float:
    return sum(map(_width_of_letter, text))


def _width_of_letter(letter: str) -> float:
    if letter in " .,:;()'ijlftr-I\N{NO-BREAK SPACE}":
        return 0.36
    if letter in "mwMW%@…" or unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    return 0.76 if letter.isupper() else 0.64


def pieces(text: str) -> list[str]:
    """The text, cut where a long name may break: at its joints if it has any. Numbers are whole."""
    found = [""]
    for word in re.split("( )", text):
        if _width(word) <= _LONGEST_WORD or re.fullmatch(_NUMBER, word):
            found[-1] += word
            continue
        first, *rest = _broken(word)
        found[-1] += first
        found += rest
    return found


def _broken(word: str) -> Iterator[str]:
    for joint in re.split(r"(?<=[_/])(?=.)|(?<=[a-z][.-])(?=.)|(?<=[a-z])(?=[A-Z])", word):
        size = math.ceil(len(joint) / math.ceil(_width(joint) / _LONGEST_WORD))
        yield from (joint[at : at + size] for at in range(0, len(joint), size))


def around_hyphens(text: str) -> list[str]:
    """Every second item is a flag or a number, to be kept on one line."""
    return _HYPHENATED.split(text)


def estimate_and_interval(cell: str) -> Sequence[str]:
    """Empty, unless the cell is like `0.812 (0.745 to 0.866)`."""
    found = _ESTIMATE.fullmatch(cell)
    return found.groups() if found else ()
