"""The four cells of a confusion matrix: who is in each, and the frame they are drawn in."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike, NDArray

from never5.core.colours import COLOURS, TEXT_ON
from never5.plots.style import hide_spines_and_ticks, literal

# (column, row) as in scikit-learn: rows are the truth, and the negative class comes first.
POSITIONS = {"TN": (0, 0), "FP": (1, 0), "FN": (0, 1), "TP": (1, 1)}
_FULL_NAMES = {
    "TN": "true negative",
    "FP": "false positive",
    "FN": "false negative",
    "TP": "true positive",
}
_GAP = 0.025
_HEADER = 0.17


def cell_of(y_true: ArrayLike, y_pred: ArrayLike) -> NDArray[np.str_]:
    """The name of the cell that each case falls in."""
    places = 2 * np.asarray(y_true, int) + np.asarray(y_pred, int)
    return np.asarray(np.take(list(POSITIONS), places))


def write_on(ax: Axes, cell: str, x: float, y: float, text: str, **style: Any) -> None:
    ax.text(x, y, text, ha="center", va="center", color=TEXT_ON[cell], weight="bold", **style)


def draw_frame(
    ax: Axes, counts: Mapping[str, int], classes: tuple[str, str], *, full_names: bool = True
) -> dict[str, tuple[float, float, float, float]]:
    """Draw the four headed boxes. Return each one's free space as (left, right, bottom, top)."""
    spaces = {}
    for cell, (column, row) in POSITIONS.items():
        left, top, side = column + _GAP, row + _GAP, 1 - 2 * _GAP
        ax.add_patch(Rectangle((left, top), side, side, fill=False, edgecolor=COLOURS[cell], lw=2))
        ax.add_patch(Rectangle((left, top), side, _HEADER, color=COLOURS[cell]))
        name = f"{_FULL_NAMES[cell]}s ({cell})" if full_names else cell
        write_on(ax, cell, column + 0.5, top + _HEADER / 2, f"{name}: {counts[cell]:,}")
        spaces[cell] = (left + _GAP, left + side - _GAP, top + side - _GAP, top + _HEADER + _GAP)
    ax.set(xlim=(-_GAP, 2 + _GAP), ylim=(2 + _GAP, -_GAP), xlabel="Predicted", ylabel="Truth")
    labels = [literal(name) for name in classes]
    ax.set_xticks([0.5, 1.5], labels)
    ax.set_yticks([0.5, 1.5], labels, rotation=90, va="center")
    hide_spines_and_ticks(ax)
    return spaces
