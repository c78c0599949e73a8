"""A question as plain data, and the phrases that several kinds of question share."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from numpy.random import RandomState

from never5.exercises.problems.numbers import Counts, ScoredCases
from never5.exercises.problems.stories import SETTINGS, Setting

# Two decimal places are right whether they were rounded or cut off.
SHARE = 0.01 - 1e-9
EXACT = 0.001
AS_A_SHARE = "Give a share, to two decimal places or more."
AT_OR_ABOVE = "A score at or above the threshold is an alarm."


@dataclass(frozen=True)
class Question:
    """`text` is Markdown. `working` is the answer as a learner would type it."""

    text: str
    working: str
    mistakes: Sequence[tuple[Any, str]]
    hint: str
    why: str
    tolerance: float = EXACT

    @property
    def answer(self) -> float | str:
        """A number, or the letter of an option."""
        value: float | str = eval(self.working, {})
        return value

    @property
    def has_distinct_answers(self) -> bool:
        """Whether the answer and each mistake can be told apart, even once rounded."""
        if isinstance(self.answer, str):
            return True
        values = sorted([self.answer, *(value for value, _ in self.mistakes)])
        return all(b - a > 3 * self.tolerance for a, b in itertools.pairwise(values))


def choice(
    rng: RandomState, text: str, *, right: str, wrong: Mapping[str, str], hint: str, why: str
) -> Question:
    """A question whose options come in a random order. `wrong` says what each gets wrong."""
    options = [right, *wrong]
    shuffled = [options[place] for place in rng.permutation(len(options))]
    letters = {option: chr(ord("a") + place) for place, option in enumerate(shuffled)}
    listed = "\n".join(f'- `"{letter}"`: {option}' for option, letter in letters.items())
    mistakes = [(letters[option], message) for option, message in wrong.items()]
    return Question(f"{text}\n\n{listed}", f'"{letters[right]}"', mistakes, hint, why)


def between(rng: RandomState, lowest: int, highest: int) -> int:
    return int(rng.randint(lowest, highest + 1))


def setting(rng: RandomState) -> Setting:
    return SETTINGS[rng.randint(len(SETTINGS))]


def block(lines: Iterable[object]) -> str:
    return "\n\n```python\n{}\n```\n\n".format("\n".join(map(str, lines)))


def in_words(story: Setting, counts: Counts) -> str:
    """The four counts, with none of them named."""
    return (
        f"{story.detector} looks for {story.positive} {story.things}. It flags {counts.tp} "
        f"{story.positive} ones and {counts.fp} {story.negative} ones, and lets through "
        f"{counts.fn} {story.positive} ones and {counts.tn} {story.negative} ones."
    )


def scored(cases: ScoredCases, order: Iterable[int] = range(10)) -> str:
    places = list(order)
    scores = " ".join(f"{float(cases.scores[place]):.2f}" for place in places)
    labels = " ".join(f"{cases.truth[place]:4d}" for place in places)
    return "A model has scored ten cases. A label of 1 is a positive." + block(
        [f"score {scores}", f"label {labels}"]
    )
