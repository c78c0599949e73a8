"""What commit 197c766 offered and stored still works. It wrote `release_1`: never edit that."""

import functools
import importlib
import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from sklearn import model_selection

import never5
from never5.cli import main
from never5.exercises import exercise
from tests.promises import fitted, surface

RELEASE = Path(__file__).with_name("release_1")
NAMES, FLAGS, SOLUTIONS, REPORTS = (
    json.loads((RELEASE / f"{name}.json").read_bytes())
    for name in ("names", "flags", "exercises", "reports")
)


@pytest.mark.parametrize("name", NAMES)
def test_each_name_takes_the_arguments_that_it_did(name):
    module, _, path = name.partition(":")
    found = functools.reduce(getattr, path.split("."), importlib.import_module(module))
    if (promised := NAMES[name]) is not None:
        offered = surface.parameters(found)
        assert [each for each in promised if each not in offered] == []
        by_position = [each for each in promised if each[1] == "POSITIONAL_OR_KEYWORD"]
        assert offered[: len(by_position)] == by_position
        assert [each for each in offered if each not in promised and each[2] is None] == []


def test_the_colours_and_what_a_report_offers():
    from never5.plots import COLOURS

    assert {"TP", "FP", "FN", "TN", "precision", "recall", "F1", "SGD", "forest"} <= set(COLOURS)
    result = never5.report([0, 1], [0.2, 0.7])
    assert surface.parameters(result.to_dict) == []
    assert surface.parameters(result.save_html)[0][0] == "path"


def test_a_bare_import_still_reaches_the_intervals():
    code = "import never5; print(never5.uncertainty.proportion_interval(1, 2).estimate)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "0.5\n"


@pytest.mark.parametrize("command", FLAGS)
def test_each_command_has_its_flags(command):
    assert set(FLAGS[command]) <= set(surface.flags(command))


@pytest.mark.parametrize("name", SOLUTIONS)
def test_each_exercise_accepts_the_solution_that_it_showed(name):
    defined = {}
    exec(SOLUTIONS[name], {"np": np}, defined)
    assert exercise(name).check(*defined.values()).status == "correct"


def leaves(value, path=()):
    if not isinstance(value, dict | list) or not value:
        return {path: value}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return {at: leaf for key, each in items for at, leaf in leaves(each, (*path, key)).items()}


def is_corrected(stored, path):
    """These intervals covered too seldom or were missing. A cost's test goes with its interval."""
    if path[0] == "comparisons" and path[2:]:
        measure = stored["comparisons"][path[1]]["measure"]
        return path[2] in {"cost": ["interval", "p_value"], "accuracy": ["interval"]}.get(
            measure, []
        )
    return path[0] == "models" and path[2:4] in [("intervals", "auc"), ("saving", "interval")]


@pytest.mark.parametrize("name", REPORTS)
def test_a_report_has_each_key_and_its_value(name):
    found, words = surface.reports()[name], ["warnings", "notes"]
    assert all(isinstance(found[key], list) for key in words)  # their wording may change
    now = leaves(found)
    for path, value in leaves(REPORTS[name]).items():
        if is_corrected(REPORTS[name], path):
            # The classical AUC interval has a key of its own. The others are still intervals.
            if "auc" in path:
                assert now[*path[:3], "auc_delong", path[4]] == pytest.approx(value), path
            assert type(now[path if value is not None else (*path, 0)]) is float, path
        elif path[0] not in words:
            assert now[path] == (pytest.approx(value) if type(value) is float else value), path


@pytest.fixture
def old_cache(cache):
    shutil.copytree(RELEASE / "cache", cache)


@pytest.mark.parametrize("name", fitted.RIGHT)
def test_a_right_fit_is_not_trained_again(name, old_cache, monkeypatch):
    arguments = fitted.RIGHT[name]
    expected = model_selection.cross_val_predict(*arguments, cv=2)
    monkeypatch.setattr(type(arguments[0]), "fit", lambda *_, **__: pytest.fail("It trained."))
    np.testing.assert_array_equal(never5.cross_val_predict(*arguments, cv=2), expected, strict=True)


@pytest.mark.filterwarnings("ignore:Outlier label")
@pytest.mark.parametrize("name", fitted.WRONG)
def test_a_wrong_fit_is_not_served(name, old_cache):
    _, arguments = fitted.WRONG[name]
    expected = model_selection.cross_val_predict(*arguments, cv=2)
    np.testing.assert_array_equal(never5.cross_val_predict(*arguments, cv=2), expected)


def test_a_seed_gives_the_same_sheets_and_keys(tmp_path):
    assert main(["exam", str(tmp_path), "--seed", "48151623", "--variants", "2"]) == 0
    for path in (RELEASE / "exam").iterdir():
        assert (tmp_path / path.name).read_bytes() == path.read_bytes()


def test_an_assignment_still_marks_its_solutions():
    cells = json.loads((RELEASE / "course/source/lesson03/lesson03.ipynb").read_bytes())["cells"]
    script = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    command = [sys.executable, "-X", "utf8", "-c", script]
    assert subprocess.check_output(command, encoding="utf-8").count("✓ Correct") == 4
