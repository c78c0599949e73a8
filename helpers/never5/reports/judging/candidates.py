"""A model on a sample of cases, with the decision that it is judged at, if there is one."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from never5.core.measures import Numbers
from never5.core.ranking import Ranking
from never5.uncertainty.areas import placements
from never5.uncertainty.sample import Sample
from never5.uncertainty.shares import Tally

# A "found" threshold was chosen on these cases. The "default" describes, and decides nothing.
Source = Literal["given", "tuned", "found", "labels", "default"]
CHOSEN: tuple[Source, ...] = ("given", "tuned", "labels")  # by somebody other than the report


class Cells(NamedTuple):
    tn: float
    fp: float
    fn: float
    tp: float

    @classmethod
    def of(cls, tally: Tally) -> "Cells":
        cells = tally.cells.round(6).tolist()
        return cls(*(int(each) if each.is_integer() else each for each in cells))


@dataclass(frozen=True, eq=False)
class Candidate:
    """`answers` are what the model says at its threshold. With two classes they are the alarms.

    `judged` are the answers that a verdict may rest on. They are None if nobody chose a threshold,
    and if one was found here, each is from a threshold that was found without that case.
    """

    name: str
    sample: Sample
    scores: Numbers | None
    source: Source | None = None
    threshold: float | None = None
    answers: Numbers | None = None
    judged: Numbers | None = None
    known_ranking: Ranking | None = None

    @property
    def is_chosen(self) -> bool:
        return self.source in CHOSEN

    def at(self, threshold: float, source: Source) -> "Candidate":
        assert self.scores is not None
        alarms = self.scores >= threshold
        judged = None if source == "default" else alarms
        decided = replace(self, source=source, threshold=threshold, answers=alarms, judged=judged)
        return replace(decided, known_ranking=self.ranking)

    def subset(self, rows: Numbers, sample: Sample) -> "Candidate":
        arrays = {k: getattr(self, k) for k in ("scores", "answers", "judged")}
        taken = {name: each[rows] for name, each in arrays.items() if each is not None}
        return replace(self, sample=sample, known_ranking=None, **taken)

    @cached_property
    def ranking(self) -> Ranking:
        assert self.scores is not None
        return self.known_ranking or Ranking.of(
            self.sample.target, self.scores, self.sample.weights
        )

    @cached_property
    def placements(self) -> Numbers:
        return placements(self.sample.target, self.ranking)

    @cached_property
    def tally(self) -> Tally:
        assert self.answers is not None
        return Tally(self.sample, self.answers)

    @cached_property
    def judged_tally(self) -> Tally:
        assert self.judged is not None
        return Tally(self.sample, self.judged) if self.source == "found" else self.tally

    @cached_property
    def is_right(self) -> Numbers:
        assert self.judged is not None
        if self.sample.classes > 2:
            return np.asarray(self.judged == self.sample.truth, float)
        return np.where(self.sample.target, self.judged, 1.0 - self.judged)
