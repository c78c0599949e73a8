"""A still picture of each explorer. Each function draws a new figure and returns its alt text."""

from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from numpy.typing import NDArray

from never5.core.colours import COLOURS, INK, MUTED
from never5.core.measures import confusion, of_counts, share
from never5.core.ranking import Ranking
from never5.plots.cells import POSITIONS, cell_of
from never5.plots.diagrams import draw_dots, draw_histograms
from never5.plots.images import draw_grid, draw_threshold_rows
from never5.plots.style import literal, score_label

_VIEW_TITLES = {
    "counts": "Counts",
    "rows": "Per cent of each row",
    "errors": "Errors only, as per cent of each row",
}


def threshold(
    target: NDArray[np.bool_],
    scores: NDArray[np.float64],
    cut: float,
    classes: tuple[str, str],
    images: NDArray[np.uint8] | None,
) -> str:
    layout = [["negatives", "PR"], ["positives", "ROC"]]
    heights = [2.3, 2.3]
    if images is not None:
        layout.append(["nearest", "nearest"])
        heights.append(1.6)
    figure = plt.figure(figsize=(8.5, sum(heights) + 0.5), layout="constrained")
    axes = figure.subplot_mosaic(layout, width_ratios=[2.4, 1], height_ratios=heights)  # type: ignore[arg-type]
    names = [f"Really {_short(name)}" for name in classes]
    draw_histograms([axes["negatives"], axes["positives"]], target, scores, cut, names)

    values = _measures(confusion(target, scores >= cut))
    fprs, recalls, precisions = Ranking.of(target, scores).thinned(5000).curves()
    axes["PR"].plot(recalls, precisions, color=COLOURS["SGD"], drawstyle="steps-post")
    axes["ROC"].plot(fprs, recalls, color=COLOURS["SGD"])
    for name, across, up in [
        ("PR", "recall", "precision"),
        ("ROC", "false positive rate", "recall"),
    ]:
        axes[name].plot(values[across], values[up], "o", color=INK, ms=8, clip_on=False)
        axes[name].set(xlabel=across.capitalize(), ylabel=up.capitalize(), ylim=(0, 1.05))

    if images is not None:
        order = np.argsort(scores, kind="stable")
        below = int(np.sum(scores < cut))
        rows = order[max(0, below - 7) : below + 7]
        draw_threshold_rows(
            axes["nearest"], images[rows], target[rows], scores[rows], [cut], classes[1]
        )
        axes["nearest"].set(xticks=[], xlabel="The images nearest the threshold")
    summary = ", ".join(f"{name} {_text(values[name])}" for name in ("precision", "recall", "F1"))
    figure.suptitle(f"At {score_label(cut)}: {summary}", weight="bold", size=12)
    return f"Score histograms, a PR curve and a ROC curve. At {score_label(cut)}: {summary}."


def costs(ranking: Ranking, prevalence: float, miss_cost: float, cut: float) -> str:
    cases = 10_000
    negatives, positives = ranking.negatives_below, ranking.positives_below
    tn = cases * (1 - prevalence) * negatives / negatives[-1]
    fn = cases * prevalence * positives / positives[-1]
    fp, tp = tn[-1] - tn, fn[-1] - fn
    total = fp + miss_cost * fn
    here = int(ranking.levels.searchsorted(cut))

    left, right = _two_panels(height=3.6, ratio=2.2)
    lowest, highest = np.quantile(ranking.levels, [0.2, 0.999])
    along = np.linspace(lowest, highest, 400)
    levels = ranking.levels.searchsorted(along)
    left.fill_between(along, total[levels], color=COLOURS["FP"], label="false alarms")
    left.fill_between(along, miss_cost * fn[levels], color=COLOURS["FN"], label="misses")
    left.axvline(np.clip(cut, lowest, highest), color=INK)
    left.set(xlabel="Threshold", ylabel=f"Cost for {cases:,} cases")
    left.set_ylim(0, 1.6 * min(total[0], total[-1]))
    left.margins(x=0)
    left.legend(loc="upper right")
    values = _measures(np.array([tn[here], fp[here], fn[here], tp[here]]))
    _draw_bars(right, ["precision", "recall", "accuracy"], values)
    world = f"Prevalence {100 * prevalence:.3g}%, a miss costs {miss_cost:g}"
    summary = f"{world}: the total is {total[here]:,.0f} at a threshold of {score_label(cut)}"
    plt.suptitle(summary, weight="bold", size=12)
    return f"Cost against threshold, split into false alarms and misses. {summary}."


