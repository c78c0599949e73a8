"""The columns that hold neither the truth nor predictions: as groups, and as doubts."""

import numpy as np
import pandas as pd
import pytest

from never5.reading import predictions, tables

ROWS = np.arange(120)
CASES = ROWS // 3


def beside(**columns):
    frame = pd.DataFrame({"truth": CASES % 2, "score": (ROWS + 0.5) / 120, **columns})
    return predictions.from_table(tables.from_frame(frame), "truth", "score", None)


@pytest.mark.parametrize(
    ("name", "values", "said"),
    [
        ("patient_id", ROWS // 30, "4 distinct values in 120 rows"),
        ("Subject", [f"s{each}" for each in CASES], "40 distinct values in 120 rows"),
        ("rowIndex", CASES, "--group"),
        ("image_id", CASES, "--group"),
        (
            "count",
            ROWS % 2 * 20,
            "there are 1,200, but the report counts each of the 120 rows once",
        ),
        ("sample_weight", ROWS % 2 + 0.5, "they come to 120,"),
        ("weight", ROWS % 2 + 0.5, "with no weights"),
    ],
)
def test_a_row_may_not_be_one_case(name, values, said):
    assert said in beside(**{name: values}).doubts[name]


@pytest.mark.parametrize(
    "columns",
    [
        {"id": ROWS, "patient_id": np.minimum(ROWS, 117), "n": ROWS + 1},
        {"label_id": CASES, "site_id": ROWS % 5, "fold": ROWS % 5, "patient": ROWS % 2},
        {"index": ROWS % 33, "risk_index": CASES},
        {"word_count": CASES, "count": ROWS * 0 + 1, "sample_weight": ROWS * 0 + 2},
        {"weight": 50 + ROWS / 2},
        {"weight": 3 + ROWS / 100, "length": CASES},
    ],
    ids=lambda columns: " ".join(columns),
)
def test_ordinary_columns_raise_no_doubt(columns):
    assert beside(**columns).doubts == {}


def test_a_subset_has_its_own_doubts():
    found = beside(patient_id=CASES)
    assert "2 distinct values in 6 rows" in found.subset(range(6)).doubts["patient_id"]
    assert found.subset(ROWS % 3 == 0).doubts == {}


@pytest.mark.parametrize(
    ("written", "role", "names"),
    [
        ("007 7 07 7", "group", ["007", "7", "07"]),
        ("ab AB ab b", "group", ["AB", "ab", "b"]),
        ("ab AB ab b", "by", ["ab", "b"]),
        ("10 9 9 2", "by", ["2", "9", "10"]),
        ("EU NA EU NA", "by", ["EU", "NA"]),
        (
            "9007199254740993 9007199254740992 1 1",
            "group",
            ["1", "9007199254740992", "9007199254740993"],
        ),
    ],
)
def test_groups_are_as_written(read, written, role, names):
    body = "".join(f"{each},{i % 2},0.{i}5\n\n" for i, each in enumerate(written.split()))
    labels = read("g,y,score\n" + body).column("G", role).complete_labels()
    assert labels.names == names
    assert [names[code].lower() for code in labels.codes] == written.lower().split()


def test_groups_may_be_dates_or_very_many():
    days = pd.to_datetime(np.take(["2024-02-01", "2024-01-01"], ROWS % 2))
    assert beside(day=days).column(3, "by").labels.names == ["2024-01-01", "2024-02-01"]
    assert len(beside(day=days.tz_localize("UTC")).column(3, "by").labels.names) == 2
    many = np.arange(5000)
    frame = pd.DataFrame({"y": many % 2, "score": many / 5000, "id": many.astype(str)})
    found = predictions.from_table(tables.from_frame(frame), None, None, None)
    assert len(set(found.column("id", "group").complete_labels().codes)) == 5000


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("nope", 'no column "nope" for --by.*Choose from "site" and "long"'),
        ("truth", "holds the truth"),
        (2, '"score" holds predictions'),
        ("site", 'At index 7, "site" is missing'),
        ("long", "has lost digits"),
    ],
)
def test_a_wrong_group_is_named(name, cause):
    found = beside(site=np.where(ROWS == 7, None, "a"), long=ROWS + 1e18).subset(range(5, 20))
    with pytest.raises(ValueError, match=cause):
        found.column(name, "by").complete_labels()


def test_a_column_in_use_leaves_the_note():
    found = beside(site=CASES, age=CASES)
    assert found.using(["site"]).notes == ['Not used: "age".']
    assert found.using(["site"]).using(["age"]).notes == []
