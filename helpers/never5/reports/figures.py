"""The frame of a report's figure, on which a topic draws."""

import itertools
import textwrap
from collections.abc import Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from never5.core.colours import COLOURS, INK
from never5.core.text import printable
from never5.plots.estimates import GUESSING
from never5.plots.style import literal
from never5.reports.blocks import Picture
from never5.reports.trial import Judged
from never5.uncertainty.intervals import Interval

# These avoid the colours of the four cells, precision and recall.
_COLOURS = [COLOURS["SGD"], COLOURS["forest"], "#882255", "#999933", INK]
_DOT: dict[str, Any] = {"marker": "o", "markersize": 5}
_STAR: dict[str, Any] = {"marker": "*", "markersize": 14, "markeredgecolor": INK}


class Panels:
    """A finished figure of two axes, with a style for each model and a legend of `keys`."""

    dashed = GUESSING

    def __init__(self, picture: Picture, models: Sequence[Judged]) -> None:
        self.figure = Figure()
        self.axes = self.figure.subplots(1, 2)
        self.keys: list[tuple[str, Artist]] = []
        looks = itertools.product(["-", "--", ":", "-."], _COLOURS)
        self.styles: dict[Judged, dict[str, Any]] = {
            model: {"color": colour, "linestyle": dashes, "linewidth": 1.8}
            for model, (dashes, colour) in zip(models, looks, strict=False)
        }
        self._height = 3.9
        picture.draw(self)
        names, handles = [printable(name) for name, _ in self.keys], [key for _, key in self.keys]
        columns = max(1, min(4, 80 // (max(map(len, names)) + 6)))
        self.figure.set_size_inches(8.6, self._height + 0.25 * -(-len(names) // columns))
        self.figure.legend(handles, map(literal, names), loc="outside lower center", ncols=columns)

    def diagonal(self, name: str, ends: tuple[float, float] = (0, 1)) -> None:
        self.keys.append((name, self.axes[0].plot(ends, ends, **GUESSING)[0]))

    def spread_ends(self, limits: tuple[float, float], *axes: Axis) -> None:
        """Scale these axes by the log odds, which opens out shares near 0 and 1."""
        tens = [10.0**-power for power in range(6, 0, -1)]
        ticks = [
            each
            for each in [*tens, 0.5, *(1 - t for t in tens[::-1])]
            if limits[0] < each < limits[1]
        ]
        if len(ticks) < 3:
            ticks = sorted({*ticks, *(_rounded(end) for end in limits)})
        ticks = ticks[:: 1 + len(ticks) // 7]
        for axis in axes:
            axis.axes.set(**{f"{axis.axis_name}scale": "logit"})  # type: ignore[attr-defined]
            axis.set_ticks(ticks, [f"{each:.7f}".rstrip("0") for each in ticks])
            axis.set_ticks([], minor=True)

    def in_rows(self, labels: Sequence[str], panels: int) -> list[Axes]:
        """Start again, with panels side by side that share a row for each label."""
        self.figure.clear()
        self.axes = self.figure.subplots(1, panels, sharey=True, squeeze=False)[0]
        names = [literal(textwrap.fill(printable(label), 24)) for label in labels]
        lines = max(len(self.styles), *(1.5 * name.count("\n") + 1.5 for name in names))
        self._height = min(1.1 + 0.16 * (lines + 0.5) * len(labels), 11)
        self.axes[0].set_yticks(range(len(labels)), names)
        self.axes[0].set_ylim(len(labels) - 0.5, -0.5)
        for ax in self.axes:
            ax.locator_params(axis="x", nbins=3)
            ax.tick_params(axis="y", length=0)
            for row in range(0, len(labels), 2):
                ax.axhspan(row - 0.5, row + 0.5, color="#f2f2f2", zorder=0, linewidth=0)
        return list(self.axes)

    def estimate(
        self, ax: Axes, model: Judged, row: int, found: Interval, is_starred: bool
    ) -> None:
        place, colour = list(self.styles).index(model), self.styles[model]["color"]
        y = row + 0.8 * ((place + 0.5) / len(self.styles) - 0.5)
        ax.plot([found.low, found.high], [y, y], **self.styles[model])
        ax.plot(found.estimate, y, color=colour, **(_STAR if is_starred else _DOT))

    def key_to_estimates(self, has_stars: bool) -> None:
        for model, style in self.styles.items():
            self.keys.append((model.name, Line2D([], [], **style, **_DOT)))
        if has_stars:
            self.keys.append(("stands out", Line2D([], [], color="grey", linestyle="", **_STAR)))


def _rounded(share: float) -> float:
    """To one digit of its gap from 0 or 1."""
    gap = float(f"{min(share, 1 - share):.0e}")
    return gap if share < 0.5 else 1 - gap
