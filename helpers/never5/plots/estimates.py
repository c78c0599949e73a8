"""Figures of estimates with their intervals."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from never5.core.checking import scored
from never5.core.colours import COLOURS, INK, MUTED
from never5.plots.style import axes, literal
from never5.uncertainty.calibration import Bin, reliability_bins

GUESSING: dict[str, Any] = {"color": "grey", "linestyle": "--", "linewidth": 1.2}


def intervals(
    estimates: Mapping[str, Sequence[float]], *, places: int = 3, ax: Axes | None = None
) -> Axes:
    """A labelled row for each `(estimate, low, high)`."""
    ax = axes(ax, 7.5, 1.2 + 0.36 * len(estimates))
    for row, (estimate, low, high) in enumerate(estimates.values()):
        ax.hlines(row, low, high, color=MUTED)
        ax.plot(estimate, row, "o", color=INK)
        text = f"{low:.{places}f} to {high:.{places}f}"
        ax.text(1.02, row, text, transform=ax.get_yaxis_transform(), va="center", color=MUTED)
    ax.set_yticks(range(len(estimates)), [literal(str(name)) for name in estimates])
    ax.set_ylim(len(estimates) - 0.4, -0.6)
    return ax


def reliability(
    y_true: ArrayLike, chances: ArrayLike, *, colour: str = COLOURS["SGD"], positive: Any = None,
    ax: Axes | None = None,
) -> Axes:  # fmt: skip
    """A reliability diagram in ten bins of equal width, with a Wilson interval for each."""
    bins = reliability_bins(*scored(y_true, chances, positive, "chances"))
    ax = axes(ax, 4.8, 4.4)
    ax.plot([0, 1], [0, 1], **GUESSING)
    draw_bins(ax, bins, color=colour, linewidth=1.6)
    return ax


def draw_bins(ax: Axes, bins: Sequence[Bin], **style: Any) -> Line2D:
    said, seen, low, high = np.array([(b.probability, b.observed, *b.interval) for b in bins]).T
    ax.vlines(said, low, high, color=style["color"], linewidth=1.2)
    ax.set(xlabel="Probability given", ylabel="Share that are positive")
    return ax.plot(said, seen, marker="o", markersize=5, **style)[0]
