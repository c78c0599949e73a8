"""From a file, a DataFrame or arrays to cases: open, join, keep rows, give roles, check."""

import contextlib
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pandas as pd

from never5.core import checking
from never5.core.column import Column
from never5.core.saving import at_home
from never5.core.text import listed, printable, quoted
from never5.reading import doubts, roles, selecting, tables
from never5.reading.cases import Cases, assemble
from never5.reading.cells import Cells
from never5.reading.files import read_table
from never5.reading.per_class import PerClass
from never5.reading.roles import TOLD_ROLES, Roles
from never5.reading.tables import FileTable
from never5.reading.told import Name, Question, Told, is_name, several

_ARRAYS = {role: role for role in TOLD_ROLES} | {"by": "slice"}


@dataclass(frozen=True, repr=False)
class Predictions:
    """What `read_predictions` returns. Hand it to `report`."""

    table: FileTable
    told: Told
    cases: Cases

    def __repr__(self) -> str:
        cases = self.cases
        kind = f"positive {quoted(cases.positive)}" if cases.positive else "no positive class"
        return (
            f"<Predictions: {len(cases.truth):,} cases, truth {listed(cases.columns['truth'])}, "
            f"{kind}, predicted by {listed(model.name for model in cases.models)}>"
        )


def read_predictions(
    path: str | os.PathLike[str],
    truth: Name | None = None,
    score: Name | Iterable[Name] | None = None,
    positive: Any = None,
    *,
    sheet: str | None = None,
    confidence: Name | None = None,
    where: Any = None,
    ignore: Name | Iterable[Name] | None = None,
    spelling: str | None = None,
    truth_file: Any = None,
    on: Name | None = None,
) -> Predictions:
    """Read and check a file of predictions, with a row for each case.

    A column goes by its name, or by its number from 1. Where a column's role is in doubt, a
    ValueError asks, and lists the columns.

    Parameters
    ----------
    path : str or path
        A CSV, xlsx, JSON Lines or Parquet file.
    truth, score, positive, confidence, where, ignore, spelling, truth_file, on : optional
        As for `report`.
    sheet : str, optional
        The sheet, if a workbook has tables on several.

    Returns
    -------
    Predictions
        Hand it to `report`.

    Examples
    --------
    >>> import pandas as pd
    >>> from never5 import read_predictions
    >>> table = pd.DataFrame({"outcome": ["mild", "severe", "mild"], "risk": [0.2, 0.9, 0.4]})
    >>> table.to_csv("example.csv", index=False)
    >>> read_predictions("example.csv", truth="outcome", score="risk", positive="severe")
    <Predictions: 3 cases, truth "outcome", positive "severe", predicted by "risk">
    """
    scores = None if score is None else several(score)
    told = Told(truth, scores, positive, confidence, where=where, ignore=ignore, spelling=spelling)
    told = replace(told, sheet=sheet, truth_file=truth_file, on=on)
    table = _opened(path, told)
    with _naming(table):  # `report` asks about the rows, since it is the one to be told of groups
        return Predictions(table, told, _from_table(table, told, asks_of_rows=False))


def cases_from(data: Any, scores: Any, told: Told, *, is_second: bool = False) -> Cases:
    """A second table need not have the columns and values that were ruled out in the first."""
    is_table = isinstance(data, Predictions | str | os.PathLike | pd.DataFrame)
    names_columns = {"truth", "score", "where", "ignore", "truth_file"} & set(told.given())
    if scores is not None and not (names_columns or isinstance(data, Predictions | str | Path)):
        return _from_arrays(data, scores, told)
    if scores is not None or not is_table:
        raise ValueError(
            "Call report(y_true, scores), or report(table, truth=..., score=...) with a DataFrame "
            "or a file and the names of its columns."
        )
    if isinstance(data, Predictions):
        if twice := set(told.given()) & set(data.told.given()):
            raise ValueError(f"read_predictions was given {listed(sorted(twice))} already.")
        table, told = data.table, replace(data.told, **told.given())
    else:
        table = _opened(data, told)
    with _naming(table):
        return _from_table(table, told, is_second=is_second)


def _opened(data: Any, told: Told) -> FileTable:
    if isinstance(data, pd.DataFrame):
        return tables.from_frame(data)
    path = at_home(data)
    with _naming(FileTable([], path=path)):
        return replace(read_table(path, told), path=path)


