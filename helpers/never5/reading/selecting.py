"""Which rows to judge: a table joined to its truth, and the rows of it that were asked for."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from never5.core.labels import key_of
from never5.core.text import flag, listed, quoted
from never5.data.group_column import GroupColumn
from never5.reading.cells import Cells
from never5.reading.tables import OF_TRUTH_FILE, FileTable
from never5.reading.told import Condition, Name, Question


def joined(predictions: FileTable, truths: FileTable, on: Name | None) -> FileTable:
    """The truth's columns go last. One whose name is taken says which file it is from."""
    taken = {key_of(each.name) for each in predictions.columns}
    if on is None:
        shared = [each.name for each in truths.columns if key_of(each.name) in taken]
        raise Question(
            f"Which column names the case in both files? Choose with {flag('on')}.",
            on=(shared or [predictions.columns[0].name])[0],
        )
    their_key = truths.column(on, "on")
    ours, theirs = _ids(predictions.column(on, "on")), _ids(their_key)
    faults = [
        (theirs[theirs.duplicated()], "more than one row in the truth's file"),
        (ours.difference(theirs), "no row in the truth's file"),
        (theirs.difference(ours), "no prediction"),
    ]
    for ids, fault in faults:
        if len(ids):
            raise ValueError(f"There is {fault} for {quoted(their_key.name)} {listed(ids, 5)}.")
    rows, added = theirs.get_indexer(ours), []
    for column in truths.columns:
        name = column.name + OF_TRUTH_FILE if key_of(column.name) in taken else column.name
        if column is not their_key:
            added.append(replace(column.take(rows), name=name, place="the truth file's row"))
    return replace(predictions, columns=[*predictions.columns, *added])


def refuse_doubles(key: Cells) -> None:
    """Once the rows are chosen, since a file may hold several models."""
    if len(doubled := (ids := _ids(key))[ids.duplicated()]):
        raise ValueError(
            f"There is more than one prediction for {quoted(key.name)} {listed(doubled, 5)}. If "
            f"that is meant, give that column to {flag('group')}."
        )


def _ids(column: Cells) -> "pd.Index[str]":
    labels = GroupColumn.like(column.text).complete_labels()
    return pd.Index(np.array(labels.keys, object)[labels.codes])


def kept(table: FileTable, conditions: Sequence[Condition], must_match: bool) -> FileTable:
    """A row must have one of the values asked of each column, and none of those ruled out."""
    if not conditions:
        return table
    wanted: dict[str, Any] = {}
    rows = np.ones(len(table.columns[0].values), bool)
    for name, value, is_equal in conditions:
        column = table.column(name, "where").text
        distinct, codes = column.distinct()
        written = ["" if pd.isna(each) else str(each) for each in distinct]
        matches = np.array([column.merged(each) == column.merged(value) for each in written])[codes]
        if not matches.any() and (is_equal or must_match):
            raise ValueError(
                f"No row has {quoted(value)} in {quoted(column.name)}, which holds "
                f"{listed(written)}. See {flag('where')}."
            )
        if is_equal:
            wanted[column.name] = wanted.get(column.name, False) | matches
        else:
            rows &= ~matches
    rows = np.logical_and.reduce([rows, *wanted.values()])
    if not rows.any():
        raise ValueError(f"No row is left by {flag('where')}.")
    note = f"Of {len(rows):,} rows, {rows.sum():,} were kept."
    columns = [column.take(rows) for column in table.columns]
    return replace(table, columns=columns, notes=(*table.notes, note))
