"""Make an nbgrader course from the exercises of the lessons and labs."""

import itertools
import re
import symtable
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from never5.core.saving import write_missing
from never5.exercises import exercise
from never5.exercises.labs import LAB_OF
from never5.exercises.review import review
from never5.teaching.case_assignment import case_cells
from never5.teaching.cells import graded
from never5.teaching.course import Lesson, lab_paths, lessons_near

PASTED_CELLS = 'c.Autograde.sanitize_preprocessors.prepend(["never5.grading.pasted.PastedCells"])'
EXPORT = 'c.ExportApp.plugin_class = "never5.grading.export.Grades"'
# For a config that lacks one of these words: why it needs a line, and the line.
LATER_LINES = {
    "PastedCells": ("a pasted cell costs nobody their marks", PASTED_CELLS),
    "ExportApp.plugin_class": ("a notebook that could not be marked is not given 0", EXPORT),
}
CONFIG = f"""\
from pathlib import Path

c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "never5"
c.CourseDirectory.root = str(Path(__file__).parent)
# Each answer cell already has a `...` to replace.
c.ClearSolutions.code_stub = {{"python": ""}}
c.ClearSolutions.text_stub = ""
# Mark the answer even if the cell that marks it was deleted.
c.OverwriteCells.add_missing_cells = True
# On a busy computer, nbgrader's 30 seconds a cell would stop a right answer that trains a model.
c.Execute.timeout = 120
# Mark a notebook even if a cell in it was copied and pasted.
{PASTED_CELLS}
# Export no score, and a note, for a notebook that could not be marked.
{EXPORT}
"""

_INTRODUCTION = """\
# Assignment {title}

{scope}

1. Run the next cell first.
2. Put each answer in place of its `...`, keeping the names as they are. For a hint, run \
`exercise("NAME").hint()`, with the name from the cell below your answer.
3. Choose **Kernel ▸ Restart Kernel and Run All Cells**, save, and hand in this file under the \
same name.

An answer that calls on the course's own solutions earns nothing."""

_OF_A_LESSON = """\
These exercises go with the lesson `{file}`. Each is worth one point, and is marked after \
you hand it in."""

_OF_A_LAB = """\
This is the lab `{file}`. Each exercise is worth one point. Whatever the text below says, \
nothing is checked until you hand it in, and there are no solutions to copy. A person marks what \
you write in words."""

_FIRST_CELL = """\
import numpy as np

from never5 import grading

exercise = grading.begin()"""

_ANSWER_CELL = """\
{starter}
### BEGIN SOLUTION
{solution}
### END SOLUTION"""

_ASIDE_CELL = """\
# Run this before your answer, so that an earlier value is not taken for it.
from never5.grading import variables

variables.set_aside(globals(), {names})"""

_MARKING_CELL = """\
from never5 import grading
from never5.grading import variables

variables.require(globals(), {required})
grading.require_answer("{name}", {variable})
### BEGIN HIDDEN TESTS
grading.mark("{name}", {taken})
### END HIDDEN TESTS"""

EXERCISE_CELL = re.compile(r'(.*?)\s*exercise\("(\w+)"\)\.check\(([\w,\s]+)\)', re.DOTALL)
_LINK_TO_A_NOTEBOOK = re.compile(r"\[([^]]+)\]\([\w./]+\.ipynb[^)]*\)")
_POINTS_FOR_A_PROMPT = 2  # as in lesson 14's rubric


def write_course(folder: Path, numbers: Sequence[str]) -> tuple[list[str], list[str]]:
    """Add the lessons' assignments, or all with no numbers. Return those added and those kept."""
    lessons = lessons_near(folder)
    labs = {path.stem: Lesson(path, None) for path in lab_paths()}
    files = {}
    for given in numbers or [*lessons, *labs]:
        number = f"0{given}" if len(given) == 1 else given
        if number not in lessons and given not in labs:
            raise ValueError(
                f"there is no lesson {given!r}: they run from 00 to {max(lessons)}, and the labs "
                f"are {', '.join(labs)}"
            )
        name = given if given in labs else f"lesson{number}"
        text = nbformat.writes(assignment((lessons | labs)[number]))
        files[f"source/{name}/{name}.ipynb"] = text.encode()
    write_missing(folder, {"nbgrader_config.py": CONFIG.encode()})
    written, kept = write_missing(folder, files)
    return [Path(name).stem for name in written], [Path(name).stem for name in kept]


def assignment(lesson: Lesson) -> NotebookNode:
    """The instructor's version, with solutions and hidden tests."""
    source = nbformat.read(lesson.path, as_version=4)
    is_lab = lesson.path.stem in LAB_OF.values()
    scope = (_OF_A_LAB if is_lab else _OF_A_LESSON).format(file=lesson.file)
    introduction = _INTRODUCTION.format(title=lesson.title, scope=scope)
    originals = list(_review_cells()) if lesson.path.stem == "review" else source.cells
    questions = _whole_lab(originals) if is_lab else _exercises_alone(originals)
    if lesson.path.stem == "case_files":
        cells = list(case_cells())
    else:
        cells = [
            graded(new_markdown_cell(introduction), "introduction"),
            graded(new_code_cell(_FIRST_CELL), "begin"),
            *_with_earlier_values_set_aside(questions),
        ]
    metadata = {key: source.metadata[key] for key in ("kernelspec", "language_info")}
    notebook: NotebookNode = new_notebook(cells=cells, metadata=metadata)
    return notebook


