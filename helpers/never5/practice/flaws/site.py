from never5.practice.flaws.base import Flaw, rates
from never5.practice.world import SITES, Draft, Table, pick


class Site(Flaw):
    name = "site"
    meaning = "Most rows come from sites unlike the one where the model will be used."
    all_clear = "The model does equally well at every site, but for luck."
    lesson, section = 16, "Split as you will use it"
    touches = frozenset({"rows"})

    def set_up(self, draft: Draft, amiss: bool) -> str:
        self.site = pick(draft.rng, SITES)
        self.keep = f't["site"] == "{self.site}"'
        if amiss:
            gap = pick(draft.rng, [1, 1, -1]) * draft.rng.uniform(0.7, 1.0)
            draft.sharpen(draft.site != self.site, by=gap)
        return f"For now, we would use it only at the {self.site} site."

    def clue(self, t: Table) -> str:
        there = t["site"] == self.site
        return (
            f"The {self.site} site, where it would be used, is unlike the others. There the model "
            f"has {rates(t, there)}. Elsewhere it has {rates(t, ~there)}."
        )
