"""What a column's name and values suggest that it holds."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from never5.core.column import Column
from never5.core.labels import pair_of
from never5.core.text import flag, listed
from never5.reading import words

MOST_LISTED = 100


def holds_labels(column: Column, truth: Column) -> bool:
    """Whether it holds predicted classes, and not scores."""
    seen, classes = set(column.sample), set(truth.labels.keys)
    if column.has_fractions or not seen:
        return False
    if len(classes) > 2:
        is_like_truth = 2 * len(seen & classes) >= len(seen)
        return is_like_truth or (not column.is_numeric and bool(seen & classes))
    if not (seen & classes or pair_of(seen)):
        return False
    if not column.is_numeric:
        return bool(seen & classes or pair_of(classes))
    if len(seen) > len(classes):
        return False
    found = set(column.labels.keys)
    return found <= classes or bool(pair_of(found) and pair_of(classes))


def code_for_yes(column: Column) -> str | None:
    """If it holds only a yes and a no, such as 1 and 0 or R's 2 and 1, the key of the yes."""
    if column.has_fractions or not 0 < len(set(column.sample)) <= 2:
        return None
    if column.values.dtype.kind == "f" and (column.values % 1 > 0).any():  # rare scores among 0s
        return None
    keys = column.labels.keys
    return "2" if keys == ["1", "2"] else (pair_of(keys) or (None, None))[1]


def is_identifier(column: Column) -> bool:
    """`label_id` holds classes and `risk_index` scores, whatever their last word."""
    if column.is_index:
        return True
    if not column.tokens & words.IDENTIFIER or column.tokens & words.SURELY_TRUTH:
        return False
    is_class = column.tokens & (words.MAYBE_TRUTH | words.SURELY_PREDICTED - {"p"})
    return not (column.has_fractions or (is_class and not is_serial(column)))


def is_serial(column: Column) -> bool:
    return not column.has_fractions and len(set(column.sample)) == len(column.sample)


def varies(column: Column) -> bool:
    return len(set(column.sample)) > 1


def is_never_low(column: Column) -> bool:
    """As the confidence in the likelier of two classes is."""
    low, high = column.scores.min(), column.scores.max()
    return bool((low >= 0.5 and high <= 1) or (low >= 50 and high <= 100))


def are_apart(scores: NDArray[np.float64], which: NDArray[np.bool_]) -> bool:
    """Whether some threshold parts these cases from the others, either way round."""
    if which.all() or not which.any():
        return True
    these, others = scores[which], scores[~which]
    return bool(these.min() >= others.max() or others.min() >= these.max())


def prefer(columns: list[Column], is_better: Callable[[Column], bool]) -> list[Column]:
    return [column for column in columns if is_better(column)] or columns


def names(columns: Iterable[Column]) -> str:
    return listed((column.name for column in columns), MOST_LISTED)


def which_predictions(columns: Sequence[Column], doubt: str = "") -> ValueError:
    return ValueError(
        f"Which column holds the predictions? The candidates are {names(columns)}. {doubt}"
        f"Choose with {flag('score')}."
    )
