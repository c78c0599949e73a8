"""What the user wants of a model: low costs, or requirements that it must keep to."""

from typing import Any, NamedTuple


class Prices(NamedTuple):
    miss: float
    alarm: float

    def of(self, fn: Any, fp: Any) -> Any:
        return self.miss * fn + self.alarm * fp

    @property
    def threshold(self) -> float:
        """The cheapest for calibrated probabilities."""
        return self.alarm / (self.alarm + self.miss)


class Aim(NamedTuple):
    """`limits` go by their measure: recall, precision and alarms, in that order."""

    prices: Prices | None
    limits: dict[str, float]

    @property
    def is_given(self) -> bool:
        return bool(self.prices or self.limits)
