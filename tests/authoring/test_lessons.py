"""What every lesson must be. Its outputs and claims are checked as nbval runs it."""

import re

import pytest

from authoring import lessons
from never5 import exercises

PATHS = lessons.lesson_paths()
each_lesson = pytest.mark.parametrize("path", PATHS, ids=lambda path: path.name[:2])


def code_cells(path):
    return [cell for cell in lessons.read(path).cells if cell.cell_type == "code"]


def exercise_names(path):
    tagged = [cell for cell in code_cells(path) if "exercise" in cell.metadata.get("tags", [])]
    return [re.search(r'exercise\("(\w+)"\)\.check', cell.source)[1] for cell in tagged]


@each_lesson
def test_it_is_committed_as_one_clean_run(path):
    # nbval ignores the outputs of a cell that has no execution count.
    cells = code_cells(path)
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    outputs = [output for cell in cells for output in cell.outputs]
    assert not [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"]
    assert not re.search("nbval", path.read_text(encoding="utf-8"), re.IGNORECASE)
    assert path.stat().st_size < 1_000_000


@each_lesson
def test_every_figure_has_alt_text(path):
    outputs = [output for cell in code_cells(path) for output in cell.outputs]
    figures = [output for output in outputs if "image/png" in output.get("data", {})]
    assert figures
    assert all(len(figure.metadata["image/png"]["alt"]) > 30 for figure in figures)


@pytest.mark.parametrize("path", PATHS[1:], ids=lambda path: path.name[:2])
def test_it_has_the_shape_of_a_lesson(path):
    text = lessons.prose_of(lessons.read(path))
    for part in ("In this lesson you will", "**Predict.**", "## Key points", "<details>"):
        assert part in text
    assert len(exercise_names(path)) >= 3


@each_lesson
def test_untouched_exercises_are_unattempted(path):
    checks = [cell for cell in code_cells(path) if ").check(" in cell.source]
    assert len(checks) == len(exercise_names(path))
    assert all(cell.outputs[0].data["text/plain"].startswith("Not attempted") for cell in checks)


def test_each_exercise_is_in_exactly_one_lesson():
    used = [name for path in PATHS for name in exercise_names(path)]
    assert sorted(used) == sorted(exercises._BY_NAME)


def test_each_lesson_links_to_the_next_and_the_first_to_all():
    links = [re.findall(r"\]\((\S+?\.ipynb)\)", lessons.prose_of(lessons.read(p))) for p in PATHS]
    names = [path.name for path in PATHS]
    assert [each[-1] for each in links] == [*names[1:], names[0]]
    assert set(links[0]) == set(names[1:])
    assert {link for each in links for link in each} <= set(names)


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
    shown = [item for path in PATHS for item in lessons.tagged_figures(lessons.read(path)).items()]
    exported = [(path.name, path.read_bytes()) for path in lessons.FIGURES.iterdir()]
    assert sorted(shown) == sorted(exported)


@each_lesson
def test_an_explorer_is_committed_as_a_picture_and_not_a_dead_widget(path):
    assert lessons.WIDGET not in path.read_text(encoding="utf-8")
    for cell in code_cells(path):
        if "never5.explorers" in cell.source:
            assert "image/png" in cell.outputs[-1].data
