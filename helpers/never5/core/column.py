"""A value for each case, read as labels or as scores."""

import functools
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from never5.core import numerals
from never5.core.labels import GAPS, MISSING, Labels, are_codes, class_order, key_of, spelling_of
from never5.core.text import flag, printable, quoted, tidy

MOST_CLASSES = 2000
_SAMPLE = 1000


@dataclass(eq=False)
class Column:
    """A table's column has `rows`, and `place` is what to call one. An array goes by position.

    Unless it `is_exact`, labels that differ only in letter case are one.
    """

    name: str
    values: NDArray[Any]
    rows: Any = None
    place: str = "position"
    is_exact: bool = False

    @classmethod
    def of(cls, values: Any, name: str) -> Self:
        cells = np.asarray(values)
        if not cells.ndim or not cells.size or cells.shape[1:] not in ((), (1,)):
            raise ValueError(
                f"{name} needs one value for each case, but its shape is {cells.shape}."
            )
        if isinstance(values, np.ma.MaskedArray):
            cells = np.array(values.tolist(), object)
        if cells.dtype == object and all(isinstance(each, int | np.bool_) for each in cells.flat):
            cells = np.array(cells.tolist())  # so that True counts as 1
        return cls(name, cells.ravel())

    def option(self, name: str) -> str:
        return f"{name}=" if self.rows is None else flag(name)

    def merged(self, value: Any) -> str:
        """What the spellings of one label have in common."""
        return spelling_of(value) if self.is_exact else key_of(value)

    def key(self, value: Any) -> str:
        """Empty for a missing value. In an array, "NA" was put there on purpose."""
        key = key_of(value)
        is_gap = key in ("none", "nat") and not isinstance(value, str | bytes)
        missing = GAPS if self.rows is None or (key == "na" and self._has_codes) else MISSING
        return "" if is_gap or key in missing else self.merged(value) if self.is_exact else key

    @cached_property
    def _has_codes(self) -> bool:
        return are_codes({*(tidy(each) for each in self.spread if isinstance(each, str)), "NA"})

    @cached_property
    def spread(self) -> NDArray[Any]:
        """Up to a thousand values, evenly spaced."""
        return self.values[:: len(self.values) // _SAMPLE + 1]

    @cached_property
    def sample(self) -> list[str]:
        """Filled cells from all the way down: enough to tell what kind of column this is."""
        key = functools.lru_cache(None, typed=True)(self.key)
        keys = (key(x) if isinstance(x, Hashable) else self.key(x) for x in self.spread)
        return list(filter(None, keys))

    @cached_property
    def is_numeric(self) -> bool:
        """Mostly, so that a stray word is reported by its row and does not hide the column."""
        if self.values.dtype.kind in "fiu":
            return not np.isnan(self.values).all()
        found = sum(map(numerals.is_number, self.sample))
        return found > 0 and 2 * found >= len(self.sample)

    @cached_property
    def has_fractions(self) -> bool:
        """In more than one cell in fifty, so that a stray one does not turn labels into scores."""
        if self.values.dtype.kind in "fiub":
            cells = self.spread[~np.isnan(self.spread)].astype(float)
            return bool(50 * (np.floor(cells) != cells).sum() > len(cells))
        return 50 * sum(map(numerals.is_fraction, self.sample)) > len(self.sample)

    def distinct(self) -> tuple[list[Any], NDArray[np.intp]]:
        """The different values, and which of them each cell holds."""
        if self.values.dtype.kind in "fiub":
            distinct = np.unique(self.values)
            return list(distinct), distinct.searchsorted(self.values)
        cells = self.values.tolist() if self.values.dtype.kind in "OU" else list(self.values)
        try:
            places = {value: place for place, value in enumerate(dict.fromkeys(cells))}
        except TypeError:
            raise ValueError(f"{quoted(self.name)} must hold one label a case.") from None
        return list(places), np.fromiter(map(places.__getitem__, cells), np.intp, len(cells))

    @cached_property
    def labels(self) -> Labels:
        distinct, codes = self.distinct()
        spellings: dict[str, dict[str, None]] = defaultdict(dict)
        keys = {}
        for code in np.argsort(-np.bincount(codes), kind="stable"):
            if key := self.key(distinct[code]):
                spellings[key][spelling_of(distinct[code])] = None
                keys[code] = key
            if len(spellings) > MOST_CLASSES and self.rows is not None:
                raise ValueError(
                    f"{quoted(self.name)} has more than {MOST_CLASSES:,} different labels, "
                    "which is the limit on classes. Is it the right column?"
                )
        ordered = {key: place for place, key in enumerate(sorted(spellings, key=class_order))}
        merged = np.full(len(distinct), -1)
        merged[list(keys)] = [ordered[key] for key in keys.values()]
        return Labels(merged[codes], {key: list(spellings[key]) for key in ordered})

    def complete_labels(self) -> Labels:
        self.refuse(self.labels.codes < 0, "a label")
        keys, name = self.labels.keys, key_of(self.name)
        if name in keys and len(keys) > 2 and self.rows is not None:
            self.refuse(self.labels.codes == keys.index(name), "a label (is the header repeated?)")
        return self.labels

    @cached_property
    def scores(self) -> NDArray[np.float64]:
        scores: NDArray[np.float64]
        if self.values.dtype == np.float32:  # by way of text, so that its 0.7 still reaches 0.7
            scores = self.values.astype(str).astype(float)
        elif self.values.dtype.kind in "fiub":
            scores = self.values.astype(float, copy=False)
        else:
            distinct, codes = self.distinct()
            parsed, unclear = numerals.parse(distinct)
            self.refuse(unclear[codes], "clear: is its comma a decimal point, or a thousands mark?")
            scores = parsed[codes]
        self.refuse(~np.isfinite(scores), "a finite number")
        return scores

    def refuse(self, faulty: NDArray[np.bool_], wanted: str) -> None:
        """Stop if any cell is faulty, and name the first."""
        places = np.flatnonzero(faulty)
        if not places.size:
            return
        value = self.values[places[0]]
        fault = f"is {quoted(tidy(value))}, which is not {wanted}"
        if not self.key(value):
            is_written = isinstance(value, str) and value.strip()
            fault = f"is missing ({quoted(tidy(value))})" if is_written else "is missing"
            if self.rows is None and not is_written:
                fault += " (NaN or None)"
        where = printable(str(places[0] if self.rows is None else self.rows[places[0]]))
        message = f"At {self.place} {where}, {quoted(self.name)} {fault}"
        if not message.endswith("?"):
            message += "."
        if places.size > 1:
            message += f" There are {places.size:,} such faults in all."
        raise ValueError(message)
