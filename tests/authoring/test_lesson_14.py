"""What lesson 14 tells a learner to type works as printed, and costs them no file."""

import re
import shlex

import nbformat
import pytest

from authoring import lessons
from never5.cli import main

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
