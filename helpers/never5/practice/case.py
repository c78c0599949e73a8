"""From a seed to a whole case, with all that is hidden from the learner."""

import itertools
import math
from dataclasses import dataclass
from numbers import Integral
from types import SimpleNamespace
from typing import Any

from numpy.random import RandomState

from never5.practice.analysis import Z, sound_analysis
from never5.practice.flaws import FLAWS
from never5.practice.flaws.base import Flaw
from never5.practice.world import Draft, draw_world, pick

FIRST_LESSON = 14  # where a learner first puts an interval on a saving
LAST_LESSON = max(flaw.lesson for flaw in FLAWS)
SOUND_SHARE = 0.25
_TOPICS = 5

Interval = tuple[float, float]
Flaws = list[type[Flaw]]


@dataclass(frozen=True)
class Key:
    """All that fixes a case. Make one with `key_of`, so that each case has just one."""

    seed: int
    up_to: int
    hard: bool

    def __str__(self) -> str:
        up_to = f", up_to={self.up_to}" if self.up_to < LAST_LESSON else ""
        return f"case_file({self.seed}{up_to}{', hard=True' if self.hard else ''})"

    @property
    def flaws(self) -> Flaws:
        """Those that the case might have."""
        taught = [flaw for flaw in FLAWS if flaw.lesson <= self.up_to]
        if not self.hard:
            return taught
        return [a for a in taught if any(not a.touches & b.touches for b in taught)]

    def rng(self, purpose: str) -> RandomState:
        # NumPy promises that RandomState, unlike `default_rng`, draws the same in every release.
        return RandomState(list(f"{purpose} {self.seed} {self.up_to} {self.hard}".encode()))


def key_of(seed: Any, up_to: Any, hard: Any) -> Key:
    for name, value in {"The seed": seed, "`up_to`": up_to}.items():
        if isinstance(value, bool) or not isinstance(value, Integral):
            raise TypeError(f"{name} must be a whole number, not {value!r}.")
    if up_to < FIRST_LESSON:
        raise ValueError(
            f"Every case asks for an interval on a saving, which lesson {FIRST_LESSON} teaches. "
            f"So `up_to` must be at least {FIRST_LESSON}."
        )
    if hard not in (True, False):
        raise TypeError(f"`hard` must be True or False, not {hard!r}.")
    return Key(int(seed), max(flaw.lesson for flaw in FLAWS if flaw.lesson <= up_to), bool(hard))


def plan(key: Key) -> tuple[Flaws, Flaws]:
    """The topics that the memo raises, and those that are amiss.

    The topics come first, so that they say nothing of which is amiss, or whether any is.
    """
    rng, possible, topics = key.rng("plan"), key.flaws, Flaws()
    for flaw in (possible[place] for place in rng.permutation(len(possible))):
        # A memo can give only one account of where its labels came from.
        clashes = any("labels" in flaw.touches & other.touches for other in topics)
        if len(topics) < _TOPICS and not clashes:
            topics.append(flaw)
    if rng.rand() < SOUND_SHARE:
        return topics, []
    if not key.hard:
        return topics, [pick(rng, topics)]
    pairs = itertools.combinations(topics, 2)
    return topics, pick(rng, [[a, b] for a, b in pairs if not a.touches & b.touches])


class Case:
    def __init__(self, key: Key) -> None:
        topics, amiss = plan(key)
        rng = key.rng("world")
        self.key, self.name, self.world = key, f"Case {key.seed}", draw_world(rng)
        # Each of two flaws may cost most of the rows.
        size = round(self.world.size * rng.uniform(0.9, 1.2) * (2 if key.hard else 1))
        draft = Draft(self.world, rng, size)
        raised = {kind: kind() for kind in FLAWS if kind in topics}
        said = {kind: topic.set_up(draft, kind in amiss) for kind, topic in raised.items()}

        self.flaws = [topic for kind, topic in raised.items() if kind in amiss]
        self.harmless = [kind for kind in topics if kind not in amiss]
        self.details = [said[kind] for kind in topics]
        self.table, self.outcomes, self.truth = draft.table(), draft.outcome, draft.truth()
        self.budget, self.threshold_words = draft.budget, draft.threshold_words
        self.analysis = sound_analysis(self.world, self.flaws)

        # The colleague's sums are those of the sound analysis, when nothing is amiss.
        baseline = draft.today if draft.baseline is None else draft.baseline
        before, after = (
            1000 * self.world.cost(alarms, draft.label) for alarms in (baseline, draft.alarm())
        )
        self.costs = round(before.mean()), round(after.mean())
        gain = before - after
        margin = Z * gain.std(ddof=1) / math.sqrt(len(gain))
        self.claim: Interval = round(gain.mean() - margin), round(gain.mean() + margin)

    def analysed(self) -> tuple[float, float]:
        """Run the very code that is shown. Return its estimate and standard error."""
        names: dict[str, Any] = {
            "file": SimpleNamespace(table=self.table, label=self.outcomes.__getitem__)
        }
        exec(self.analysis, names)
        return float(names["estimate"]), float(names["error"])
