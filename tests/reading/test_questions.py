"""It asks where going on would give wrong figures, and the command that it offers then works."""

import json
import shlex

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from never5 import read_predictions, report
from never5.cli import main

ROWS = np.arange(120)
Y = ROWS % 3 == 0
SCORES = np.random.default_rng(0).beta(2 + 2 * Y, 3).round(3)
TABLE = pd.DataFrame({"y_true": Y.astype(int), "prob": SCORES})


def auc(rows=ROWS, weights=None):
    return metrics.roc_auc_score(Y[rows], SCORES[rows], sample_weight=weights)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(table, *flags):
        """The question, and the JSON that its command gives."""
        table.to_csv("my file.csv", index=False)
        assert main(["report", "my file.csv", "--json", *flags]) == 1
        question, _, command = capsys.readouterr().err.partition(" For example: never5 ")
        assert all(f'"{name}"' in question for name in table)
        assert main(shlex.split(command)) == 0
        return question, json.loads(capsys.readouterr().out)

    return run


@pytest.mark.parametrize(
    ("columns", "flag", "expected"),
    [
        ({"part": np.where(ROWS < 70, "Train", "Test")}, "--where", auc(ROWS[70:])),
        ({"is_train": ROWS < 70}, "--where", auc(ROWS[70:])),
        ({"is_test": ROWS >= 70}, "--where", auc(ROWS[70:])),
        ({"model": np.where(ROWS < 60, "a forest", "linear")}, "--where", auc(ROWS[:60])),
        ({"y_true": np.where(ROWS < 9, -100, Y)}, "--where", auc(ROWS[9:])),
        ({"y_true": np.where(ROWS < 9, -1, Y)}, "--where", auc(ROWS[9:])),
        ({"y_true": np.where(ROWS < 9, "Unknown", Y)}, "--where", auc(ROWS[9:])),
        ({"weight": 1 + ROWS % 7 / 2, "age": ROWS}, "--weight", auc(ROWS, 1 + ROWS % 7 / 2)),
        ({"n": ROWS % 4}, "--count", auc(ROWS, ROWS % 4)),
        ({"patient_id": ROWS // 3}, "--group", auc()),
        ({"Subject": [f"s{each // 3}" for each in ROWS]}, "--group", auc()),
    ],
    ids=lambda each: " ".join(each) if isinstance(each, dict) else "",
)
def test_the_command_that_ends_a_question_gives_the_right_value(run, columns, flag, expected):
    question, found = run(TABLE.assign(**columns))
    assert flag in question and flag in found["command"]
    assert found["models"][0]["auc"] == pytest.approx(expected)


def test_a_negative_label_can_be_pasted(run):
    _, found = run(TABLE.assign(y_true=np.where(Y, "-a", "-b")))
    assert found["positive_label"] == "-a"  # the rarer


@pytest.mark.parametrize(
    "columns",
    [
        {"id": ROWS, "patient_id": np.minimum(ROWS, 117), "n": ROWS + 1},
        {"label_id": ROWS % 9, "fold": ROWS % 5, "patient": ROWS % 2, "index": ROWS % 33},
        {"word_count": ROWS // 3, "count": 1, "sample_weight": 2, "split": "test", "model": "a"},
    ],
    ids=" ".join,
)
def test_ordinary_columns_raise_no_question(columns):
    found = report(TABLE.assign(**columns)).to_dict()
    assert found["columns"]["left_out"] == list(columns)


def test_in_python_a_question_ends_with_a_call():
    table = TABLE.assign(weight=50 + ROWS, split=np.where(ROWS < 70, "train", "test"))
    with pytest.raises(ValueError, match=r"never5.report\(\.\.\., where='split=test', ignore='we"):
        report(table, ignore="weight")
    for where in ["split=test", "SPLIT!=Train", {"split": ["test"]}]:
        found = report(table, ignore="weight", where=where).to_dict()
        assert found["models"][0]["auc"] == pytest.approx(auc(ROWS[70:]))
    assert 'Rows kept: "split=test".' in str(report(table, ignore="weight", where="split=test"))
    assert report(table, ignore=["weight", "split"]).to_dict()["n"] == 120


def test_the_call_that_ends_a_question_about_sheets_works(tmp_path):
    with pd.ExcelWriter(path := tmp_path / "two.xlsx", engine="openpyxl") as book:
        TABLE.to_excel(book, sheet_name="all")
        TABLE[:60].to_excel(book, sheet_name="half")
    with pytest.raises(ValueError, match=r"sheet='all'\)$") as question:
        report(path)
    assert report(path, **question.value.answer).to_dict()["n"] == 120


def test_read_predictions_leaves_the_rows_to_the_report(tmp_path):
    TABLE.assign(patient=ROWS // 3).to_csv(tmp_path / "p.csv", index=False)
    found = read_predictions(tmp_path / "p.csv")
    with pytest.raises(ValueError, match="give it to --group"):
        report(found)
    assert report(found, group="patient").to_dict()["group"]["groups"] == 40


def test_a_code_for_no_label_may_be_a_class():
    table = pd.DataFrame({"y": [-1, 0, 1, -1], "pred": [0, 0, 1, 1]})
    with pytest.raises(ValueError, match="rename it"):
        report(table["y"], table["pred"])
    assert report(table, where={"y": [-1, 0, 1]}).to_dict()["classes"] == ["-1", "0", "1"]
    assert report(table.assign(pred=[-1, 0, 1, 1])).to_dict()["classes"] == ["-1", "0", "1"]


def test_letters_in_both_cases(run):
    table = pd.DataFrame({"truth": [*"aAbBcc"], "pred": [*"aAbbcc"]})
    _, exact = run(table)
    assert (exact["classes"], exact["models"][0]["accuracy"]) == ([*"ABabc"], 5 / 6)
    assert report(table, spelling="loose").to_dict()["models"][0]["accuracy"] == 1


@pytest.mark.parametrize(
    ("written", "role", "names"),
    [
        ("007 7 07 7", "group", ["007", "7", "07"]),
        ("ab AB ab b", "group", ["AB", "ab", "b"]),
        ("ab AB ab b", "by", ["ab", "b"]),
        ("Europe NA Asia NA", "by", ["Asia", "Europe", "NA"]),
        ("3.1 3.10 3.2 3.1", "by", ["3.1", "3.10", "3.2"]),
        ("10 " * 300 + "010", "group", ["10", "010"]),
        (f"{2**53 + 1} {2**53} 1 1", "group", ["1", f"{2**53}", f"{2**53 + 1}"]),
    ],
    ids=range(7),
)
@pytest.mark.parametrize("name", ["G", 1])
def test_groups_and_slices_are_as_written(read, written, role, names, name):
    body = "".join(f"{each},{i % 2},0.{i}5\n\n" for i, each in enumerate(written.split()))
    found = read("g,y,score\n" + body, **{role: name})
    _, codes, labels = found.groups or found.slices
    assert labels == names
    assert [names[code].lower() for code in codes] == written.lower().split()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"by": "nope"}, 'no column "nope" for --by.*"site" and "long"'),
        ({"group": "site"}, 'At index 7, "site" is missing'),
        ({"group": "long"}, "has lost digits"),
        ({"where": "site"}, "takes COL=VALUE"),
        ({"where": "site=b"}, 'No row has "b" in "site", which holds "a"'),
        ({"where": "site!=b"}, 'No row has "b"'),
        ({"where": ["site=a", "site!=a"]}, "No row is left"),
        ({"ignore": "nope"}, 'no column "nope" for --ignore'),
        ({"weight": -1 - ROWS}, 'is "-1", which is not 0 or more'),
        ({"count": ROWS / 2}, "not a whole number.*--weight"),
        ({"count": "long"}, "which is the limit"),
        ({"count": ROWS, "weight": ROWS}, "not both"),
        ({"weight": Y * 1}, "only one class"),
        ({"on": "site"}, "goes with --truth-file"),
    ],
)
def test_a_wrong_answer_is_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        report(TABLE.assign(site=np.where(ROWS == 7, None, "a"), long=ROWS + 1e18), **options)


