import numpy as np
import pandas as pd
import pytest

from never5 import data_path
from never5.data.tables import NEW_FLIGHTS_TRUTH, TABLES

NOTICE = (TABLES.parent / "NOTICE.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", sorted(path.name for path in TABLES.iterdir()))
def test_the_notice_gives_each_table_with_its_size(name):
    assert f"| `{name}` | {len(pd.read_csv(data_path(name))):,} |" in NOTICE


def test_the_new_flights_lack_only_the_labels_and_the_leak():
    past, new = (pd.read_csv(data_path(f"{age}_flights.csv")) for age in ("past", "new"))
    assert [*new, "late"] == list(past)
    assert list(new.columns[new.isna().all()]) == ["pushback"]
    truth = np.unpackbits(np.load(NEW_FLIGHTS_TRUTH))
    assert len(truth) == len(new)
    assert truth.mean() == pytest.approx(past["late"].mean(), abs=0.01)


@pytest.mark.parametrize("name", ["loans", "mine.csv", "../sealed.npy"])
def test_an_unknown_table_lists_the_known_ones(name):
    with pytest.raises(FileNotFoundError, match=r"It has: .*loans\.csv"):
        data_path(name)
