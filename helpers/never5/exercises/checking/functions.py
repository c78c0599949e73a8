"""Exercises whose answer is a function, checked on many inputs."""

import contextlib
import copy
import inspect
import io
import warnings
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any, Unpack

import numpy as np

from never5.exercises.checking import slips, source, variables
from never5.exercises.checking.base import Exercise, Help, is_placeholder
from never5.exercises.checking.miswritten import miswritten
from never5.exercises.checking.source import Function
from never5.exercises.checking.values import agree, as_numbers, brief

Case = tuple[Any, ...]

_ZEROS_AND_ONES = (
    "Take care outside this exercise: labels often come as 0 and 1, and on those your function "
    "would go wrong, since `~y` and `scores[y]` need True and False. Write `y == 0` and "
    "`scores[y == 1]`, which work on both."
)


class WriteFunction(Exercise):
    """`cases` yields inputs, smallest first. `mistakes` pairs wrong functions with their names.

    A mistake is named only if the learner's function behaves like it on every input.
    `by_hand` says that the exercise's point is lost if scikit-learn does the work.
    """

    def __init__(
        self,
        name: str,
        *,
        solution: str,
        cases: Callable[[], Iterable[Case]],
        mistakes: Sequence[tuple[Function, str]],
        by_hand: bool = False,
        **help: Unpack[Help],
    ) -> None:
        super().__init__(name, **help)
        self._source = inspect.cleandoc(solution)
        self._make_cases = cases
        self._mistakes = mistakes
        self._by_hand = by_hand

    @cached_property
    def _reference(self) -> Function:
        # The solution is kept as the text a learner reads, so that text is what sets the standard.
        return _define(self._source)

    @cached_property
    def _cases(self) -> list[Case]:
        return list(self._make_cases())

    @cached_property
    def _expected(self) -> list[Any]:
        return self._outcomes(self._reference)

    @cached_property
    def _parameters(self) -> list[str]:
        return list(inspect.signature(self._reference).parameters)

    @cached_property
    def _miswritten(self) -> list[tuple[list[Any], str]]:
        """The outcomes of each miswritten solution that works often enough to be recognised."""
        found = [(self._outcomes(_define(s)), why) for s, why in miswritten(self._source).items()]
        return [
            (outcomes, why)
            for outcomes, why in found
            if sum(map(_is_finite, outcomes)) > len(outcomes) / 2
            and not all(map(_behave_alike, self._expected, outcomes))
        ]

    def solution_code(self) -> str:
        return self._source

    def is_blank(self, answer: Any) -> bool:
        if not callable(answer):
            return is_placeholder(answer)
        if self._works_on_the_lessons_data(answer):
            return False
        outcome = _run(answer, self._cases[0])
        if outcome is None and inspect.isfunction(answer):
            return source.does_nothing(answer)
        return is_placeholder(outcome) or isinstance(outcome, NotImplementedError)

    def _find_mistake(self, answer: Any) -> str | None:
        if not callable(answer):
            return (
                f"You handed in `{brief(answer)}`, but this check needs your function itself. "
                "Give its name, with no brackets after it."
            )
        if self._works_on_the_lessons_data(answer):
            swap = variables.name_swap(answer, self._is_right)
            return swap or variables.name_borrowed(answer, self._ignored(answer))
        outcomes, expected = self._outcomes(answer), self._expected
        for case, outcome, right in zip(self._cases, outcomes, expected, strict=True):
            if not agree(outcome, right):
                example = self._example(case, outcome, right)
                diagnosis = self._diagnose(answer, outcomes, expected)
                return f"{diagnosis}\n{example}" if diagnosis else example
        return None

    def _works_on_the_lessons_data(self, answer: Function) -> bool:
        """Such an answer cannot be right, and is not run: a loop over pairs would take hours."""
        has_data = any(map(variables.is_long, variables.borrowed(answer).values()))
        return has_data and bool(self._ignored(answer)) and not source.has_placeholder(answer)

    def _ignored(self, answer: Function) -> list[str]:
        """The answer's arguments that it never reads, although the solution does."""
        unused, spare = map(source.unused_arguments, (answer, self._reference))
        pairs = zip(source.arguments(answer), self._parameters, strict=False)
        return [theirs for theirs, ours in pairs if theirs in unused and ours not in spare]

    def _is_right(self, function: Function) -> bool:
        outcomes = (_run(function, case) for case in self._cases)
        return all(map(agree, outcomes, self._expected))

    def _confirm(self, answer: Any) -> str:
        lines = [self._explanation]
        if self._by_hand and _uses_scikit_learn(answer):
            lines.append("Here scikit-learn did the work. To see what it does, try without it.")
        if self._needs_true_and_false(answer):
            lines.append(_ZEROS_AND_ONES)
        return "\n".join(lines)

    def _needs_true_and_false(self, answer: Function) -> bool:
        return any(
            not agree(_run(answer, with_zeros_and_ones(case)), right)
            for case, right in zip(self._cases, self._expected, strict=True)
            if any(_is_mask(each) and each.size <= 12 for each in case)
        )

    def _outcomes(self, function: Function) -> list[Any]:
        return [_run(function, case) for case in self._cases]

    def _diagnose(self, answer: Function, outcomes: list[Any], expected: list[Any]) -> str | None:
        if all(outcome is None for outcome in outcomes):
            return (
                "Your function returns nothing. End it with `return`: `print` only shows a value."
            )
        if slip := (
            variables.name_swap(answer, self._is_right)
            or slips.in_code(answer, self._reference, outcomes)
            or next(filter(None, (slips.in_outcome(answer, each) for each in outcomes)), None)
        ):
            return slip
        names = list(inspect.signature(answer).parameters) if inspect.isfunction(answer) else []
        if names != self._parameters and sorted(names) == sorted(self._parameters):
            return f"The arguments arrive in the order `{', '.join(self._parameters)}`."
        for function, message in self._mistakes:
            theirs = (_run(function, case) for case in self._cases)
            if all(map(_behave_alike, outcomes, theirs)):
                return message
        pairs = [(a, np.asarray(b, float)) for a, b in zip(outcomes, expected, strict=True)]
        if all(_behave_alike(outcome, 100 * right) for outcome, right in pairs):
            return "That is a percentage. Return a share from 0 to 1."
        if any(all(_is_rounded(*pair, places) for pair in pairs) for places in range(1, 6)):
            return (
                "The method is right, but you rounded. Return the full value, and round to print."
            )
        for wrong, message in self._miswritten:
            if all(map(_behave_alike, outcomes, wrong)):
                return message
        return (
            variables.name_borrowed(answer, self._ignored(answer))
            or slips.in_comparison(answer)
            or slips.in_shape(outcomes, expected)
        )

    def _example(self, case: Case, outcome: Any, right: Any) -> str:
        given = ", ".join(f"{n}={brief(v)}" for n, v in zip(self._parameters, case, strict=True))
        if isinstance(outcome, BaseException):
            did = f"raised `{type(outcome).__name__}: {str(outcome)[:300]}`"
        else:
            did = f"returned `{brief(outcome)}`"
        return f"With `{given}` your function {did}. It should return `{brief(right)}`."


