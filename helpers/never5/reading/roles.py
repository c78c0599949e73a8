"""Work out which column is the truth and which are predictions, or stop and ask."""

from collections.abc import Callable, Sequence

from never5.core.column import Column
from never5.core.labels import key_of, pair_of
from never5.core.text import flag, listed, quoted
from never5.reading import words
from never5.reading.per_class import PerClass, Source, add_up_to_one, families, group_by_class

_PREDICTED = words.SURELY_PREDICTED | words.MAYBE_PREDICTED
_PLAIN_NAMES = _PREDICTED | words.MAYBE_TRUTH
_FEW_CLASSES = 20
MOST_LISTED = 100


def place_of(names: Sequence[str], name: str | int) -> int | None:
    """Where the column of that name is, or failing that the column of that number."""
    numbered = {str(place + 1): place for place in range(len(names))}
    by_name = {key_of(each): place for place, each in enumerate(names)}
    return (numbered | by_name).get(key_of(name))


def named(columns: Sequence[Column], name: str | int, role: str) -> Column:
    place = place_of([column.name for column in columns], name)
    if place is None:
        raise ValueError(
            f"There is no column {quoted(str(name))} for {flag(role)}. "
            f"The columns are {_names(columns)}."
        )
    return columns[place]


def find_truth(columns: Sequence[Column]) -> Column:
    possible = [c for c in columns if not (c.has_fractions or c.tokens & words.SURELY_PREDICTED)]
    possible = [column for column in possible if not _is_identifier(column)]
    repeating = [c for c in possible if len(set(c.sample)) < len(c.sample) or len(c.sample) == 2]
    if any(len(set(column.sample)) <= 2 for column in repeating):  # then 0 to 100 is a score
        repeating = [c for c in repeating if not c.is_numeric or len(set(c.sample)) <= _FEW_CLASSES]
    unnamed = _prefer(repeating, lambda column: not column.tokens & _PREDICTED)
    candidates = _named_truths(possible, columns) or _prefer(unnamed, _varies)
    if len(candidates) != 1:
        raise ValueError(
            f"Which column holds the true labels? Choose from {_names(candidates or columns)} "
            f"with {flag('truth')}."
        )
    return candidates[0]


def _named_truths(possible: list[Column], columns: Sequence[Column]) -> list[Column]:
    named = [
        column
        for column in possible
        if column.tokens & words.SURELY_TRUTH
        or (column.tokens - {"test"} and column.tokens - {"id"} <= words.MAYBE_TRUTH)
    ]
    named = _prefer(named, lambda column: not _is_serial_number(column))
    plain = words.SURELY_TRUTH | words.MAYBE_TRUTH | {"ground", "id"}
    if sure := [c for c in named if c.tokens & words.SURELY_TRUTH and c.tokens <= plain]:
        return sure
    if len(named) != 1 or named[0].is_numeric or not any(c.has_fractions for c in columns):
        return named
    # Beside a score, "label" may be the prediction, and its twin the truth.
    twins = [c for c in possible if set(c.sample) == set(named[0].sample)]
    return [column for column in twins if not column.tokens & _PREDICTED] or named


def find_predictions(
    columns: Sequence[Column], truth: Column, one_against_rest: bool
) -> list[Source]:
    possible = [column for column in columns if not _is_identifier(column)]
    numeric = [column for column in possible if column.is_numeric]
    models = group_by_class(numeric, truth)
    if groups := [each for each in models if isinstance(each, PerClass)]:
        return [*groups]
    if len(truth.labels.keys) == 2 and (found := families(numeric, truth)):
        raise _which_predictions(list(found[0].columns.values()), "They do not add up to 1. ")

    hard = [column for column in possible if holds_labels(column, truth)]
    usable = [column for column in possible if column in hard or column.is_numeric]
    if len(truth.labels.keys) > 2 and not one_against_rest:
        usable = hard or usable
    for vocabulary in (words.SURELY_PREDICTED, words.MAYBE_PREDICTED):
        if called := [column for column in usable if column.tokens & vocabulary]:
            rivals = [each for each in usable if each.has_fractions and each not in called]
            if rivals and not any(each.tokens <= _PLAIN_NAMES for each in called):
                raise _which_predictions([*called, *rivals])  # credit_score, or prediction_time
            return [*_among_named(called, hard, possible)]
    # A column that is called a score but holds none has its fault named, by row.
    broken = [column for column in possible if column.tokens & words.SURELY_PREDICTED]
    candidates = broken or _prefer(usable, lambda column: not _is_serial_number(column))
    if len(candidates) != 1:
        raise _which_predictions(candidates or columns)
    return [*candidates]


