"""A hidden world, whose true saving is known exactly, and a test set drawn from it.

The model sees one number for each case, its evidence. That is normal with a standard deviation of
1, around 0 for a negative and around `separation` for a positive. A score is the chance of a
positive, given that evidence.
"""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.random import RandomState

from never5.practice.settings import SETTINGS, Setting

Column = np.ndarray[Any, Any]
Table = dict[str, Column]

DAYS = 120
SITES = ["north", "south", "east", "west"]
_POSITIVES = 600  # in a test set of the usual size
_below = NormalDist().cdf


@dataclass(frozen=True)
class World:
    setting: Setting
    prevalence: float
    miss_cost: int
    separation: float
    threshold: float
    today: tuple[float, float]  # its recall and false positive rate, which are 0 if it does nothing

    @property
    def alarm_cost(self) -> int:
        return self.setting.alarm_cost

    @property
    def has_a_rule(self) -> bool:
        return self.today != (0, 0)

    @property
    def size(self) -> int:
        return round(_POSITIVES / self.prevalence)

    def cost(self, alarm: Any, label: Any) -> Any:
        """Of each case. An `alarm` that is a chance gives the expected cost."""
        return self.miss_cost * label * (1 - alarm) + self.alarm_cost * (1 - label) * alarm

    def scores(self, evidence: Column) -> Column:
        """Cut off at three places, so that a score reaches a threshold just when it did before."""
        log_odds = _logit(self.prevalence) + self.separation * (evidence - self.separation / 2)
        scores: Column = np.floor(1000 / (1 + np.exp(-log_odds))) / 1000
        return scores

    def rates(self, threshold: float) -> tuple[float, float]:
        """The model's recall and false positive rate."""
        cut = (_logit(threshold) - _logit(self.prevalence)) / self.separation + self.separation / 2
        return _below(self.separation - cut), _below(-cut)

    def saving(self, threshold: float) -> float:
        """For each 1,000 cases, over today's practice."""
        return 1000 * (self._mean_cost(*self.today) - self._mean_cost(*self.rates(threshold)))

    @property
    def standard_error(self) -> float:
        """Of the saving, in a sound test set of the usual size."""
        on_positives, on_negatives = (
            ours * (1 - theirs) + theirs * (1 - ours)  # the chance that the two disagree
            for ours, theirs in zip(self.rates(self.threshold), self.today, strict=True)
        )
        mean_square = self.prevalence * on_positives * self.miss_cost**2
        mean_square += (1 - self.prevalence) * on_negatives * self.alarm_cost**2
        return math.sqrt((1000**2 * mean_square - self.saving(self.threshold) ** 2) / self.size)

    def _mean_cost(self, recall: float, fpr: float) -> float:
        share = self.prevalence
        return float(share * self.cost(recall, 1) + (1 - share) * self.cost(fpr, 0))


def _logit(chance: float) -> float:
    return math.log(chance / (1 - chance))


def pick(rng: RandomState, options: Any) -> Any:
    return options[rng.randint(len(options))]


def draw_world(rng: RandomState) -> World:
    """One whose saving, or loss, is large enough for part of a test set to show."""
    setting = pick(rng, SETTINGS)
    direction = 1 if rng.rand() < 0.65 else -1
    has_a_rule = rng.rand() < 0.6
    while True:
        today = round(rng.uniform(0.4, 0.85), 2), round(rng.uniform(0.03, 0.3), 2)
        world = World(
            setting,
            prevalence=pick(rng, range(6, 17)) / 100,
            miss_cost=setting.alarm_cost * pick(rng, [2, 3, 4, 5, 6, 8, 10]),
            separation=rng.uniform(0.9, 2.2),
            threshold=pick(rng, range(10, 41)) / 100,
            today=today if has_a_rule else (0, 0),
        )
        clearness = direction * world.saving(world.threshold) / world.standard_error
        if 5 < clearness < 12 and 0.4 < world.rates(world.threshold)[0] < 0.85:
            return world


class Draft:
    """A test set in the making. It starts as a fair sample of the world, for flaws to spoil."""

    def __init__(self, world: World, rng: RandomState, size: int) -> None:
        self.world, self.rng = world, rng
        self.first_day = int(rng.randint(200, 600))
        self.thresholds = np.array([world.threshold])  # one for each team, if they differ
        self.threshold_words = f"{world.threshold:.2f}"
        self.baseline: int | None = None  # what the colleague takes for today's alarms, if wrong
        self.budget = 0  # of true outcomes
        self.columns: Table = {}  # those that flaws add
        self.fill(rng.rand(size) < world.prevalence)

    def fill(self, outcome: Column) -> None:
        """Start again, with a row for each of these true outcomes."""
        rng, size = self.rng, len(outcome)
        self.size = size
        self.outcome = outcome.astype(int)
        self.label = self.outcome.copy()
        self.evidence = self.world.separation * self.outcome + rng.randn(size)
        self.today = (rng.rand(size) < np.where(outcome, *self.world.today)).astype(int)
        self.id = 100_000 + rng.permutation(size) * 7 + rng.randint(7, size=size)
        self.person = rng.randint(1, 8 * size, size=size)
        self.day = np.sort(self.first_day + rng.randint(DAYS, size=size))
        self.site = np.array(SITES)[rng.randint(len(SITES), size=size)]
        self.team = np.zeros(size, dtype=int)
        self.extra = rng.randint(20, 90, size=size)

    def sharpen(self, rows: Column, by: float) -> None:
        """Make the model better on these rows than it is in the world, or worse if `by` < 0."""
        self.evidence += rows * np.where(self.outcome, by, -by / 2)

    def alarm(self) -> Column:
        alarms: Column = self.world.scores(self.evidence) >= self.thresholds[self.team]
        return alarms.astype(int)

    def truth(self) -> float:
        return math.fsum(map(self.world.saving, self.thresholds)) / len(self.thresholds)

    def table(self) -> Table:
        setting = self.world.setting
        return {
            "id": self.id,
            setting.person: self.person,
            "day": self.day,
            "site": self.site,
            setting.extra: self.extra,
            **self.columns,
            "score": self.world.scores(self.evidence),
            "alarm": self.alarm(),
            "today": self.today,
            "label": self.label,
        }