def groups(
    cases: Mapping[str, tuple[NDArray[np.bool_], NDArray[np.float64]]], cuts: Mapping[str, float]
) -> str:
    _, panels = plt.subplots(1, 2, figsize=(8.5, 4.2), sharex=True, layout="constrained")
    edges = np.histogram_bin_edges(np.concatenate([scores for _, scores in cases.values()]), 40)
    names = ["recall", "false positive rate", "precision", "share flagged"]
    summaries = []
    for ax, (name, (target, scores)) in zip(panels, cases.items(), strict=True):
        cells = cell_of(target, scores >= cuts[name])
        for cell, (_, truth) in POSITIONS.items():  # positives above the line, negatives below
            heights = np.histogram(scores[cells == cell], edges)[0] / np.sum(target == truth)
            ax.stairs(
                heights if truth else -heights, edges, fill=True, color=COLOURS[cell], label=cell
            )
        ax.axvline(np.clip(cuts[name], edges[0], edges[-1]), color=INK)
        values = _measures(confusion(target, scores >= cuts[name]))
        lines = [f"{each} {_text(values[each])}" for each in names]
        ax.text(1, 0.03, "\n".join(lines), transform=ax.transAxes, ha="right")
        ax.set(title=f"{_short(name)}, at {score_label(cuts[name])}", xlabel="Score", yticks=[])
        summaries.append(f"{name}: {', '.join(lines)}")
    panels[0].set_ylabel("Negatives (below) and positives (above)")
    panels[0].legend(loc="upper right", ncols=2)
    return f"Score histograms and measures for two groups. {'. '.join(summaries)}."


def four_counts(counts: NDArray[Any], measures: Sequence[str]) -> str:
    left, right = _two_panels(height=3.6, ratio=1.7)
    draw_dots(left, counts, ("negative", "positive"), compact=True)
    names = [name for name in measures if name != "means"]
    if "means" in measures:
        names += ["arithmetic mean", "geometric mean", "harmonic mean"]
    values = _measures(counts)
    _draw_bars(right, names, values)
    summary = ", ".join(f"{name} {_text(values[name])}" for name in names)
    return f"A confusion matrix as dots, with its measures as bars: {summary}."


def matrix(
    counts: NDArray[Any],
    classes: Sequence[str],
    view: str,
    cell: tuple[int, int],
    images: NDArray[np.uint8] | None,
) -> str:
    import seaborn as sns  # slow to import, and only this picture needs it

    left, right = _two_panels(height=4.6, ratio=2.3)
    table = counts if view == "counts" else share(100 * counts, counts.sum(axis=1, keepdims=True))
    as_text = np.vectorize("{:,}".format if view == "counts" else _rate_text)
    hidden = np.eye(len(counts), dtype=bool) if view == "errors" else None
    labels = [_short(name) for name in classes]
    sns.heatmap(
        table,
        mask=hidden,
        ax=left,
        annot=as_text(table) if len(counts) <= 12 else False,
        fmt="",
        annot_kws={"size": 9},
        cmap="Purples",
        cbar=False,
        linewidths=0.5,
        xticklabels=labels,
        yticklabels=labels,
    )
    row, column = cell
    left.add_patch(Rectangle((column, row), 1, 1, fill=False, edgecolor=INK, lw=3, clip_on=False))
    left.set(title=_VIEW_TITLES[view], xlabel="Predicted", ylabel="Truth")
    left.tick_params(axis="y", rotation=0)
    caption = f"Really {classes[row]}, called {classes[column]}: {counts[row, column]:,}"
    right.set_title(f"Really {labels[row]}, called {labels[column]}: {counts[row, column]:,}")
    right.set_axis_off()
    if images is not None:
        draw_grid(right, images, 8, 5)
    return f"A confusion matrix of {len(counts)} classes, with one cell chosen. {caption}."


def _two_panels(height: float, ratio: float) -> Any:
    size = (8.5, height)
    return plt.subplots(1, 2, figsize=size, width_ratios=[ratio, 1], layout="constrained")[1]


def _draw_bars(ax: Axes, names: Sequence[str], values: dict[str, float]) -> None:
    colours = [COLOURS.get(name, MUTED) for name in names]
    bars = ax.barh(names, [np.nan_to_num(values[name]) for name in names], 0.5, color=colours)
    ax.bar_label(bars, [_text(values[name]) for name in names], padding=4)
    ax.set(xlim=(0, 1.3), ylim=(max(len(names), 4) - 0.5, -0.5), xticks=[0, 0.5, 1], xlabel="Share")


def _measures(counts: NDArray[Any]) -> dict[str, float]:
    tn, fp, fn, tp = counts.astype(float).flat
    values = of_counts(tn, fp, fn, tp)
    precision, recall = values["precision"], values["recall"]
    return values | {
        "F1": values["f1"],
        "false positive rate": share(fp, fp + tn),
        "share flagged": share(fp + tp, counts.sum()),
        "arithmetic mean": (precision + recall) / 2,
        "geometric mean": np.sqrt(precision * recall),
        "harmonic mean": 2 / (share(1, precision) + share(1, recall)),
    }


def _short(name: str) -> str:
    return literal(name if len(name) <= 20 else f"{name[:10]}…{name[-9:]}")


def _rate_text(percent: float) -> str:
    if np.isnan(percent):  # a class with no cases
        return ""
    if percent == 0:
        return "0"
    return "<0.1%" if percent < 0.1 else f"{percent:.1f}%"


def _text(value: float) -> str:
    return "undefined" if np.isnan(value) else f"{value:.3f}"
