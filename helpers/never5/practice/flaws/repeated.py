import numpy as np

from never5.practice.flaws.base import Flaw
from never5.practice.world import Draft, Table

_BY_PERSON = """\
# Each {person} is one unit. Resampling whole {person}s would give nearly the same.
_, whose = np.unique(t["{person}"][rows], return_inverse=True)
estimate = gain.mean()
totals = np.bincount(whose, weights=gain - estimate)  # one for each {person}
error = np.sqrt((totals**2).sum()) / len(gain)"""


class Repeated(Flaw):
    name = "repeated"
    meaning = "Many rows come from the same person or thing, and were counted as independent."
    all_clear = "Few rows belong together, and those are not alike."
    lesson, section = 16, "Resample days, not rows"
    touches = frozenset({"estimate"})

    def set_up(self, draft: Draft, amiss: bool) -> str:
        world, rng = draft.world, draft.rng
        self.person = world.setting.person
        self.estimate = _BY_PERSON.format(person=self.person)
        if amiss:
            people = draft.size // 5
            whose = rng.randint(people, size=12 * people)
            draft.fill((rng.rand(people) < world.prevalence)[whose])
            _, first_row, whose = np.unique(whose, return_index=True, return_inverse=True)
            lead = first_row[whose]
            draft.person = draft.person[lead]
            draft.site, draft.today, draft.extra = (
                column[lead] for column in (draft.site, draft.today, draft.extra)
            )
            # Mostly the person's own, and still with a variance of 1.
            noise = 0.96 * rng.randn(people)[whose] + 0.28 * rng.randn(draft.size)
            draft.evidence = world.separation * draft.outcome + noise
        return f"The same {self.person} can turn up more than once."

    def clue(self, t: Table) -> str:
        return (
            f"The {len(t['id']):,} rows have only {len(np.unique(t[self.person])):,} different "
            f"values of `{self.person}`, and rows with the same one are near-copies. Counting them "
            "as independent makes an interval far too narrow."
        )