def _review_cells() -> Iterator[NotebookNode]:
    """One draw of the review, on Parts I and II, written out as a lesson's exercises are."""
    for question in review(up_to=14, seed=1).questions:
        yield new_markdown_cell(f"**Exercise.** {question.text}")
        code = f'answer = ...\nexercise("{question.name}").check(answer)'
        yield new_code_cell(code, metadata={"tags": ["exercise"]})


def _exercises_alone(cells: Sequence[NotebookNode]) -> Iterator[NotebookNode]:
    for before, cell in itertools.pairwise(cells):
        if "exercise" in _tags(cell):
            # The answer is taken away once marked, or a later cell that crashes would inherit it.
            # `mark` keeps it where later answers can still use it.
            answer, marking = _answer_and_marking(cell.source, taken='globals().pop("{}")')
            yield graded(new_markdown_cell(_unlinked(before.source)), f"{marking.id}-question")
            yield from (answer, marking)


def _whole_lab(cells: Sequence[NotebookNode]) -> Iterator[NotebookNode]:
    """Each step builds on the cells before it. What follows the last would give answers away."""
    last = max(n for n, cell in enumerate(cells) if _tags(cell) & {"exercise", "essay"})
    for cell in cells[: last + 1]:
        if "exercise" in _tags(cell):
            yield from _answer_and_marking(cell.source, taken="{}")
        elif "essay" in _tags(cell):
            essay = new_markdown_cell(_ANSWER_CELL.format(starter=cell.source, solution=""))
            points = _POINTS_FOR_A_PROMPT * cell.source.count("…")
            yield graded(essay, "essay", grade=True, solution=True, locked=False, points=points)
        elif "work" in _tags(cell):
            yield new_code_cell(cell.source, id=cell.id)
        elif "from never5.exercises import" in cell.source:
            code = re.sub(r"from never5\.exercises import .*\n?", "", cell.source).strip()
            yield graded(new_code_cell(code), "imports")
        elif cell.cell_type == "code":
            yield graded(new_code_cell(cell.source, metadata=cell.metadata), cell.id)
        else:
            yield graded(new_markdown_cell(_unlinked(cell.source), metadata=cell.metadata), cell.id)


def _with_earlier_values_set_aside(cells: Iterable[NotebookNode]) -> Iterator[NotebookNode]:
    defined: set[str] = set()
    for cell in cells:
        if cell.cell_type == "code":
            starter, is_answer, _ = cell.source.partition("### BEGIN SOLUTION")
            if is_answer and (again := defined & _defined_by(starter)):
                aside = _ASIDE_CELL.format(names=_in_quotes(sorted(again)))
                yield graded(new_code_cell(aside), f"{cell.id}-aside")
            defined |= _defined_by(cell.source)
        yield cell


def _defined_by(code: str) -> set[str]:
    symbols = symtable.symtable(code, "cell", "exec").get_symbols()
    return {symbol.get_name() for symbol in symbols if symbol.is_assigned()}


def _in_quotes(names: Iterable[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)


def _tags(cell: NotebookNode) -> set[str]:
    return set(cell.metadata.get("tags", []))


def _unlinked(prose: str) -> str:
    """An assignment is handed out alone, so a link to another notebook would be dead."""
    return _LINK_TO_A_NOTEBOOK.sub(r"\1", prose)


def _answer_and_marking(code: str, *, taken: str) -> tuple[NotebookNode, NotebookNode]:
    parts = EXERCISE_CELL.fullmatch(code)
    if parts is None:
        raise ValueError(f"an exercise cell of the lessons has been changed: {code!r}")
    starter, name, variable = parts.groups()
    answer = _ANSWER_CELL.format(starter=starter, solution=exercise(name).solution_code())
    checked = re.findall(r"\w+", variable)
    own = _defined_by(starter) & _defined_by(exercise(name).solution_code())
    required = _in_quotes(each for each in checked if each in own)
    if earlier := _in_quotes(each for each in checked if each not in own):
        required += f", earlier=[{earlier}]"
    variable = f"({variable})" if "," in variable else variable
    marking = _MARKING_CELL.format(
        name=name, required=required, variable=variable, taken=taken.format(variable)
    )
    # The tag lets Run All go on past a blank answer.
    marked = new_code_cell(marking, metadata={"tags": ["raises-exception"]})
    return (
        graded(new_code_cell(answer), f"{name}-answer", solution=True, locked=False),
        graded(marked, name, grade=True, points=1),
    )
