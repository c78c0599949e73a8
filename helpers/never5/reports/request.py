"""What a reader may ask of a report, checked."""

import math
import numbers
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from never5.core.labels import key_of
from never5.core.text import flag, listed
from never5.reports.blocks import counted


class Prices(NamedTuple):
    miss: float
    alarm: float

    def of(self, fn: Any, fp: Any) -> Any:
        return self.miss * fn + self.alarm * fp

    @property
    def threshold(self) -> float:
        """The cheapest for calibrated probabilities."""
        return self.alarm / (self.alarm + self.miss)


class Limits(NamedTuple):
    min_recall: float | None = None
    min_precision: float | None = None
    max_alarms: int | None = None

    @property
    def given(self) -> dict[str, float]:
        """By measure: recall, precision or alarms."""
        return {name[4:]: limit for name, limit in self._asdict().items() if limit is not None}


@dataclass(frozen=True)
class Request:
    """The keywords of `report`, as they were given."""

    truth: Any = None
    score: Any = None
    positive: Any = None
    confidence: Any = None
    sheet: str | None = None
    threshold: Any = None
    miss_cost: Any = None
    alarm_cost: Any = None
    group: Any = None
    by: Any = None
    min_recall: Any = None
    min_precision: Any = None
    max_alarms: Any = None
    tune_on: Any = None

    def prices(self) -> Prices | None:
        given = (self.miss_cost, self.alarm_cost)
        if all(each is None for each in given):
            return None
        prices = Prices(*(1.0 if each is None else _finite(each, "A cost") for each in given))
        if min(prices) <= 0:
            raise ValueError("A cost must be above 0.")
        return prices

    def limits(self) -> Limits:
        most = self.max_alarms
        if most is not None and (_finite(most, flag("max_alarms")) < 0 or most % 1):
            raise ValueError(f"{flag('max_alarms')} is a count of alarms, such as 50, not {most}.")
        return Limits(
            _share(self.min_recall, "min_recall"),
            _share(self.min_precision, "min_precision"),
            None if most is None else int(most),
        )

    def thresholds(self, names: Sequence[str], scored: Sequence[str]) -> dict[str, float]:
        """By the model's name. Only the `scored` ones among the `names` can use one."""
        given = self.threshold
        if given is None:
            return {}
        if isinstance(given, Mapping):
            known = {key_of(name): name for name in names}
            if unknown := [str(name) for name in given if key_of(name) not in known]:
                raise ValueError(
                    f"There is a threshold for {listed(unknown)}, but the models are "
                    f"{listed(names)}."
                )
            given = {known[key_of(name)]: value for name, value in given.items()}
        else:
            is_many = isinstance(given, Iterable) and np.ndim(given) > 0  # type: ignore[arg-type]
            values = list(given) if is_many else [given]
            if len(values) == 1:
                given = dict.fromkeys(scored or names, values[0])
            elif len(values) in (len(scored), len(names)):
                given = dict(zip(scored if len(values) == len(scored) else names, values))  # noqa: B905
            else:
                raise ValueError(
                    f"There are {len(values)} thresholds for {counted(len(scored), 'model')} with "
                    f"scores. Give one for all, or one for each in this order: {listed(scored)}."
                )
        return {name: _finite(value, "The threshold") for name, value in given.items()}

    def as_call(self) -> str:
        shown = [
            f"{name}={_literal(value)}" for name, value in vars(self).items() if value is not None
        ]
        return f"never5.report({', '.join(['...', *shown])})"


def _literal(value: Any) -> str:
    """Dots stand for data, which has no place in a record of the options."""
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{key!r}: {_literal(each)}' for key, each in value.items())}}}"
    if isinstance(value, list | tuple) and len(value) <= 20:
        return f"[{', '.join(map(_literal, value))}]"
    if hasattr(value, "__fspath__"):
        value = str(value)
    return repr(value) if isinstance(value, str | numbers.Real) else "..."


def _share(value: Any, name: str) -> float | None:
    if value is not None and not 0 < _finite(value, flag(name)) <= 1:
        raise ValueError(f"{flag(name)} is a share above 0 and up to 1, such as 0.9, not {value}.")
    return None if value is None else float(value)


def _finite(value: Any, name: str) -> float:
    if not isinstance(value, numbers.Real) or not math.isfinite(value):
        raise ValueError(f"{name} must be a finite number, not {value!r}.")
    return float(value)
