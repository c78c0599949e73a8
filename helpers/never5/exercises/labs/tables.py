"""A lab's table, and which of its rows a learner's `X` and `y` hold."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from never5.data.tables import data_path
from never5.exercises.labs.step import Mistake

_DISTINCTIVE = 20  # a column with more values than this tells the rows apart


@dataclass(frozen=True)
class Rows:
    """The learner's own `X` and `y`, and what the table says of them."""

    X: Any
    y: Any
    places: NDArray[np.intp]
    truth: NDArray[np.bool_]

    @property
    def positive(self) -> Any:
        """The positive class, as the learner's `y` writes it."""
        return np.asarray(self.y)[self.truth][0]

    def __len__(self) -> int:
        return len(self.places)


@dataclass(frozen=True)
class LabData:
    """`leaks` says of each leaking column why it is one."""

    file: str
    target: str
    positive: str | int
    positives: str  # what to call them in a sentence
    leaks: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def frame(self) -> pd.DataFrame:
        return pd.read_csv(data_path(self.file))

    @cached_property
    def truth(self) -> NDArray[np.bool_]:
        return np.asarray(self.frame[self.target] == self.positive)

    def rows(self, X: Any, y: Any, suffix: str = "") -> Rows:
        """`suffix` ends the two names in a message, as in `X_train`."""
        if np.ndim(X) != 2:
            raise Mistake(f"`X{suffix}` should be a table, with a row for each case.")
        if np.ndim(y) != 1:
            raise Mistake(
                f'`y{suffix}` should be one column. `table["{self.target}"]` is, and double '
                "brackets would make it a table."
            )
        if len(X) != len(y):
            raise Mistake(f"`X{suffix}` has {len(X):,} rows, but `y{suffix}` has {len(y):,}.")
        places = self._places(X, y)
        if places is None:
            raise Mistake(
                f"The rows of `X{suffix}` cannot be found in {self.file}. Is it from another "
                "table? Keep it a DataFrame, with the names and values that `read_csv` gave it."
            )
        rows = Rows(X, y, places, self.truth[places])
        if not rows.truth.any() or rows.truth.all():
            raise Mistake(f"`X{suffix}` has rows of only one class.")
        if not self._tells_the_truth(y, places):
            raise Mistake(
                f"`y{suffix}` is not the `{self.target}` of the rows in `X{suffix}`. It must be "
                "that column, in the same order, so split the two in one call."
            )
        if not isinstance(rows.positive, str) and rows.positive != 1:
            raise Mistake(
                f"That is the wrong positive class. scikit-learn takes 1 or `True` as positive, "
                f"and your `y{suffix}` gives that to everything but the {self.positives}."
            )
        return rows

    def copies_of(self, column: str, rows: Rows) -> list[int]:
        """The positions in `X` of that column, under whatever name or coding."""
        original = pd.factorize(self.frame[column].to_numpy()[rows.places])[0]
        X = pd.DataFrame(rows.X)
        return [n for n in range(X.shape[1]) if (pd.factorize(X.iloc[:, n])[0] == original).all()]

    def _tells_the_truth(self, y: Any, places: NDArray[np.intp]) -> bool:
        # Rows that are alike in `X` may be found in each other's place.
        same = pd.factorize(np.asarray(y))[0] == pd.factorize(self.truth[places])[0]
        return bool(max(same.mean(), 1 - same.mean()) > 0.995)

    def _places(self, X: Any, y: Any) -> NDArray[np.intp] | None:
        """By the index of `X`, or else by its values, or else by the index of `y`."""
        if isinstance(X, pd.DataFrame):
            shared = [name for name in self.frame if name in X]
            places = self._from_index(X)
            if places is not None and any(self._is_intact(X[name], places) for name in shared):
                return places
            if shared and self.frame.duplicated(shared).mean() < 0.01:
                known = self.frame[shared].drop_duplicates().reset_index(names="_place")
                found = X[shared].astype(object).merge(known.astype(object), how="left")["_place"]
                if found.notna().all():
                    return np.asarray(found, np.intp)
        places = self._from_index(y)
        return places if places is not None and self._tells_the_truth(y, places) else None

    def _from_index(self, rows: Any) -> NDArray[np.intp] | None:
        if not isinstance(rows, pd.DataFrame | pd.Series) or rows.index.nlevels > 1:
            return None
        places: NDArray[np.intp] = self.frame.index.get_indexer(rows.index)
        return places if (places >= 0).all() else None

    def _is_intact(self, column: pd.Series, places: NDArray[np.intp]) -> bool:
        original = self.frame[column.name].iloc[places]
        same = (column.to_numpy() == original.to_numpy()) | original.isna().to_numpy()
        return bool(original.nunique() > _DISTINCTIVE and same.all())
