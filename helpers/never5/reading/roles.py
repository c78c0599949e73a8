"""Work out which column is the truth and which are predictions, or stop and ask."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from never5.reading import words
from never5.reading.column import Column
from never5.reading.words import flag, listed, quoted

_PREDICTED = words.SURELY_PREDICTED | words.MAYBE_PREDICTED
_FEW_CLASSES = 20


@dataclass(frozen=True)
class PerClass:
    """One model's columns, by the key of the class that each one scores."""

    name: str
    columns: dict[str, Column]


def named(columns: Sequence[Column], name: str | int, role: str) -> Column:
    """The column of that name, or failing that of that number."""
    key = words.key_of(name)
    numbered = {str(number): column for number, column in enumerate(columns, 1)}
    by_name = {words.key_of(column.name): column for column in columns}
    if column := (numbered | by_name).get(key):
        return column
    raise ValueError(
        f"There is no column {quoted(str(name))} for {flag(role)}. "
        f"The columns are {_names(columns)}."
    )


def find_truth(columns: Sequence[Column]) -> Column:
    possible = [c for c in columns if not (c.has_fractions or c.tokens & words.SURELY_PREDICTED)]
    possible = [column for column in possible if not _is_identifier(column)]
    repeating = [c for c in possible if len(set(c.sample)) < len(c.sample) or len(c.sample) == 2]
    if any(len(set(column.sample)) <= 2 for column in repeating):  # then 0 to 100 is a score
        repeating = [c for c in repeating if not c.is_numeric or len(set(c.sample)) <= _FEW_CLASSES]
    candidates = (
        [column for column in possible if column.tokens & words.SURELY_TRUTH]
        or [c for c in possible if c.tokens - {"test"} and c.tokens <= words.MAYBE_TRUTH]
        or _prefer(repeating, lambda column: not column.tokens & _PREDICTED)
    )
    if len(candidates) != 1:
        raise ValueError(
            f"Which column holds the true labels? Choose from {_names(candidates or columns)} "
            f"with {flag('truth')}."
        )
    return candidates[0]


def find_predictions(
    columns: Sequence[Column], truth: Column, one_against_rest: bool
) -> list[Column | PerClass]:
    possible = [column for column in columns if not _is_identifier(column)]
    numeric = [column for column in possible if column.is_numeric]
    models = group_by_class(numeric, truth)
    if groups := [each for each in models if isinstance(each, PerClass)]:
        return [*groups]
    if len(truth.labels.keys) == 2 and (families := _families(numeric, truth)):
        raise _which_predictions(list(families[0].columns.values()), "They do not add up to 1. ")

    hard = [column for column in possible if holds_labels(column, truth)]
    usable = [column for column in possible if column in hard or column.is_numeric]
    if len(truth.labels.keys) > 2 and not one_against_rest:
        usable = hard or usable
    for vocabulary in (words.SURELY_PREDICTED, words.MAYBE_PREDICTED):
        if called := [column for column in usable if column.tokens & vocabulary]:
            return [*_among_named(called, hard)]
    # A column that is called a score but holds none has its fault named, by row.
    broken = [column for column in possible if column.tokens & words.SURELY_PREDICTED]
    candidates = broken or _prefer(usable, lambda column: not _is_serial_number(column))
    if len(candidates) != 1:
        raise _which_predictions(candidates or columns)
    return [*candidates]


def group_by_class(columns: Sequence[Column], truth: Column) -> list[Column | PerClass]:
    """Gather the columns that are one model's probabilities for each class."""
    groups = [
        family
        for family in _families(columns, truth)
        if len(truth.labels.keys) > 2 or _add_up_to_one(list(family.columns.values()))
    ]
    group_of = {column: group for group in groups for column in group.columns.values()}
    models = [group_of.get(column, column) for column in columns]
    return list({id(model): model for model in models}.values())


def holds_labels(column: Column, truth: Column) -> bool:
    """Whether it holds predicted classes, and not scores."""
    seen, classes = set(column.sample), set(truth.labels.keys)
    if column.has_fractions or not seen:
        return False
    if len(classes) > 2:
        is_like_truth = 2 * len(seen & classes) >= len(seen)
        return is_like_truth or (not column.is_numeric and bool(seen & classes))
    if not (seen & classes or words.pair_of(seen)):
        return False
    if not column.is_numeric:
        return bool(seen & classes or words.pair_of(classes))
    if len(seen) > len(classes):
        return False
    found = set(column.labels.keys)
    return found <= classes or bool(words.pair_of(found) and words.pair_of(classes))


