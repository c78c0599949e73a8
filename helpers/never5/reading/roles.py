"""Find the columns that were asked for, and work out which are predictions, or stop and ask."""

import contextlib
import re
from collections.abc import Sequence

import numpy as np

from never5.core.column import Column
from never5.core.labels import key_of
from never5.core.text import flag, quoted
from never5.reading import by_order, words
from never5.reading.per_class import (
    PerClass,
    Source,
    add_up_to_one,
    class_named_by,
    families,
    group_by_class,
)
from never5.reading.traits import (
    are_apart,
    code_for_yes,
    holds_labels,
    is_identifier,
    is_never_low,
    is_serial,
    names,
    prefer,
    varies,
    which_predictions,
)

_PLAIN_NAMES = words.PREDICTED | words.MAYBE_TRUTH
_OF_A_MODEL = words.PROBABILITY - {"p"} | {"pred", "model", "pct", "percent"}
_OF_A_FEATURE = re.compile(r"p\d+[\W_]*[^\W\d_]|p[\W_]?val", re.IGNORECASE)  # P1_age, p_value


def place_of(header: Sequence[str], name: str | int) -> int | None:
    """Where the column of that name is, or failing that the column of that number."""
    numbered = {str(place + 1): place for place in range(len(header))}
    by_name = {key_of(each): place for place, each in enumerate(header)}
    return (numbered | by_name).get(key_of(name))


def named(columns: Sequence[Column], name: str | int, role: str) -> Column:
    place = place_of([column.name for column in columns], name)
    if place is None:
        raise ValueError(
            f"There is no column {quoted(str(name))} for {flag(role)}. "
            f"The columns are {names(columns)}."
        )
    return columns[place]


def gathered(chosen: Sequence[Source], truth: Column) -> list[Source]:
    """The models that the chosen columns make."""
    sources = group_by_class(chosen, truth)
    columns = [each for each in sources if isinstance(each, Column) and each.has_fractions]
    if len(columns) == len(sources) and (ordered := by_order.from_columns(columns, truth)):
        return [ordered]
    return [
        by_order.from_lists(each, truth) or each
        if isinstance(each, Column) and by_order.holds_lists(each)
        else each
        for each in sources
    ]


def predicted_labels(columns: Sequence[Column], truth: Column) -> list[Column]:
    """The columns that hold labels, and are named as predictions may be."""
    return [
        column
        for column in _for_this_truth(columns, truth)
        if not is_identifier(column)
        and (
            (_is_called(column) and (holds_labels(column, truth) or code_for_yes(column)))
            or (column.tokens and column.tokens <= words.EITHER and holds_labels(column, truth))
        )
    ]


def find_labels(columns: Sequence[Column], truth: Column) -> Column:
    """The predicted labels that a confidence belongs to."""
    hard = [c for c in columns if not is_identifier(c) and holds_labels(c, truth)]
    candidates = predicted_labels(columns, truth) or hard
    if len(candidates) != 1:
        doubt = f"With {flag('confidence')}, one column of predicted labels is needed. "
        raise which_predictions(candidates or columns or [truth], doubt)
    return candidates[0]


def find_predictions(columns: Sequence[Column], truth: Column, key: str | None) -> list[Source]:
    """`key` is the positive class, if one was given."""
    if not columns:
        raise ValueError("No column is left for the predictions.")
    possible = _for_this_truth([column for column in columns if not is_identifier(column)], truth)
    hard = [column for column in possible if holds_labels(column, truth)]
    is_many = len(truth.labels.keys) > 2
    if key or not is_many:
        hard += [c for c in possible if c not in hard and _is_called(c) and code_for_yes(c)]
    usable = [column for column in possible if column in hard or column.is_numeric]
    if groups := _for_each_class(possible, usable, hard, truth, key):
        return [*groups]
    if is_many and not key:
        usable = hard or usable
    for vocabulary in (words.SURELY_PREDICTED, words.MAYBE_PREDICTED):
        if called := [column for column in usable if _is_called(column, vocabulary)]:
            rivals = [each for each in usable if each.has_fractions and each not in called]
            if rivals and not any(each.tokens <= _PLAIN_NAMES for each in called):
                raise which_predictions([*called, *rivals])  # credit_score, or prediction_time
            return [*_among_named(called, hard, possible, truth, key)]
    # A column that is called a score but holds none has its fault named, by row.
    broken = [column for column in possible if _is_called(column, words.SURELY_PREDICTED)]
    candidates = broken or prefer(usable, lambda column: not is_serial(column))
    if len(candidates) != 1:
        raise which_predictions(candidates or columns)
    return [*candidates]


