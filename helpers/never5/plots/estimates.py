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
from never5.uncertainty.sample import Sample

GUESSING: dict[str, Any] = {"color": "grey", "linestyle": "--", "linewidth": 1.2}


def intervals(
    estimates: Mapping[str, Sequence[float]], *, places: int = 3, ax: Axes | None = None
) -> Axes:
    """Draw estimates with their intervals, a row for each.

    Parameters
    ----------
    estimates : dict
        Maps the label of each row to its `(estimate, low, high)`.
    places : int, default 3
        The decimal places of the ends, which are written beside each row.
    ax : matplotlib Axes, optional
        Where to draw. By default, on a new figure.

    Returns
    -------
    matplotlib Axes
        The axes drawn on.

    Examples
    --------
    >>> from never5 import plots
    >>> from never5.uncertainty import proportion_interval
    >>> ax = plots.intervals({"recall": proportion_interval(45, 50)}, places=2)
    >>> ax.texts[0].get_text()
    '0.79 to 0.96'
    """
    ax = axes(ax, 7.5, 1.2 + 0.36 * len(estimates))
    for row, (estimate, low, high) in enumerate(estimates.values()):
        ax.hlines(row, low, high, color=MUTED)
        ax.plot(estimate, row, "o", color=INK)
        text = f"{low:.{places}f} to {high:.{places}f}"
        ax.text(1.02, row, text, transform=ax.get_yaxis_transform(), va="center", color=MUTED)
    ax.set_yticks(range(len(estimates)), [literal(name) for name in estimates])
    ax.set_ylim(len(estimates) - 0.4, -0.6)
    return ax


def reliability(
    y_true: ArrayLike,
    chances: ArrayLike,
    *,
    colour: str = COLOURS["SGD"],
    positive: Any = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a reliability diagram: the share that are positive, against the probability given.

    There are ten bins of equal width, each with its 95% Wilson interval. A calibrated model's
    points lie near the diagonal.

    Parameters
    ----------
    y_true : array-like
        The true label of each case.
    chances : array-like
        The probability, from 0 to 1, that each case is positive.
    colour : str, optional
        Any colour that matplotlib knows.
    positive : label, optional
        The positive class. Labels such as 0/1, False/True and no/yes need none.
    ax : matplotlib Axes, optional
        Where to draw. By default, on a new figure.

    Returns
    -------
    matplotlib Axes
        The axes drawn on.

    Examples
    --------
    >>> from never5 import plots
    >>> ax = plots.reliability([0, 0, 0, 1, 1, 1], [0.25, 0.25, 0.25, 0.25, 0.75, 0.75])
    >>> ax.lines[-1].get_xydata().tolist()
    [[0.25, 0.25], [0.75, 1.0]]
    """
    target, probabilities = scored(y_true, chances, positive, "chances")
    bins = reliability_bins(target, probabilities, Sample(target))
    ax = axes(ax, 4.8, 4.4)
    ax.plot([0, 1], [0, 1], **GUESSING)
    draw_bins(ax, bins, color=colour, linewidth=1.6)
    return ax


def draw_bins(ax: Axes, bins: Sequence[Bin], **style: Any) -> Line2D:
    given, observed, low, high = np.array(
        [(each.probability, *each.observed.interval) for each in bins]
    ).T
    ax.vlines(given, low, high, color=style["color"], linewidth=1.2)
    ax.set(xlabel="Probability given", ylabel="Share that are positive")
    return ax.plot(given, observed, marker="o", markersize=5, **style)[0]
