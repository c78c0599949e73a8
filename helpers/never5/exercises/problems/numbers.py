"""The numbers of a question, drawn at random, and their answers as exact fractions.

Each `draw` tries again until the usual slips all lead to a different answer from the right one.
Any change to what is drawn, or in what order, changes the exam that a seed gives.
"""

import itertools
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from numpy.random import MT19937, RandomState, SeedSequence


def seeded_rng(seed: int, stream: int) -> RandomState:
    """Each stream of a seed is independent of the others."""
    # NumPy promises that RandomState, unlike `default_rng`, draws the same in every release.
    return RandomState(MT19937(SeedSequence(seed, spawn_key=[stream])))


def two_places(value: Fraction) -> str:
    """Rounded as by hand, with a half going up."""
    return f"{int(value * 100 + Fraction(1, 2)) / 100:.2f}"


def _apart(*values: Fraction) -> bool:
    return all(abs(a - b) > Fraction(3, 100) for a, b in itertools.combinations(values, 2))


@dataclass(frozen=True)
class Counts:
    tn: int
    fp: int
    fn: int
    tp: int

    @classmethod
    def draw(cls, rng: RandomState) -> Self:
        while True:
            total = 10 * int(rng.randint(20, 41))
            fp, fn, tp = (int(count) for count in rng.randint(6, 60, size=3))
            counts = cls(total - fp - fn - tp, fp, fn, tp)
            if (
                len({fp, fn, tp}) == 3
                and counts.tn > 2 * (tp + fn)
                and _apart(counts.precision, counts.recall, counts.f1, counts.halfway)
                and _apart(counts.fpr, 1 - counts.precision, 1 - counts.recall)
                and _apart(counts.accuracy, counts.baseline)
            ):
                return counts

    @property
    def total(self) -> int:
        return self.tn + self.fp + self.fn + self.tp

    @property
    def accuracy(self) -> Fraction:
        return Fraction(self.tn + self.tp, self.total)

    @property
    def baseline(self) -> Fraction:
        return Fraction(self.tn + self.fp, self.total)

    @property
    def precision(self) -> Fraction:
        return Fraction(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> Fraction:
        return Fraction(self.tp, self.tp + self.fn)

    @property
    def f1(self) -> Fraction:
        return Fraction(2 * self.tp, 2 * self.tp + self.fp + self.fn)

    @property
    def halfway(self) -> Fraction:
        return (self.precision + self.recall) / 2

    @property
    def fpr(self) -> Fraction:
        return Fraction(self.fp, self.fp + self.tn)


@dataclass(frozen=True)
class ScoredCases:
    """Ten cases with different scores, highest first."""

    scores: list[Fraction]
    truth: list[bool]

    @classmethod
    def draw(cls, rng: RandomState, positives: int) -> Self:
        hundredths = sorted(rng.choice(range(5, 98), 10, replace=False).tolist(), reverse=True)
        truth = (rng.permutation(10) < positives).tolist()
        return cls([Fraction(score, 100) for score in hundredths], truth)

    def at(self, threshold: Fraction) -> Counts:
        """`threshold` is one of the scores."""
        alarms = self.scores.index(threshold) + 1
        above, below = self.truth[:alarms], self.truth[alarms:]
        return Counts(below.count(False), above.count(False), sum(below), sum(above))


@dataclass(frozen=True)
class Threshold:
    cases: ScoredCases
    target: Fraction
    miss_cost: int

    @classmethod
    def draw(cls, rng: RandomState) -> Self:
        # Settled first, or the cheapest threshold would nearly always be the last positive's score.
        leaves_a_miss = bool(rng.randint(2))
        while True:
            target = Fraction(int(rng.choice([60, 65, 70, 75, 80])), 100)
            question = cls(ScoredCases.draw(rng, rng.randint(4, 7)), target, int(rng.randint(2, 6)))
            if not question.cases.truth[0] or question.lowest == question.before_the_dip:
                continue
            costs, cheapest = sorted(map(question.cost, question.cases.scores)), question.cheapest
            if (
                costs[0] < costs[1]
                and cheapest not in (question.lowest, question.cases.scores[-1])
                and (question.cases.at(cheapest).fn > 0) == leaves_a_miss
            ):
                return question

    def reaches(self, threshold: Fraction) -> bool:
        return self.cases.at(threshold).precision >= self.target

    def cost(self, threshold: Fraction) -> int:
        counts = self.cases.at(threshold)
        return self.miss_cost * counts.fn + counts.fp

    @property
    def lowest(self) -> Fraction:
        return min(filter(self.reaches, self.cases.scores))

    @property
    def before_the_dip(self) -> Fraction:
        """The answer of someone who takes precision to fall steadily with the threshold."""
        return min(itertools.takewhile(self.reaches, self.cases.scores))

    @property
    def cheapest(self) -> Fraction:
        return min(self.cases.scores, key=self.cost)


@dataclass(frozen=True)
class Roc:
    cases: ScoredCases
    order: list[int]  # in which the sheet lists them

    @classmethod
    def draw(cls, rng: RandomState) -> Self:
        while True:
            # A square grid would hide swapped axes.
            question = cls(ScoredCases.draw(rng, rng.choice([4, 6])), rng.permutation(10).tolist())
            turns = sum(a != b for a, b in itertools.pairwise(question.cases.truth))
            if Fraction(3, 5) < question.auc < Fraction(19, 20) and turns >= 4:
                return question

    @property
    def positives(self) -> int:
        return sum(self.cases.truth)

    @property
    def negatives(self) -> int:
        return self.cases.truth.count(False)

    @property
    def points(self) -> list[tuple[Fraction, Fraction]]:
        """The false positive rate and the recall, as the threshold falls."""
        steps = map(self.cases.at, self.cases.scores)
        return [(Fraction(0), Fraction(0)), *((each.fpr, each.recall) for each in steps)]

    @property
    def wins(self) -> int:
        return list(itertools.combinations(self.cases.truth, 2)).count((True, False))

    @property
    def auc(self) -> Fraction:
        return Fraction(self.wins, self.positives * self.negatives)
