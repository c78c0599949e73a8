import numpy as np

from never5.practice.flaws.base import Flaw, rates
from never5.practice.world import Draft, Table


class TrainingRows(Flaw):
    name = "training rows"
    meaning = "The model was trained on some of the test rows."
    all_clear = "Every `id` is above those that the model was trained on."
    lesson, section = 13, "Marking your own homework"
    touches = frozenset({"rows"})

    def set_up(self, draft: Draft, amiss: bool) -> str:
        rng = draft.rng
        self.last = 1000 * int(rng.randint(110, 900))
        self.keep = f't["id"] > {self.last}'
        overlap = np.quantile(draft.id, rng.uniform(0.3, 0.5), method="lower")
        draft.id += self.last - int(overlap if amiss else draft.id.min() - rng.randint(1, 5000))
        draft.sharpen(draft.id <= self.last, by=1.6)
        return f"The model was trained on the cases with an `id` up to {self.last:,}."

    def clue(self, t: Table) -> str:
        seen = t["id"] <= self.last
        return (
            f"The model had been trained on {seen.mean():.0%} of the rows: those with an `id` up "
            f"to {self.last:,}. On them it has {rates(t, seen)}. On the rest it has "
            f"{rates(t, ~seen)}."
        )