def predicted_labels(columns: Sequence[Column], truth: Column) -> list[Column]:
    """The columns that hold the truth's classes, and are named as predictions may be."""
    return [
        column
        for column in columns
        if (column.tokens & _PREDICTED or column.tokens & words.EITHER == column.tokens != set())
        and not _is_identifier(column)
        and holds_labels(column, truth)
    ]


def find_labels(columns: Sequence[Column], truth: Column) -> Column:
    """The predicted labels that a confidence belongs to."""
    hard = [c for c in columns if not _is_identifier(c) and holds_labels(c, truth)]
    candidates = predicted_labels(hard, truth) or hard
    if len(candidates) != 1:
        doubt = f"With {flag('confidence')}, one column of predicted labels is needed. "
        raise _which_predictions(candidates or columns or [truth], doubt)
    return candidates[0]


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


def _among_named(called: list[Column], hard: list[Column], possible: list[Column]) -> list[Column]:
    """Scores say more than the labels made from them, so those labels are left out."""
    scores = [column for column in called if column not in hard]
    scores = _prefer(scores, _varies)
    labels = [column for column in hard if column in called or column.tokens & words.MAYBE_TRUTH]
    if len(scores) == 2 and add_up_to_one(scores):
        raise _which_predictions(scores, "They add up to 1: take the positive class's. ")
    if len(scores) == 1:
        never_low = scores[0].scores.min() >= 0.5 and scores[0].scores.max() <= 1
        if never_low:
            labels = [c for c in possible if not c.has_fractions and 0 < len(set(c.sample)) <= 2]
        if labels and (never_low or not any(_cut_from(each, scores[0]) for each in labels)):
            doubt = (
                "The score may be the confidence in the predicted class, and not a score for the "
                "positive one. "
            )
            raise _which_predictions([*scores, *labels], doubt)
    return scores or called


def _cut_from(labels: Column, scores: Column) -> bool:
    codes = labels.labels.codes
    groups = [scores.scores[codes == code] for code in range(len(labels.labels.keys))]
    if len(groups) != 2:
        return True
    return bool(min(each.max() for each in groups) <= max(each.min() for each in groups))


def _is_identifier(column: Column) -> bool:
    called_one = column.tokens & words.IDENTIFIER and not column.tokens & words.SURELY_TRUTH
    return bool(column.is_index or (called_one and not _repeats_or_scores(column)))


def _repeats_or_scores(column: Column) -> bool:
    """`label_id` holds classes and `risk_index` scores, whatever their last word."""
    is_class = column.tokens & (words.MAYBE_TRUTH | words.SURELY_PREDICTED)
    return column.has_fractions or bool(is_class and not _is_serial_number(column))


def _is_serial_number(column: Column) -> bool:
    return not column.has_fractions and len(set(column.sample)) == len(column.sample)


def _varies(column: Column) -> bool:
    return len(set(column.sample)) > 1


def _prefer(columns: list[Column], is_better: Callable[[Column], bool]) -> list[Column]:
    return [column for column in columns if is_better(column)] or columns


def _names(columns: Sequence[Column]) -> str:
    return listed((column.name for column in columns), MOST_LISTED)


def _which_predictions(columns: Sequence[Column], doubt: str = "") -> ValueError:
    return ValueError(
        f"Which column holds the predictions? The candidates are {_names(columns)}. {doubt}"
        f"Choose with {flag('score')}."
    )
