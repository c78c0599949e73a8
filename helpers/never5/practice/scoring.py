"""The points for an answer."""

from collections.abc import Sequence

from never5.practice.case import Interval

FOR_THE_INTERVAL, FOR_THE_ADVICE, FOR_THE_FLAW = 50, 25, 25
MISSING = 40  # 2 / (1 − 0.95): with any other factor, an honest 95% interval would not score best


def interval_points(saving: Interval, truth: float, unit: float) -> float:
    """Winkler's interval score. A floor would make bluffing pay, so it has none."""
    low, high = saving
    missed_by = max(low - truth, truth - high, 0)
    return FOR_THE_INTERVAL - (high - low + MISSING * missed_by) / unit


def supported_advice(estimate: float, error: float) -> list[str]:
    """What the sound analysis can justify. Near the line, sound methods differ, so two will do."""
    errors_from_0 = abs(estimate) / error
    decision = ["use" if estimate > 0 else "drop"] if errors_from_0 > 1.6 else []
    return decision + (["cannot tell"] if errors_from_0 < 2.4 else [])


def flaw_points(named: Sequence[str], present: Sequence[str]) -> float:
    if not present:
        return 0 if named else FOR_THE_FLAW
    return FOR_THE_FLAW * len({*named} & {*present}) / len(present)
