import numpy as np

from never5.practice.flaws.base import Flaw
from never5.practice.flaws.choosing import choosing_days, overlap
from never5.practice.world import SITES, Draft, Table, pick


class BestOfMany(Flaw):
    name = "best of many"
    meaning = "The model was picked from many, on the test rows."
    all_clear = "The model was chosen on days before the table begins."
    lesson, section = 13, "The best of many"
    touches = frozenset({"days"})

    def set_up(self, draft: Draft, amiss: bool) -> str:
        world, rng = draft.world, draft.rng
        first, self.last = choosing_days(draft, amiss)
        self.keep = f't["day"] > {self.last}'
        self.models = pick(rng, [30, 40, 50])
        for site in SITES if amiss else []:
            # The candidates are equally good, and differ only in their luck.
            rows = np.flatnonzero((draft.day <= self.last) & (draft.site == site))
            outcome = draft.outcome[rows]
            evidence = world.separation * outcome + rng.randn(self.models, len(rows))
            alarms = world.scores(evidence) >= draft.thresholds[draft.team[rows]]
            draft.evidence[rows] = evidence[world.cost(alarms, outcome).sum(axis=1).argmin()]
        return (
            f"I trained {self.models} versions of the model for each site, and kept the one that "
            f"was cheapest there on days {first} to {self.last}."
        )

    def clue(self, t: Table) -> str:
        return (
            f"The model was chosen on days that are in the table. {overlap(t, self.last)} The "
            f"best of {self.models} is also the luckiest, and its luck does not last."
        )