def _is_called(column: Column, vocabulary: frozenset[str] = words.PREDICTED) -> bool:
    """A mere "p" among other words counts only on a probability's scale."""
    found = column.tokens & vocabulary
    if found != {"p"} or column.tokens <= _PLAIN_NAMES:
        return bool(found)
    return not _OF_A_FEATURE.match(column.name) or (column.has_fractions and _is_scaled(column))


def _is_scaled(column: Column) -> bool:
    """Whether it is on a model's usual scale: up to 1, or of both signs."""
    with contextlib.suppress(ValueError):  # a fault is told later
        return bool(column.scores.min() < 0 or column.scores.max() < 1.001)
    return True


def _for_this_truth(columns: Sequence[Column], truth: Column) -> list[Column]:
    """With several truths, as in true_toxic and true_insult, leave out the others' predictions."""

    def subject(column: Column) -> frozenset[str]:
        digits = re.findall(r"\d+", column.name)
        return frozenset([*column.tokens, *digits]) - _PLAIN_NAMES - words.SURELY_TRUTH - {"is"}

    called = [column for column in columns if _is_called(column)]
    if not (ours := subject(truth)):
        return list(columns)
    truths = [c for c in columns if c not in called and subject(c) and not c.has_fractions]
    subjects = [ours, *map(subject, truths)]
    # prob_severe_toxic belongs to severe_toxic, and not to toxic.
    owners = {
        column: max((each for each in subjects if each <= subject(column)), key=len, default=None)
        for column in called
    }
    if ours not in owners.values():
        return list(columns)
    return [column for column in columns if owners.get(column) in (ours, None)]


def _for_each_class(
    possible: list[Column], usable: list[Column], hard: list[Column], truth: Column, key: str | None
) -> list[PerClass]:
    """The models that have a score for each class, if any has."""
    numeric = [column for column in possible if column.is_numeric]
    called = [column for column in usable if _is_called(column)]
    labels = [column for column in called if column in hard]
    scores = [column for column in called if column not in hard]
    is_many = len(truth.labels.keys) > 2

    found = [each for each in families(numeric, truth) if _is_model(each, called, labels)]
    whole = [each for each in found if is_many or add_up_to_one(each.used)]
    if whole:
        return list({frozenset(each.used): each for each in whole}.values())
    if found:
        members = list(dict.fromkeys(column for each in found for column in each.used))
        rivals = [column for column in scores if column not in members]
        if not rivals and all(each.are_logits() for each in found):
            return found
        for column in members:
            column.scores  # noqa: B018  (a fault in a row is told first)
        raise which_predictions([*members, *rivals], "" if rivals else "They do not add up to 1. ")

    lists = [c for c in possible if _is_called(c) and by_order.holds_lists(c) and not scores]
    found = [each for column in lists if (each := by_order.from_lists(column, truth))]
    found = [each for each in found if add_up_to_one(each.columns.values())] or found
    if not found and (key or not labels):
        fractions = [column for column in scores or numeric if column.has_fractions]
        found = list(filter(None, [by_order.from_columns(fractions, truth)]))
    for each in found:
        if not any(_is_highest(column, each) for column in labels):
            by_order.require_plain_order(each, truth)
    return found


