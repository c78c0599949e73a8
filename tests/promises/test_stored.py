"""The second promise: what users stored with a release opens in every later one.

Commit 197c766 wrote `release_1`, and 6909989 wrote `release_2`. Never edit them. The site's saved
progress is imported in tests/browser.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from bs4 import BeautifulSoup
from sklearn import model_selection
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import never5
from never5.cli import main
from never5.exercises import exercise
from never5.exercises.labs.claims import Outcome
from never5.exercises.labs.final_project import _opening, _truth

HERE = Path(__file__).parent
RELEASES = ["release_1", "release_2"]
SOLUTIONS = {each: json.loads((HERE / each / "exercises.json").read_bytes()) for each in RELEASES}


@pytest.mark.parametrize("release", RELEASES)
def test_a_notebook_with_the_solutions_of_its_day_is_still_correct(release):
    for name, code in SOLUTIONS[release].items():
        defined = {}
        exec(code, {"np": np}, defined)
        assert exercise(name).check(*defined.values()).status == "correct", name


@pytest.mark.parametrize("release", RELEASES)
def test_an_assignment_still_marks_its_solutions(release):
    (path,) = (HERE / release).glob("course/source/*/*.ipynb")
    cells = json.loads(path.read_bytes())["cells"]
    script = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    output = subprocess.check_output([sys.executable, "-X", "utf8", "-c", script], encoding="utf-8")
    assert output.count("✓ Correct") == script.count("grading.mark(") > 0


def test_a_seed_gives_the_same_questions_and_answers(tmp_path):
    def words(path):
        page = BeautifulSoup(path.read_bytes(), "html.parser")
        return page.get_text(" ").split()

    assert main(["exam", str(tmp_path), "--seed", "48151623", "--variants", "2"]) == 0
    for name in ("sheets.html", "keys.html"):
        assert words(tmp_path / name) == words(HERE / "release_1" / "exam" / name)


def test_old_fits_stay_on_disk_and_a_wrong_one_is_not_served(cache):
    for release in RELEASES:
        shutil.copytree(HERE / release / "cache", cache, dirs_exist_ok=True)
    before = {path: path.read_bytes() for path in cache.iterdir()}
    # The second release stored an AUC of 0.648 for this.
    model = make_pipeline(StandardScaler(copy=False), LogisticRegression(random_state=0))
    arguments = model, *load_breast_cancer(return_X_y=True)
    expected = model_selection.cross_val_score(*arguments, scoring="roc_auc")
    assert np.array_equal(never5.cross_val_score(*arguments, scoring="roc_auc"), expected)
    assert {path: path.read_bytes() for path in before} == before


def test_the_final_projects_openings_keep_their_numbers(cache):
    def opening(every):
        # The release's claims are wider than a check now lets through, so this goes round it.
        return _opening(Outcome(_truth(), np.arange(20000) % every == 0, 0.4, 0.6))

    shutil.copytree(HERE / "release_2" / "cache", cache)
    new = exercise("final_project").check(np.arange(20000) % 4 == 0, (0.45, 0.55))
    assert "opening 3" in new.message
    assert "opening 2" in opening(3)
    assert "your first opening" in opening(2)
