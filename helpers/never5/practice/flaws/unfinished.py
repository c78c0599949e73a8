from never5.practice.flaws.base import Flaw
from never5.practice.world import DAYS, Draft, Table, pick


class Unfinished(Flaw):
    name = "unfinished"
    meaning = "Some outcomes were not yet known, and were counted as negative."
    all_clear = "Even the last row had had its full time when the labels were copied."
    lesson, section = 21, "Building the label"
    touches = frozenset({"days", "labels"})

    def set_up(self, draft: Draft, amiss: bool) -> str:
        rng = draft.rng
        self.horizon = pick(rng, [60, 70, 75])
        waited = int(rng.randint(3)) if amiss else self.horizon + int(rng.randint(30))
        self.now = draft.first_day + DAYS + waited
        self.keep = f't["day"] + {self.horizon} <= {self.now}'
        known_on = draft.day + rng.randint(self.horizon // 2, self.horizon + 1, size=draft.size)
        draft.label[known_on > self.now] = 0
        return (
            f"A positive can take up to {self.horizon} days to come to light. I copied the labels "
            f"on day {self.now}."
        )

    def clue(self, t: Table) -> str:
        recent = t["day"] + self.horizon > self.now
        return (
            f"Cases after day {self.now - self.horizon} had not had their {self.horizon} days, "
            "and a positive that had not yet come to light was labelled 0. Of those rows, "
            f"{t['label'][recent].mean():.1%} are labelled positive, against "
            f"{t['label'][~recent].mean():.1%} of the earlier ones."
        )
