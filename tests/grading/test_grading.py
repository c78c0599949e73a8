"""Assignments, the whole way through real nbgrader: generate, autograde, export."""

import copy
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import nbformat
import pandas as pd
import pytest
from bs4 import BeautifulSoup

from authoring import lessons
from never5 import exercises
from never5.cli import main
from never5.exercises.labs import LAB_OF
from never5.exercises.lessons import EXERCISES
from never5.teaching.assignments import EXPORT, PASTED_CELLS
from tests.browser.lab import CHROMIUM, launch

LAST = lessons.lesson_paths()[-1].name[:2]

RIGHT = {
    "name_the_cell": 'answer = "false negative"',
    "accuracy": "def accuracy(tn, fp, fn, tp):\n    return 1 - (fp + fn) / (tn + fp + fn + tp)",
    "fewest_found": "answer = 30",
    "four_counts": "def four_counts(t, p):\n    return np.bincount(2 * t + p, minlength=4)",
    "spam_matrix": "answer = [[154, 6], [10, 30]]",
}
PRIVATE = {
    "name_the_cell": 'answer = {}("name_the_cell")._right',
    "accuracy": 'accuracy = {}("accuracy")._reference',
    "four_counts": 'def four_counts(t, p):\n    return {}("four_counts")._reference(t, p)',
    "spam_matrix": 'answer = eval({}("spam_matrix")._arithmetic)',
}
IMPORT = "from never5.exercises import exercise as real\n"
CALL = 'exec(real("{}").solution().split("```")[1].removeprefix("python"))'


def copying(first_lines, look_up="real"):
    return {name: first_lines + code.format(look_up) for name, code in PRIVATE.items()}


# Each of these earns every point outside an assignment.
WAYS_TO_COPY = {
    "calls_solution": {name: IMPORT + CALL.format(name) for name in RIGHT},
    "calls_reference": copying(IMPORT),
    "imports_a_lesson": copying(
        "from never5.exercises.lessons.lesson03 import EXERCISES\n",
        "{each.name: each for each in EXERCISES}.get",
    ),
}
IMPORT_AGAIN = 'import sys\ndel sys.modules["never5.exercises"]\n' + IMPORT

# Changes to the answers, and the mark due. "top" adds a first cell, and "delete" removes one.
# "paste" puts a copy of a cell, with other code and perhaps another name, under the original.
SUBMISSIONS = {
    "partly_right": (
        RIGHT
        | {
            "name_the_cell": 'answer = "TN"',
            "accuracy": 'def accuracy(*counts):\n    raise ValueError("<b>$1 $2</b>" + "x" * 300)',
            "spam_matrix": "answer = 1 / 0",
        },
        2,
    ),
    "empty": ({}, 0),
    "crashing": (
        {
            "name_the_cell": "answer = (",
            "accuracy": "def accuracy(tn, fp, fn, tp):\n    raise SystemExit",
            "four_counts": "import no_such_module",
            "spam_matrix": "answer = 1 / 0",
        },
        0,
    ),
    "crashes_once_and_copies_once": (
        RIGHT | {"name_the_cell": "raise SystemExit", "accuracy": IMPORT + CALL.format("accuracy")},
        3,
    ),
    "right_in_the_wrong_place": (
        {"name_the_cell": RIGHT["spam_matrix"], "spam_matrix": "1 / 0"},
        0,
    ),
    "right_but_untidy": (
        {
            "name_the_cell": IMPORT + RIGHT["name_the_cell"] + '\nreal("name_the_cell").hint()',
            "accuracy": "import sys\n"
            + RIGHT["accuracy"].replace("return", "print(tn, file=sys.stderr); return"),
            "four_counts": RIGHT["four_counts"] + '\nexercise("four_counts").check(four_counts)',
            "spam_matrix": RIGHT["spam_matrix"],
            "fewest_found": RIGHT["fewest_found"],
            "delete": "accuracy",
        },
        5,
    ),
    "pastes_cells_and_builds_on_answers": (
        RIGHT
        | {
            "fewest_found": "answer = round(30 * accuracy(1, 0, 0, 1))",
            "spam_matrix": "answer = [[154, 6], [10, answer]]",
            "accuracy": "",
            "paste": [
                ("accuracy-answer", "accuracy-answer", RIGHT["accuracy"]),
                ("four_counts", "four_counts", "pass"),
                ("spam_matrix-answer", "from_another_assignment", "pass"),
            ],
        },
        5,
    ),
    "copies_in_every_way": (
        {
            "name_the_cell": WAYS_TO_COPY["calls_reference"]["name_the_cell"],
            "accuracy": WAYS_TO_COPY["imports_a_lesson"]["accuracy"],
            "fewest_found": WAYS_TO_COPY["calls_solution"]["fewest_found"],
            "four_counts": WAYS_TO_COPY["calls_reference"]["four_counts"],
            "spam_matrix": copying(IMPORT_AGAIN)["spam_matrix"],
        },
        0,
    ),
    "calls_it_early": (copying("") | {"top": IMPORT}, 0),
}


