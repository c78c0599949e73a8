"""Judge a split: nothing on both sides, and nothing learned from the test rows."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from never5.exercises.labs.step import Mistake
from never5.exercises.labs.tables import LabData, Rows

BEFORE_THE_SPLIT = (
    "That is preprocessing fitted before the split: the test rows helped to shape it. Leave the "
    "table as it was read, and put the step in the pipeline, which learns from training rows alone."
)
_KEEP_THE_GAPS = (
    "Keep them, gaps and all: new cases will have gaps too, and rows with gaps are seldom like "
    "the rest."
)
_ALIKE_BY_CHANCE = 5  # rows: different cases can have the same values


@dataclass(frozen=True)
class Split:
    table: LabData
    train: Rows
    test: Rows


def sound_split(table: LabData, X_train: Any, X_test: Any, y_train: Any, y_test: Any) -> Split:
    """What every later step needs of a split."""
    if np.ndim(X_test) == 1 and np.ndim(y_train) == 2:
        raise Mistake(
            "`X_test` holds labels, and `y_train` a table. `train_test_split` returns them in the "
            "order `X_train, X_test, y_train, y_test`."
        )
    train, test = table.rows(X_train, y_train, "_train"), table.rows(X_test, y_test, "_test")
    shared = np.isin(test.places, train.places).sum()
    if shared > _ALIKE_BY_CHANCE:
        raise Mistake(
            f"{shared:,} of the {len(test):,} test rows are training rows too, so the model would "
            "be scored on rows that it has seen. Split first, and copy rows only after that."
        )
    if len(test) - len(set(test.places)) > _ALIKE_BY_CHANCE:
        raise Mistake(
            "Some test rows are there more than once. The test set must keep the real mix of "
            "classes, or its precision and its costs describe a world that does not exist."
        )
    check_inputs(table, train, test)
    return Split(table, train, test)


def good_split(table: LabData, *parts: Any, stratified: bool = True) -> None:
    """What the step that makes a split is held to."""
    split = sound_split(table, *parts)
    test = split.test
    _check_gaps_kept(table, test)
    share = len(test) / len(table.frame)
    if not 0.099 <= share <= 0.501:
        raise Mistake(
            f"The test set has {share:.0%} of the rows. Give it from 10% to 50%: enough "
            f"{table.positives} to count, and most of the rows to learn from."
        )
    due = table.truth.mean() * len(test)
    if test.truth.sum() > due + 4 * due**0.5:
        raise Mistake(
            f"The test set has {test.truth.sum()} {table.positives}, where its share is {due:.0f}. "
            "Were the classes balanced before the split? The test set must keep the real mix."
        )
    if stratified and abs(test.truth.sum() - due) > 1.5:
        raise Mistake(
            f"The test set has {test.truth.sum()} {table.positives}, where its share is {due:.0f}. "
            "Add `stratify=y`, which keeps the mix of classes the same on both sides."
        )


def _check_gaps_kept(table: LabData, test: Rows) -> None:
    """Training rows may be dropped or set aside. The test rows must be like new cases."""
    gaps = table.frame.isna()
    lost = (gaps.mean() * len(test) > 15) & ~gaps.iloc[test.places].any()
    if lost.any():
        raise Mistake(f"The rows with a gap in `{lost.idxmax()}` are gone. {_KEEP_THE_GAPS}")


def check_none_dropped(table: LabData, kept: int) -> None:
    if (dropped := len(table.frame) - kept) > _ALIKE_BY_CHANCE:
        raise Mistake(f"{dropped:,} of the {len(table.frame):,} rows are gone. {_KEEP_THE_GAPS}")


def check_inputs(table: LabData, train: Rows, test: Rows | None = None) -> None:
    """Without `test`, the rows are not split yet, so anything fitted to them is too early."""
    if table.copies_of(table.target, train):
        raise Mistake(
            f"That is a leaking column: `{table.target}`, the answer, is among the inputs. The "
            "model would read it off, and no new case has it. Drop it from `X`."
        )
    parts = [train] if test is None else [train, test]
    whole = pd.concat([pd.DataFrame(part.X).set_axis(part.places) for part in parts])
    for name, column in whole.select_dtypes("number").items():
        in_training = None if test is None else column.iloc[: len(train)]
        if _is_scaled(column) and (in_training is None or not _is_scaled(in_training)):
            raise Mistake(f"Column `{name}` was scaled using every row. {BEFORE_THE_SPLIT}")
        if name in table.frame and pd.api.types.is_numeric_dtype(original := table.frame[name]):
            fills = column[original.isna().to_numpy()[column.index]].dropna()
            innocent = test is not None and _is_middle(fills, original.iloc[train.places])
            if _is_middle(fills, original) and not innocent:
                raise Mistake(
                    f"The gaps in `{name}` were filled with {fills.iloc[0]:g}, worked out from "
                    f"every row. {BEFORE_THE_SPLIT}"
                )


def _is_scaled(column: pd.Series) -> bool:
    standard = abs(column.mean()) < 1e-7 and abs(column.std() - 1) < 1e-3
    spans_0_to_1 = np.allclose([column.min(), column.max()], [0, 1]) and column.nunique() > 2
    return bool(standard or spans_0_to_1)


def _is_middle(fills: pd.Series, original: pd.Series) -> bool:
    """Whether the gaps hold the column's mean or median. Zero needs no fitting."""
    middles = [each for each in (original.mean(), original.median()) if each]
    return len(fills) > 0 and any(np.allclose(fills, middle) for middle in middles)
