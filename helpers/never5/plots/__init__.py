"""The course's look, and the figures that would take a page of matplotlib to draw.

Each drawing function returns its axes, of a new figure unless it is given `ax`.
"""

from never5.core.colours import COLOURS
from never5.plots.diagrams import case_dots, fold_diagram, pair_grid, score_histograms
from never5.plots.estimates import intervals, reliability
from never5.plots.images import digit_matrix, digit_rows, digits, piles, threshold_rows
from never5.plots.style import digit_words, show, use_style

__all__ = [
    "COLOURS",
    "case_dots",
    "digit_matrix",
    "digit_rows",
    "digit_words",
    "digits",
    "fold_diagram",
    "intervals",
    "pair_grid",
    "piles",
    "reliability",
    "score_histograms",
    "show",
    "threshold_rows",
    "use_style",
]
