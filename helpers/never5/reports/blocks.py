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
    """To three places. Within 0.01 of 0 or 1, the gap gets three digits of its own."""
    return _written(value, _places(value))


def alike(value: float, interval: Ends) -> Callable[[float], str]:
    """Writes an estimate and its ends to the same number of places."""
    is_on_edge = abs(value) in (0, 1)
    places = max(map(_places, interval)) if interval and is_on_edge else _places(value)
    return lambda each: _written(each, places)


def _places(value: float) -> int:
    zeros = _zeros(min(abs(value), abs(1 - abs(value))))
    return 3 + zeros if zeros > 1 else 3


def _written(value: float, places: int) -> str:
    """With more places if it would look like exactly 0 or 1."""
    if math.isnan(value):
        return "undefined"
    places = next((p for p in range(places, 12) if abs(round(value, p)) not in (0, 1)), places)
    return f"{value:z.{places}f}"


def percent(value: float) -> str:
    """With two digits for a small share, and one for a small gap from 100%."""
    return f"{value:.{_zeros(value) if value < 0.5 else max(_zeros(1 - value) - 1, 0)}%}"


def _zeros(gap: float) -> int:
    """After the point, and before the first digit that counts."""
    return max(0, -math.floor(math.log10(gap * (1 + 1e-9))) - 1) if gap > 1e-12 else 0


def ends(estimate: Sequence[float]) -> Ends:
    """The interval of an estimate that is followed by its two ends."""
    return None if math.isnan(estimate[1]) else (estimate[1], estimate[2])


def span(interval: Ends, write: Callable[[float], str] = share) -> str:
    return "none" if interval is None else " to ".join(map(write, interval))


def with_span(value: float, interval: Ends) -> str:
    write = alike(value, interval)
    return write(value) + (f" ({span(interval, write)})" if interval else "")


def exact(value: float) -> str:
    """A threshold, in full, so that it can be typed in again."""
    return repr(value).removesuffix(".0")


def amount(value: float) -> str:
    return f"{value:,.10g}"


def rough(value: float) -> str:
    """An estimate of a cost, whatever its units."""
    return f"{value:,.0f}" if abs(value) >= 10 else f"{value:.2g}"


def p_text(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"
