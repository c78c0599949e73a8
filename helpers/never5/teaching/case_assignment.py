"""The assignment of case files, in which each learner's name chooses their cases."""

from collections.abc import Iterator

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from never5.teaching.cells import graded

CASES, MARKS = 4, 10

_INTRODUCTION = f"""\
# Assignment: case files

You have {CASES} cases of your own. Work them as in the lab "Case files". Each is worth {MARKS} \
marks: a tenth of its points, and never less than 0. You see the truth in your feedback.

1. In the next cell, put your name or number in quotes, just as your teacher lists it. It chooses \
your cases, so answers under any other name earn nothing.
2. Look into each case, with as many cells as you need, and hand it in. You may change an answer.
3. Choose **Kernel ▸ Restart Kernel and Run All Cells**, save, and hand in this file under the \
same name. Give a seed to anything random, since the notebook is run again when it is marked."""

_NAME = """\
student = ...
### BEGIN SOLUTION
student = "teacher"
### END SOLUTION"""

_BEGIN = f"""\
import numpy as np
import pandas as pd

from never5.grading.cases import set_cases
from never5.grading.variables import require

require(globals(), "student")
files = set_cases(student, count={CASES}, paper="first", up_to=14)"""

_ANSWER = """\
files[{place}].hand_in(saving=(..., ...), advice=..., flaw=...)
### BEGIN SOLUTION
# Each learner's feedback shows a sound analysis of their own case.
### END SOLUTION"""

_MARKING = """\
require(globals(), earlier=["files"])
files[{place}].require_answer()
### BEGIN HIDDEN TESTS
outcome = files[{place}].mark()
display(outcome)
max(outcome.points, 0) * {marks} / 100
### END HIDDEN TESTS"""


def case_cells() -> Iterator[NotebookNode]:
    yield graded(new_markdown_cell(_INTRODUCTION), "introduction")
    yield graded(new_code_cell(_NAME), "student", solution=True, locked=False)
    yield graded(new_code_cell(_BEGIN), "begin")
    for place in range(CASES):
        name = f"case_{place + 1}"
        yield graded(new_markdown_cell(f"## Case {place + 1}"), f"{name}-heading")
        yield graded(new_code_cell(f"file = files[{place}]\nfile"), f"{name}-brief")
        yield new_code_cell("table = pd.DataFrame(file.table)\ntable", id=f"{name}-work")
        answer = new_code_cell(_ANSWER.format(place=place))
        yield graded(answer, f"{name}-answer", solution=True, locked=False)
        # The tag lets Run All go on past a blank answer.
        marking = _MARKING.format(place=place, marks=MARKS)
        marked = new_code_cell(marking, metadata={"tags": ["raises-exception"]})
        yield graded(marked, name, grade=True, points=MARKS)
