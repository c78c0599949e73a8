"""Figures that explain a count, a fold or a ranking."""

import math
from collections.abc import Sequence
from typing import Any, Literal

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from never5.core.checking import scored
from never5.core.colours import COLOURS, INK, MUTED
from never5.core.measures import Numbers
from never5.core.ranking import Ranking
from never5.plots.cells import POSITIONS, cell_of, draw_frame
from never5.plots.style import axes, digit_words, hide_spines_and_ticks, score_label

_MOST_DOTS = 300
# The corner, width and height of the box round the cells that a measure divides by.
_DENOMINATORS = {"precision": ((1, 0), 1, 2), "recall": ((0, 1), 2, 1)}
# The mark, fill and ink for a pair that the positive wins, ties and loses.
_TILES = {
    1: ("✓", "#D9D5EE", COLOURS["SGD"]),
    0: ("½", "#ECEAF6", MUTED),
    -1: ("✗", "white", MUTED),
}


def fold_diagram(folds: int, *, ax: Axes | None = None) -> Axes:
    """Draw which fold each model of a cross-validation predicts, and which it learns from.

    Parameters
    ----------
    folds : int
        How many folds there are.
    ax : matplotlib Axes, optional
        Where to draw. By default, on a new figure.

    Returns
    -------
    matplotlib Axes
        The axes drawn on.

    Examples
    --------
    >>> from never5 import plots
    >>> ax = plots.fold_diagram(3)
    >>> [label.get_text() for label in ax.get_yticklabels()]
    ['model 1', 'model 2', 'model 3']
    """
    ax = axes(ax, 7.5, 0.9 + 0.5 * folds)
    for row, column in np.ndindex(folds, folds):
        if row == column:
            text, fill, ink = "predict these", INK, "white"
        else:
            text, fill, ink = "learn from these", "#E8E8E8", INK
        ax.barh(row, 0.97, left=column - 0.485, color=fill)
        ax.text(column, row, text, ha="center", va="center", color=ink)
    ax.set_xticks(range(folds), [f"fold {number + 1}" for number in range(folds)])
    ax.set_yticks(range(folds), [f"model {number + 1}" for number in range(folds)])
    ax.set(xlim=(-0.5, folds - 0.5), ylim=(folds - 0.5, -0.5), xlabel="The training set")
    hide_spines_and_ticks(ax)
    return ax


