"""Drag a threshold and watch everything that depends on it."""

from collections.abc import Mapping
from typing import Any

import traitlets
from numpy.typing import ArrayLike

from never5.core.checking import by_model, scored
from never5.core.ranking import Ranking, natural_threshold
from never5.explorers.base import (
    SYNCED,
    Explorer,
    as_images,
    one_of,
    pack_images,
    pack_ranking,
    script,
    styles,
    threshold_text,
)
from never5.plots import stills


class ThresholdExplorer(Explorer):
    """One threshold on a model's scores, with its confusion matrix, measures and curves.

    To show it, make it the last line of a cell. Its `threshold` and `model` can be read and set
    while it is on screen.

    Parameters
    ----------
    y_true : array-like
        The true label of each case.
    scores : array-like, dict or DataFrame
        A score for each case, or several models' scores by name.
    images : array-like, optional
        28 by 28 pixels from 0 to 255 for each case, as from `load_mnist`.
    threshold : float or dict, optional
        Where to start, for every model or for each by name. By default it is 0.5 for scores
        from 0 to 1, 0 for scores of both signs, and otherwise the median.
    positive : label, optional
        The positive class. Labels such as 0/1, False/True and no/yes need none.
    classes : tuple of str, optional
        What to call the negatives and the positives.

    Examples
    --------
    >>> from never5.explorers import ThresholdExplorer
    >>> explorer = ThresholdExplorer([1, 0, 0, 1], [0.9, 0.2, 0.6, 0.4])
    >>> explorer.threshold
    0.5
    >>> explorer.threshold = 0.3
    """

    _esm = script("threshold.js")
    _css = styles("threshold.css")

    model = traitlets.Unicode().tag(**SYNCED)
    # One for each model, since their scales differ.
    _thresholds = traitlets.Dict().tag(**SYNCED)

    def __init__(
        self,
        y_true: ArrayLike,
        scores: ArrayLike | Mapping[str, ArrayLike],
        *,
        images: ArrayLike | None = None,
        threshold: float | Mapping[str, float] | None = None,
        positive: Any = None,
        classes: tuple[str, str] | None = None,
    ) -> None:
        self._scores = {}
        for name, each in by_model(scores).items():
            called = "scores" if each is scores else f"scores[{name!r}]"
            self._target, self._scores[name] = scored(y_true, each, positive, called)
        self._images = None if images is None else as_images(images, len(self._target))
        if classes is None:
            classes = (
                ("negative", "positive") if positive is None else (f"not {positive}", positive)
            )
        self._classes = (str(classes[0]), str(classes[1]))
        first = next(iter(self._scores))
        thresholds = {name: natural_threshold(each) for name, each in self._scores.items()}
        if isinstance(threshold, Mapping):
            for name, value in threshold.items():
                thresholds[one_of(str(name), self._scores, "A threshold's model")] = value
        elif threshold is not None:
            thresholds = dict.fromkeys(thresholds, threshold)
        super().__init__(
            model=first,
            _thresholds={name: threshold_text(value) for name, value in thresholds.items()},
            _data={
                "classes": self._classes,
                "target": self._target.tobytes(),
                "images": None if self._images is None else pack_images(self._images),
                "models": [
                    pack_ranking(name, Ranking.of(self._target, each))
                    for name, each in self._scores.items()
                ],
            },
        )

    @property
    def threshold(self) -> float:
        """The threshold of the model on show. A score equal to it counts as positive."""
        return float(self._thresholds[self.model])

    @threshold.setter
    def threshold(self, value: float) -> None:
        self._thresholds = self._thresholds | {self.model: threshold_text(value)}

    @traitlets.validate("model")
    def _known_model(self, proposal: Any) -> Any:
        return one_of(proposal["value"], self._scores, "model")

    def _draw_still(self) -> str:
        scores = self._scores[self.model]
        return stills.threshold(self._target, scores, self.threshold, self._classes, self._images)