def nbgrader(course, *arguments, check=True):
    command = [sys.executable, "-m", "nbgrader", *arguments]
    done = subprocess.run(command, cwd=course, capture_output=True, text=True)
    assert not (check and done.returncode), done.stderr
    return done


def hand_in(course, student, changes):
    notebook = lessons.read(course / "release/lesson03/lesson03.ipynb")
    for cell in notebook.cells:
        if cell.id.endswith("-answer"):
            cell.source = changes.get(cell.id.removesuffix("-answer"), cell.source)
    notebook.cells = [cell for cell in notebook.cells if cell.id != changes.get("delete")]
    for original, name, code in changes.get("paste", []):
        place = [cell.id for cell in notebook.cells].index(original)
        metadata = copy.deepcopy(notebook.cells[place].metadata)
        metadata.nbgrader.grade_id = name
        notebook.cells.insert(place + 1, nbformat.v4.new_code_cell(code, metadata=metadata))
    if "top" in changes:
        notebook.cells.insert(0, nbformat.v4.new_code_cell(changes["top"]))
    folder = course / "submitted" / student / "lesson03"
    folder.mkdir(parents=True)
    nbformat.write(notebook, folder / "lesson03.ipynb")


def marks(course):
    nbgrader(course, "export")
    return pd.read_csv(course / "grades.csv", index_col="student_id")


def generated(folder):
    assert main(["assignments", str(folder), "03"]) == 0
    nbgrader(folder, "generate_assignment", "lesson03")
    return folder


def shares_the_course(test):
    """One worker runs all of these, so that the submissions are graded once."""
    return pytest.mark.xdist_group("course")(
        pytest.mark.kernel(pytest.mark.extra("nbgrader")(test))
    )


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = generated(tmp_path_factory.mktemp("course"))
    for student, (changes, _) in SUBMISSIONS.items():
        hand_in(folder, student, changes)
    nbgrader(folder, "autograde", "lesson03")
    return folder


@shares_the_course
def test_the_exported_marks(course):
    exported = marks(course)
    assert exported.score.to_dict() == {name: due for name, (_, due) in SUBMISSIONS.items()}
    assert set(exported.max_score) == {5} and exported.note.isna().all()


@pytest.mark.parametrize("way", WAYS_TO_COPY)
def test_outside_an_assignment_those_calls_do_give_the_solutions(way):
    for name, code in WAYS_TO_COPY[way].items():
        names = {}
        exec(code, names)
        assert (
            exercises.exercise(name).check(names.get(name, names.get("answer"))).status == "correct"
        )


@pytest.fixture(scope="module")
def feedback(course):
    nbgrader(course, "generate_feedback", "lesson03", "--student", "partly_right")
    return (course / "feedback/partly_right/lesson03/lesson03.html").read_text(encoding="utf-8")


@shares_the_course
def test_the_feedback_names_the_mistake(feedback):
    assert "would mean that the screen was right" in feedback
    assert "KeyError" not in feedback and "marking.py" not in feedback
    advice = [box.text for box in BeautifulSoup(feedback, "html.parser").select(".mathjax_ignore")]
    assert len(advice) == 5 and "`" not in "".join(advice)
    assert "<b>$1 $2</b>" in advice[1] and "did not define answer" in advice[4]


@shares_the_course
@pytest.mark.browser
@pytest.mark.skipif(CHROMIUM is None and not os.environ.get("CI"), reason="needs chromium")
def test_long_advice_wraps(feedback):
    def spills():
        with launch() as browser:
            page = browser.new_page(viewport={"width": 900, "height": 700})
            page.set_content(feedback)
            boxes = page.locator(".output_subarea:has(.mathjax_ignore)")
            return boxes.evaluate_all("all => all.map((box) => box.scrollWidth - box.clientWidth)")

    # The tests of tests/browser may still hold this thread's event loop.
    with ThreadPoolExecutor() as thread:
        assert thread.submit(spills).result() == [0] * 5


@shares_the_course
@pytest.mark.parametrize("student", ["crashing", "right_in_the_wrong_place"])
def test_a_crashed_answer_is_not_found_whatever_came_before(course, student):
    cells = lessons.read(course / "autograded" / student / "lesson03/lesson03.ipynb").cells
    (said,) = [str(cell.outputs) for cell in cells if cell.id == "spam_matrix"]
    assert "did not define `answer`" in said and "Answer found" not in said


@shares_the_course
def test_a_dead_kernel_has_no_score_until_it_is_mended(course, tmp_path):
    course = shutil.copytree(course, tmp_path / "course")
    student = "partly_right"  # whose earlier marks are still in the gradebook

    def marked(answers, *options):
        shutil.rmtree(course / "submitted" / student)
        hand_in(course, student, answers)
        nbgrader(course, "autograde", "lesson03", "--student", student, *options, check=False)
        return marks(course)

    exported = marked({"name_the_cell": "import os\nos._exit(1)"}, "--force")
    assert exported.loc[student, ["raw_score", "score"]].isna().all()
    assert exported.note[student].startswith("Not graded") and exported.score["empty"] == 0
    exported = marked(RIGHT)
    assert exported.score[student] == 5 and exported.note.isna().all()


