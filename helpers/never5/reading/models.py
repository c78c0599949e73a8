"""From the columns that hold predictions to each model's answers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from never5.core import checking
from never5.core.column import Column
from never5.core.labels import Labels, key_of, pair_of
from never5.core.text import listed, quoted
from never5.reading import confidence, words
from never5.reading.per_class import Source, add_up_to_one
from never5.reading.traits import code_for_yes, holds_labels


@dataclass(frozen=True)
class Model:
    """`answers` are scores, or else positions in the list of classes.

    With many classes, `chances` may have a column of probabilities for each, in that order, and
    `confidence` the probability that was given for the predicted label.
    """

    name: str
    answers: NDArray[Any]
    has_scores: bool
    chances: NDArray[np.float64] | None = None
    confidence: NDArray[np.float64] | None = None

    def subset(self, cases: NDArray[np.intp]) -> Self:
        return replace(
            self,
            answers=self.answers[cases],
            chances=None if self.chances is None else self.chances[cases],
            confidence=None if self.confidence is None else self.confidence[cases],
        )


def of_two(source: Source, is_hard: bool, truth: Column, key: str, notes: list[str]) -> Model:
    """`key` is the positive class. Whatever is assumed is added to `notes`."""
    if isinstance(source, Column):
        answers = _alarms(source, truth, key, notes) if is_hard else _scores(source, notes)
        return Model(source.name, answers, has_scores=not is_hard)
    ours, *others = (source.columns[k] for k in sorted(source.columns, key=lambda k: k != key))
    if len(others) > 1 or add_up_to_one([ours, *others]):
        return Model(ours.name, _scores(ours, notes), True)
    notes.append(
        f"The score of {quoted(source.name)} is that for {quoted(truth.labels.spellings[key][0])} "
        "minus that for the other class."
    )
    return Model(source.name, ours.scores - others[0].scores, True)


def _scores(column: Column, notes: list[str]) -> NDArray[np.float64]:
    low, high = column.scores.min(), column.scores.max()
    overshoot = max(-low, high - 1)
    if not 0 < overshoot <= confidence.NOISE * min(1, high - low):
        return column.scores
    notes.append(
        f"{quoted(column.name)} strays outside 0 to 1 by only {overshoot:.1g}, so it was read as "
        "probabilities."
    )
    return column.scores.clip(0, 1)


def _alarms(column: Column, truth: Column, key: str, notes: list[str]) -> NDArray[np.intp]:
    name, positive = quoted(column.name), quoted(truth.labels.spellings[key][0])
    keys, classes = column.complete_labels().keys, truth.labels.keys
    if holds_labels(column, truth):
        alarms = checking.alarms(column, truth, key)
        if len(classes) > 2 and keys == ["0", "1"] and key not in keys:
            notes.append(
                f"{name} holds only 0 and 1, which were read as classes, so it never predicts "
                f"{positive}. If 1 stands for that, write the truth as 0 and 1 too."
            )
    else:
        yes = code_for_yes(column) or ""
        alarms = np.equal(keys, yes)[column.labels.codes]
        said = column.labels.spellings.get(yes, [yes])[0]
        notes.append(
            f"{name} holds {listed(column.labels.names)}, which are not the truth's labels. They "
            f"were read as predicted labels, with {quoted(said)} for {positive}."
            if alarms.any()
            else f"{name} was read as predicted labels, none of them {positive}."
        )
    pair = pair_of(classes)
    if "-1" in keys and "-1" not in classes:
        meant = truth.labels.spellings[pair[0]][0] if pair else None
        notes.append(
            f"In {name}, -1 was read as {quoted(meant) if meant else 'negative'}. An outlier "
            "detector writes -1 for an anomaly: if that is meant, the answers are the wrong way "
            "round, so write them as the truth is written."
        )
    return alarms.astype(np.intp)


def with_confidence(
    labels: Model, sure: Column, positive: str, of_many: bool, notes: list[str]
) -> tuple[list[Model], list[Model]]:
    """The model to judge, and its labels if a threshold of a half would not give them."""
    if of_many:
        confidence.shares(sure, [])  # a fault in it is still told
        notes.append(
            f"Only the labels were judged: {quoted(sure.name)} gives no probability of "
            f"{quoted(positive)} where another class was predicted."
        )
        return [labels], []
    alarms = labels.answers == 1
    chances = confidence.of_positive(sure, alarms, notes)
    notes.append(
        f"The probability of {quoted(positive)} is {quoted(sure.name)} where "
        f"{quoted(labels.name)} predicts it, and 1 minus that elsewhere."
    )
    labels_differ = (alarms != (chances >= 0.5)).any()
    return [Model(sure.name, chances, True)], [labels] if labels_differ else []


def refuse_codes(column: Column, truth: Column) -> None:
    """Nothing says which of many named classes a number stands for, and it is not a score."""
    classes = len(truth.labels.keys)
    is_score = column.tokens & (words.PROBABILITY | {"score", "scores", "risk"})
    if classes < 3 or truth.is_numeric or is_score or column.has_fractions:
        return
    if np.isin(column.scores, range(classes + 1)).all() and len(column.labels.keys) > 2:
        raise ValueError(
            f"{quoted(column.name)} seems to hold the numbers of classes, but "
            f"{quoted(truth.name)} has their names. Write both in the same way. If it is a "
            'score, call it "score".'
        )


def among(column: Column, classes: list[str]) -> Model:
    """Predicted labels, as places among classes that are already settled."""
    places = {key_of(name): place for place, name in enumerate(classes)}
    labels = column.complete_labels()
    answers = np.array([places.get(key, -1) for key in labels.keys], np.intp)[labels.codes]
    column.refuse(answers < 0, "one of the classes")
    return Model(column.name, answers, has_scores=False)


def of_many(
    sources: Sequence[Source], truth: Column
) -> tuple[list[str], NDArray[np.intp], list[Model]]:
    """The classes, the truth's places among them, and the models."""
    classes, (codes, *said) = checking.common_classes([*map(_classes_of, [truth, *sources])])
    models = [
        Model(source.name, answers, False, _chances(source, classes))
        for source, answers in zip(sources, said, strict=True)
    ]
    return classes, codes, models


def _classes_of(source: Source) -> Labels:
    if isinstance(source, Column):
        return source.complete_labels()
    return Labels(source.highest(), {key: [key] for key in source.columns})


def _chances(source: Source, classes: list[str]) -> NDArray[np.float64] | None:
    if isinstance(source, Column) or not add_up_to_one(source.columns.values()):
        return None
    # A class that only another model predicts has no chance with this one.
    scores = {key: column.scores for key, column in source.columns.items()}
    never = np.zeros_like(next(iter(scores.values())))
    chances = np.column_stack([scores.get(key_of(name), never) for name in classes])
    return chances.clip(0, 1) if chances.min() > -checking.ROUNDING else None
