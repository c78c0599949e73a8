from never5.practice.flaws.base import Flaw
from never5.practice.world import Draft, Table


class Baseline(Flaw):
    name = "baseline"
    meaning = "The model was compared with something other than today's practice."
    all_clear = "The memo's cost without the model is that of the column `today`."
    lesson, section = 14, "Step two: the baseline"
    touches = frozenset({"baseline"})

    def set_up(self, draft: Draft, amiss: bool) -> str:
        self.world = draft.world
        self.alarms = 0 if self.world.has_a_rule else 1
        if amiss:
            draft.baseline = self.alarms
        return f"Today's practice has not changed for {draft.rng.randint(2, 9)} years."

    def clue(self, t: Table) -> str:
        theirs, todays = (
            1000 * self.world.cost(alarms, t["label"]).mean()
            for alarms in (self.alarms, t["today"])
        )
        return (
            f"The memo's £{theirs:,.0f} without the model is the cost of "
            f"{'always' if self.alarms else 'never'} raising the alarm, which is not what is done. "
            f"The column `today` gives £{todays:,.0f}."
        )