def with_zeros_and_ones(case: Case) -> Case:
    """The same input, with each array of True and False as whole numbers."""
    return tuple(each.astype(int) if _is_mask(each) else each for each in case)


def _define(code: str) -> Function:
    defined: dict[str, Function] = {}
    exec(source.compile_with_source(code, f"<solution {hash(code)}>"), {"np": np}, defined)
    (function,) = defined.values()
    return function


def _is_mask(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.dtype == bool


def _uses_scikit_learn(function: Function) -> bool:
    """Whether it is one of scikit-learn's functions, or names or imports a part of that."""
    outside = getattr(function, "__globals__", {})
    modules = source.imported_modules(function)
    for tool in (function, *map(outside.get, source.global_names(function))):
        modules.append(tool.__name__ if inspect.ismodule(tool) else getattr(tool, "__module__", ""))
    return any(str(module).partition(".")[0] == "sklearn" for module in modules)


def _is_rounded(outcome: Any, right: Any, places: int) -> bool:
    """Whether it is the value at so many decimal places, whichever way a half was rounded."""
    is_near = agree(outcome, right, 0.51 * 10**-places)
    return is_near and agree(outcome, np.round(np.asarray(outcome, float), places), 1e-12)


def _run(function: Function, case: Case) -> Any:
    """What the function returns or raises, on a copy of the input and with its printing hidden."""
    with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
        try:
            return function(*copy.deepcopy(case))
        except (Exception, SystemExit) as error:
            return error


def _is_finite(outcome: Any) -> bool:
    numbers = as_numbers(outcome)
    return numbers is not None and bool(np.isfinite(numbers).all())


def _behave_alike(outcome: Any, wrong: Any) -> bool:
    # Where the mistake itself breaks down, say on 0 / 0, the learner's version may do anything.
    return not _is_finite(wrong) or agree(outcome, wrong)
