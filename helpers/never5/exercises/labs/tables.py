"""A lab's table, and which of its rows a learner's `X` and `y` hold."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from never5.data.tables import data_path
from never5.exercises.labs.step import Mistake

Places = NDArray[np.intp]

IN_THE_PIPELINE = (
    "Leave the table as it was read, and put the step in the pipeline. There it learns from the "
    "training rows alone, and treats every new case in the same way."
)


@dataclass(frozen=True)
class Rows:
    """The learner's own `X` and `y`, and what the table says of them."""

    X: Any
    y: Any
    columns: list[str]  # the table's name for each column of X
    places: Places
    truth: NDArray[np.bool_]

    @property
    def positive(self) -> Any:
        """The positive class, as the learner's `y` writes it."""
        return np.asarray(self.y)[self.truth][0]

    def __len__(self) -> int:
        return len(self.places)

    def take(self, positions: Any) -> Self:
        X = self.X.iloc[positions] if isinstance(self.X, pd.DataFrame) else self.X[positions]
        y = np.asarray(self.y)[positions]
        return replace(self, X=X, y=y, places=self.places[positions], truth=self.truth[positions])

    def with_columns(self, values: Mapping[str, Any]) -> Self:
        """A copy, with other values in the columns that the table calls by these names."""
        X = pd.DataFrame(self.X).copy()
        for position, name in enumerate(self.columns):
            if name in values:
                X.isetitem(position, np.asarray(values[name]))
        return replace(self, X=X if isinstance(self.X, pd.DataFrame) else X.to_numpy())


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
        """Establish that these are the file's own rows, unchanged, with their own labels.

        `suffix` ends the two names in a message, as in `X_train`.
        """
        if np.ndim(X) != 2 or not np.shape(X)[1]:
            raise Mistake(f"`X{suffix}` should be a table, with a row for each case.")
        if np.ndim(y) != 1:
            raise Mistake(
                f'`y{suffix}` should be one column. `table["{self.target}"]` is, and double '
                "brackets would make it a table."
            )
        if len(X) != len(y):
            raise Mistake(f"`X{suffix}` has {len(X):,} rows, but `y{suffix}` has {len(y):,}.")
        inputs = pd.DataFrame(X)
        for name, column in inputs.items():
            if _same_partition(column, y):
                raise Mistake(
                    f"That is a leaking column: `{name}` says just what `y{suffix}` does. A model "
                    f"would read it off. The answer is `{self.target}`, and belongs in `y` alone."
                )
        places, columns = self._find(inputs, y, f"X{suffix}")
        rows = Rows(X, y, columns, places, self.truth[places])
        if not rows.truth.any() or rows.truth.all():
            raise Mistake(f"`X{suffix}` has rows of only one class.")
        if not _same_partition(y, rows.truth):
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

    def twins(self, rows: Rows) -> NDArray[np.bool_]:
        """Which of these rows look just like another row of the file."""
        return np.asarray(self.frame.duplicated(rows.columns, keep=False))[rows.places]

    def _find(self, inputs: pd.DataFrame, y: Any, name: str) -> tuple[Places, list[str]]:
        """Where the rows are in the file, and what it calls each column."""
        tried = []
        for places in self._possible_places(inputs, y):
            own = self.frame.iloc[places]
            columns = [_name_in(own, column) for _, column in inputs.items()]
            if all(columns):
                return places, columns
            tried.append((columns, own))
        for columns, own in tried:
            if any(columns) or _same_partition(y, own[self.target]):
                raise Mistake(self._name_the_change(inputs.iloc[:, columns.index("")], own, name))
        raise Mistake(
            f"The rows of `{name}` cannot be found in {self.file}. Is it from another table? Keep "
            "it a DataFrame, with the index, the names and the values that `read_csv` gave it."
        )

    def _possible_places(self, inputs: pd.DataFrame, y: Any) -> Iterator[Places]:
        """By the index of `X`, by that of `y`, and by the values."""
        for each in (inputs, y):
            if isinstance(each, pd.DataFrame | pd.Series) and each.index.nlevels == 1:
                places = self.frame.index.get_indexer(each.index)
                if (places >= 0).all():
                    yield places
        shared = [name for name in self.frame if name in inputs]
        if shared and self.frame.duplicated(shared).mean() < 0.01:
            known = self.frame[shared].drop_duplicates().reset_index(names="_place")
            found = inputs[shared].astype(object).merge(known.astype(object), how="left")["_place"]
            if found.notna().all():
                yield np.asarray(found, np.intp)

    def _name_the_change(self, column: pd.Series, own: pd.DataFrame, name: str) -> str:
        if column.name not in own:
            what = f"Column `{column.name}` of `{name}` is not one of {self.file}'s own"
        elif _equal(column[known := own[column.name].notna().to_numpy()], own[column.name][known]):
            what = f"The gaps in `{column.name}` have been filled"
        else:
            what = f"The values in `{column.name}` have been changed"
        return (
            f"{what}. If a step learned anything from the test rows, such as a median or a scale, "
            f"that is preprocessing fitted before the split. Even if not, a new case will come as "
            f"the file has it. {IN_THE_PIPELINE}"
        )


def _name_in(own: pd.DataFrame, column: pd.Series) -> str:
    """The column of `own` that has these very values, if any has."""
    names = [column.name] if column.name in own else own.columns
    return next((str(name) for name in names if _equal(column, own[name])), "")


def _equal(column: pd.Series, original: pd.Series) -> bool:
    gaps = original.isna().to_numpy()
    if not np.array_equal(column.isna(), gaps):
        return False
    return bool((column.to_numpy(object)[~gaps] == original.to_numpy(object)[~gaps]).all())


def _same_partition(first: Any, second: Any) -> bool:
    """Whether they are the same column, in whatever coding."""
    codes = [pd.factorize(np.asarray(each, object))[0] for each in (first, second)]
    return np.array_equal(*codes)
