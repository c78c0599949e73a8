"""The parts of which a report is made. The terminal and the page each show them in their way."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from never5.core.ranking import Ranking
from never5.uncertainty.calibration import Bin
from never5.uncertainty.intervals import Interval


class Estimate(NamedTuple):
    """A table's cell that has a value and its interval, such as "0.81" and "0.75 to 0.87"."""

    value: str
    interval: str

    def __str__(self) -> str:
        return f"{self.value} ({self.interval})"


class Table(NamedTuple):
    """The first column names the rows."""

    head: Sequence[str]
    rows: Sequence[Sequence[str | Estimate]]
    kind: Literal["table", "four cells", "matrix"] = "table"


class Heading(NamedTuple):
    text: str
    kind: str = "heading"


class Bullets(NamedTuple):
    items: Sequence[str]
    kind: str = "bullets"


class Curve(NamedTuple):
    """`threshold` and `cells` (TN, FP, FN, TP) are the verdict's, if it has them."""

    name: str
    ranking: Ranking
    threshold: float | None
    cells: Sequence[float] | None


class Curves(NamedTuple):
    """A ROC curve and a PR curve for each model."""

    curves: Sequence[Curve]
    kind: str = "picture"


class Reliability(NamedTuple):
    """Each model's bins. With many classes they are of being right, and not of being positive."""

    bins: dict[str, Sequence[Bin]]
    is_crowded: bool
    is_binary: bool
    kind: str = "picture"


class Estimates(NamedTuple):
    """By measure and then by model, an interval for each of the `labels`, which are slices.

    `stars` has (measure, model, row) for each that stands out. `sizes` are the slices' cases.
    """

    labels: Sequence[str]
    sizes: Sequence[float]
    measures: dict[str, dict[str, Sequence[Interval]]]
    stars: set[tuple[str, str, int]]
    kind: str = "picture"


Picture = Curves | Reliability | Estimates


class Aside(NamedTuple):
    """What a page has room for, and a terminal has not."""

    block: "Block"
    kind: str = "aside"


Block = str | Table | Heading | Bullets | Picture | Aside


class Section(NamedTuple):
    title: str
    lessons: Sequence[str]
    blocks: Sequence[Block]
    tone: Literal["plain", "conclusion", "warning"] = "plain"


class Document(NamedTuple):
    """`models` are all their names, in order. `curves` are what the page's explorer shows."""

    title: str
    sections: Sequence[Section]
    models: Sequence[str]
    classes: Sequence[str]
    curves: Sequence[Curve]
