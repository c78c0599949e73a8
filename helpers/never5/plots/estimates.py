"""Figures of estimates with their intervals."""

from collections.abc import Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from never5.core.scored import as_scores, as_target
from never5.plots.style import COLOURS, INK, MUTED, literal
from never5.uncertainty.calibration import reliability_bins


def intervals(estimates: Mapping[str, Sequence[float]], *, places: int = 3) -> Axes:
    """A labelled row for each `(estimate, low, high)`."""
    _, ax = plt.subplots(figsize=(7.5, 1.2 + 0.36 * len(estimates)))
    for row, (estimate, low, high) in enumerate(estimates.values()):
        ax.hlines(row, low, high, color=MUTED)
        ax.plot(estimate, row, "o", color=INK)
        text = f"{low:.{places}f} to {high:.{places}f}"
        ax.text(1.02, row, text, transform=ax.get_yaxis_transform(), va="center", color=MUTED)
    ax.set_yticks(range(len(estimates)), [literal(str(name)) for name in estimates])
    ax.set_ylim(len(estimates) - 0.4, -0.6)
    return ax


def reliability(
    y_true: ArrayLike, chances: ArrayLike, *, colour: str = COLOURS["SGD"], ax: Axes | None = None
) -> Axes:
    """A reliability diagram in ten bins of equal width, with a Wilson interval for each."""
    target = as_target(y_true)
    bins = reliability_bins(target, as_scores(chances, target, "chances"))
    ax = ax or plt.subplots(figsize=(4.8, 4.4))[1]
    said, seen, low, high = np.array([(each.chance, *each.observed) for each in bins]).T
    ax.plot([0, 1], [0, 1], color="grey", linestyle="--", linewidth=1.2)
    ax.vlines(said, low, high, color=colour, linewidth=1.2)
    ax.plot(said, seen, "o-", color=colour, linewidth=1.6, markersize=5)
    ax.set(xlabel="Probability given", ylabel="Share that are positive")
    return ax