def case_dots(
    matrix: ArrayLike,
    classes: tuple[str, str],
    *,
    outline: Literal["precision", "recall"] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a small confusion matrix, with a dot for each case.

    Parameters
    ----------
    matrix : array-like
        `[[TN, FP], [FN, TP]]`. If a count is over 300, a dot stands for several cases.
    classes : tuple of str
        What to call the negatives and the positives.
    outline : {"precision", "recall"}, optional
        Draw a box round the cases that this measure divides by.
    ax : matplotlib Axes, optional
        Where to draw. By default, on a new figure.

    Returns
    -------
    matplotlib Axes
        The axes drawn on.

    Examples
    --------
    >>> from never5 import plots
    >>> ax = plots.case_dots([[80, 5], [3, 12]], ("healthy", "ill"), outline="recall")
    >>> ax.get_ylabel(), ax.get_xlabel()
    ('Truth', 'Predicted')
    """
    ax = axes(ax, 7, 4.6)
    draw_dots(ax, matrix, classes, compact=outline is not None)
    if outline is not None:
        ax.add_patch(Rectangle(*_DENOMINATORS[outline], fill=False, edgecolor=INK, lw=3))
    return ax


def draw_dots(ax: Axes, matrix: ArrayLike, classes: tuple[str, str], *, compact: bool) -> None:
    counts = dict(zip(POSITIONS, np.ravel(matrix).tolist(), strict=True))
    per_dot = 10 ** math.ceil(math.log10(max(1, max(counts.values()) / _MOST_DOTS)))
    dots = {cell: math.ceil(count / per_dot) for cell, count in counts.items()}
    columns = max(10, math.ceil(math.sqrt(2.5 * max(dots.values()))))
    rows = max(4, math.ceil(max(dots.values()) / columns))
    spaces = draw_frame(ax, counts, classes, full_names=not compact)
    for cell, (left, right, bottom, top) in spaces.items():
        row, column = np.divmod(np.arange(dots[cell]), columns)
        ax.scatter(
            left + (right - left) * (column + 0.5) / columns,
            top + (bottom - top) * (row + 0.5) / rows,
            s=((95 if compact else 150) / columns) ** 2,
            color=COLOURS[cell],
            linewidths=0,
        )
    if per_dot > 1:
        ax.set_xlabel(f"Predicted (a dot is up to {per_dot:,} cases)")


def score_histograms(
    y_true: ArrayLike, scores: ArrayLike, threshold: float, *, positive: Any = None, digit: int = 5
) -> list[Axes]:
    """Draw each class's scores as a histogram, cut by a threshold into TN, FP, FN and TP.

    Parameters
    ----------
    y_true : array-like
        The true label of each case.
    scores : array-like
        A score for each case, higher for a likelier positive.
    threshold : float
        A score at or above it is an alarm.
    positive : label, optional
        The positive class. Labels such as 0/1, False/True and no/yes need none.
    digit : int, default 5
        The digit being detected. It changes only the words in the figure.

    Returns
    -------
    list of matplotlib Axes
        Those of a new figure: the negatives above, and the positives below.

    Examples
    --------
    >>> from never5 import plots
    >>> above, below = plots.score_histograms([0, 0, 1, 1], [-2, 1, -1, 3], threshold=0)
    >>> below.get_ylabel()
    'Number of fives'
    """
    _, plural = digit_words(digit)
    target, values = scored(y_true, scores, positive, both=False)
    _, pair = plt.subplots(2, figsize=(7.5, 4.8))
    names = f"Number of non-{plural}", f"Number of {plural}"
    draw_histograms(pair, target, values, threshold, names)
    return list(pair)


def draw_histograms(
    pair: Sequence[Axes], y_true: ArrayLike, scores: Numbers, threshold: float, names: Sequence[str]
) -> None:
    cells = cell_of(y_true, scores >= threshold)
    margin = (np.ptp(scores) or 1) / 70
    threshold = float(np.clip(threshold, scores.min() - margin, scores.max() + margin))
    low, high = np.quantile(scores, [0.005, 0.9995])
    low, high = min(low, threshold), max(high, threshold)
    width = (high - low) / 70 or margin
    # An edge falls on the threshold, so that no bar belongs to two cells.
    edges = threshold + width * np.arange(
        (low - threshold) // width, (high - threshold) // width + 2
    )
    for cell, (column, row) in POSITIONS.items():
        ax, members = pair[row], scores[cells == cell]
        ax.stairs(np.histogram(members, edges)[0], edges, fill=True, color=COLOURS[cell])
        x, side = (0.02, "left") if column == 0 else (0.98, "right")
        ax.text(
            x,
            0.8,
            f"{cell}: {len(members):,}",
            transform=ax.transAxes,
            ha=side,
            weight="bold",
            bbox={"facecolor": "white", "edgecolor": COLOURS[cell], "linewidth": 2, "pad": 5},
        )
    for ax, name in zip(pair, names, strict=True):
        ax.axvline(threshold, color=INK, lw=1.8)
        ax.set(ylabel=name, xlim=(edges[0], edges[-1]))
    pair[0].annotate(
        "threshold",
        xy=(threshold, 0.5),
        xytext=(5, 0),
        xycoords=("data", "axes fraction"),
        textcoords="offset points",
    )
    pair[1].set_xlabel("Score")
    pair[0].tick_params(labelbottom=False)
    pair[0].figure.align_ylabels(pair)


def pair_grid(
    y_true: ArrayLike,
    scores: ArrayLike,
    *,
    positive: Any = None,
    ax: Axes | None = None,
    digit: int = 5,
) -> Axes:
    """Draw a small ROC curve over a tile for each pair of a positive and a negative.

    A tile is ticked if its positive scores higher. The share of ticks is the AUC, with a tie as
    half. It suits up to about twenty cases.

    Parameters
    ----------
    y_true : array-like
        The true label of each case.
    scores : array-like
        A score for each case, higher for a likelier positive.
    positive : label, optional
        The positive class. Labels such as 0/1, False/True and no/yes need none.
    ax : matplotlib Axes, optional
        Where to draw. By default, on a new figure.
    digit : int, default 5
        The digit being detected. It changes only the words in the figure.

    Returns
    -------
    matplotlib Axes
        The axes drawn on.

    Examples
    --------
    >>> from never5 import plots
    >>> ax = plots.pair_grid([0, 0, 1, 1], [1, 3, 2, 4])
    >>> [tile.get_text() for tile in ax.texts]
    ['✓', '✓', '✗', '✓']
    """
    word, _ = digit_words(digit)
    target, scores = scored(y_true, scores, positive)
    sought, others = np.sort(scores[target])[::-1], np.sort(scores[~target])[::-1]
    wins = np.sign(sought[:, None] - others[None, :]).astype(int)
    ax = axes(ax, 6.4, 5.2)
    width, height = 1 / len(others), 1 / len(sought)
    for (row, column), win in np.ndenumerate(wins):
        x, y = column * width, row * height
        mark, fill, ink = _TILES[int(win)]
        ax.add_patch(Rectangle((x, y), width, height, facecolor=fill, edgecolor="#AAAAAA", lw=0.6))
        ax.text(x + width / 2, y + height / 2, mark, ha="center", va="center", size=14, color=ink)
    fprs, recalls, _ = Ranking.of(target, scores).curves()
    ax.plot(fprs, recalls, color=COLOURS["SGD"], lw=3.5, clip_on=False)
    ax.set(xlim=(0, 1), ylim=(0, 1))
    ax.set(xlabel=f"Score of the non-{word}", ylabel=f"Score of the {word}")
    ax.set_xticks((np.arange(len(others)) + 0.5) * width, map(score_label, others), size=10)
    ax.set_yticks((np.arange(len(sought)) + 0.5) * height, map(score_label, sought), size=10)
    ax.tick_params(length=0, pad=6)
    return ax
