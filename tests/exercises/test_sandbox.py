"""An answer never changes its lesson, even if it reuses every one of the lesson's names."""

import ast

import numpy as np
import pandas as pd
import pytest

from authoring import lessons
from authoring.notebook import code_cells
from never5.exercises import exercise
from never5.exercises.checking.sandbox import Sandbox
from never5.exercises.lessons import EXERCISES
from never5.teaching.assignments import EXERCISE_CELL

PATHS = {path.stem: path for path in lessons.notebook_paths()}
WITH_EXERCISES = [*(path.stem for path in lessons.lesson_paths()), "primer"]
CHECK = '\nexercise("fewest_found").check(30)'


def run(cells, /, **variables):
    variables["exercise"] = exercise
    sandbox = Sandbox(variables, EXERCISES)
    for code in cells:
        sandbox.enter(code)
        exec(code, variables)
        sandbox.leave()
    return variables


def is_exercise(cell):
    return "exercise" in cell.metadata.get("tags", [])


def names_set_by(cells):
    statements = [each for cell in cells for each in ast.parse(cell.source).body]
    functions = {each.name for each in statements if isinstance(each, ast.FunctionDef)}
    others = [each for each in statements if not isinstance(each, ast.FunctionDef | ast.ClassDef)]
    nodes = [node for each in others for node in ast.walk(each) if isinstance(node, ast.Name)]
    return functions | {node.id for node in nodes if isinstance(node.ctx, ast.Store)} - {"_"}


def test_a_name_is_given_back_and_the_learner_is_told(capsys):
    after = run(["alarms = 2; seen = alarms; del truth" + CHECK], alarms=1, truth=0)
    assert (after["alarms"], after["truth"], after["seen"]) == (1, 0, 2)
    assert "own use for alarms, truth" in capsys.readouterr().out


def test_a_change_in_place_does_not_last(capsys):
    dice, table, scores = np.random.default_rng(0), pd.DataFrame({"a": [1, None]}), np.array([2, 1])
    cells = [
        "def roll(): return dice.random()",
        "table.dropna(inplace=True); scores.sort(); roll()" + CHECK,
    ]
    after = run(cells, dice=dice, table=table, scores=scores)
    assert (len(after["table"]), list(after["scores"])) == (2, [2, 1])
    assert after["roll"]() == np.random.default_rng(0).random()
    assert capsys.readouterr().out == ""


def test_a_built_in_name_is_not_hidden():
    assert run(["sum = 3" + CHECK, "total = sum([1, 2])"])["total"] == 3


def test_the_learners_own_names_stay_and_change(capsys):
    assert run(["answer = 1" + CHECK, "answer = 2" + CHECK])["answer"] == 2
    assert capsys.readouterr().out == ""


def test_a_name_that_the_lesson_takes_later_is_safe_from_a_second_try():
    assert run(["gap = [1]" + CHECK, "gap = [2]", "gap = [3]" + CHECK])["gap"] == [2]


def test_a_labs_steps_build_on_each_other():
    assert run(['X = 2\nexercise("loans_columns").check(X, X)'], X=1)["X"] == 2


@pytest.mark.parametrize("name", WITH_EXERCISES)
def test_each_exercise_is_watched_and_its_starter_takes_no_name(name):
    cells = code_cells(lessons.read(PATHS[name]))
    for place, cell in enumerate(cells):
        if is_exercise(cell):
            taken = names_set_by([each for each in cells[:place] if not is_exercise(each)])
            assert not taken & names_set_by([cell])
            answer = "".join(f"{each} = None\n" for each in taken)
            after = run([answer + cell.source], **dict.fromkeys(taken, "the lesson's"))
            assert {after[each] for each in taken} <= {"the lesson's"}


@pytest.mark.kernel
@pytest.mark.parametrize("name", ["15_whom_does_it_fail", "16_next_month"])
def test_run_all_prints_the_same_after_answers_that_reuse_every_name(name, cache):
    def printed(notebook):
        cells = [cell for cell in code_cells(notebook) if not is_exercise(cell)]
        return [output.get("text") for cell in cells for output in cell.outputs]

    notebook = lessons.read(PATHS[name])
    cells = code_cells(notebook)
    taken = names_set_by([cell for cell in cells if not is_exercise(cell)])
    for cell in filter(is_exercise, cells):
        starter, called, variable = EXERCISE_CELL.fullmatch(cell.source).groups()
        spoiled = " = ".join(sorted(taken - {variable}))
        cell.source = (
            f"{starter}\n{exercise(called).solution_code()}\n"
            f'verdict = exercise("{called}").check({variable})\n{spoiled} = None\nverdict'
        )
    lessons.run(notebook, {"NEVER5_CACHE": str(cache)})
    assert printed(notebook) == printed(lessons.read(PATHS[name]))
    for cell in filter(is_exercise, cells):
        *_, verdict, note = cell.outputs
        assert verdict.data["text/plain"].startswith("✓ Correct") and "own use" in note.text