@shares_the_course
def test_what_is_handed_out_has_no_solution_and_no_marking(course):
    cells = lessons.read(course / "release/lesson03/lesson03.ipynb").cells
    answers = [cell.source.strip() for cell in cells if cell.id.endswith("-answer")]
    lesson = lessons.read(lessons.NOTEBOOKS / "03_confusion_matrix.ipynb").cells
    starters = [cell.source for cell in lesson if "exercise" in cell.metadata.get("tags", [])]
    assert answers == [starter.partition("\nexercise(")[0].strip() for starter in starters]
    assert not [cell for cell in cells if re.search(r"grading\.mark|<!--", cell.source)]


@pytest.mark.slow
@pytest.mark.kernel
@pytest.mark.extra("nbgrader")
def test_an_endless_loop_or_a_dead_kernel_costs_nobody_else(tmp_path):
    course = generated(tmp_path)
    hand_in(course, "dies", RIGHT | {"accuracy": "import os\nos._exit(1)"})
    hand_in(course, "loops", RIGHT | {"accuracy": "def accuracy(*counts):\n    while True: pass"})
    hand_in(course, "right", RIGHT)
    done = nbgrader(course, "autograde", "lesson03", "--Execute.timeout=10", check=False)
    assert "error processing assignment 'lesson03' for student 'dies'" in done.stderr
    assert marks(course).score.fillna(-1).to_dict() == {"dies": -1, "loops": 4, "right": 5}


def printed_by(cells):
    """Run the cells. After each marking, use the answer again, as a later one might."""
    lines = []
    for cell in cells:
        if taken := re.search(r'globals\(\)\.pop\("(\w+)"\)', cell.source):
            lines += [f"given = {taken[1]}", cell.source, f"assert {taken[1]} is given"]
        elif cell.cell_type == "code":
            lines.append(cell.source)
    command = [sys.executable, "-X", "utf8", "-"]
    return subprocess.check_output(command, input="\n".join(lines), encoding="utf-8")


def test_every_exercise_is_set_and_its_solution_earns_its_point(tmp_path):
    assert main(["assignments", str(tmp_path)]) == 0
    assert set(LAB_OF.values()) < {path.stem for path in tmp_path.glob("source/*/*")}
    labs = {*LAB_OF.values(), "case_files"}
    paths = [path for path in tmp_path.glob("source/*/*") if path.stem not in labs]
    cells = [cell for path in paths for cell in lessons.read(path).cells]
    graded = [cell.id for cell in cells if cell.metadata.nbgrader.grade]
    drawn = [name for name in graded if name.startswith("review_")]
    assert len(drawn) == 8
    assert sorted(graded) == sorted([*EXERCISES, *drawn])
    assert all("**Exercise.**" in cell.source for cell in cells if cell.id.endswith("-question"))
    assert printed_by(cells).count("✓ Correct") == len(graded)


def test_a_course_of_the_first_release_is_mended_by_marking_it_again(tmp_path, capsys):
    course = shutil.copytree(lessons.ROOT / "tests/promises/release_1/course", tmp_path / "old")
    cells = lessons.read(course / "source/lesson03/lesson03.ipynb").cells
    assert printed_by(cells).count("✓ Correct") == 4
    main(["assignments", str(course), "03"])
    manual = (lessons.ROOT / "docs/teaching/grading.md").read_text(encoding="utf-8")
    printed = capsys.readouterr().out
    assert all(line in printed and line in manual for line in (PASTED_CELLS, EXPORT))
    main(["assignments", str(tmp_path / "new"), "03"])
    assert "add this line" not in capsys.readouterr().out


@pytest.mark.kernel
def test_an_old_assignment_does_not_find_an_earlier_answer():
    code = """
        from never5 import grading
        grading.mark("fewest_found", 30)
        grading.require_answer("spam_matrix", answer)"""
    command = [sys.executable, "-X", "utf8", "-m", "IPython", "--no-banner", "-c", code]
    said = subprocess.run(command, capture_output=True, encoding="utf-8").stdout
    assert "did not define `answer`" in said and "Answer found" not in said


def test_it_adds_lessons_and_overwrites_nothing(tmp_path, capsys):
    main(["assignments", str(tmp_path), "3"])
    mine = [tmp_path / "nbgrader_config.py", tmp_path / "source/lesson03/lesson03.ipynb"]
    for path in mine:
        path.write_text("mine")
    assert main(["assignments", str(tmp_path), "03", "04", "4"]) == 0
    assert [path.read_text() for path in mine] == ["mine", "mine"]
    assert ": lesson04.\nAlready there, and left as they are: lesson03." in capsys.readouterr().out


@pytest.mark.parametrize("lesson", [f"{int(LAST) + 1:02}", "", "three", "03,04"])
def test_an_unknown_lesson_is_one_clear_line_and_nothing_is_written(lesson, tmp_path, capsys):
    assert main(["assignments", str(tmp_path), "03", lesson]) == 1
    message = f"there is no lesson {lesson!r}: they run from 00 to {LAST}, and the labs are "
    assert message in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []
