from never5.practice.flaws.base import INDEPENDENT_ROWS, Flaw
from never5.practice.world import Draft, Table


class TooFew(Flaw):
    name = "too few"
    meaning = "The table has too few positives to settle the question."
    all_clear = "The table has hundreds of positives."
    lesson, section = 11, "One out of two"
    touches = frozenset({"rows", "days", "estimate", "baseline"})
    estimate = f"""\
# So few positives may all have gone one way. Add a made-up one that goes each way.
gain = np.append(gain, [1000 * cost(0, 1), -1000 * cost(0, 1)])
{INDEPENDENT_ROWS}"""

    def set_up(self, draft: Draft, amiss: bool) -> str:
        if amiss:
            size = round(draft.rng.uniform(5, 9) / draft.world.prevalence)
            draft.fill(draft.rng.rand(size) < draft.world.prevalence)
        return "I gathered as many cases as I had time for."

    def clue(self, t: Table) -> str:
        return (
            f"The table has {len(t['label'])} rows, with a positive in only "
            f"{t['label'].sum()}. One more found or missed would move the saving a long way."
        )
