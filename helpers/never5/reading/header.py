"""Tell a table's header from the titles above it and the cases below."""

from collections.abc import Collection, Sequence

from never5.reading import words
from never5.reading.numbers import is_fraction, is_number

Row = list[str]

_MOST_TITLE_ROWS = 30
_TRUTH = words.SURELY_TRUTH | words.MAYBE_TRUTH
_KNOWN = _TRUTH | words.SURELY_PREDICTED


def locate(rows: Sequence[Row], width: int, asked_for: Collection[str]) -> tuple[int | None, int]:
    """The positions of the header, if there is one, and of the first case.

    `rows` are a file's first rows that are not empty, with no empty cells at their ends.
    """
    top = range(min(len(rows), _MOST_TITLE_ROWS))
    wide = [place for place in top if _filled(rows[place]) >= max(2, min(width, 4) - 1)]
    names = {place: _familiar_names(rows, place, asked_for) for place in wide}
    if any(names.values()):
        header = max(wide, key=lambda place: (any(names[place]), len(names[place])))
        return header, header + 1

    first = next((p for p in top if len(rows[p]) == width and _is_case(rows, p)), len(top))
    while first and len(rows[first - 1]) <= width and _is_case(rows, first - 1):
        first -= 1
    if first == len(top):  # nothing but words, and none that comes twice
        return 0, 1
    return (first - 1 if first - 1 in wide else None), first


def _filled(row: Row) -> int:
    return len(set(row) - {""})


def _recurs(rows: Sequence[Row], place: int, column: int) -> bool:
    row = rows[place]
    return any(other[column : column + 1] == [row[column]] and other != row for other in rows)


def _familiar_names(rows: Sequence[Row], place: int, asked_for: Collection[str]) -> list[bool]:
    """For each cell that is a usual name for a column, whether it names the truth."""
    if any(map(is_fraction, rows[place])):
        return []
    return [
        asked or found <= _TRUTH
        for column, cell in enumerate(rows[place])
        if (found := words.tokens(cell))
        and ((asked := words.key_of(cell) in asked_for) or found <= _KNOWN)
        and not _recurs(rows, place, column)
    ]


def _is_case(rows: Sequence[Row], place: int) -> bool:
    row = rows[place]
    return not _numbers_are_names(rows, place) and any(
        is_number(cell) or cell.casefold() in words.MISSING or _recurs(rows, place, column)
        for column, cell in enumerate(row)
        if cell
    )


def _numbers_are_names(rows: Sequence[Row], place: int) -> bool:
    """Whether this is a header such as `,0,1` or `kind,0,1`, as pandas names an array's columns."""
    row, below = rows[place], rows[place + 1 :]
    numbered = [column for column, cell in enumerate(row) if is_number(cell)]
    counting = [row[column] for column in numbered] == list(map(str, range(len(numbered))))
    if not counting or not 2 <= len(numbered) < len(row):
        return False
    return row[0] == "" or all(
        any(is_fraction(cell) for other in below for cell in other[column : column + 1])
        for column in numbered
    )
