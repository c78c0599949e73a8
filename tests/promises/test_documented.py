"""The first promise: a program that follows the user docs of the latest release keeps working."""

import functools
import importlib
import json
from pathlib import Path

import pytest

import never5
from never5.exercises import exercise
from never5.exercises.review import review
from never5.plots import COLOURS
from tests.promises import surface

RELEASE = Path(__file__).with_name("release_2")


def frozen(name):
    text = (RELEASE / name).read_text(encoding="utf-8")
    return json.loads(text) if name.endswith(".json") else text.split()


def test_each_name_takes_the_arguments_that_it_did():
    for name, promised in frozen("names.json").items():
        module, _, path = name.partition(":")
        found = functools.reduce(getattr, path.split("."), importlib.import_module(module))
        if promised is None:  # an attribute
            continue
        offered = surface.parameters(found)
        by_position = [each for each in promised if each[1] == "POSITIONAL_OR_KEYWORD"]
        newly_required = [each for each in offered if each not in promised and each[2] is None]
        assert [each for each in promised if each not in offered] == [], name
        assert offered[: len(by_position)] == by_position, name
        assert newly_required == [], name


def test_each_command_has_its_flags():
    for command, flags in frozen("flags.json").items():
        assert set(flags) <= set(surface.flags(command))


def test_a_report_has_its_keys_and_methods():
    assert set(frozen("report_keys.txt")) <= set(surface.report_keys())
    assert surface.parameters(never5.report([0, 1], [0.2, 0.7]).save_html)[0][0] == "path"


def test_the_colours_have_their_names():
    assert {"TP", "FP", "FN", "TN", "precision", "recall", "F1", "SGD", "forest"} <= set(COLOURS)


def test_the_review_has_its_kinds_and_methods():
    for kind in frozen("review_kinds.txt"):
        assert exercise(f"review_{kind}_7").kind == kind
    assert {"ask", "check", "hint", "solution", "summary", "questions"} <= set(dir(review(seed=1)))
    assert exercise("placement_1").check(dict.fromkeys(range(1, 15), -1)).message.startswith("0 of")


@pytest.mark.parametrize(("name", "objects"), frozen("lab_steps.json").items())
def test_each_step_of_a_lab_takes_the_objects_that_its_cell_hands_in(name, objects):
    verdict = exercise(name).check(*[object()] * len(objects))
    assert verdict.status == "wrong"
    assert "in that order" not in verdict.message
