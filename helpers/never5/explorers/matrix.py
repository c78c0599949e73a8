"""A confusion matrix of many classes, with the images behind each cell."""

from typing import Any

import numpy as np
import traitlets
from numpy.typing import ArrayLike

from never5.core import checking
from never5.core.measures import confusion
from never5.explorers.base import SYNCED, Explorer, as_images, one_of, pack_images, script, styles
from never5.plots import stills
from never5.plots.images import spread

_VIEWS = ("counts", "rows", "errors")
_MOST_CLASSES = 50
_IMAGES_IN_A_CELL = 40


class MatrixExplorer(Explorer):
    """A confusion matrix of up to 50 classes, in which choosing a cell shows its images.

    To show it, make it the last line of a cell. Its `view` can be read and set while it is on
    screen.

    Parameters
    ----------
    y_true : array-like
        The true label of each case.
    y_pred : array-like
        The predicted label of each case.
    images : array-like, optional
        28 by 28 pixels from 0 to 255 for each case, as from `load_mnist`.
    view : {"counts", "rows", "errors"}, default "counts"
        "rows" gives each row as percentages, and "errors" the same without the diagonal.

    Examples
    --------
    >>> from never5.explorers import MatrixExplorer
    >>> explorer = MatrixExplorer(["cat", "dog", "fox", "fox"], ["cat", "dog", "dog", "fox"])
    >>> explorer.view
    'counts'
    >>> explorer.view = "errors"
    """

    _esm = script("matrix.js")
    _css = styles("matrix.css")

    view = traitlets.Unicode().tag(**SYNCED)
    _cell = traitlets.List(traitlets.Int()).tag(**SYNCED)

    def __init__(
        self,
        y_true: ArrayLike,
        y_pred: ArrayLike,
        *,
        images: ArrayLike | None = None,
        view: str = "counts",
    ) -> None:
        labels, (truth, predicted) = checking.classified(y_true, y_pred)
        if len(labels) > _MOST_CLASSES:
            raise ValueError(f"There are {len(labels):,} classes. At most {_MOST_CLASSES} fit.")
        self._matrix = confusion(truth, predicted, len(labels))
        self._images = None
        if images is not None:
            pixels = as_images(images, len(truth))
            by_cell = np.lexsort([predicted, truth])  # in the order of the flattened matrix
            members = np.split(by_cell, self._matrix.cumsum()[:-1])
            self._images = [pixels[spread(rows, _IMAGES_IN_A_CELL)] for rows in members]
        errors = self._matrix - np.diag(self._matrix.diagonal())
        super().__init__(
            view=one_of(view, _VIEWS, "view"),
            _cell=list(divmod(int(errors.argmax()), len(labels))),
            _data={
                "classes": labels,
                "matrix": self._matrix.tolist(),
                "images": pack_images(np.vstack(self._images)) if self._images else None,
                "imagesInACell": _IMAGES_IN_A_CELL,
            },
        )

    @traitlets.validate("view")
    def _known_view(self, proposal: Any) -> Any:
        return one_of(proposal["value"], _VIEWS, "view")

    def _draw_still(self) -> str:
        row, column = self._cell
        images = self._images[row * len(self._matrix) + column] if self._images else None
        return stills.matrix(self._matrix, self._data["classes"], self.view, (row, column), images)