def _is_model(family: PerClass, called: list[Column], labels: list[Column]) -> bool:
    """Beside a column that is called a prediction, f0 and f1 are features unless they show it."""
    if not called or any(column in called for column in family.used):
        return True
    if any(c.has_fractions for c in family.used) and add_up_to_one(family.used):
        return True
    return any(_is_highest(column, family) for column in labels) and len(family.columns) > 2


def _is_highest(labels: Column, family: PerClass) -> bool:
    with contextlib.suppress(ValueError):
        said = np.array(labels.labels.keys)[labels.labels.codes]
        return bool((np.array(list(family.columns))[family.highest()] == said).all())
    return False


def _among_named(
    called: list[Column], hard: list[Column], possible: list[Column], truth: Column, key: str | None
) -> list[Column]:
    """Scores say more than the labels made from them, so those labels are left out."""
    scores = prefer([column for column in called if column not in hard], varies)
    labels = [column for column in hard if column in called or column.tokens & words.MAYBE_TRUTH]
    if not scores:
        return called
    if len(scores) > 1 and add_up_to_one(scores):
        raise which_predictions(scores, "They add up to 1: take the positive class's. ")
    if key and len(truth.labels.keys) > 2:
        labels = [column for column in hard if column in labels or not column.is_numeric]
        doubted = bool(labels) and not any(_goes_with(c, s, key) for c in labels for s in scores)
    elif len(scores) > 1:
        doubted = bool(labels) and all(map(is_never_low, scores))
    elif is_never_low(scores[0]) and scores[0].scores.max() <= 1:
        labels = [c for c in possible if not c.has_fractions and 0 < len(set(c.sample)) <= 2]
        doubted = bool(labels)
    else:
        doubted = bool(labels) and not any(_cut_from(each, scores[0]) for each in labels)
    if doubted:
        raise which_predictions(
            [*scores, *labels],
            "The score may be the confidence in the predicted class, and not a score for the "
            f"positive one: if so, give it to {flag('confidence')}. ",
        )
    if len(scores) > 1 and _may_hold_features(scores, labels):
        raise which_predictions([*scores, *labels], "Some may be features, and not models. ")
    other = class_named_by(scores[0], truth.labels.keys) if key and len(scores) == 1 else None
    if other and other != key and not re.search(r"\d", scores[0].name):  # p1 may be model 1
        raise which_predictions(scores, "It is named for a class that is not the positive one. ")
    return scores


def _may_hold_features(scores: list[Column], labels: list[Column]) -> bool:
    """As credit_score does beside prob, or P1_rate and P2_rate beside predicted."""
    odd = [
        column
        for column in scores
        if not (column.tokens <= _PLAIN_NAMES or column.tokens & _OF_A_MODEL)
        and (not _is_scaled(column) or (_OF_A_FEATURE.match(column.name) is not None))
    ]
    if len(odd) == len(scores):
        return bool(labels) and not any(_cut_from(c, s) for c in labels for s in scores)
    return bool(odd) and any(c.tokens <= _PLAIN_NAMES and _is_scaled(c) for c in scores)


def _cut_from(labels: Column, scores: Column) -> bool:
    return len(labels.labels.keys) != 2 or are_apart(scores.scores, labels.labels.codes == 1)


def _goes_with(labels: Column, scores: Column, key: str) -> bool:
    """Whether the score is high mostly where that class, of many, is predicted."""
    keys = labels.labels.keys
    if class_named_by(scores, [key, *keys]) == key:
        return True
    yes = key if key in keys else code_for_yes(labels)
    if yes not in keys:  # a class that is never predicted is never the likelier
        return bool(np.median(scores.scores) < 0.5)
    said = labels.labels.codes == keys.index(yes)
    these, others = scores.scores[said], scores.scores[~said]
    if not others.size or np.median(these) <= np.median(others):
        return False
    # The confidence in the likeliest class is at least an even share, and has one sign.
    low, high = scores.scores.min(), scores.scores.max()
    is_low = low >= 0 and np.median(others) < (1 if high <= 1 else 100) / len(keys) <= high
    return bool(is_low or low < 0 < high or np.quantile(these, 0.1) > np.quantile(others, 0.9))
