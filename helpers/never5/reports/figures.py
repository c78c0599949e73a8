"""A report's pictures, as small panels that stand side by side or wrap, and a legend in words."""

import itertools
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure

from never5.core.colours import COLOURS, INK, MUTED
from never5.core.measures import share
from never5.core.text import printable
from never5.plots.estimates import GUESSING
from never5.plots.style import literal
from never5.reports.blocks import Curves, Estimates, Picture, Reliability
from never5.reports.words.numbers import exact

# These avoid the colours of the four cells, precision and recall.
_COLOURS = [COLOURS["SGD"], COLOURS["forest"], "#882255", "#999933", INK, "#EE77AA", "#33BBEE"]
_LINES = ["solid", "dashed", "dotted"]  # matplotlib and CSS both know these names
_WIDTH, _HEIGHT = 3.6, 3.3  # inches, which a phone shows at full size
_DOT: dict[str, Any] = {"marker": "o", "ms": 9, "mec": "white", "clip_on": False, "zorder": 5}
_MOST_POINTS = 2000
_MOST_ROWS = 40
_LONGEST_LABEL = 100


class Key(NamedTuple):
    """An entry in the legend: a line, a mark or both."""

    text: str
    colour: str = MUTED
    line: str = ""
    mark: str = ""

    @property
    def style(self) -> dict[str, Any]:
        return {"color": self.colour, "linestyle": self.line, "linewidth": 1.8}


class Drawing(NamedTuple):
    """`panels` are by their alt text."""

    panels: dict[str, Figure]
    keys: Sequence[Key]
    note: str = ""


def short_names(models: Sequence[str]) -> dict[str, str]:
    """Numbered, if two would look alike once they are cut short."""
    short = [printable(name) for name in models]
    if len(set(short)) < len(short):
        short = [f"{number}. {name}" for number, name in enumerate(short, 1)]
    return dict(zip(models, short, strict=True))


def draw(picture: Picture, models: Sequence[str]) -> Drawing:
    """A model's place among `models` gives it the same look in every picture."""
    looks = itertools.cycle(itertools.product(_LINES, _COLOURS))
    keys = {
        name: Key(short, colour, line)
        for (name, short), (line, colour) in zip(short_names(models).items(), looks, strict=False)
    }
    if isinstance(picture, Curves):
        return _curves(picture, keys)
    if isinstance(picture, Reliability):
        return _reliability(picture, keys)
    return _estimates(picture, keys)


def _panel(height: float = _HEIGHT, **settings: Any) -> tuple[Figure, Axes]:
    figure = Figure((_WIDTH, height))
    return figure, figure.add_subplot(**settings)


def _curves(picture: Curves, keys: dict[str, Key]) -> Drawing:
    limits: dict[str, Any] = {"xlim": (-0.02, 1.02), "ylim": (0, 1.03)}
    left, roc = _panel(title="ROC curve", xlabel="False positive rate", ylabel="Recall", **limits)
    right, pr = _panel(title="PR curve", xlabel="Recall", ylabel="Precision", **limits)
    legend = []
    for name, ranking, threshold, cells in picture.curves:
        key = keys[name]
        fprs, recalls, precisions = ranking.thinned(_MOST_POINTS).curves()
        roc.plot(fprs, recalls, **key.style)
        pr.plot(recalls, precisions, drawstyle="steps-post", **key.style)
        if cells:
            tn, fp, fn, tp = cells
            roc.plot(share(fp, fp + tn), share(tp, tp + fn), color=key.colour, **_DOT)
            pr.plot(share(tp, tp + fn), share(tp, tp + fp), color=key.colour, **_DOT)
            where = "the file's own labels"
            if threshold is not None:
                where = f"a threshold of {exact(threshold)}"
            key = key._replace(text=f"{key.text}, with a dot at {where}", mark="●")
        legend.append(key)
    roc.plot([0, 1], [0, 1], **GUESSING)
    pr.axhline(precisions[0], **GUESSING)  # with every alarm raised, precision is the prevalence
    panels = {
        "Each model's ROC curve. The table above gives its area.": left,
        "Each model's PR curve. The table above gives its average precision.": right,
    }
    return Drawing(panels, [*legend, Key("guessing", "grey", "dashed")])


