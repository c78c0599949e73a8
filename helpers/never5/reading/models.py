"""From the columns that hold predictions to each model's answers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from never5.core import checking
from never5.core.column import Column
from never5.core.labels import Labels, key_of
from never5.reading.per_class import PerClass, Source, add_up_to_one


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
    if isinstance(source, PerClass):
        source = source.columns[key]
    answers = checking.alarms(source, truth, key).astype(np.intp) if is_hard else source.scores
    return Model(source.name, answers, has_scores=not is_hard)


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
