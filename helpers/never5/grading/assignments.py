"""Make an nbgrader course from the lessons' exercises."""

import itertools
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from never5.course.lessons import Lesson, lessons_near
from never5.course.saving import write_missing
from never5.exercises import exercise

CONFIG = """\
from pathlib import Path

c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "never5"
c.CourseDirectory.root = str(Path(__file__).parent)
# Each answer cell already has a `...` to replace.
c.ClearSolutions.code_stub = {"python": ""}
# Mark the answer even if the cell that marks it was deleted.
c.OverwriteCells.add_missing_cells = True
"""

_INTRODUCTION = """\
# Assignment {title}

These exercises go with the lesson `{file}`. Each is worth one point, and is marked after \
you hand it in.

1. Run the next cell first.
2. Put each answer in place of its `...`, keeping the names as they are. For a hint, run \
`exercise("NAME").hint()`, with the name from the cell below your answer.
3. Choose **Kernel ▸ Restart Kernel and Run All Cells**, save, and hand in this file under the \
same name.

An answer that calls on the course's own solutions earns nothing."""

_FIRST_CELL = """\
import numpy as np

from never5 import grading

exercise = grading.begin()"""

_ANSWER_CELL = """\
{starter}
### BEGIN SOLUTION
{solution}
### END SOLUTION"""

# The answer is taken away once marked, or a later cell that crashes would inherit it.
_MARKING_CELL = """\
from never5 import grading

grading.require_answer("{name}", {variable})
### BEGIN HIDDEN TESTS
grading.mark("{name}", globals().pop("{variable}"))
### END HIDDEN TESTS"""

_EXERCISE_CELL = re.compile(r'(.*?)\s*exercise\("(\w+)"\)\.check\((\w+)\)', re.DOTALL)


def write_course(folder: Path, numbers: Sequence[str]) -> tuple[list[str], list[str]]:
    """Add the lessons' assignments, or all with no numbers. Return those added and those kept."""
    lessons = lessons_near(folder)
    files = {}
    for given in numbers or lessons:
        number = f"0{given}" if len(given) == 1 else given
        if number not in lessons:
            raise ValueError(f"there is no lesson {given!r}: they run from 00 to {max(lessons)}")
        text = nbformat.writes(assignment(lessons[number]))
        files[f"source/lesson{number}/lesson{number}.ipynb"] = text.encode()
    write_missing(folder, {"nbgrader_config.py": CONFIG.encode()})
    written, kept = write_missing(folder, files)
    return [Path(name).stem for name in written], [Path(name).stem for name in kept]


def assignment(lesson: Lesson) -> NotebookNode:
    """The instructor's version, with solutions and hidden tests."""
    source = nbformat.read(lesson.path, as_version=4)
    introduction = _INTRODUCTION.format(title=lesson.title, file=lesson.file)
    cells = [
        _graded(new_markdown_cell(introduction), "introduction"),
        _graded(new_code_cell(_FIRST_CELL), "begin"),
    ]
    for before, cell in itertools.pairwise(source.cells):
        if "exercise" in cell.metadata.get("tags", []):
            cells.extend(_question(before.source, cell.source))
    metadata = {key: source.metadata[key] for key in ("kernelspec", "language_info")}
    notebook: NotebookNode = new_notebook(cells=cells, metadata=metadata)
    return notebook


def _question(prompt: str, code: str) -> Iterator[NotebookNode]:
    parts = _EXERCISE_CELL.fullmatch(code)
    if parts is None:
        raise ValueError(f"an exercise cell of the lessons has been changed: {code!r}")
    starter, name, variable = parts.groups()
    answer = _ANSWER_CELL.format(starter=starter, solution=exercise(name).solution_code())
    marking = _MARKING_CELL.format(name=name, variable=variable)
    yield _graded(new_markdown_cell(prompt), f"{name}-question")
    yield _graded(new_code_cell(answer), f"{name}-answer", solution=True, locked=False)
    # The tag lets Run All go on past a blank answer.
    marked = new_code_cell(marking, metadata={"tags": ["raises-exception"]})
    yield _graded(marked, name, grade=True, points=1)


def _graded(cell: NotebookNode, name: str, **role: Any) -> NotebookNode:
    plain = {"grade": False, "solution": False, "task": False, "locked": True}
    cell.id = name
    cell.metadata.nbgrader = {"schema_version": 3, "grade_id": name, **plain, **role}
    return cell
