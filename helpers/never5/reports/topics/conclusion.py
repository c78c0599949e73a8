"""A few sentences to act on, gathered from the other topics."""

from collections.abc import Iterator, Sequence

from never5.core.text import listed
from never5.reports.blocks import Block
from never5.reports.topics.comparisons import Comparisons
from never5.reports.topics.costs import cost_of
from never5.reports.topics.curves import Curves
from never5.reports.topics.matrix import Matrix
from never5.reports.trial import Judged, Topic, Trial

_MOST_DESCRIBED = 2


class Conclusion(Topic):
    title, lessons = "Conclusion", ("14",)

    def __init__(
        self,
        trial: Trial,
        speakers: Sequence[Topic],
        matrix: Matrix,
        curves: Curves,
        comparisons: Comparisons,
        doubted: Sequence[str],
        warnings: int,
    ) -> None:
        self.trial, self.matrix, self.curves = trial, matrix, curves
        self.paragraphs = []
        if doubted:
            self.paragraphs.append(
                f"These figures may mislead, because of {listed(doubted)}, which they do not "
                "allow for. Read the first warning below before you use them."
            )
        models, leader = trial.models, max(trial.models, key=self._merit)
        for model in [leader] if models[_MOST_DESCRIBED:] else models:
            said = [sentence for topic in speakers for sentence in topic.verdict_on(model)]
            self.paragraphs.append(" ".join([*said, *matrix.weakest_class(model)]))
        last: list[str] = []
        if models[_MOST_DESCRIBED:]:
            last += comparisons.verdict_among(leader)
            last.append("The model above was picked on these cases, which flatters it.")
        elif models[1:]:
            last += comparisons.verdict(*models)
        if trial.is_binary and not trial.prices and not trial.limits.given:
            last.append("What is good enough depends on what each kind of error costs.")
        if warnings > len(doubted):
            some = f"{warnings} warnings" if warnings > 1 else "warning"
            last.append(f"Before you act, read the {some} below.")
        self.paragraphs += filter(None, [" ".join(last)])

    def _merit(self, model: Judged) -> float:
        if prices := self.trial.prices:
            return -cost_of(model.implied or model, prices)
        if len(self.trial.rankings) == len(self.trial.models):
            return self.curves.found[model].auc
        return self.matrix.found[model].macro_recall

    def overall(self) -> dict[str, object]:
        return {"conclusion": " ".join(self.paragraphs)}

    def blocks(self) -> Iterator[Block]:
        yield from self.paragraphs
