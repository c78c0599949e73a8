"""Change the prevalence and the cost of a miss, and watch the cheapest threshold move."""

import math
from typing import Any

import traitlets
from numpy.typing import ArrayLike

from never5.core.checking import scored
from never5.core.ranking import Ranking, natural_threshold
from never5.explorers.base import SYNCED, Explorer, pack_ranking, script, styles, threshold_text
from never5.plots import stills


class CostExplorer(Explorer):
    """A model's errors and their cost, as if its positives were rarer or commoner.

    To show it, make it the last line of a cell. Its `threshold`, `miss_cost` and `prevalence`
    can be read and set while it is on screen.

    Parameters
    ----------
    y_true : array-like
        The true label of each case.
    scores : array-like
        A score for each case, higher for a likelier positive.
    miss_cost : float, default 1
        The cost of a miss, counted in false alarms.
    prevalence : float, optional
        The share of positives to pretend. By default, the real one.
    positive : label, optional
        The positive class. Labels such as 0/1, False/True and no/yes need none.

    Examples
    --------
    >>> from never5.explorers import CostExplorer
    >>> explorer = CostExplorer([0, 0, 0, 1], [0.1, 0.2, 0.6, 0.4], miss_cost=10)
    >>> explorer.prevalence
    0.25
    >>> explorer.prevalence = 0.01
    """

    _esm = script("costs.js")
    _css = styles("threshold.css", "costs.css")

    prevalence = traitlets.CFloat().tag(**SYNCED)
    miss_cost = traitlets.CFloat().tag(**SYNCED)
    _threshold = traitlets.Unicode().tag(**SYNCED)

    def __init__(
        self,
        y_true: ArrayLike,
        scores: ArrayLike,
        *,
        miss_cost: float = 1,
        prevalence: float | None = None,
        positive: Any = None,
    ) -> None:
        target, values = scored(y_true, scores, positive)
        self._ranking = Ranking.of(target, values)
        super().__init__(
            prevalence=target.mean() if prevalence is None else prevalence,
            miss_cost=miss_cost,
            _threshold=threshold_text(natural_threshold(values)),
            _data={"target": target.tobytes(), "model": pack_ranking("model", self._ranking)},
        )

    @property
    def threshold(self) -> float:
        return float(self._threshold)

    @threshold.setter
    def threshold(self, value: float) -> None:
        self._threshold = threshold_text(value)

    @traitlets.validate("prevalence", "miss_cost")
    def _within_range(self, proposal: Any) -> Any:
        name, value = proposal["trait"].name, proposal["value"]
        limit = 1 if name == "prevalence" else math.inf
        if not 0 < value < limit:
            raise ValueError(f"{name} must be above 0 and below {limit}, not {value}.")
        return value

    def _draw_still(self) -> str:
        return stills.costs(self._ranking, self.prevalence, self.miss_cost, self.threshold)
