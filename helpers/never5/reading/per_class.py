"""Columns that are named after the class that they score, such as p_cat and p_dog."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from never5.core.checking import ROUNDING
from never5.core.column import Column, tokens
from never5.core.labels import PAIRS, key_of, pair_of
from never5.reading import words

UNNAMED = "class scores"


@dataclass(frozen=True, eq=False)
class PerClass:
    """One model's columns, by the key of the class that each one scores.

    `note` says what was assumed, and `origin` is the column of lists that they came from.
    """

    name: str
    columns: dict[str, Column]
    note: str = ""
    origin: Column | None = None

    @property
    def used(self) -> list[Column]:
        return [self.origin] if self.origin else list(self.columns.values())

    def are_logits(self) -> bool:
        """On a probability's scale, logit_0 and logit_1 would be two logistic regressions."""
        return all(each.tokens & words.LOGIT for each in self.used) and any(
            each.scores.min() < 0 or each.scores.max() > 1 for each in self.columns.values()
        )

    def highest(self) -> NDArray[np.intp]:
        """For each case, the place of the column with the highest score."""
        return np.asarray(np.argmax([column.scores for column in self.columns.values()], axis=0))


Source = Column | PerClass


def group_by_class(sources: Sequence[Source], truth: Column) -> list[Source]:
    """Gather the columns that are one model's probabilities for each class."""
    group_of: dict[Source, Source] = {}
    for family in families([each for each in sources if isinstance(each, Column)], truth):
        if len(truth.labels.keys) > 2 or add_up_to_one(family.used) or family.are_logits():
            group_of |= dict.fromkeys(family.columns.values(), family)
    return list(dict.fromkeys(group_of.get(each, each) for each in sources))


def families(columns: Sequence[Column], truth: Column) -> list[PerClass]:
    """Sets of columns whose names differ only by a class."""
    by_name = {key_of(column.name): column for column in columns}
    pair = pair_of(truth.labels.keys)
    keys = list(pair or truth.labels.keys)
    sets = {}
    for spelled in [keys, *(PAIRS if pair else [])]:
        for name in by_name:
            for match in re.finditer(re.escape(spelled[0]), name):
                before, after = name[: match.start()], name[match.end() :]
                members = [before + each + after for each in spelled]
                if set(members) <= set(by_name):
                    sets[before, after] = {
                        k: by_name[m] for k, m in zip(keys, members, strict=True)
                    }
    return [
        PerClass(
            "*".join(ends) if any(ends) else UNNAMED, _with_absent_classes(found, by_name, *ends)
        )
        for ends, found in sets.items()
        # model_0, model_1 and model_2 may be three models that each give labels.
        if any(column.has_fractions for column in found.values()) or add_up_to_one(found.values())
    ]


def add_up_to_one(columns: Collection[Column]) -> bool:
    try:
        return bool(np.allclose(sum(column.scores for column in columns), 1, atol=ROUNDING))
    except ValueError:  # a fault matters only in a column that is used, and is told then
        return False


def class_named_by(column: Column, keys: Sequence[str]) -> str | None:
    """The class of which a column such as p_spam says that it is the probability."""
    parts = re.findall(r"[^\W\d_]+|\d+", key_of(column.name))
    rest = [part for part in parts if part not in words.SURELY_PREDICTED | {"class", "y"}]
    if len(rest) != 1 or (rest[0].isdigit() and not words.PROBABILITY.intersection(parts)):
        return None
    if (ours := pair_of(keys)) and (theirs := pair_of(rest)) and rest[0] not in "fn":
        return ours[theirs.index(rest[0])]
    return rest[0] if rest[0] in keys and len(parts) > 1 else None


def _with_absent_classes(
    found: dict[str, Column], by_name: dict[str, Column], before: str, after: str
) -> dict[str, Column]:
    """A model of many classes may score one that never turned up."""
    if len(found) == 2:
        return found
    pattern = re.compile(f"{re.escape(before)}(.+){re.escape(after)}")
    wider = found | {
        match[1]: column
        for name, column in by_name.items()
        if (match := pattern.fullmatch(name))
        and column.has_fractions
        and not tokens(match[1]) & (words.SURELY_PREDICTED | {"max"})
    }
    if len(wider) == len(found) or add_up_to_one(found.values()):
        return found
    return wider if before + after or add_up_to_one(wider.values()) else found
