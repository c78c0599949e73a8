"""How well each model ranks the cases, over all thresholds."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from never5.core import measures
from never5.core.ranking import Ranking
from never5.core.text import flag, printable
from never5.reports.blocks import Block, Ends, Picture, Table, ends, share, with_span
from never5.reports.trial import Judged, Topic, Trial
from never5.uncertainty.areas import Auc, average_precision_interval

if TYPE_CHECKING:
    from never5.reports.figures import Panels


_MOST_POINTS = 2000
# Few real problems are this easy. The second counts only if the interval stays above the third.
LEAK_LIKE, NEARLY, SURELY_ABOVE = 0.999, 0.995, 0.97


class Areas(NamedTuple):
    auc: float
    average_precision: float
    intervals: dict[str, Ends]


def _areas(trial: Trial, ranking: Ranking) -> Areas:
    (area, average_precision), auc = ranking.areas(), Auc.of(ranking, trial.groups)
    intervals = {
        "auc": auc.cautious(),
        "auc_delong": auc.delong(),
        "average_precision": average_precision_interval(average_precision, ranking, trial.groups),
    }
    return Areas(area, average_precision, {name: ends(each) for name, each in intervals.items()})


class Curves(Topic):
    title, lessons = "Over all thresholds", ("05", "07")

    def __init__(self, trial: Trial) -> None:
        self.trial = trial
        self.found = {model: _areas(trial, ranking) for model, ranking in trial.rankings.items()}

    def of(self, model: Judged) -> dict[str, object]:
        if model in self.found:
            return self.found[model]._asdict()
        return {"auc": None, "average_precision": None}

    def beats_guessing(self, model: Judged) -> bool:
        return model in self.found and (self.found[model].intervals["auc"] or [0])[0] > 0.5

    def verdict_on(self, model: Judged) -> Iterator[str]:
        """Left out where a chosen threshold, or a cost, is what is being judged."""
        if model.source == "default" and not model.implied:
            if not model.has_probabilities and (self.trial.prices or model.threshold):
                yield "Nobody chose that threshold, so it says little about the model."
            auc, _, intervals = self.found[model]
            yield (
                f"Over all thresholds its AUC is {with_span(auc, intervals['auc'])}, where "
                "guessing gets 0.5."
            )

    def warnings_of(self, model: Judged) -> Iterator[str]:
        if model not in self.found:
            return
        auc, interval = self.found[model].auc, self.found[model].intervals["auc"]
        if auc < 0.5:
            warning = (
                f"The AUC is {share(auc)}, below 0.5: positives tend to score lower than "
                "negatives. Is it the wrong column, or the wrong positive class? See "
                f"{flag('score')} and {flag('positive')}."
            )
            if interval and interval[1] >= 0.5:
                warning += " Or it is guessing, and was unlucky."
            yield warning
        elif auc >= LEAK_LIKE or (auc >= NEARLY and interval and interval[0] >= SURELY_ABOVE):
            figure = "a perfect 1" if auc == 1 else f"{share(auc)}, which is nearly perfect"
            yield (
                f"The AUC is {figure}. Check that the answer has not leaked into the model, and "
                "that these cases were not trained on."
            )
        elif auc == 0.5 or (interval and interval[0] <= 0.5):
            yield (
                f"An AUC of {share(auc)} on these cases cannot be told from guessing, "
                "which gets 0.5."
            )
        if not interval:
            yield "The AUC's interval is undefined, because it needs two cases of each class."

    def blocks(self) -> Iterator[Block]:
        if rows := [
            [
                printable(model.name),
                with_span(auc, intervals["auc"]),
                with_span(average_precision, intervals["average_precision"]),
            ]
            for model, (auc, average_precision, intervals) in self.found.items()
        ]:
            guessing = ["guessing", share(0.5), share(self.trial.prevalence)]
            yield Table(["", "ROC AUC (95%)", "average precision (95%)"], [*rows, guessing])
            alt = "A ROC curve and a PR curve for each model. The table above gives their areas."
            yield Picture(self.draw, alt)

    def draw(self, panels: "Panels") -> None:
        roc, pr = panels.axes
        for model, ranking in self.trial.rankings.items():
            style = panels.styles[model]
            fprs, recalls, precisions = ranking.thinned(_MOST_POINTS).curves()
            panels.keys.append((model.name, roc.plot(fprs, recalls, **style)[0]))
            pr.plot(recalls, precisions, drawstyle="steps-post", **style)
            _, fp, _, tp = model.cells
            fpr, recall = fp / self.trial.sizes[0], tp / self.trial.sizes[1]
            dot = {"color": style["color"], "ms": 9, "mec": "white", "clip_on": False, "zorder": 5}
            roc.plot(fpr, recall, "o", **dot)
            pr.plot(recall, measures.share(tp, tp + fp), "o", **dot)
        panels.diagonal("guessing")
        panels.keys.append(("at the threshold", roc.plot([], [], "o", color="grey", ms=8)[0]))
        pr.axhline(self.trial.prevalence, **panels.dashed)
        limits = {"xlim": (-0.02, 1.02), "ylim": (0, 1.03)}
        roc.set(title="ROC curve", xlabel="False positive rate", ylabel="Recall", **limits)
        pr.set(title="PR curve", xlabel="Recall", ylabel="Precision", **limits)
