"""What a learner's function does, read from its code object, since its source may be out of reach.

Anything but a plain Python function has no steps, so nothing is found in it.
"""

import dis
import inspect
import itertools
from collections.abc import Callable
from types import CodeType
from typing import Any

Function = Callable[..., Any]


def arguments(function: Function) -> list[str]:
    if not inspect.isfunction(function):
        return []
    return list(function.__code__.co_varnames[: function.__code__.co_argcount])


def unused_arguments(function: Function) -> list[str]:
    if not inspect.isfunction(function):
        return []
    used = set(function.__code__.co_cellvars)
    for step in dis.get_instructions(function):
        if "LOAD_FAST" in step.opname:  # From Python 3.13, one step may load two names.
            used.update([step.argval] if isinstance(step.argval, str) else step.argval)
    return [name for name in arguments(function) if name not in used]


def global_names(function: Function) -> list[str]:
    return _names(function, "LOAD_GLOBAL")


def attribute_names(function: Function) -> list[str]:
    return _names(function, "LOAD_ATTR", "LOAD_METHOD")


def has_caret_for_power(function: Function) -> bool:
    """Whether `^` is followed by a number. `y ^ 1` does not count: it swaps 0/1 labels."""
    return any(
        _is_operator(step, "^", "^=")
        and before.opname in ("LOAD_CONST", "LOAD_SMALL_INT")
        and before.argval not in (0, 1)
        for before, step in itertools.pairwise(_steps(function))
    )


def compares_after_combining(function: Function) -> bool:
    """Whether the result of `&` or `|` is one side of a comparison."""
    steps = [step for step in _steps(function) if step.opname not in ("COPY", "SWAP")]
    return any(
        _is_operator(step, "&", "|")
        and "COMPARE_OP" in (after.opname, later.opname if "LOAD" in after.opname else None)
        for step, after, later in zip(steps, steps[1:], steps[2:], strict=False)
    )


def has_loop_of_one_turn(function: Function) -> bool:
    """Whether a `for` has no way back to its top."""
    return any(
        sum(step.opname == "FOR_ITER" for step in steps)
        > len({step.argval for step in steps if "JUMP_BACKWARD" in step.opname})
        for steps in _bodies(function)
    )


def returns_in_loop(function: Function) -> bool:
    return any(
        loop.offset < step.offset < loop.argval
        for steps in _bodies(function)
        for loop in steps
        if loop.opname == "FOR_ITER"
        for step in steps
        if step.opname in ("RETURN_VALUE", "RETURN_CONST")
    )


def _is_operator(step: dis.Instruction, *symbols: str) -> bool:
    return step.opname == "BINARY_OP" and step.argrepr in symbols


def _names(function: Function, *opnames: str) -> list[str]:
    return list(dict.fromkeys(step.argval for step in _steps(function) if step.opname in opnames))


def _steps(function: Function) -> list[dis.Instruction]:
    return [step for steps in _bodies(function) for step in steps]


def _bodies(function: Function) -> list[list[dis.Instruction]]:
    """The steps of the function, and of each comprehension or function inside it."""
    codes = [function.__code__] if inspect.isfunction(function) else []
    for code in codes:
        codes.extend(each for each in code.co_consts if isinstance(each, CodeType))
    return [list(dis.get_instructions(code)) for code in codes]
