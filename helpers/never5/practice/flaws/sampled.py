import numpy as np

from never5.practice.flaws.base import Flaw
from never5.practice.world import Draft, Table, pick

_BY_CLASS = """\
positives, negatives = gain[label == 1], gain[label == 0]
shares = np.array([{share}, 1 - {share}])  # of each class, in the real cases
estimate = shares @ [positives.mean(), negatives.mean()]
error = np.sqrt(shares**2 @ [part.var(ddof=1) / len(part) for part in (positives, negatives)])"""


class Sampled(Flaw):
    name = "sampled"
    meaning = "The test set was balanced, or many of its negatives were left out."
    all_clear = "No negatives had been left out."
    lesson, section = 10, "The same detector, as fives get rare"
    touches = frozenset({"estimate"})

    def set_up(self, draft: Draft, amiss: bool) -> str:
        self.share = share = draft.world.prevalence
        self.estimate = _BY_CLASS.format(share=share)
        if amiss:
            one_in_five = share / (share + (1 - share) / 5)
            positives = round(draft.size * pick(draft.rng, [0.5, one_in_five]))
            draft.fill(draft.rng.permutation(np.arange(draft.size) < positives))
        return f"Year after year, {share:.0%} of our {draft.world.setting.cases} are positive."

    def clue(self, t: Table) -> str:
        return (
            f"Negatives had been left out. The memo says that {self.share:.0%} of cases are "
            f"positive, but {t['label'].mean():.0%} of the rows are. So the table has too many "
            "chances to find a positive, and too few to raise a false alarm."
        )
