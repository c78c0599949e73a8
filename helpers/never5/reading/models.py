"""From the columns that hold predictions to each model's scores and labels."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from never5.core.checking import ROUNDING
from never5.core.text import flag, listed, quoted
from never5.reading import names
from never5.reading.answers import holds_labels, places_among
from never5.reading.cells import Cells
from never5.reading.per_class import PerClass, add_up_to_one
from never5.reading.roles import Roles, Source

DECLINED = -1
_LEAST_PER_CENT = 10  # so that marks out of 5 or 10 are not taken for per cents


@dataclass(frozen=True, eq=False)
class Model:
    """It has `scores` for the positive class, or `labels`, or both if those were cut from these.

    `labels` are places among the classes, or DECLINED for an answer that is none. `strays` are
    those answers as written. With many classes, `chances` may have a column of probabilities for
    each, and `confidence` the probability that was given for the label.
    """

    name: str
    scores: NDArray[np.float64] | None = None
    labels: NDArray[np.intp] | None = None
    labels_name: str | None = None
    strays: list[str] = field(default_factory=list)
    chances: NDArray[np.float64] | None = None
    confidence: NDArray[np.float64] | None = None

    @property
    def is_declined(self) -> NDArray[np.bool_]:
        return np.asarray(self.labels == DECLINED)

    def agrees_with(self, other: "Model") -> bool:
        return bool(np.all(self.labels == other.labels))

    def take(self, rows: NDArray[Any]) -> "Model":
        arrays = {k: v[rows] for k, v in vars(self).items() if isinstance(v, np.ndarray)}
        return replace(self, **arrays)


def of_two(roles: Roles, key: str, notes: list[str]) -> list[Model]:
    """`key` is the positive class. Whatever is assumed is added to `notes`."""
    found = [_of_two(each, roles.truth, key, notes) for each in roles.sources]
    if sure := roles.others.get("confidence"):
        model, shares = _only(found), _shares(sure, notes)
        if len(roles.truth.labels.keys) > 2:
            notes.append(
                f"{quoted(sure.name)} is no score for the positive class, and was not used."
            )
            return found
        return [replace(model, name=sure.name, scores=_of_positive(sure, shares, model))]
    # A model's own labels are its decision. Others, such as a rule's, are a model of their own.
    for labelled in [each for each in found if each.scores is None]:
        makers = [each for each in found if each.labels is None and _made(each, labelled)]
        if len(makers) == 1 and roles.truth.rows is not None and names.is_prediction(labelled.name):
            both = replace(labelled, name=makers[0].name, scores=makers[0].scores)
            found = [both if each is makers[0] else each for each in found if each is not labelled]
    return found


def _of_two(source: Source, truth: Cells, key: str, notes: list[str]) -> Model:
    if isinstance(source, PerClass):
        ours, *others = (source.columns[k] for k in sorted(source.columns, key=lambda k: k != key))
        if len(others) > 1 or add_up_to_one([ours, *others]):
            return Model(ours.name, ours.scores)
        notes.append(f"{quoted(source.name)} is the positive class's score minus the other's.")
        return Model(source.name, ours.scores - others[0].scores)
    if not holds_labels(source, truth):
        return Model(source.name, source.scores)
    classes = sorted(truth.labels.keys, key=lambda each: each == key)
    if key not in ("0", "1"):
        _refuse_0_and_1(source, classes, most=2)
    model = _labelled(source, classes, notes)
    is_alarm = np.append(np.equal(classes, key), DECLINED)
    return replace(model, labels=is_alarm[model.labels])


def _labelled(column: Cells, classes: Sequence[str], notes: list[str]) -> Model:
    _refuse_0_and_1(column, classes, most=10)
    places, labels = places_among(column.text, classes, notes), column.text.labels
    strays = [name for name, place in zip(labels.names, places, strict=True) if place == DECLINED]
    return Model(column.name, None, np.take(places, labels.codes), column.name, strays)


def _refuse_0_and_1(column: Cells, classes: Sequence[str], most: int) -> None:
    """Beside more than `most` classes, they stand for no and yes, and nothing says to what."""
    if len(classes) > most and set(column.text.labels.keys) <= {"0", "1"}:
        raise ValueError(
            f"{quoted(column.name)} holds only 0 and 1, but the truth has many classes. Write both "
            "in the same way."
        )


def _made(scored: Model, labelled: Model) -> bool:
    """Whether some threshold on these scores gives those labels."""
    assert scored.scores is not None
    quiet, alarmed = (scored.scores[labelled.labels == each] for each in (0, 1))
    return bool(quiet.max(initial=-np.inf) <= alarmed.min(initial=np.inf))


def of_many(roles: Roles, notes: list[str]) -> tuple[list[str], list[Model]]:
    """The classes, which are the truth's and then any others that are scored, and the models."""
    scored = [key for each in roles.sources if isinstance(each, PerClass) for key in each.columns]
    classes = list(dict.fromkeys([*roles.truth.labels.keys, *scored]))
    found = [
        _highest(each, classes) if isinstance(each, PerClass) else _labelled(each, classes, notes)
        for each in roles.sources
    ]
    # Labels that merely name the class with the highest score add nothing.
    highest = [each for each in found if each.labels_name is None]
    found = [m for m in found if m in highest or not any(m.agrees_with(each) for each in highest)]
    if sure := roles.others.get("confidence"):
        found = [replace(_only(found), confidence=_shares(sure, notes))]
    return classes, found


def _highest(source: PerClass, classes: list[str]) -> Model:
    chances = np.zeros((len(source.used[0].values), len(classes)))
    places, scores = np.array(list(map(classes.index, source.columns))), source.scores()
    model = Model(source.name, labels=places[scores.argmax(axis=1)])
    if not add_up_to_one(source.columns.values()) or scores.min() < -ROUNDING:
        return model
    chances[:, places] = scores.clip(0, 1)
    return replace(model, chances=chances, confidence=chances.max(axis=1))


def _only(found: list[Model]) -> Model:
    if len(found) != 1 or found[0].labels_name is None:
        raise ValueError(
            f"{flag('confidence')} goes with one model's predicted labels, and not with "
            f"{listed(each.name for each in found)}. Name those with {flag('score')}."
        )
    return found[0]


def _shares(column: Cells, notes: list[str]) -> NDArray[np.float64]:
    """The confidences, from 0 to 1."""
    scale = 100 if np.median(column.scores) > _LEAST_PER_CENT else 1
    values = (column.scores / scale).round(15)
    column.refuse(abs(values - 0.5) > 0.5 + 1e-6, f"a confidence from 0 to {scale}")
    if scale > 1:
        notes.append(f"{quoted(column.name)} was read as per cents.")
    return values.clip(0, 1)


def _of_positive(column: Cells, sure: NDArray[np.float64], model: Model) -> NDArray[np.float64]:
    """The probability of the positive class, of two."""
    column.refuse(model.is_declined, "for a class, since that case was declined")
    chances = np.where(model.labels == 1, sure, (1 - sure).round(15))  # so that 1 - 0.8 is 0.2
    # Below a half is sound only if the labels were cut at some other threshold.
    if not _made(Model("", chances), model) or _made(Model("", sure), model):
        wanted = "a confidence in the likelier of two classes, as that is at least a half"
        column.refuse(sure < 0.5, f"{wanted}. For one class's probability, use {flag('score')}")
    return chances
