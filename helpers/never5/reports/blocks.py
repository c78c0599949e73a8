"""The parts of which a report is made, and how its numbers are written."""

import math
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

Ends = tuple[float, float] | None


class Table(NamedTuple):
    """The first column names the rows."""

    head: Sequence[str]
    rows: Sequence[Sequence[str]]
    kind: Literal["table", "four cells", "matrix"] = "table"


class Heading(NamedTuple):
    text: str
    kind: str = "heading"


class Bullets(NamedTuple):
    items: Sequence[str]
    kind: str = "bullets"


class Picture(NamedTuple):
    draw: Callable[..., None]
    alt: str
    kind: str = "picture"


class Aside(NamedTuple):
    """What a page has room for, and a terminal has not."""

    block: "Block"
    kind: str = "aside"


Block = str | Table | Heading | Bullets | Picture | Aside


class Section(NamedTuple):
    title: str
    lessons: Sequence[str]
    blocks: Sequence[Block]


def share(value: float) -> str:
    """To three places, or more if that would make it look like exactly 0 or 1."""
    if math.isnan(value):
        return "undefined"
    places = next((p for p in range(3, 10) if abs(round(value, p)) not in (0, 1)), 3)
    return f"{value:.{places}f}"


def ends(estimate: Sequence[float]) -> Ends:
    """The interval of an estimate that is followed by its two ends."""
    return None if math.isnan(estimate[1]) else (estimate[1], estimate[2])


def span(interval: Ends) -> str:
    return "none" if interval is None else " to ".join(map(share, interval))


def exact(value: float) -> str:
    """A threshold, in full, so that it can be typed in again."""
    return repr(value).removesuffix(".0")


def amount(value: float) -> str:
    return f"{value:,.10g}"


def rough(value: float) -> str:
    """An estimate of a cost, whatever its units."""
    return f"{value:,.0f}" if abs(value) >= 10 else f"{value:.2g}"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"
