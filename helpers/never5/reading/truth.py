"""Work out which column is the truth, or stop and ask."""

import contextlib
from collections.abc import Sequence

from never5.core.column import Column
from never5.core.text import flag
from never5.reading import words
from never5.reading.per_class import families
from never5.reading.traits import (
    are_apart,
    is_identifier,
    is_never_low,
    is_serial,
    names,
    prefer,
    varies,
)

_FEW_CLASSES = 20
_PLAIN = words.SURELY_TRUTH | words.MAYBE_TRUTH | {"ground", "id"}


def find_truth(free: Sequence[Column], columns: Sequence[Column]) -> Column:
    """One of `free`. The rest of the table's `columns` were given some other role."""
    possible = [c for c in free if not (c.has_fractions or c.tokens & words.SURELY_PREDICTED)]
    possible = [column for column in possible if not is_identifier(column)]
    candidates = _named(possible, columns)
    if not candidates:
        candidates = _holding_classes(possible)
        # Setting the truth aside by mistake must not promote a feature.
        candidates += [c for c in columns if c not in free and _is_plainly_named(c)]
    if len(candidates) != 1 or candidates[0] not in free:
        raise ValueError(
            f"Which column holds the true labels? Choose from "
            f"{names(candidates or free or columns)} with {flag('truth')}."
        )
    return candidates[0]


def _is_plainly_named(column: Column) -> bool:
    return bool(column.tokens - {"id", "test"} - words.EITHER) and column.tokens <= _PLAIN


def _holding_classes(possible: list[Column]) -> list[Column]:
    repeating = [c for c in possible if len(set(c.sample)) < len(c.sample) or len(c.sample) == 2]
    if any(len(set(column.sample)) <= 2 for column in repeating):  # then 0 to 100 is a score
        repeating = [c for c in repeating if not c.is_numeric or len(set(c.sample)) <= _FEW_CLASSES]
    return prefer(prefer(repeating, lambda column: not column.tokens & words.PREDICTED), varies)


def _named(possible: list[Column], columns: Sequence[Column]) -> list[Column]:
    named = [
        column
        for column in possible
        if column.tokens & words.SURELY_TRUTH
        or (column.tokens - {"test"} and column.tokens - {"id"} <= words.MAYBE_TRUTH)
    ]
    named = prefer(named, lambda column: not is_serial(column))
    if sure := [c for c in named if c.tokens & words.SURELY_TRUTH and c.tokens <= _PLAIN]:
        return sure
    scores = [column for column in columns if column.has_fractions]
    if len(named) != 1 or not scores:
        return named
    # Beside a score, "label" may be the prediction, and its twin the truth.
    label, seen = named[0], set(named[0].sample)
    rivals = [c for c in possible if c is label or not c.tokens & words.PREDICTED]
    twins = [column for column in rivals if set(column.sample) == seen]
    if len(seen) == 2:  # the truth may have other words for the two
        rivals = [column for column in rivals if len(set(column.sample)) == 2]
    else:
        rivals = twins
    if len(rivals) > 1 and label.tokens <= words.EITHER and _may_follow(label, scores):
        return rivals
    return named if label.is_numeric else twins


def _may_follow(label: Column, scores: list[Column]) -> bool:
    """Whether the labels could have been made from these scores, or be what one is sure of."""
    called = prefer(scores, lambda column: bool(column.tokens & words.PREDICTED))
    with contextlib.suppress(ValueError):  # a fault is told once the roles are known
        labels = label.labels
        if len(labels.keys) == 2:
            return any(
                are_apart(each.scores, labels.codes == 1) or is_never_low(each) for each in called
            )
        if found := families(scores, label):
            return bool((found[0].highest() == labels.codes).all())
        return len(called) == 1 and bool(called[0].tokens & words.SURELY_PREDICTED)
    return False