def class_named_by(column: Column, keys: Sequence[str]) -> str | None:
    """The class of which a column such as p_spam says that it is the probability."""
    parts = re.findall(r"[^\W\d_]+|\d+", words.key_of(column.name))
    rest = [part for part in parts if part not in words.PROBABILITY]
    return rest[0] if len(parts) > len(rest) == 1 and rest[0] in keys else None


def _among_named(called: list[Column], hard: list[Column]) -> list[Column]:
    """Scores say more than the labels made from them, so those labels are left out."""
    scores = [column for column in called if column not in hard]
    scores = _prefer(scores, lambda column: len(set(column.sample)) > 1)
    labels = [column for column in hard if column in called or column.tokens & words.MAYBE_TRUTH]
    if len(scores) == 2 and _add_up_to_one(scores):
        raise _which_predictions(scores, "They add up to 1: take the positive class's. ")
    if len(scores) == len(labels) == 1 and not _cut_from(labels[0], scores[0]):
        doubt = (
            "No threshold turns the one into the other, so the score may be the confidence in the "
            "predicted class, and not a score for the positive one. "
        )
        raise _which_predictions([*scores, *labels], doubt)
    return scores or called


def _cut_from(labels: Column, scores: Column) -> bool:
    codes = labels.labels.codes
    groups = [scores.scores[codes == code] for code in range(len(labels.labels.keys))]
    if len(groups) != 2:
        return True
    return bool(min(each.max() for each in groups) <= max(each.min() for each in groups))


def _families(columns: Sequence[Column], truth: Column) -> list[PerClass]:
    """Sets of columns whose names differ only by a class, such as p_cat and p_dog."""
    by_name = {words.key_of(column.name): column for column in columns}
    pair = words.pair_of(truth.labels.keys)
    keys = list(pair or truth.labels.keys)
    families = {}
    for spelled in [keys, *(words.PAIRS if pair else [])]:
        for name in by_name:
            for match in re.finditer(re.escape(spelled[0]), name):
                before, after = name[: match.start()], name[match.end() :]
                members = [before + each + after for each in spelled]
                if set(members) <= set(by_name):
                    found = {key: by_name[each] for key, each in zip(keys, members, strict=True)}
                    if len(keys) > 2 and before + after:
                        found |= _other_classes(by_name, before, after)
                    families[before, after] = PerClass(f"{before}*{after}", found)
    return list(families.values())


def _other_classes(by_name: dict[str, Column], before: str, after: str) -> dict[str, Column]:
    """A model may score a class that never turned up."""
    pattern = re.compile(f"{re.escape(before)}(.+){re.escape(after)}")
    return {
        match[1]: column
        for name, column in by_name.items()
        if (match := pattern.fullmatch(name))
        and column.has_fractions
        and not words.tokens(name) - words.tokens(before + " " + after) & _PREDICTED
    }


def _add_up_to_one(columns: Sequence[Column]) -> bool:
    return bool(np.allclose(sum(column.scores for column in columns), 1, atol=0.011))


def _is_identifier(column: Column) -> bool:
    called_one = column.tokens & words.IDENTIFIER and not column.tokens & words.SURELY_TRUTH
    return bool(column.is_index or (called_one and not _repeats_or_scores(column)))


def _repeats_or_scores(column: Column) -> bool:
    """`label_id` holds classes and `risk_index` scores, whatever their last word."""
    is_class = column.tokens & (words.MAYBE_TRUTH | words.SURELY_PREDICTED)
    return column.has_fractions or bool(is_class and not _is_serial_number(column))


def _is_serial_number(column: Column) -> bool:
    return not column.has_fractions and len(set(column.sample)) == len(column.sample)


def _prefer(columns: list[Column], is_better: Callable[[Column], bool]) -> list[Column]:
    return [column for column in columns if is_better(column)] or columns


def _names(columns: Sequence[Column]) -> str:
    return listed((column.name for column in columns), most=20)


def _which_predictions(columns: Sequence[Column], doubt: str = "") -> ValueError:
    return ValueError(
        f"Which column holds the predictions? The candidates are {_names(columns)}. {doubt}"
        f"Choose with {flag('score')}."
    )
