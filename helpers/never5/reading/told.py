"""What the user said about the columns, and the question for when that is not enough."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from never5.core.text import flag, quoted

Name = str | int


class Question(ValueError):
    """`answer` has keywords of `report` that would settle it, as an example."""

    def __init__(self, text: str, **answer: Any) -> None:
        super().__init__(text)
        self.answer = answer


class Condition(NamedTuple):
    column: str
    value: str
    is_equal: bool

    def __str__(self) -> str:
        return f"{self.column}{'=' if self.is_equal else '!='}{self.value}"


@dataclass(frozen=True)
class Told:
    """The keywords of `report` that are about reading, as they were given."""

    truth: Any = None
    score: Any = None
    positive: Any = None
    confidence: Any = None
    group: Any = None
    by: Any = None
    weight: Any = None
    count: Any = None
    where: Any = None
    ignore: Any = None
    spelling: Any = None
    sheet: Any = None
    truth_file: Any = None
    on: Any = None

    def __post_init__(self) -> None:
        if self.spelling not in (None, "exact", "loose"):
            raise ValueError(f'{flag("spelling")} is "exact" or "loose", not {self.spelling!r}.')
        if self.weight is not None and self.count is not None:
            raise ValueError(f"Give either {flag('weight')} or {flag('count')}, not both.")
        if self.on is not None and self.truth_file is None:
            raise ValueError(f"{flag('on')} goes with {flag('truth_file')}.")

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}

    def conditions(self) -> list[Condition]:
        if isinstance(self.where, Mapping):
            pairs = ((name, value) for name, each in self.where.items() for value in several(each))
            return [Condition(str(name), str(value), True) for name, value in pairs]
        found = []
        for text in several(self.where):
            name, sign, value = str(text).partition("=")
            if not sign:
                raise ValueError(
                    f"{flag('where')} takes COL=VALUE or COL!=VALUE, not {quoted(str(text))}."
                )
            found.append(Condition(name.removesuffix("!"), value, not name.endswith("!")))
        return found

    def keys(self) -> list[Name]:
        """The columns that are named, and are to be read as text."""
        named = [self.truth, self.group, self.by, self.on, *(c.column for c in self.conditions())]
        return list(filter(is_name, named))

    def columns(self) -> list[Name]:
        """Every column that is named."""
        named = [*several(self.score), self.confidence, self.weight, self.count]
        return [*self.keys(), *filter(is_name, named), *several(self.ignore)]


def is_name(value: Any) -> bool:
    return isinstance(value, str | int | np.integer)


def several(value: Any) -> list[Any]:
    if value is None:
        return []
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
