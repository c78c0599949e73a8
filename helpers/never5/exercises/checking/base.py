"""What every exercise offers, and how its replies look in a notebook."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypedDict

from never5.core.box import box

_HEADINGS = {"unattempted": "Not attempted yet", "wrong": "✗ Not yet", "correct": "✓ Correct"}
_EDGES = {"unattempted": "#888888", "wrong": "#EE7733", "correct": "#009988"}


@dataclass(frozen=True, repr=False)
class Verdict:
    """The outcome of a check. A notebook shows it in a coloured box.

    Parameters
    ----------
    status : {"unattempted", "wrong", "correct"}
        An answer that is still `...` is unattempted, and not wrong.
    message : str
        The mistake in a wrong answer, or what to take from a right one.

    Examples
    --------
    >>> from never5.exercises import exercise
    >>> verdict = exercise("fewest_found").check(80)
    >>> verdict.status
    'wrong'
    >>> verdict.message
    'That is the most it can have found, with every error a false alarm.'
    """

    status: Literal["unattempted", "wrong", "correct"]
    message: str

    def __repr__(self) -> str:
        return f"{_HEADINGS[self.status]}. {self.message}"

    def _repr_html_(self) -> str:
        return box(self.message, _EDGES[self.status], _HEADINGS[self.status])


class Note(str):
    """A hint or a solution: a string that a notebook shows without quotes."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return box(self, _EDGES["unattempted"])


class Help(TypedDict):
    hints: Sequence[str]
    explanation: str  # what the learner should take from having solved it


class Exercise(ABC):
    """A task with hints and a solution. Get one from `exercise(name)`.

    Parameters
    ----------
    name : str
        What `exercise` finds it by.
    hints : sequence of str
        Each gives more away than the one before.
    explanation : str
        What the learner should take from having solved it.

    Examples
    --------
    >>> from never5.exercises import exercise
    >>> exercise("recall")
    <exercise 'recall': call .check(your_answer), .hint() or .solution()>
    """

    def __init__(self, name: str, *, hints: Sequence[str], explanation: str) -> None:
        self.name = name
        self._explanation = explanation
        self.hints = [f"Hint {n} of {len(hints)}. {hint}" for n, hint in enumerate(hints, 1)]
        self._hints_shown = 0

    def check(self, answer: Any) -> Verdict:
        """Judge an answer.

        Parameters
        ----------
        answer : function, number, str, list or dict
            Whatever the exercise asks for. Give a function by its name, with no brackets.

        Returns
        -------
        Verdict
            It names the mistake in a wrong answer. An exception in yours becomes a verdict too.

        Examples
        --------
        >>> from never5.exercises import exercise
        >>> exercise("precision").check(lambda tn, fp, fn, tp: tp / (tp + fn))
        ✗ Not yet. That is recall: you divided by the real fives...
        """
        if self.is_blank(answer):
            return Verdict(
                "unattempted",
                "Put your answer in place of `...` and run the cell again. "
                f'Stuck? Run `exercise("{self.name}").hint()`.',
            )
        mistake = self._find_mistake(answer)
        return Verdict("wrong", mistake) if mistake else Verdict("correct", self._confirm(answer))

    def hint(self) -> str:
        """Give the next hint. Each gives more away than the one before.

        Returns
        -------
        str
            The hint. Once they run out, it is the last one again.

        Examples
        --------
        >>> from never5.exercises import exercise
        >>> exercise("recall").hint()
        Hint ... of 2. ...
        """
        return self.next_hint(f'Still stuck? `exercise("{self.name}").solution()` shows an answer.')

    def next_hint(self, after_the_last: str) -> str:
        """The review and an assignment each have their own advice for when the hints run out."""
        self._hints_shown += 1
        if self._hints_shown < len(self.hints):
            return Note(self.hints[self._hints_shown - 1])
        return Note(f"{self.hints[-1]}\n{after_the_last}")

    def solution(self) -> str:
        """Show a right answer.

        Returns
        -------
        str
            The answer's code and the reason for it, as Markdown.

        Examples
        --------
        >>> from never5.exercises import exercise
        >>> "return tp / (tp + fn)" in exercise("recall").solution()
        True
        """
        return Note(f"```python\n{self.solution_code()}\n```\n\n{self._explanation}")

    def __repr__(self) -> str:
        return f"<exercise {self.name!r}: call .check(your_answer), .hint() or .solution()>"

    def is_blank(self, answer: Any) -> bool:
        return is_placeholder(answer)

    def _confirm(self, answer: Any) -> str:
        """What to say about a right answer."""
        return self._explanation

    @abstractmethod
    def _find_mistake(self, answer: Any) -> str | None: ...

    @abstractmethod
    def solution_code(self) -> str: ...


def is_placeholder(value: Any) -> bool:
    """Whether the value is the `...` that an exercise starts with, or holds nothing else."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple) and value:
        return all(is_placeholder(item) for item in value)
    return value is None or value is Ellipsis
