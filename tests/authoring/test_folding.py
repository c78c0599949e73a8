"""Answers and drawing code are folded. tests/browser checks what JupyterLab makes of that."""

import re

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from authoring import lessons
from authoring.contents import read_contents
from authoring.folding import COLLAPSED, PREDICT, folded

each_notebook = pytest.mark.parametrize(
    "entry", read_contents().notebooks, ids=lambda each: each.number
)


def prose(text, *tags):
    return new_markdown_cell(text, metadata={"tags": list(tags)})


def code(text, *tags):
    return new_code_cell(text, metadata={"tags": list(tags)})


def tags(cell):
    return cell.metadata.get("tags", [])


def in_sight(cells):
    """A collapsed heading hides all up to the next that is as large."""
    hiding = False
    for cell in cells:
        if cell.cell_type == "markdown" and re.search(r"(?m)^(#{1,4} |<h4)", cell.source):
            hiding = False
        if not hiding:
            yield cell
        hiding = hiding or cell.metadata.get(COLLAPSED, False)


def is_answered_out_of_sight(later):
    """A fold comes before any output but an explorer's, and before the lesson moves on."""
    for cell in later:
        if cell.metadata.get(COLLAPSED) or cell.source.startswith("<details>"):
            return True
        if cell.cell_type == "markdown":
            if PREDICT in cell.source or cell.source.startswith("#"):
                return False
        elif cell.outputs and "never5.explorers" not in cell.source:
            return False
    return False


@each_notebook
def test_every_predict_is_in_sight_and_its_answer_is_not(entry):
    cells = lessons.read(entry.notebook).cells
    shown = list(in_sight(cells))
    assert shown == [cell for cell in cells if "reveal" not in tags(cell)]
    for question in (cell for cell in cells if "**Predict" in cell.source):
        assert PREDICT in question.source and question in shown, question.source
        assert is_answered_out_of_sight(shown[shown.index(question) + 1 :]), question.source


def test_an_answer_left_in_sight_is_noticed():
    def verdict(*cells):
        return is_answered_out_of_sight(list(in_sight(folded(cells))))

    printing = new_code_cell("print(1)", outputs=[new_output("stream", text="1")])
    answer = prose("One.", "reveal")
    assert verdict(prose("We count."), code("x = 1"), answer)
    assert not verdict(printing, answer)
    assert not verdict(prose("One."), prose(PREDICT), answer)
    assert not verdict(prose("One."))


@each_notebook
def test_a_drawing_cell_says_what_it_draws_in_the_line_that_shows(entry):
    for cell in lessons.read(entry.notebook).cells:
        if "drawing" in tags(cell):
            assert cell.metadata.jupyter == {"source_hidden": True}
            assert cell.source.startswith("# "), cell.source


def test_each_run_of_an_answer_gets_a_heading_and_an_end():
    cells = [
        *(prose(PREDICT), code("1", "reveal"), prose("One.", "reveal"), code("# Aside")),
        *(code("2", "reveal"), prose(f"## Next\n\n{PREDICT}"), prose("Three.", "reveal")),
    ]
    built = list(folded(cells))
    ask = "Make your prediction, then see the answer"
    assert [re.sub("<.*?>", "", cell.source) for cell in in_sight(built)] == [
        *(PREDICT, ask, "", "# Aside", "More of the answer", f"## Next\n\n{PREDICT}", ask)
    ]
    assert [cell for cell in built if cell in cells] == cells
    assert len({cell.id for cell in built}) == len(built)
    assert {cell.metadata.slideshow.slide_type for cell in built if cell not in cells} == {"skip"}


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([prose("Yes.\n\n### Why", "reveal")], "A heading is tagged"),
        ([code("answer = ...", "reveal", "exercise")], "An exercise is tagged"),
        ([prose("Why?", "reveal"), code("answer = ...", "exercise")], "question is tagged"),
    ],
)
def test_what_cannot_be_folded_is_refused(cells, message):
    with pytest.raises(ValueError, match=message):
        list(folded(cells))
