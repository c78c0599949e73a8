"""A stand-in for a classifier, so that scikit-learn itself does the scoring and the assembling."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.metaestimators import available_if

from never5.fits.answers import repeat, repeat_warnings
from never5.fits.store import Answers


def _model_had(method: str) -> Callable[["Replay"], bool]:
    return lambda replay: all(method in answers for answers in replay.answers_.values())


class Replay(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Its X is row numbers, for which it repeats what the real classifier answered.

    `look_up(train)` gives the answers of the model fitted on those rows, by the bytes of the rows
    that it was tested on.
    """

    def __init__(self, look_up: Callable[[Any], dict[bytes, Answers]]) -> None:
        self.look_up = look_up

    def fit(self, rows: Any, y: Any) -> Self:
        self.answers_, self.classes_ = self.look_up(rows), np.unique(y)
        repeat_warnings(next(iter(self.answers_.values())), "fit")
        return self

    def predict(self, rows: Any) -> Any:
        return self._repeat("predict", rows)

    @available_if(_model_had("decision_function"))  # type: ignore[untyped-decorator]
    def decision_function(self, rows: Any) -> Any:
        return self._repeat("decision_function", rows)

    @available_if(_model_had("predict_proba"))  # type: ignore[untyped-decorator]
    def predict_proba(self, rows: Any) -> Any:
        return self._repeat("predict_proba", rows)

    def score(self, rows: Any, y: Any) -> float:
        if "score" in self.answers_[rows.tobytes()]:
            return float(self._repeat("score", rows))
        return float(super().score(rows, y))

    def _repeat(self, method: str, rows: Any) -> Any:
        return repeat(self.answers_[rows.tobytes()], method, self.classes_)
