import numpy as np

from never5.practice.flaws.base import BUDGET, Flaw
from never5.practice.world import Draft, Table


class SelectiveLabels(Flaw):
    name = "selective labels"
    meaning = "Only the cases that someone acted on got a true label."
    all_clear = "Rows that nobody followed up have positives too, so they got real labels."
    lesson, section = 21, "Labels for flagged cases only"
    touches = frozenset({"labels", "estimate"})
    audits = True

    def set_up(self, draft: Draft, amiss: bool) -> str:
        hunch = draft.rng.rand(draft.size) < np.where(draft.outcome, 0.4, 0.15)
        draft.columns["followed_up"] = followed_up = draft.today | hunch
        draft.budget = BUDGET
        if amiss:
            draft.label *= followed_up
        return (
            "Staff follow up some cases on a hunch, and any that today's practice flags. "
            "`followed_up` marks those."
        )

    def clue(self, t: Table) -> str:
        return (
            "A case that nobody followed up kept the label 0, whatever it was. Not one of the "
            f"{(t['followed_up'] == 0).sum():,} rows with `followed_up` at 0 is labelled positive. "
            "So when the model found a positive that staff had missed, it was charged for a false "
            "alarm."
        )