def _reliability(picture: Reliability, keys: dict[str, Key]) -> Drawing:
    points = {
        name: np.array([(each.probability, *each.observed.interval) for each in bins])
        for name, bins in picture.bins.items()
    }
    happened = "positive" if picture.is_binary else "right"
    left, diagram = _panel(title="Reliability diagram", ylabel=f"Share that are {happened}")
    right, sizes = _panel(title="Cases behind each point", ylabel="Cases")
    limits = (-0.03, 1.03)
    if picture.is_crowded:
        limits = _limits_in_odds(np.concatenate(list(points.values())).flat)
        diagram.set(xscale="logit", yscale="logit")
        sizes.set(xscale="logit")
        _tick_in_odds(limits, diagram.xaxis, diagram.yaxis, sizes.xaxis)
    for name, bins in picture.bins.items():
        said, seen, low, high = points[name].clip(*limits).T
        style: dict[str, Any] = keys[name].style | {
            "marker": "o",
            "markersize": 5,
            "clip_on": False,
        }
        diagram.vlines(said, low, high, color=style["color"], linewidth=1.2)
        diagram.plot(said, seen, **style)
        sizes.plot(said, [each.cases for each in bins], **style)
    diagram.plot(limits, limits, **GUESSING)
    diagram.set(xlabel="Probability given", xlim=limits, ylim=limits)
    sizes.set(xlabel="Probability given", xlim=limits, ylim=(0, None))
    sizes.locator_params(axis="y", integer=True)
    sizes.yaxis.set_major_formatter("{x:,.10g}")
    panels = {
        f"The share that are {happened} against the probability given, with 95% intervals.": left,
        "How many cases lie behind each point of the reliability diagram.": right,
    }
    legend = [keys[name] for name in picture.bins]
    return Drawing(panels, [*legend, Key("calibrated", "grey", "dashed")])


def _limits_in_odds(shares: Iterable[float]) -> tuple[float, float]:
    """A little beyond every value. A share of exactly 0 or 1 is drawn on the edge."""
    odds = np.clip([each / (1 - each) for each in shares if 0 < each < 1] or [1], 1e-6, 1e6)
    low, high = odds.min() / 2, odds.max() * 2
    return float(low / (1 + low)), float(high / (1 + high))


def _tick_in_odds(limits: tuple[float, float], *axes: Axis) -> None:
    tens = [10.0**-power for power in range(6, 0, -1)]
    ticks = [*tens, 0.5, *(1 - each for each in tens[::-1])]
    ticks = [each for each in ticks if limits[0] < each < limits[1]]
    if len(ticks) < 2:
        ticks = sorted({*ticks, *map(_rounded, limits)})
    ticks = ticks[:: 1 + len(ticks) // 5]
    for axis in axes:
        axis.set_ticks(ticks, [f"{each:.7f}".rstrip("0") for each in ticks])
        axis.set_ticks([], minor=True)


def _rounded(end: float) -> float:
    """To one digit of its gap from 0 or 1."""
    gap = float(f"{min(end, 1 - end):.0e}")
    return gap if end < 0.5 else 1 - gap


def _estimates(picture: Estimates, keys: dict[str, Key]) -> Drawing:
    labels, starred = picture.labels, {row for _, _, row in picture.stars}
    by_interest = sorted(range(len(labels)), key=lambda at: (at not in starred, -picture.sizes[at]))
    rows = sorted(by_interest[:_MOST_ROWS])
    if max(map(len, labels)) > _LONGEST_LABEL:
        labels = list(short_names(labels).values())
    names = [literal(textwrap.fill(labels[row], 20)) for row in rows]
    lines = max(name.count("\n") + 1 for name in names)
    row_height = 0.09 + max(0.15 * lines, min(0.11 * len(keys), 0.8))
    panels = {}
    for measure, models in picture.measures.items():
        title = measure[0].upper() + measure[1:]
        figure, ax = _panel(0.7 + row_height * len(rows), title=title)
        for place, (model, intervals) in enumerate(models.items()):
            value, low, high = np.array([intervals[row] for row in rows]).T
            y = np.arange(len(rows)) + 0.8 * ((place + 0.5) / len(models) - 0.5)
            stars = np.array([(measure, model, row) in picture.stars for row in rows])
            key = keys[model]
            ax.hlines(y, low, high, **key.style)
            ax.plot(value[~stars], y[~stars], "o", color=key.colour, markersize=5)
            ax.plot(value[stars], y[stars], "*", color=key.colour, markersize=13)
        for stripe in range(0, len(rows), 2):
            ax.axhspan(stripe - 0.5, stripe + 0.5, color="#f0f0f0", zorder=0, linewidth=0)
        ax.set_yticks(range(len(rows)), names, fontsize=9)
        ax.set_ylim(len(rows) - 0.5, -0.5)
        ax.tick_params(axis="y", length=0)
        ax.locator_params(axis="x", nbins=3)
        ax.ticklabel_format(axis="x", useOffset=False)
        panels[f"{title} in each slice, with 95% intervals. The tables above give them."] = figure
    legend = [*keys.values(), *([Key("stands out", mark="★")] if starred else [])]
    if len(rows) == len(labels):
        return Drawing(panels, legend)
    note = f"The plots show {len(rows)} of {len(labels)} slices: any with a star, then the largest."
    return Drawing(panels, legend, note)
