"""Judge a split: the file's own rows, none on both sides, and a test set like new cases."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from never5.exercises.labs.step import Mistake
from never5.exercises.labs.tables import LabData, Rows

KEEP_THE_GAPS = (
    "Keep them, gaps and all: new cases will have gaps too, and rows with gaps are seldom like "
    "the rest."
)
ALIKE_BY_CHANCE = 5  # rows: different cases can have the same values


@dataclass(frozen=True)
class Split:
    table: LabData
    train: Rows
    test: Rows

    @property
    def fair_share(self) -> float:
        """The positives due in the test set. Cases that a leak marks out may all be left out."""
        frame = self.table.frame
        used = frame.iloc[np.r_[self.train.places, self.test.places]]
        kept = np.ones(len(frame), bool)
        for column in self.table.leaks:
            kept &= frame[column].isin(used[column]).to_numpy()
        return float(self.table.truth[kept].mean() * len(self.test))


def sound_split(table: LabData, X_train: Any, X_test: Any, y_train: Any, y_test: Any) -> Split:
    if np.ndim(X_test) == 1 and np.ndim(y_train) == 2:
        raise Mistake(
            "`X_test` holds labels, and `y_train` a table. `train_test_split` returns them in the "
            "order `X_train, X_test, y_train, y_test`."
        )
    train, test = table.rows(X_train, y_train, "_train"), table.rows(X_test, y_test, "_test")
    if shared := _count_copies(table, test, np.isin(test.places, train.places)):
        raise Mistake(
            f"{shared:,} of the {len(test):,} test rows are training rows too, so the model would "
            "be scored on rows that it has seen. Split first, and copy rows only after that."
        )
    if has_copies(table, test):
        raise Mistake(
            "Some test rows are there more than once. The test set must keep the real mix of "
            "classes, or its precision and its costs describe a world that does not exist."
        )
    split = Split(table, train, test)
    _check_like_new_cases(split)
    return split


def check_stratified(split: Split) -> None:
    if abs(split.test.truth.sum() - split.fair_share) > 1.5:
        raise Mistake(
            f"{_mix(split)} Add `stratify=y`, which keeps the mix of classes the same on both "
            "sides."
        )


def has_copies(table: LabData, rows: Rows) -> bool:
    repeats = np.ones(len(rows), bool)
    repeats[np.unique(rows.places, return_index=True)[1]] = False
    return _count_copies(table, rows, repeats) > 0


def _count_copies(table: LabData, rows: Rows, met_before: Any) -> int:
    """Rows that were found by their values may have been taken for their twins."""
    count = int(met_before.sum())
    return 0 if count <= ALIKE_BY_CHANCE and table.twins(rows)[met_before].all() else count


def _check_like_new_cases(split: Split) -> None:
    """Training rows may be dropped or set aside, and test rows may not."""
    table, test = split.table, split.test
    gaps = table.frame.isna()
    lost = (gaps.mean() * len(test) > 15) & ~gaps.iloc[test.places].any()
    if lost.any():
        raise Mistake(f"The rows with a gap in `{lost.idxmax()}` are gone. {KEEP_THE_GAPS}")
    share = len(test) / len(table.frame)
    if not 0.099 <= share <= 0.501:
        raise Mistake(
            f"The test set has {share:.0%} of the rows. Give it from 10% to 50%: enough "
            f"{table.positives} to count, and most of the rows to learn from."
        )
    if abs(test.truth.sum() - split.fair_share) > 4 * split.fair_share**0.5:
        raise Mistake(
            f"{_mix(split)} Were the classes balanced before the split? The test set must keep the "
            "real mix."
        )


def _mix(split: Split) -> str:
    return (
        f"The test set has {split.test.truth.sum()} {split.table.positives}, where its share is "
        f"{split.fair_share:.0f}."
    )
