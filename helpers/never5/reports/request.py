"""What a reader may ask of a report, checked."""

import math
import numbers
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from never5.core.labels import key_of
from never5.core.text import flag, listed
from never5.reports.judging.aims import Aim, Prices


@dataclass(frozen=True)
class Request:
    """The keywords of `report` that are about the decision, as they were given."""

    threshold: Any = None
    miss_cost: Any = None
    alarm_cost: Any = None
    min_recall: Any = None
    min_precision: Any = None
    max_alarms: Any = None
    tune_on: Any = None

    def aim(self) -> Aim:
        given, most, prices = (self.miss_cost, self.alarm_cost), self.max_alarms, None
        if any(each is not None for each in given):
            prices = Prices(*(1.0 if each is None else _finite(each, "A cost") for each in given))
            if min(prices) <= 0:
                raise ValueError("A cost must be above 0.")
        if most is not None and (_finite(most, flag("max_alarms")) < 0 or most % 1):
            raise ValueError(f"{flag('max_alarms')} is a count of alarms, such as 50, not {most}.")
        limits = {
            "recall": _share(self.min_recall, "min_recall"),
            "precision": _share(self.min_precision, "min_precision"),
            "alarms": None if most is None else int(most),
        }
        return Aim(prices, {name: limit for name, limit in limits.items() if limit is not None})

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
                    f"There are {len(values)} thresholds for the scores {listed(scored)}. Give one "
                    "for all, or one for each in that order."
                )
        return {name: _finite(value, "The threshold") for name, value in given.items()}


def as_call(data: Any, keywords: Mapping[str, Any]) -> str:
    shown = [f"{name}={_literal(value)}" for name, value in keywords.items() if value is not None]
    first = _literal(data) if isinstance(data, str) or hasattr(data, "__fspath__") else "..."
    return f"never5.report({', '.join([first, *shown])})"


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
