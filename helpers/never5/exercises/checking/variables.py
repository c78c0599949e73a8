"""Find the notebook's variables that a function uses in place of its arguments."""

import builtins
import inspect
import itertools
from collections.abc import Callable, Iterable, Mapping, Sized
from difflib import SequenceMatcher
from types import FunctionType
from typing import Any

from never5.exercises.checking import source
from never5.exercises.checking.source import Function

_MOST_TO_SWAP = 4  # Each one multiplies the swaps to try by the number of arguments.
_LONG = 100


def borrowed(function: Function) -> dict[str, Any]:
    """The values that it reads from outside. Modules and functions are tools, so are left out."""
    outside = getattr(function, "__globals__", {})
    values = {name: outside[name] for name in source.global_names(function) if name in outside}
    return {n: v for n, v in values.items() if not callable(v) and not inspect.ismodule(v)}


def is_long(value: Any) -> bool:
    shape = getattr(value, "shape", None)
    if isinstance(shape, tuple):
        return bool(shape) and shape[0] > _LONG
    return isinstance(value, Sized) and len(value) > _LONG


def name_swap(function: Function, is_right: Callable[[Function], bool]) -> str | None:
    """Say which arguments, put in place of outside names, make the function right, if any do."""
    if not isinstance(function, FunctionType):
        return None
    values = borrowed(function)
    names = [
        name
        for name in source.global_names(function)
        if name in values or not (name in function.__globals__ or hasattr(builtins, name))
    ]
    if len(names) > _MOST_TO_SWAP:
        return None
    given = source.arguments(function)
    # A short value may be the learner's own constant, so it may also stay.
    options = [given if is_long(values.get(name)) else [name, *given] for name in names]
    swaps = [
        {name: meant for name, meant in zip(names, choice, strict=True) if name != meant}
        for choice in itertools.product(*options)
    ]
    for swap in sorted(filter(None, swaps), key=lambda swap: (len(swap), -_likeness(swap))):
        if is_right(_swapped(function, swap)):
            if all(name.lower() == meant for name, meant in swap.items()):
                return f"Capitals matter in Python: write {_listed(swap.values())}."
            changes = " and ".join(f"`{meant}` in place of `{old}`" for old, meant in swap.items())
            opening = _uses(swap) if swap.keys() <= values.keys() else "Use the arguments' names."
            return f"{opening} Write {changes}, and it is right."
    return None


def name_borrowed(function: Function, ignored: list[str]) -> str | None:
    """Say what it reads from outside. `ignored` are the arguments that it needs and never reads."""
    values = borrowed(function)
    if not values:
        return None
    if not ignored:
        return f"{_uses(values)} Whatever depends on the input must come from the arguments."
    if len(values) == len(ignored) == 1:
        return f"{_uses(values)} Did you mean the argument `{ignored[0]}`, which it never uses?"
    return f"{_uses(values)} Work from the arguments: it never uses {_listed(ignored, 'or')}."


def _uses(names: Iterable[str]) -> str:
    return (
        f"Your function takes {_listed(names)} from the notebook, and what is there stays the same "
        "whatever the function is given."
    )


def _listed(names: Iterable[str], word: str = "and") -> str:
    *others, last = (f"`{name}`" for name in names)
    return f"{', '.join(others)} {word} {last}" if others else last


def _likeness(swap: Mapping[str, str]) -> float:
    return sum(SequenceMatcher(None, name.lower(), meant).ratio() for name, meant in swap.items())


def _swapped(function: FunctionType, swap: Mapping[str, str]) -> Function:
    """A copy that sees arguments under the outside names. The notebook's own are not touched."""
    outside = dict(function.__globals__)
    copy = FunctionType(
        function.__code__, outside, None, function.__defaults__, function.__closure__
    )
    copy.__kwdefaults__ = function.__kwdefaults__

    def call(*case: Any) -> Any:
        given = dict(zip(source.arguments(function), case, strict=False))
        outside.update({name: given[meant] for name, meant in swap.items()})
        return copy(*case)

    return call
