"""A few sentences to act on, gathered from the other topics."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from never5.core.text import listed, quoted
from never5.reports.blocks import Block
from never5.reports.topics.comparisons import Comparisons, against_cost
from never5.reports.topics.costs import at_its_cheaper
from never5.reports.topics.curves import Curves
from never5.reports.topics.matrix import Matrix
from never5.reports.topics.requirements import Requirements
from never5.reports.trial import Judged, Topic, Trial


class Findings(NamedTuple):
    """`speakers` each have their say on a model, in that order."""

    speakers: Sequence[Topic]
    matrix: Matrix
    curves: Curves
    comparisons: Comparisons
    requirements: Requirements


class Conclusion(Topic):
    title, lessons = "Conclusion", ("14",)

    def __init__(
        self, trial: Trial, found: Findings, doubted: Sequence[str], warnings: int
    ) -> None:
        self.trial, self.found, self.paragraphs = trial, found, []
        if doubted:
            self.paragraphs.append(
                f"These figures may mislead, because of {listed(doubted)}, which they do not "
                "allow for. Read the first warning below before you use them."
            )
        last: list[str] = []
        if len(trial.models) > 2:
            self.paragraphs += self._of_many()
        else:
            if len(trial.models) > 1:
                both = f"This compares {listed(each.name for each in trial.models)}."
                self.paragraphs.append(" ".join([both, *found.comparisons.verdict(*trial.models)]))
            self.paragraphs += map(self._described, trial.models)
        if trial.is_binary and not trial.prices and not trial.limits.given:
            last.append("What is good enough depends on what each kind of error costs.")
        if warnings > len(doubted):
            some = f"{warnings} warnings" if warnings > 1 else "warning"
            last.append(f"Before you act, read the {some} below.")
        self.paragraphs += filter(None, [" ".join(last)])

    def _described(self, model: Judged) -> str:
        said = [sentence for topic in self.found.speakers for sentence in topic.verdict_on(model)]
        return " ".join([*said, *self.found.matrix.weakest_class(model)])

    def _merits(self) -> tuple[str, dict[Judged, float]]:
        trial, found = self.trial, self.found
        if costs := found.comparisons.costs:
            return "lowest cost", {m: -costs[at_its_cheaper(m, costs)] for m in trial.models}
        if len(trial.rankings) == len(trial.models):
            return "highest AUC", {m: each.auc for m, each in found.curves.found.items()}
        recalls = {m: each.macro_recall for m, each in found.matrix.found.items()}
        return "highest recall, averaged over the classes", recalls

    def _of_many(self) -> Iterator[str]:
        """Only the best is described, and it is set against the next best."""
        (measure, merits), required = self._merits(), self.found.requirements
        ranked = sorted(required.front_runners(), key=merits.__getitem__, reverse=True)
        leader, said, whom = ranked[0], [], f"the {len(merits)} models"
        if len(ranked) < len(merits):
            names = listed([each.name for each in ranked], most=5)
            how = "is met" if required.found[leader].verdict == "met" else "may be met"
            said, whom = [f"Of {whom}, what you require {how} only by {names}."], "those"
        if len(ranked) > 1:
            said.append(
                f"Of {whom}, {quoted(leader.name)} has the {measure}, and "
                f"{quoted(ranked[1].name)} comes next."
            )
            said += self.found.comparisons.verdict(leader, ranked[1])
            aucs = {m: each.auc for m, each in self.found.curves.found.items() if m in ranked}
            ranker = max(aucs, key=aucs.__getitem__, default=leader)
            if (
                self.trial.prices
                and ranker != ranked[1]
                and aucs.get(ranker, 0) > aucs.get(leader, 1)
            ):
                said = [each for each in said if each != against_cost(ranked[1])]
                said.append(against_cost(ranker))
        yield " ".join(said)
        yield f"{self._described(leader)} It was picked on these cases, which flatters it."

    def overall(self) -> dict[str, object]:
        return {"conclusion": " ".join(self.paragraphs)}

    def blocks(self) -> Iterator[Block]:
        yield from self.paragraphs
