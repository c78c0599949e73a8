import numpy as np

from never5.practice.flaws.base import BUDGET, Flaw
from never5.practice.world import Draft, Table


class Judge(Flaw):
    name = "judge"
    meaning = "The labels come from a judge that makes mistakes."
    all_clear = "The program's labels agree with the true outcomes."
    lesson, section = 17, "Checking the key"
    touches = frozenset({"labels", "estimate"})
    audits = True

    def set_up(self, draft: Draft, amiss: bool) -> str:
        draft.budget = BUDGET
        if amiss:
            swayed = draft.rng.rand(draft.size) < draft.rng.uniform(0.25, 0.4)
            draft.label = np.where(swayed, draft.alarm(), draft.label)
        self.wrong = draft.label != draft.outcome
        return "The labels come from another program, which reads each finished record."

    def clue(self, t: Table) -> str:
        return (
            f"The program that made the labels was wrong on {self.wrong.mean():.0%} of the rows, "
            "always by siding with the model. The table alone could not show that. Comparing a "
            "random sample of its labels with `file.label` would have."
        )
