"""Tell a table's header from the titles above it and the cases below."""

from collections.abc import Collection, Sequence

from never5.core.labels import MISSING, key_of, pair_of
from never5.core.numerals import is_fraction, is_number
from never5.core.text import quoted
from never5.reading import names

Row = list[str]

_MOST_TITLE_ROWS = 30
_KNOWN = (*names.TRUTH, *names.SCORES, *names.ANSWERS, "p")


def locate(rows: Sequence[Row], width: int, asked_for: Collection[str]) -> tuple[int | None, int]:
    """The positions of the header, if there is one, and of the first case.

    `rows` are a file's first rows that are not empty, with no empty cells at their ends.
    `width` is how many cells most of them have.
    """
    top = range(min(len(rows), _MOST_TITLE_ROWS))
    wide = [place for place in top if len(set(rows[place]) - {""}) >= max(2, min(width, 4) - 1)]
    known = {place: _familiar_names(rows, place, width, asked_for) for place in wide}
    # What is plainly a case is never passed over as a title.
    cases = (p for p in wide if len(rows[p]) == width and all(_fits(rows, p, width)))
    end = next((place for place in cases if not known[place]), len(top))
    if named := [place for place in wide if known[place] and place < end]:
        header = max(named, key=lambda p: (any(known[p]), len(known[p]) / len(rows[p])))
        return header, header + 1

    if len(rows) > 1 and _has_numbers_for_names(rows, 0):
        return 0, 1
    first = next((p for p in top if len(rows[p]) == width and _is_case(rows, p, width)), len(top))
    while first and _is_case(rows, first - 1, width):
        first -= 1
    if first == len(top):  # nothing but words, and none that comes twice
        return 0, 1
    return (first - 1 if first - 1 in wide else None), first


def _others(rows: Sequence[Row], place: int, column: int) -> list[str]:
    return [row[column] for row in rows[place + 1 :] if column < len(row) and row[column]]


def _is_yes_or_no(rows: Sequence[Row], place: int, column: int) -> bool:
    cells = {rows[place][column], *_others(rows, place, column)}
    return pair_of({cell.casefold() for cell in cells}) is not None


def _familiar_names(
    rows: Sequence[Row], place: int, width: int, asked_for: Collection[str]
) -> list[bool]:
    """For each cell that is a usual name for a column, whether it names the truth."""
    row = rows[place]
    if any(map(is_fraction, row[:width])):
        return []
    unlike = [other for other in rows if other != row]  # so that a header may be repeated
    return [
        asked or names.is_truth(cell)
        for column, cell in enumerate(row)
        if not is_number(cell)
        and ((asked := key_of(cell) in asked_for) or names.plain(cell) in _KNOWN)
        and cell not in _others(unlike, -1, column)
        and not _is_yes_or_no(rows, place, column)
    ]


def _fits(rows: Sequence[Row], place: int, width: int) -> list[bool]:
    """For each filled cell, whether it could be a value."""
    return [
        is_number(cell) or cell.casefold() in MISSING or cell in _others(rows, place, column)
        for column, cell in enumerate(rows[place][:width])
        if cell
    ]


def _is_case(rows: Sequence[Row], place: int, width: int) -> bool:
    row, fits = rows[place], _fits(rows, place, width)
    filled = [column for column, cell in enumerate(row[:width]) if cell]
    if _has_numbers_for_names(rows, place) or (len(row) > width and 2 * sum(fits) <= len(fits)):
        return False
    return any(fits) or all(_is_yes_or_no(rows, place, column) for column in filled)


def _has_numbers_for_names(rows: Sequence[Row], place: int) -> bool:
    """Whether this is a header such as `,0,1` or `kind,0`, as pandas names an array's columns."""
    row = rows[place]
    numbered = [column for column, cell in enumerate(row) if is_number(cell)]
    numbers = [row[column] for column in numbered]
    if not numbers or numbers not in (list(map(str, range(len(numbers)))), ["0", "0"]):
        return False
    if row[0] == "" and len(numbers) > 1:
        return True
    if any(
        cell in _others(rows, place, column) or _is_yes_or_no(rows, place, column)
        for column, cell in enumerate(row)
        if cell and column not in numbered
    ):
        return False
    # A program that writes 0.5 would have written 1.0 for a value.
    below = [_others(rows, place, column) for column in numbered]
    pointed = [bool(each) and all("." in cell or "," in cell for cell in each) for each in below]
    if any(pointed) and not all(pointed) and len(numbers) == len(row):
        raise ValueError(
            f"The first row, {quoted(' '.join(row))}, could be a case or the numbers of the "
            "columns. Give the columns names."
        )
    return all(pointed)
