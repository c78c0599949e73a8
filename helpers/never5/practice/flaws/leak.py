import numpy as np

from never5.practice.flaws.base import Flaw
from never5.practice.world import Draft, Table


class Leak(Flaw):
    name = "leak"
    meaning = "The scores used something that was not known at the moment of deciding."
    all_clear = "Wherever there is a `live_alarm`, it agrees with `alarm`."
    lesson, section = 13, "The damage, side by side"
    touches = frozenset({"rows"})
    keep = '~np.isnan(t["live_alarm"])'
    alarm = "live_alarm"

    def set_up(self, draft: Draft, amiss: bool) -> str:
        rng = draft.rng
        logged = rng.rand(draft.size) < rng.uniform(0.35, 0.5)
        draft.columns["live_alarm"] = np.where(logged, draft.alarm(), np.nan)
        if amiss:
            draft.sharpen(rng.rand(draft.size) < 0.6, by=2)
        return (
            "I scored the records as they stand now. A random part of the cases was also scored "
            "on arrival, and `live_alarm` has those decisions."
        )

    def clue(self, t: Table) -> str:
        changed = ~np.isnan(t["live_alarm"]) & (t["alarm"] != t["live_alarm"])
        right = t["alarm"][changed] == t["label"][changed]
        return (
            "One of the model's inputs is filled in after the outcome is known. In "
            f"{changed.sum():,} rows, `alarm` differs from `live_alarm`, and {right.sum():,} of "
            "those changes are towards the label. At work, it will have only what it had live."
        )
