"""Change the four cells of a confusion matrix and watch the measures."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import traitlets
from numpy.typing import ArrayLike, NDArray

from never5.explorers.base import SYNCED, Explorer, one_of, script, styles
from never5.plots import stills

_MEASURES = ("accuracy", "precision", "recall", "means")
_MOST_CASES = 10**9


class FourCounts(Explorer):
    """The cases of a confusion matrix as dots, and which of them each measure divides by.

    To show it, make it the last line of a cell. Its `matrix` can be read and set while it is on
    screen.

    Parameters
    ----------
    matrices : dict
        Maps names to the matrices to start from, each `[[TN, FP], [FN, TP]]`.
    measures : sequence of str, optional
        Any of "accuracy", "precision", "recall" and "means", which is the three means of
        precision and recall. By default, all.

    Examples
    --------
    >>> from never5.explorers import FourCounts
    >>> explorer = FourCounts({"a screen": [[80, 5], [3, 12]], "always no": [[85, 0], [15, 0]]})
    >>> explorer.matrix.tolist()
    [[80, 5], [3, 12]]
    """

    _esm = script("four_counts.js")
    _css = styles("four_counts.css")

    _counts = traitlets.List(traitlets.Int()).tag(**SYNCED)

    def __init__(
        self, matrices: Mapping[str, ArrayLike], *, measures: Sequence[str] = _MEASURES
    ) -> None:
        if not isinstance(matrices, Mapping) or not matrices:
            raise ValueError('Give at least one named matrix: {"mine": [[TN, FP], [FN, TP]]}.')
        starts = [(str(name), _four_counts(matrix)) for name, matrix in matrices.items()]
        names = [measures] if isinstance(measures, str) else measures
        shown = [one_of(name, _MEASURES, "Each measure") for name in names]
        super().__init__(
            _counts=starts[0][1],
            _data={"starts": starts, "measures": shown, "most": _MOST_CASES},
        )

    @property
    def matrix(self) -> NDArray[Any]:
        return np.reshape(self._counts, (2, 2))

    @matrix.setter
    def matrix(self, value: ArrayLike) -> None:
        self._counts = _four_counts(value)

    def _draw_still(self) -> str:
        return stills.four_counts(self.matrix, self._data["measures"])


def _four_counts(matrix: ArrayLike) -> list[int]:
    cells = np.asarray(matrix, object)
    if cells.shape != (2, 2):
        raise ValueError(f"A matrix must be [[TN, FP], [FN, TP]], but its shape is {cells.shape}.")
    for count in cells.flat:
        if isinstance(count, str | None) or not 0 <= count <= _MOST_CASES or count % 1:
            raise ValueError(f"A count is a whole number from 0 to {_MOST_CASES:,}, not {count!r}.")
    return [int(count) for count in cells.flat]
