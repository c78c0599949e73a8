"""The parts of which a report is made, and how its numbers are written."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Table:
    """The first column names the rows."""

    head: Sequence[str]
    rows: Sequence[Sequence[str]]
    kind: Literal["table", "four cells", "matrix"] = "table"


@dataclass(frozen=True)
class Heading:
    text: str
    kind: Literal["heading"] = "heading"


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]
    kind: Literal["bullets"] = "bullets"


@dataclass(frozen=True)
class Picture:
    name: Literal["curves", "reliability"]
    kind: Literal["picture"] = "picture"


@dataclass(frozen=True)
class Aside:
    """What a page has room for, and a terminal has not."""

    block: "Block"
    kind: Literal["aside"] = "aside"


Block = str | Table | Heading | Bullets | Picture | Aside


@dataclass(frozen=True)
class Section:
    title: str
    lessons: Sequence[str]
    blocks: Sequence[Block]


def share(value: float) -> str:
    """To three places, or more if that would make it look like exactly 0 or 1."""
    if math.isnan(value):
        return "undefined"
    places = next((p for p in range(3, 10) if abs(round(value, p)) not in (0, 1)), 3)
    return f"{value:.{places}f}"


def span(interval: Sequence[float] | None) -> str:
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