IDS = [f"{each / 100:.2f}" if each != 11 else "0.1" for each in ROWS]  # 0.1 is not 0.10
TRUTHS = pd.DataFrame({"id": IDS, "target": Y.astype(int)})
SUBMITTED = pd.DataFrame({"id": IDS, "target": SCORES}).sample(frac=1, random_state=0)


def test_a_competitions_two_files_are_joined(run):
    TRUTHS.to_csv("truth.csv", index=False)
    SUBMITTED.to_csv("mine.csv", index=False)
    for named in [{}, {"truth": "target", "score": "target"}]:
        found = report("mine.csv", truth_file="truth.csv", on="id", **named).to_dict()
        assert found["models"][0]["auc"] == pytest.approx(auc())
    assert "--on id" in run(SUBMITTED, "--truth-file", "truth.csv")[1]["command"]


@pytest.mark.parametrize(
    ("submitted", "truths", "cause"),
    [
        (SUBMITTED.drop(5), TRUTHS, 'no prediction for "id" "0.05"'),
        (SUBMITTED, TRUTHS.drop(5), 'no row in the truth\'s file for "id" "0.05"'),
        (SUBMITTED, TRUTHS.loc[[*ROWS, 5]], 'more than one row in the truth.*"0.05"'),
        (SUBMITTED.loc[[*ROWS, 5]], TRUTHS, 'more than one prediction for "id" "0.05"'),
    ],
    ids=range(4),
)
def test_an_id_that_is_missing_or_doubled_is_named(submitted, truths, cause):
    with pytest.raises(ValueError, match=cause):
        report(submitted, truth_file=truths, on="id")


def test_a_name_that_starts_with_a_tilde_is_a_name(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    TABLE.to_csv("./~mine.csv")
    assert main(["report", "~mine.csv", "--html", "~mine.html"]) == 0
    assert (tmp_path / "~mine.html").exists()
    assert main(["report", "~gone.csv"]) == 1
    assert "No such file" in capsys.readouterr().err
