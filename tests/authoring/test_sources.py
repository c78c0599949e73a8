"""The notebooks are what the sources and the contents give. No kernel is needed to tell."""

import pytest

from authoring import lessons
from authoring.contents import SOURCES, Contents, Entry, Part, Stop, read_contents
from authoring.notebook import code_cells, keep_outputs, unexecuted
from authoring.prose import Passage, Place
from authoring.source import Source

CONTENTS = read_contents()
each_lesson = pytest.mark.parametrize("lesson", CONTENTS.notebooks, ids=lambda each: each.number)

A, B, C = (Entry(f"0{n}_{x}", x.upper(), 20 + n, f"On {x}", f"{x}?") for n, x in enumerate("abc"))
SMALL = Contents([Part("One", "One ends.", [A, B]), Part("Two", "All ends.", [C])])


def test_the_contents_list_every_source_and_notebook_in_order():
    assert [each.source for each in CONTENTS.lessons] == sorted(SOURCES.glob("*.py"))
    assert [each.notebook for each in CONTENTS.lessons] == lessons.lesson_paths()
    assert {each.source for each in CONTENTS.notebooks} == set(SOURCES.rglob("*.py"))
    assert {each.notebook for each in CONTENTS.notebooks} == set(lessons.notebook_paths())
    assert len({each.number for each in CONTENTS.lessons}) == len(CONTENTS.lessons)
    assert all(each.question for each in CONTENTS.lessons[1:])


@each_lesson
def test_the_notebook_is_built_from_its_source(lesson):
    built = unexecuted(Source(lesson.source), lesson, CONTENTS)
    committed = lessons.read(lesson.notebook)
    assert keep_outputs(built, committed), f"run: python -m authoring {lesson.number}"
    assert built == committed, "run: python -m authoring --text"
    assert "<!--" not in lessons.prose_of(committed)


@each_lesson
def test_a_source_takes_its_title_minutes_and_link_from_the_contents(lesson):
    first, *_, last = (cell.node.source for cell in Source(lesson.source).cells)
    assert first.startswith("# {{title}}\n")
    assert "{{minutes}}" in first
    assert last.endswith("{{onward}}")


@each_lesson
def test_every_numeral_has_a_comment(lesson):
    passages = Source(lesson.source).passages
    assert [str(fault) for each in passages for fault in each.faults_of_form()] == []


def test_the_contents_state_no_result():
    # No kernel checks them, so a numeral there can only be given.
    texts = [part.ending for part in CONTENTS.parts] + [e.question for e in CONTENTS.notebooks]
    passage = Passage(Place(SOURCES, 1, 0), "\n".join(texts))
    assert [*passage.claims(), *passage.faults_of_form()] == []


def test_what_a_source_becomes(write_source):
    source = write_source("""
        # %% [markdown] slideshow={"slide_type": "slide"}
        # # {{title}}
        #
        # {{minutes}} minutes, 3<!--later = x --> times: $x^{{2}}$

        # %% tags=["exercise"]
        x = 3  # {{title}}

        # %% [markdown]
        # {{onward}}

        # %% [raw] tags=["vote"]
        # expect = "Secret"

        # %% tags=["answers"]
        RIGHT = {}
    """)
    cells = unexecuted(source, A, SMALL).cells
    assert [cell.source for cell in cells] == [
        "# 00 · A\n\n20 minutes, 3 times: $x^{{2}}$",
        "x = 3  # {{title}}",
        "**Next:** [01 B](01_b.ipynb)",
    ]
    metadata = [{"slideshow": {"slide_type": "slide"}}, {"tags": ["exercise"]}, {}]
    assert [cell.metadata for cell in cells] == metadata


def test_a_part_and_the_course_each_have_an_ending():
    assert SMALL.onward(B) == "One ends.\n\n**Next:** [02 C](02_c.ipynb)"
    assert SMALL.onward(C) == "All ends.\n\n[Back to the start](00_a.ipynb)"


def test_the_readmes_rows_are_replaced_and_nothing_else():
    readme = "Before\n\n| Lesson | What it covers | Minutes |\n|:--|:--|--:|\n{}\n| After |\n"
    row = "| [00 A](notebooks/00_a.ipynb) | On a | 20 |\n"
    assert Contents([Part("", "", [A])]).in_readme(readme.format("| x |\n")) == readme.format(row)


def test_the_page_of_paths_gets_the_stops_and_every_question():
    page = (
        "| Lesson | The sections to read | Minutes |\n|:--|:--|--:|\n{}\nBetween\n\n"
        "| Lesson | The question it answers |\n|:--|:--|\n{}"
    )
    contents = Contents([Part("One", "", [B])], stops=[Stop("01", 9, ["This", "That"])])
    link = "[01 B](../notebooks/01_b.ipynb)"
    assert contents.in_paths_page(page.format("| old |\n", "")) == page.format(
        f"| {link} | This · That | 9 |\n", f"| **One** | |\n| {link} | b? |\n"
    )
    with pytest.raises(ValueError, match="no table that begins"):
        contents.in_paths_page("Only prose")


def test_adding_a_cell_renames_no_other(write_source):
    def ids(text):
        return [cell.id for cell in unexecuted(write_source(text), A, SMALL).cells]

    twins = "# %%\nprint(1)\n\n# %%\nprint(1)\n"
    assert len(set(ids(twins))) == 2
    assert ids(f"# %%\nx = 1\n\n{twins}")[1:] == ids(twins)


@pytest.mark.parametrize(("code", "kept"), [("x = 1", True), ("x = 2", False)])
def test_outputs_are_kept_only_while_the_code_is_the_same(write_source, code, kept):
    old = unexecuted(write_source("# %%\nx = 1\n"), A, SMALL)
    old.cells[0].execution_count = 1
    new = unexecuted(write_source(f"# %% [markdown]\n# New\n\n# %%\n{code}\n"), A, SMALL)
    assert keep_outputs(new, old) is kept
    assert code_cells(new)[0].execution_count == (1 if kept else None)
