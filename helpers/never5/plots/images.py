"""Figures made of the digits themselves."""

from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike, NDArray

from never5.core.checking import predicted, scored
from never5.core.colours import COLOURS, INK, MUTED
from never5.plots.cells import POSITIONS, cell_of, draw_frame, write_on
from never5.plots.style import axes, digit_words, hide_spines_and_ticks, literal, score_label

_SIDE = 28
_WIDTH = 8.0


def digits(images: ArrayLike, captions: Sequence[Any], *, ax: Axes | None = None) -> Axes:
    """Draw one row of digits, each above its caption.

    Parameters
    ----------
    images : array-like
        A row of 784 pixels for each case, as from `load_mnist`.
    captions : sequence
        One for each image to draw.
    ax : matplotlib Axes, optional
        Where to draw. By default, on a new figure.

    Returns
    -------
    matplotlib Axes
        The axes drawn on.

    Examples
    --------
    >>> from never5 import load_mnist, plots
    >>> X, y = load_mnist()
    >>> ax = plots.digits(X[:3], y[:3])
    >>> [label.get_text() for label in ax.get_xticklabels()]
    ['5', '0', '4']
    """
    ax = axes(ax, _WIDTH, 0.5 + min(1.2, _WIDTH / len(captions)))
    draw_grid(ax, images, 1, len(captions))
    ax.set_xticks(np.arange(len(captions)) + 0.5, [literal(caption) for caption in captions])
    ax.set_yticks([])
    hide_spines_and_ticks(ax)
    return ax


def digit_rows(rows: Mapping[str, ArrayLike], *, columns: int = 14, ax: Axes | None = None) -> Axes:
    """Draw a labelled row for each group of digits.

    Parameters
    ----------
    rows : dict
        Maps the label of each row to its images, of 784 pixels each.
    columns : int, default 14
        How many to show, from the start of each group.
    ax : matplotlib Axes, optional
        Where to draw. By default, on a new figure.

    Returns
    -------
    matplotlib Axes
        The axes drawn on.

    Examples
    --------
    >>> from never5 import load_mnist, plots
    >>> X, y = load_mnist()
    >>> ax = plots.digit_rows({"threes": X[y == 3], "fives": X[y == 5]}, columns=8)
    >>> [label.get_text() for label in ax.get_yticklabels()]
    ['threes', 'fives']
    """
    ax = axes(ax, _WIDTH, 0.5 + len(rows) * (_WIDTH - 1.6) / columns)
    mosaic = np.vstack([_mosaic(images, 1, columns) for images in rows.values()])
    _draw(ax, mosaic, (0, columns, len(rows), 0))
    ax.hlines(range(1, len(rows)), 0, columns, color="#DDDDDD", lw=0.8)
    ax.set_yticks(np.arange(len(rows)) + 0.5, [literal(label) for label in rows])
    ax.set_xticks([])
    hide_spines_and_ticks(ax)
    return ax


def digit_matrix(
    images: ArrayLike,
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    positive: Any = None,
    ax: Axes | None = None,
    digit: int = 5,
) -> Axes:
    """Draw a detector's confusion matrix, with up to 32 of the images in each cell.

    Parameters
    ----------
    images : array-like
        A row of 784 pixels for each case, as from `load_mnist`.
    y_true : array-like
        The true label of each case.
    y_pred : array-like
        The predicted label of each case.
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
    A model that never says five misses every one:

    >>> from never5 import load_mnist, plots
    >>> X, y = load_mnist()
    >>> ax = plots.digit_matrix(X[:100], y[:100] == 5, [False] * 100)
    >>> ax.texts[2].get_text()
    'false negatives (FN): 5'
    """
    word, _ = digit_words(digit)
    cells = cell_of(*predicted(y_true, y_pred, positive))
    members = {cell: np.flatnonzero(cells == cell) for cell in POSITIONS}
    ax = axes(ax, _WIDTH, 5.1)
    counts = {cell: len(rows) for cell, rows in members.items()}
    for cell, space in draw_frame(ax, counts, (f"not {word}", word)).items():
        _draw(ax, _mosaic(np.asarray(images)[spread(members[cell], 32)], 4, 8), space)
    ax.set_aspect(4 / 8 * 0.9 / 0.73)  # keeps each digit square within its box
    return ax


def threshold_rows(
    images: ArrayLike,
    y_true: ArrayLike,
    scores: ArrayLike,
    thresholds: Sequence[float],
    *,
    positive: Any = None,
    ax: Axes | None = None,
    digit: int = 5,
) -> Axes:
    """Draw a few digits in order of score, once for each threshold, marked TN, FP, FN or TP.

    Parameters
    ----------
    images : array-like
        A row of 784 pixels for each case, as from `load_mnist`.
    y_true : array-like
        The true label of each case.
    scores : array-like
        A score for each case, higher for a likelier positive.
    thresholds : sequence of float
        One for each row. A score at or above it is an alarm.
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
    >>> from never5 import load_mnist, plots
    >>> X, y = load_mnist()
    >>> ax = plots.threshold_rows(X[:3], y[:3] == 5, [2, -1, 1], thresholds=[0])
    >>> [mark.get_text() for mark in ax.texts[:3]]
    ['TN', 'FP', 'TP']
    """
    word, _ = digit_words(digit)
    target, values = scored(y_true, scores, positive, both=False)
    ax = axes(ax, _WIDTH + 0.5, 0.55 + 1.28 * len(thresholds))
    draw_threshold_rows(ax, images, target, values, thresholds, word)
    return ax


