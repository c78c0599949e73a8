"""Slips of the language in a wrong answer, where Python's own message would lead a beginner astray.

Nothing here decides whether an answer is right.
"""

import builtins
import inspect
import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from never5.exercises.checking import source
from never5.exercises.checking.miswritten import CARET
from never5.exercises.checking.source import Function
from never5.exercises.checking.values import agree, as_numbers
from never5.exercises.checking.variables import borrowed

_COMPARISONS = (
    "Python works out `&` and `|` before `==`, `<` and `>`. Put brackets round each comparison, "
    "as in `(a == 1) & (b == 0)`."
)
_LOOP = (
    "Your `return` is inside the loop, so it ends the function before the loop has finished. "
    "Move it left, to line up with the first `for`."
)
_FIRST_TURN = (
    "Your loop stops on its first turn, since every way through it meets a `return` or `break`. "
    "Return inside the loop only once you have found the answer."
)
_METHODS = ("sum", "mean", "min", "max", "diagonal", "trace", "argmax", "argmin", "any", "all")
_A_FUNCTION = r"'(builtin_function_or_method|method|function|[\w.]*ArrayFunctionDispatcher)'"


def in_code(answer: Function, solution: Function, outcomes: Sequence[Any]) -> str | None:
    """A slip that is a fault whatever else the function does."""
    if source.has_caret_for_power(answer):
        return CARET
    stops_early = source.returns_in_loop(solution)
    if source.has_loop_of_one_turn(answer):
        return _FIRST_TURN if stops_early or not source.returns_in_loop(answer) else _LOOP
    if source.returns_in_loop(answer) and not stops_early:
        return _LOOP if any(outcome is None for outcome in outcomes) else None
    return None


def in_outcome(answer: Function, outcome: Any) -> str | None:
    """A slip that shows in what the function raised or returned."""
    for each in outcome if isinstance(outcome, tuple | list) else [outcome]:
        if inspect.isroutine(each):
            return f"You named `{each.__name__}` but did not call it. Add `()` after it."
    if isinstance(outcome, ValueError) and "truth value of an array" in str(outcome):
        return _array_as_one_value(answer)
    if isinstance(outcome, NameError) and outcome.name:
        return _unknown_name(outcome.name, source.arguments(answer))
    if not isinstance(outcome, TypeError | AttributeError):
        return None
    if re.search(_A_FUNCTION, str(outcome)):
        return _not_called(answer, str(outcome))
    if "object is not callable" in str(outcome):
        return _not_callable(answer, str(outcome))
    return in_comparison(answer) if "bitwise_" in str(outcome) else None


def in_comparison(answer: Function) -> str | None:
    return _COMPARISONS if source.compares_after_combining(answer) else None


def in_shape(outcomes: Sequence[Any], expected: Sequence[Any]) -> str | None:
    """An array where one number belongs."""
    pairs: list[tuple[Any, Any]] = []
    for outcome, right in zip(outcomes, expected, strict=True):
        if isinstance(outcome, tuple) and isinstance(right, tuple) and len(outcome) == len(right):
            pairs += zip(outcome, right, strict=True)
        else:
            pairs.append((outcome, right))
    arrays = [
        (numbers, right)
        for outcome, right in pairs
        if isinstance(outcome, np.ndarray | list) and np.isscalar(right)
        if (numbers := as_numbers(outcome)) is not None and numbers.ndim and numbers.size
    ]
    if not arrays:
        return None
    opening = "Your function gives a whole array where one number belongs."
    for method in ("sum", "mean"):
        if all(agree(getattr(numbers, method)(), right) for numbers, right in arrays):
            return f"{opening} A `.{method}()` is missing."
    return f"{opening} Is a `.sum()` or `.mean()` missing, or the brackets before one?"


def _array_as_one_value(answer: Function) -> str:
    message = (
        "`if`, `and`, `or` and `not` take one value, and you gave one a whole array. Use "
        "the comparison itself, or `&`, `|` and `~` with brackets round each comparison. "
        "If you meant one number, a `.sum()` or `.mean()` is missing."
    )
    for name in source.global_names(answer):
        if name in ("min", "max"):
            message = (
                f"Python got a whole array where it needs one value. If `{name}` was to compare "
                "numbers, a `.sum()` or `.mean()` is missing. `if`, `and` and `or` also take one."
            )
    return in_comparison(answer) or message


def _unknown_name(name: str, arguments: list[str]) -> str | None:
    if name.lower() in arguments:
        return f"Capitals matter in Python: write `{name.lower()}`."
    if not arguments:
        return None
    return (
        f"Nothing is named `{name}`. Your function's arguments are `{', '.join(arguments)}`. "
        "Check the spelling, or run the cell that defines or imports it."
    )


def _not_called(answer: Function, error: str) -> str:
    if "'function'" in error:
        outside = getattr(answer, "__globals__", {})
        names = [n for n in source.global_names(answer) if inspect.isfunction(outside.get(n))]
    else:
        names = [name for name in source.attribute_names(answer) if name in _METHODS]
    which = f"`{names[0]}`" if len(names) == 1 else "a function"
    return f"You named {which} but did not call it. Add `()` after it, with any arguments inside."


def _not_callable(answer: Function, error: str) -> str:
    values = borrowed(answer)
    for name in values:
        if hasattr(builtins, name):
            return f"A cell has given the name `{name}` to a value. Run `del {name}` to undo that."
    message = "Round brackets after a value call it, like a function. To multiply, write `*`, "
    message += "as in `2 * (a + b)`."
    if "ndarray" in error:
        message += " To pick from an array, use square brackets."
    for name in source.attribute_names(answer):
        if name in ("size", "shape"):
            message += f" `.{name}` takes no `()`."
    for name, value in values.items():
        if f"{type(value).__name__}'" in error:
            message += f" `{name}` holds a value, and is not a function."
    return message
