"""A report's figures. Each function draws on the figure it is given, and returns its alt text."""

import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from never5.core.measures import share
from never5.core.scored import Ranking
from never5.plots.style import COLOURS, INK, literal
from never5.reading.words import printable
from never5.reports.analysis import Analysis, Facts

# These avoid the colours of the four cells, precision and recall.
_COLOURS = [COLOURS["SGD"], COLOURS["forest"], "#882255", "#999933", INK]
_GUESSING: dict[str, Any] = {"color": "grey", "linestyle": "--", "linewidth": 1.2}
_MOST_POINTS = 2000


def curves(figure: Figure, analysis: Analysis) -> str:
    roc, pr = figure.subplots(1, 2)
    keys = {}
    for model, style in _styled(analysis):
        if model["auc"] is None:
            continue
        fpr, recall, precision = _points(analysis.rankings[model["name"]])
        (keys[model["name"]],) = roc.plot(fpr, recall, **style)
        pr.plot(recall, precision, drawstyle="steps-post", **style)
        dot = {"color": style["color"], "ms": 9, "mec": "white", "clip_on": False, "zorder": 5}
        roc.plot(share(model["fp"], model["fp"] + model["tn"]), model["recall"], "o", **dot)
        pr.plot(model["recall"], model["precision"], "o", **dot)
    (guessing,) = roc.plot([0, 1], [0, 1], **_GUESSING)
    (dot_key,) = roc.plot([], [], "o", color="grey", ms=8)
    pr.axhline(analysis.facts["prevalence"], **_GUESSING)
    limits = {"xlim": (-0.02, 1.02), "ylim": (0, 1.03)}
    roc.set(title="ROC curve", xlabel="False positive rate", ylabel="Recall", **limits)
    pr.set(title="PR curve", xlabel="Recall", ylabel="Precision", **limits)
    _legend(figure, [*keys.items(), ("guessing", guessing), ("at the threshold", dot_key)])
    return "A ROC curve and a PR curve for each model. The table above gives their areas."


def reliability(figure: Figure, analysis: Analysis) -> str:
    diagram, sizes = figure.subplots(1, 2)
    keys = {}
    for model, style in _styled(analysis):
        if model["calibration"] is None:
            continue
        bins = model["calibration"]["bins"]
        cases, said, seen, ends = (np.array([each[key] for each in bins]) for key in bins[0])
        diagram.vlines(said, *ends.T, color=style["color"], linewidth=1.2)
        (keys[model["name"]],) = diagram.plot(said, seen, marker="o", ms=5, **style)
        sizes.plot(said, cases, marker="o", ms=5, **style)
    (diagonal,) = diagram.plot([0, 1], [0, 1], **_GUESSING)
    across = {"xlabel": "Probability given", "xlim": (-0.03, 1.03)}
    diagram.set(title="Reliability diagram", ylabel="Share that are positive", **across)
    sizes.set(title="The cases behind each point", ylabel="Cases", ylim=(0, None), **across)
    sizes.yaxis.get_major_locator().set_params(integer=True)
    sizes.yaxis.set_major_formatter("{x:,.0f}")
    _legend(figure, [*keys.items(), ("calibrated", diagonal)])
    return "The share of positives against the probability given, in ten bins, and their sizes."


def _styled(analysis: Analysis) -> Iterator[tuple[Facts, dict[str, Any]]]:
    styles = itertools.product(["-", "--", ":", "-."], _COLOURS)
    for model, (dashes, colour) in zip(analysis.facts["models"], styles, strict=False):
        yield model, {"color": colour, "linestyle": dashes, "linewidth": 1.8}


def _points(ranking: Ranking) -> tuple[Any, Any, Any]:
    """From the lowest threshold to one above every score, where precision keeps its last value."""
    few = ranking.thinned(_MOST_POINTS)
    fp, tp = (below[-1] - below for below in (few.negatives_below, few.positives_below))
    precision = tp[:-1] / (tp + fp)[:-1]
    return fp / fp[0], tp / tp[0], np.append(precision, precision[-1])


def _legend(figure: Figure, keys: list[tuple[str, Artist]]) -> None:
    names = [printable(name) for name, _ in keys]
    columns = max(1, min(4, 80 // (max(map(len, names)) + 6)))
    figure.set_size_inches(8.6, 3.9 + 0.25 * -(-len(keys) // columns))
    handles = [handle for _, handle in keys]
    figure.legend(handles, map(literal, names), loc="outside lower center", ncols=columns)
