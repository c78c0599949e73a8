"""Give each of two groups its own threshold, and see which gaps close and which open."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import traitlets
from numpy.typing import ArrayLike

from never5.core.checking import require_length, scored
from never5.core.ranking import Ranking, natural_threshold
from never5.core.text import listed, quoted
from never5.data.group_column import GroupColumn
from never5.explorers.base import SYNCED, Explorer, pack_ranking, script, styles, threshold_text
from never5.plots import stills


class GroupExplorer(Explorer):
    """One model's scores in two groups, with a threshold for each and the gaps between them.

    To show it, make it the last line of a cell. Its `thresholds`, a dictionary by group, can be
    read and set while it is on screen.

    Parameters
    ----------
    y_true : array-like
        The true label of each case.
    scores : array-like
        A score for each case, higher for a likelier positive.
    groups : array-like
        Which of exactly two groups each case is in. Each needs positives and negatives.
    threshold : float, optional
        Where both start. By default it is 0.5 for scores from 0 to 1, 0 for scores of both
        signs, and otherwise the median.
    positive : label, optional
        The positive class. Labels such as 0/1, False/True and no/yes need none.

    Examples
    --------
    >>> from never5.explorers import GroupExplorer
    >>> groups = ["old", "old", "young", "young"]
    >>> explorer = GroupExplorer([0, 1, 0, 1], [0.4, 0.9, 0.1, 0.3], groups)
    >>> explorer.thresholds = {"young": 0.2}
    >>> explorer.thresholds
    {'old': 0.5, 'young': 0.2}
    """

    _esm = script("groups.js")
    _css = styles("threshold.css", "groups.css")

    _thresholds = traitlets.List(traitlets.Unicode()).tag(**SYNCED)

    def __init__(
        self,
        y_true: ArrayLike,
        scores: ArrayLike,
        groups: ArrayLike,
        *,
        threshold: float | None = None,
        positive: Any = None,
    ) -> None:
        target, values = scored(y_true, scores, positive)
        labels = GroupColumn.of(groups, "groups").complete_labels()
        require_length(len(target), len(labels.codes), "groups")
        if len(labels.names) != 2:
            raise ValueError(
                f"groups must hold exactly two groups, but it holds {listed(labels.names)}. "
                "Keep only the rows of the two that you want to compare."
            )
        self._groups = {}
        for code, name in enumerate(labels.names):
            rows = labels.codes == code
            if len(np.unique(target[rows])) < 2:
                lacking = "negatives" if target[rows].all() else "positives"
                raise ValueError(f"The group {quoted(name)} has no {lacking}, so has no curve.")
            self._groups[name] = target[rows], values[rows]
        start = threshold_text(natural_threshold(values) if threshold is None else threshold)
        super().__init__(
            _thresholds=[start] * 2,
            _data={
                "start": start,
                "groups": [
                    {"target": own.tobytes(), **pack_ranking(name, Ranking.of(own, each))}
                    for name, (own, each) in self._groups.items()
                ],
            },
        )

    @property
    def thresholds(self) -> dict[str, float]:
        return dict(zip(self._groups, map(float, self._thresholds), strict=True))

    @thresholds.setter
    def thresholds(self, changes: Mapping[Any, float]) -> None:
        named = {str(name): value for name, value in changes.items()}
        if unknown := [name for name in named if name not in self._groups]:
            raise ValueError(f"The groups are {listed(list(self._groups))}, not {listed(unknown)}.")
        self._thresholds = [threshold_text(each) for each in (self.thresholds | named).values()]

    def _draw_still(self) -> str:
        return stills.groups(self._groups, self.thresholds)
