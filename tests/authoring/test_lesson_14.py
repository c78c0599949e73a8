"""What lesson 14 tells a learner to type works as printed, and costs them no file."""

import re
import shlex

import nbformat
import numpy as np
import pandas as pd
import pytest
from sklearn.calibration import calibration_curve

from authoring import lessons
from never5.cli import main
from tests.authoring.defined import defined
from tests.authoring.test_lessons_11_to_13 import ALARMS, NOT_LABELS, TRUTH, each_coding

pytestmark = [pytest.mark.kernel, pytest.mark.xdist_group("lesson_14_as_printed")]

LESSON = lessons.NOTEBOOKS / "14_your_own_classifier.ipynb"
PROSE = lessons.prose_of(lessons.read(LESSON))
THEIRS = "patient,notes\n1,mine\n"


def run_in(folder, *more):
    """Run All and then `more` in `folder`. Return the text that each code cell showed."""
    notebook = lessons.read(LESSON)
    notebook.cells += map(nbformat.v4.new_code_cell, more)
    client = lessons.client_for(notebook)
    client.resources = {"metadata": {"path": str(folder)}}
    client.execute()
    return [
        "".join(o.get("text") or o.get("data", {}).get("text/plain", "") for o in cell.outputs)
        for cell in notebook.cells
        if cell.cell_type == "code"
    ]


def cell_with(text):
    (source,) = [
        cell.source
        for cell in lessons.read(LESSON).cells
        if cell.cell_type == "code" and text in cell.source
    ]
    return source


def as_told(*settings):
    """The learner's cell, with each of these settings from the prose typed in."""
    source = cell_with("my_file = None")
    for setting in settings:
        assert f"`{setting}`" in PROSE
        source = source.replace(f"{setting.partition(' =')[0]} = None", setting)
    return source


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lesson")
    shown = run_in(
        folder,
        cell_with("to_csv"),
        as_told('my_file = "clinic.csv"', 'positive = "severe"'),
        as_told('my_file = "clinic.csv"', 'positive = "milder"'),
    )
    return folder, shown


@pytest.fixture
def command(first_run, monkeypatch):
    monkeypatch.chdir(first_run[0])
    (printed,) = re.findall(r"```sh\nnever5 (.*)\n```", PROSE)
    return shlex.split(printed)


def test_the_command_gives_the_counts_and_the_saving_of_the_lesson(first_run, command, capsys):
    assert main(command) == 0
    figures = r"(?:TN|FP|FN|TP) \d+| \d\d \(\d+\.?\d* to \d+\.?\d*\)$"
    found = re.findall(figures, capsys.readouterr().out, re.MULTILINE)
    assert len(found) == 5
    assert any(re.findall(figures, text, re.MULTILINE) == found for text in first_run[1])


def test_the_option_for_a_page_writes_one(first_run, command):
    (option,) = re.findall(r"`(--html \S+)`", PROSE)
    assert main([*command, *option.split()]) == 0
    written = {path.name for path in first_run[0].iterdir()}
    assert written == {"clinic.csv", option.split()[1]}
    ignored = (lessons.ROOT / ".gitignore").read_text().split()
    assert {f"notebooks/{name}" for name in written} <= set(ignored)


def test_the_settings_in_the_prose_give_a_report_each_way_up(first_run):
    right, wrong = (float(re.search(r"an\s+AUC\s+of\s+(0\.\d+)", t)[1]) for t in first_run[1][-2:])
    assert right > 0.8
    assert wrong == pytest.approx(1 - right, abs=0.002)


def test_saving_again_raises_no_alarm(first_run):
    assert not any("left alone" in text for text in first_run[1])


def test_a_learners_own_file_is_left_alone_and_they_are_told(tmp_path):
    (tmp_path / "clinic.csv").write_text(THEIRS)
    assert any("left alone" in text for text in run_in(tmp_path))
    assert (tmp_path / "clinic.csv").read_text() == THEIRS


def run_cell(text, truth, chances):
    """The variables that the cell with `text` leaves, given these test patients."""
    names = {**vars(defined("14")), "test_truth": truth, "test_chances": chances}
    exec(cell_with(text), names)
    return names


@each_coding
def test_the_cost_takes_each_coding_and_refuses_the_rest(coded, monkeypatch):
    cost = defined("14").cost
    monkeypatch.setitem(cost.__globals__, "miss_cost", 4)
    assert cost(coded(TRUTH), coded(ALARMS)) == 2 * 4 + 3
    for labels in NOT_LABELS:
        with pytest.raises(ValueError, match="which label is positive"):
            cost(labels, [1, 0, 0])


@each_coding
def test_the_thirds_are_scikit_learns(coded):
    rng = np.random.default_rng(0)
    chances = rng.beta(0.3, 30, 3000)
    truth = rng.random(3000) < chances
    thirds = run_cell("pd.qcut", coded(truth), chances)["thirds"]
    shares, means = calibration_curve(truth, chances, n_bins=3, strategy="quantile")
    assert thirds["share severe"].tolist() == pytest.approx(shares)
    assert thirds["mean probability"].tolist() == pytest.approx(means)


def test_tied_risks_in_a_file_sorted_by_outcome_show_no_false_fault():
    chances = np.repeat([0.1, 0.5, 0.1, 0.5], [20, 50, 180, 50])
    thirds = run_cell("pd.qcut", np.arange(300) < 70, chances)["thirds"]
    assert len(thirds) == 2
    assert thirds["share severe"].tolist() == pytest.approx([0.1, 0.5])


@each_coding
def test_saving_keeps_the_labels_and_tiny_scores(coded, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    chances = np.geomspace(1e-9, 1e-5, 8)
    run_cell("to_csv", coded(TRUTH), chances)
    saved = pd.read_csv("clinic.csv")
    assert (saved["outcome"] == "severe").tolist() == TRUTH.tolist()
    assert saved["risk"].tolist() == pytest.approx(chances, rel=1e-9, abs=0)
