"""The days on which the colleague chose a threshold or a model."""

from never5.practice.world import Draft, Table


def choosing_days(draft: Draft, amiss: bool) -> tuple[int, int]:
    """The first and the last. They are the table's first days if `amiss`, and earlier if not."""
    length = int(draft.rng.randint(76, 85))
    first = draft.first_day if amiss else draft.first_day - length - int(draft.rng.randint(30))
    return first, first + length - 1


def overlap(t: Table, last: int) -> str:
    seen = t["day"] <= last
    return f"It starts on day {t['day'].min()}, so {seen.mean():.0%} of its rows had a say."