def draw_threshold_rows(
    ax: Axes,
    images: ArrayLike,
    y_true: ArrayLike,
    scores: ArrayLike,
    thresholds: Sequence[float],
    positive: str,
) -> None:
    called = literal(f"called {positive} →")
    order = np.argsort(scores)
    scores, y_true = np.asarray(scores)[order], np.asarray(y_true)[order]
    count, pitch = len(order), 1.85
    mosaic = _mosaic(np.asarray(images)[order], 1, count)
    for row, threshold in enumerate(thresholds):
        top = row * pitch
        _draw(ax, mosaic, (0, count, top + 1, top))
        for place, cell in enumerate(cell_of(y_true, scores >= threshold)):
            ax.add_patch(Rectangle((place + 0.07, top + 1), 0.86, 0.34, color=COLOURS[cell], lw=0))
            write_on(ax, cell, place + 0.5, top + 1.19, cell, size=10)
        cut = float(np.sum(scores < threshold))
        ax.vlines(cut, top - 0.35, top + 1.4, color=INK, lw=2.5)
        label = f"threshold {score_label(threshold)}"
        if cut > count - 2:  # no room on the right
            ax.text(cut - 0.12, top - 0.08, f"{label}: {called}", ha="right", weight="bold")
        elif cut > count / 4:
            ax.text(cut - 0.12, top - 0.08, label, ha="right", weight="bold")
            ax.text(cut + 0.12, top - 0.08, called, color=MUTED)
        else:
            ax.text(cut + 0.12, top - 0.08, f"{label}: {called}", weight="bold")
    ax.set(xlim=(-0.05, count + 0.05), ylim=(len(thresholds) * pitch - 0.4, -0.45), xlabel="Score")
    ax.set_xticks(np.arange(count) + 0.5, [score_label(score) for score in scores], size=9.5)
    ax.set_yticks([])
    hide_spines_and_ticks(ax)


def piles(
    found: ArrayLike, false_alarms: ArrayLike, missed: ArrayLike, *, digit: int = 5
) -> list[Axes]:
    """Draw what precision and recall each divide by, as twenty digits in their true proportions.

    Parameters
    ----------
    found : array-like
        The images of the true positives, of 784 pixels each.
    false_alarms : array-like
        Those of the false positives.
    missed : array-like
        Those of the false negatives.
    digit : int, default 5
        The digit being detected. It changes only the words in the figure.

    Returns
    -------
    list of matplotlib Axes
        Those of a new figure: precision's pile above, and recall's below.

    Examples
    --------
    >>> from never5 import load_mnist, plots
    >>> X, y = load_mnist()
    >>> fives, threes = X[y == 5], X[y == 3]
    >>> above, below = plots.piles(fives[:30], threes[:10], fives[30:50])
    >>> [label.get_text() for label in below.texts]
    ['found', 'missed']
    """
    word, plural = digit_words(digit)
    size = 20
    found = np.asarray(found)
    _, pair = plt.subplots(2, figsize=(_WIDTH + 0.5, 2.7))
    rows = [
        (f"Precision: of everything called {word}", "FP", "false alarms", false_alarms),
        (f"Recall: of all the real {plural}", "FN", "missed", missed),
    ]
    for ax, (title, error_cell, error_name, errors) in zip(pair, rows, strict=True):
        errors = np.asarray(errors)
        right = round(size * len(found) / (len(found) + len(errors)))
        shown = np.vstack([spread(found, right), spread(errors, size - right)])
        draw_grid(ax, shown, 1, size)
        parts = [("TP", "found", 0, right), (error_cell, error_name, right, size - right)]
        for cell, name, left, width in parts:
            ax.add_patch(Rectangle((left, 1.1), width, 0.65, color=COLOURS[cell], lw=0))
            if width:
                fits = len(name) <= 4 * width
                write_on(ax, cell, left + width / 2, 1.45, name if fits else cell, size=10)
        ax.set(title=title, ylim=(1.9, 0), xticks=[], yticks=[])
        hide_spines_and_ticks(ax)
    return list(pair)


def spread(items: NDArray[Any], count: int) -> NDArray[Any]:
    """Evenly spaced items. The first few would all come from one fold, and so from one model."""
    return items[np.linspace(0, len(items) - 1, min(count, len(items)), dtype=int)]


def draw_grid(ax: Axes, images: ArrayLike, rows: int, columns: int) -> None:
    _draw(ax, _mosaic(images, rows, columns), (0, columns, rows, 0))


def _mosaic(images: ArrayLike, rows: int, columns: int) -> NDArray[Any]:
    """The first images as one picture, left to right, and blank where they run out."""
    shown = np.reshape(np.asarray(images)[: rows * columns], (-1, _SIDE, _SIDE))
    tiles = np.zeros((rows * columns, _SIDE, _SIDE))
    tiles[: len(shown)] = shown
    return tiles.reshape(rows, columns, _SIDE, _SIDE).swapaxes(1, 2).reshape(rows * _SIDE, -1)


def _draw(ax: Axes, picture: NDArray[Any], extent: tuple[float, float, float, float]) -> None:
    ax.imshow(picture, cmap="binary", vmin=0, vmax=255, extent=extent, interpolation="nearest")