@contextlib.contextmanager
def _naming(table: FileTable) -> Iterator[None]:
    """An error names the file, and a question lists the columns."""
    try:
        yield
    except ValueError as error:
        parts = [f"{printable(table.path.name)}:" if table.path else "", str(error), table.caveat]
        if not isinstance(error, Question):
            raise ValueError(" ".join(filter(None, parts))) from None
        if table.columns:
            parts.append(f"The columns are {listed(table.names, tables.MOST_LISTED)}.")
        raise Question(" ".join(filter(None, parts)), **error.answer) from None


def _from_table(
    table: FileTable, told: Told, *, asks_of_rows: bool = True, is_second: bool = False
) -> Cases:
    own, conditions, ignored = len(table.columns), told.conditions(), several(told.ignore)
    if is_second:
        conditions = [each for each in conditions if table.find(each.column)]
        ignored = list(filter(table.find, ignored))
    if told.truth_file is not None:
        table = selecting.joined(
            table, _opened(told.truth_file, replace(told, sheet=None)), told.on
        )
    truths, length = table.names[own:], len(table.columns[0].values)
    arrays = _arrays(told, length, table.columns[0])
    columns = [_spelt(each, told) for each in [*table.columns, *arrays.values()]]
    if len(columns) < 2:
        raise ValueError("Two columns are needed, the truth and a score, but there is only one.")
    table = selecting.kept(replace(table, columns=columns), conditions, must_match=not is_second)
    told = replace(
        told,
        ignore=[table.column(name, "ignore").name for name in ignored],
        **{role: column.name for role, column in arrays.items()},
    )
    found = roles.assign(table, told, truths)
    doubts.about_classes(found, told)
    doubts.about_roles(found, told)
    if asks_of_rows:
        doubts.about_rows(found, told)
        if told.on is not None and told.group is None and told.by is None:
            selecting.refuse_doubles(table.column(told.on, "on"))
    notes = list(filter(None, [*table.notes, table.caveat]))
    cases = replace(assemble(found, told.positive, notes), path=table.path)
    if not conditions:
        return cases
    filters = {table.column(each.column, "where").name for each in conditions}
    left_out = [name for name in cases.left_out if name not in filters]
    return replace(
        cases, columns=cases.columns | {"where": [*map(str, conditions)]}, left_out=left_out
    )


def _from_arrays(y_true: Any, scores: Any, told: Told) -> Cases:
    with contextlib.ExitStack() as checks:
        sources: list[roles.Source] = []
        for name, each in checking.by_model(scores).items():
            labels, columns = checks.enter_context(checking.arrays(y_true, each, name))
            truth = _spelt(Cells(labels.name, labels.values), told)
            parts = [Cells(c.name if each is scores else name, c.values) for c in columns]
            if len(parts) == 1:
                sources.append(_spelt(parts[0], told))
            else:
                by_key = dict(zip(truth.labels.keys, parts, strict=True))
                sources.append(PerClass("p(*)" if each is scores else name, by_key, parts))
        if named := [role for role in TOLD_ROLES if is_name(getattr(told, role))]:
            raise ValueError(f"With arrays, {named[0]}= needs a value for each case, not a name.")
        roles.check_truth(truth, roles.columns_of(sources))
        found = Roles(truth, sources, _arrays(told, len(truth.values), truth), [])
        doubts.about_classes(found, told)
        return assemble(found, told.positive, [])


def _arrays(told: Told, length: int, like: Cells) -> dict[str, Cells]:
    """By their role, the columns that were given as values and not by name."""
    found = {}
    for role, given in told.given().items():
        if role in TOLD_ROLES and not is_name(given):
            name = getattr(given, "name", None) if like.rows is None else None
            values = Column.of(given, f"{role}=").values
            if len(values) != length:
                raise ValueError(
                    f"The lengths differ: there are {length:,} cases, and {role}= has "
                    f"{len(values):,} values."
                )
            name = name or (_ARRAYS[role] if like.rows is None else f"{role}=")  # no column's name
            found[role] = Cells(str(name), values, like.rows, like.place)
    return found


def _spelt(column: Cells, told: Told) -> Cells:
    return replace(column, is_exact=True) if told.spelling == "exact" else column
