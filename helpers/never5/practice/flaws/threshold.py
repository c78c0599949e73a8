import numpy as np

from never5.practice.flaws.base import Flaw
from never5.practice.flaws.choosing import choosing_days, overlap
from never5.practice.world import Column, Draft, Table, World

_CANDIDATES = np.arange(5, 71) / 100


class Threshold(Flaw):
    name = "threshold"
    meaning = "Thresholds were chosen on the test rows."
    all_clear = "The thresholds were chosen on days before the table begins."
    lesson, section = 14, "Step three: choose, on validation data"
    touches = frozenset({"days"})

    def set_up(self, draft: Draft, amiss: bool) -> str:
        world, rng = draft.world, draft.rng
        first, self.last = choosing_days(draft, amiss)
        self.keep = f't["day"] > {self.last}'
        teams = int(rng.randint(24, 37))
        tuning = draft if amiss else Draft(world, rng, world.size)
        for each in (draft, tuning):
            each.team = rng.randint(teams, size=each.size)
        seen = draft.day <= self.last if amiss else True
        scores = world.scores(tuning.evidence)
        rows_of_teams = [seen & (tuning.team == team) for team in range(teams)]
        draft.thresholds = np.array(
            [_cheapest(world, scores[rows], tuning.outcome[rows]) for rows in rows_of_teams]
        )
        draft.threshold_words = "its team's `threshold`"
        draft.columns |= {"team": draft.team + 1, "threshold": draft.thresholds[draft.team]}
        return (
            f"I gave each of our {teams} teams the threshold that was cheapest on its cases of "
            f"days {first} to {self.last}."
        )

    def clue(self, t: Table) -> str:
        return (
            f"The thresholds were chosen on days that are in the table. {overlap(t, self.last)} "
            "Each team's threshold was fitted to the luck of those rows."
        )


def _cheapest(world: World, scores: Column, outcome: Column) -> float:
    costs = world.cost(scores >= _CANDIDATES[:, None], outcome).sum(axis=1)
    tied = _CANDIDATES[costs == costs.min()]
    return float(tied[len(tied) // 2])
