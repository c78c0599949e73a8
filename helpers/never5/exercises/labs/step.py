"""An exercise that looks at what the learner made: a split, a model, a threshold, a number."""

import contextlib
import inspect
import io
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Unpack

import numpy as np

from never5.exercises.checking.base import Exercise, Help, Verdict, is_placeholder
from never5.exercises.checking.values import agree, as_numbers, brief


class Mistake(Exception):
    """What a judge raises. Its text is for the learner."""


class Step(Exercise):
    """`judge` takes this step's answer, then what earlier steps made, and raises any `Mistake`.

    It is handed everything that it looks at, so a verdict never depends on an earlier check.
    Objects for which `judge` has a default may be left off the end.
    """

    def __init__(
        self, name: str, *, judge: Callable[..., object], solution: str, **help: Unpack[Help]
    ) -> None:
        super().__init__(name, **help)
        self._judge = judge
        parameters = inspect.signature(judge).parameters.values()
        self._names = [each.name for each in parameters]
        self._fewest = sum(each.default is each.empty for each in parameters)
        self._source = inspect.cleandoc(solution)

    def check(self, *objects: Any) -> Verdict:
        """Judge the objects that the lab's cell names, given in that order or as one tuple."""
        return super().check(objects[0] if len(objects) == 1 else objects)

    def solution_code(self) -> str:
        return self._source

    def is_blank(self, answer: Any) -> bool:
        return is_placeholder(answer[0] if isinstance(answer, tuple) and answer else answer)

    def _find_mistake(self, answer: Any) -> str | None:
        try:
            self._run_judge(answer)
        except Mistake as mistake:
            return str(mistake)
        return None

    def _run_judge(self, answer: Any) -> Any:
        objects = answer if isinstance(answer, tuple) and len(self._names) > 1 else (answer,)
        if not self._fewest <= len(objects) <= len(self._names):
            raise Mistake(f"This check needs `{', '.join(self._names)}`, in that order.")
        for name, each in zip(self._names, objects, strict=False):
            if is_placeholder(each):
                raise Mistake(f"`{name}` is still `...`. Fill it in, in the step that makes it.")
        with (
            contextlib.redirect_stdout(io.StringIO()),
            warnings.catch_warnings(action="ignore"),
            blaming("The check could not use your objects"),
        ):
            return self._judge(*objects)


@contextlib.contextmanager
def blaming(what_failed: str) -> Iterator[None]:
    """Turn an error from the learner's objects into a `Mistake`."""
    try:
        yield
    except Mistake:
        raise
    except Exception as error:
        first_line = str(error).strip().partition("\n")[0][:300]
        raise Mistake(
            f"{what_failed}. Python said `{type(error).__name__}: {first_line}`"
        ) from None


def number(name: str, value: Any) -> float:
    numbers = as_numbers(value)
    if numbers is None or numbers.size != 1:
        raise Mistake(f"`{name}` should be one number. It is `{brief(value)}`.")
    return float(numbers.item())


def ends(name: str, interval: Any) -> tuple[float, float]:
    numbers = as_numbers(interval)
    if numbers is None or numbers.shape != (2,) or not abs(numbers).max() < float("inf"):
        raise Mistake(f"`{name}` should be two numbers, `(low, high)`. It is `{brief(interval)}`.")
    if numbers[0] > numbers[1]:
        raise Mistake(f"Give the lower end of `{name}` first.")
    return float(numbers[0]), float(numbers[1])


def expect(given: Any, right: Any, slips: Sequence[tuple[Any, str]], otherwise: str) -> None:
    """Accept `right`, also rounded to two places or more. Else name the slip that gives it."""
    # Exact matches go first: a slip can come within rounding of the right value.
    for is_same in (_is_exactly, _is_rounded):
        for value, message in [(right, ""), *slips]:
            if is_same(given, value):
                if message:
                    raise Mistake(message)
                return
    raise Mistake(otherwise)


def _is_exactly(given: Any, value: Any) -> bool:
    return agree(given, value, 1e-9)


def _is_rounded(given: Any, value: Any) -> bool:
    if np.shape(given) != np.shape(value):
        return False
    roundings = np.array([np.round(value, places) for places in range(2, 11)])
    return bool((abs(roundings - given) < 1e-9).any(axis=0).all())
