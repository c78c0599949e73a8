"""What a learner hands in. Its form is checked with no knowledge of the case's secrets."""

from dataclasses import dataclass
from numbers import Real
from typing import Any

from never5.core.text import listed, tidy
from never5.practice.case import Interval, Key

ADVICE = ["use", "drop", "cannot tell"]
NO_FLAW = "none"
_VAST = 1e100


@dataclass(frozen=True)
class Answer:
    saving: Interval
    advice: str
    flaws: tuple[str, ...]

    @property
    def contradicts_itself(self) -> bool:
        low, high = self.saving
        return (self.advice == "use" and high < 0) or (self.advice == "drop" and low > 0)


def is_blank(*parts: Any) -> bool:
    """Whether a `...` is still there."""
    return any(p is ... or (isinstance(p, tuple | list) and is_blank(*p)) for p in parts)


def flaw_options(key: Key) -> list[str]:
    return [NO_FLAW, *sorted(flaw.name for flaw in key.flaws)]


def checked(key: Key, saving: Any, advice: Any, flaw: Any) -> Answer:
    return Answer(_interval(saving), _one_of(ADVICE, advice, "advice"), _flaws(key, flaw))


def _interval(saving: Any) -> Interval:
    try:
        low, high = saving
    except (TypeError, ValueError):
        low = high = None
    if not all(isinstance(end, Real) and not isinstance(end, bool) for end in (low, high)):
        raise TypeError("`saving` must be two numbers, (low, high), in pounds for 1,000 cases.")
    if not (abs(low) < _VAST and abs(high) < _VAST):  # NaN fails this too
        raise ValueError(f"`saving` must be finite, and within ±{_VAST:g}, not ({low}, {high}).")
    if low > high:
        raise ValueError(f"`saving` is (low, high), but {low:g} is above {high:g}.")
    return float(low), float(high)


def _flaws(key: Key, flaw: Any) -> tuple[str, ...]:
    given = flaw if isinstance(flaw, list | tuple | set) else [flaw]
    flaws = {_one_of(flaw_options(key), each, "flaw") for each in given}
    if len(flaws) != 1 and not (key.hard and len(flaws) == 2 and NO_FLAW not in flaws):
        wanted = 'a list of two flaws, or "none"' if key.hard else 'one flaw, or "none"'
        raise ValueError(f"For this case, `flaw` takes {wanted}.")
    return tuple(sorted(flaws - {NO_FLAW}))


def _one_of(options: list[str], given: Any, name: str) -> str:
    word = tidy(given).lower() if isinstance(given, str) else None
    if word not in options:
        raise ValueError(f"`{name}` must be {listed(options, most=99, last='or')}, not {given!r}.")
    return word
