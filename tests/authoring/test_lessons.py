"""What every lesson must be. Its outputs and claims are checked as nbval runs it."""

import ast
import itertools
import re

import pytest

from authoring import figures, lessons
from authoring.contents import read_contents
from never5.exercises.labs import LAB_OF
from never5.exercises.lessons import EXERCISES

PATHS = lessons.lesson_paths()
NOTEBOOKS = lessons.notebook_paths()
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
each_after_00 = pytest.mark.parametrize("path", PATHS[1:], ids=lambda path: path.name[:2])


def code_cells(path):
    return [cell for cell in lessons.read(path).cells if cell.cell_type == "code"]


def exercise_cells(path):
    return [cell for cell in code_cells(path) if "exercise" in cell.metadata.get("tags", [])]


def exercise_names(path):
    code = "\n".join(cell.source for cell in exercise_cells(path))
    return re.findall(r'exercise\("(\w+)"\)\.check', code)


def links_from(path):
    links = re.findall(r"\]\((\S+?\.ipynb)\)", lessons.prose_of(lessons.read(path)))
    return [(path.parent / link).resolve() for link in links]


@each_notebook
def test_it_is_committed_as_one_clean_run(path):
    # nbval ignores the outputs of a cell that has no execution count.
    cells = code_cells(path)
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    outputs = [output for cell in cells for output in cell.outputs]
    assert not [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"]
    assert not re.search("nbval", path.read_text(encoding="utf-8"), re.IGNORECASE)
    assert path.stat().st_size < 1_000_000


@each_notebook
def test_every_figure_has_alt_text(path):
    outputs = [output for cell in code_cells(path) for output in cell.outputs]
    images = [output for output in outputs if "image/png" in output.get("data", {})]
    assert images or path.stem in ("final_project", "review")
    assert all(len(image.metadata["image/png"]["alt"]) > 30 for image in images)


@each_notebook
def test_alt_text_is_written_out_and_not_computed(path):
    alts = [
        argument
        for cell in code_cells(path)
        for node in ast.walk(ast.parse(cell.source))
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "plots.show"
        for argument in [*node.args, *(keyword.value for keyword in node.keywords)]
    ]
    assert [ast.unparse(alt) for alt in alts if not isinstance(alt, ast.Constant)] == []


def test_lesson_00_is_under_900_words():
    assert len(lessons.prose_of(lessons.read(PATHS[0])).split()) < 900


@each_after_00
def test_a_lesson_is_short_enough(path):
    text = lessons.prose_of(lessons.read(path))
    required = text.partition("## Optional")[0]
    assert len(required.split()) <= 2500
    assert len(text.split()) <= 2850
    assert "## Key points" in required, "optional sections go at the end"


def test_no_lesson_takes_over_50_minutes():
    assert [each.name for each in read_contents().lessons if each.minutes > 50] == []


def test_lesson_11_is_the_first_to_speak_of_a_standard_error():
    contents = read_contents()
    steps = [step for part in contents.parts for step in contents.steps(part)]
    first = next(
        step
        for step in steps
        for cell in lessons.read(step.notebook).cells
        if re.search(r"standard[\s_-]error", cell.source, re.IGNORECASE)
    )
    assert first.number == "11"
    assert "**standard error**" in lessons.prose_of(lessons.read(first.notebook)).lower()


@each_after_00
def test_it_has_the_shape_of_a_lesson(path):
    text = lessons.prose_of(lessons.read(path))
    for part in ("In this lesson you will", "**Predict.**", "## Key points", "<details>"):
        assert part in text
    assert len(exercise_names(path)) >= 3


@each_notebook
def test_untouched_exercises_are_unattempted(path):
    checks = [cell for cell in code_cells(path) if ".check(" in cell.source]
    assert checks == exercise_cells(path)
    assert all(cell.outputs[0].data["text/plain"].startswith("Not attempted") for cell in checks)


def test_each_exercise_is_in_exactly_one_lesson():
    used = [name for path in NOTEBOOKS for name in exercise_names(path)]
    assert sorted(used) == sorted([*EXERCISES, *LAB_OF])


def test_each_step_links_to_the_next_and_none_is_left_out():
    contents = read_contents()
    path = [step.notebook for part in contents.parts for step in contents.steps(part)]
    for here, onward in itertools.pairwise(path):
        assert onward in links_from(here)[-3:]
    assert {link for each in NOTEBOOKS for link in links_from(each)} == set(NOTEBOOKS)


def test_only_lesson_09_uses_the_test_set():
    uses = {
        path.name[:2]: [
            cell.source
            for cell in code_cells(path)
            if re.search(r"\b[Xy]_test|60000:", cell.source)
        ]
        for path in PATHS
    }
    assert len(uses.pop("01")) == 1  # the split itself
    assert [number for number, cells in uses.items() if cells] == ["09"]


def test_figures_holds_exactly_what_the_tagged_cells_show():
    shown = [
        (figure.file_name, figure.png)
        for lesson in read_contents().notebooks
        for figure in figures.tagged_figures(lesson)
    ]
    exported = [path for path in lessons.FIGURES.iterdir() if path != figures.INDEX]
    assert sorted(shown) == sorted((path.name, path.read_bytes()) for path in exported)


def test_the_index_of_figures_is_up_to_date_and_shows_every_picture():
    index = figures.INDEX.read_text(encoding="utf-8")
    assert index == figures.index(read_contents()), "run: python -m authoring --text"
    pictures = re.findall(r"^!\[.+\]\((.+)\)$", index, re.MULTILINE)
    assert sorted(pictures) == sorted(path.name for path in lessons.FIGURES.glob("*.png"))


@each_notebook
def test_an_explorer_is_committed_as_a_picture_and_not_a_dead_widget(path):
    assert lessons.WIDGET not in path.read_text(encoding="utf-8")
    for cell in code_cells(path):
        if "never5.explorers" in cell.source:
            assert "image/png" in cell.outputs[-1].data
