"""What the room sees, read from the built notebooks. tests/browser checks that it fits."""

import re
import tomllib

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from authoring import lessons
from authoring.kit import CONTENT
from authoring.outline import slides_of

_MARKDOWN = MarkdownIt("commonmark").enable("table")
_CODE_OR_FORMULA = re.compile(r"(?s)(```.*?```|`[^`]*`)|\$\$.*?\$\$|\$[^$\n]*\$")
_TASKS = re.compile(r"(?m)^(> )?1\. .+\n(> )?2\. ")
_DRAWS_DIGITS = re.compile(r"plots\.digits\(|imshow\(first_image")


def stray_asterisks(markdown):
    """The rendered lines that still have an asterisk, outside code and formulas."""
    without_formulas = _CODE_OR_FORMULA.sub(lambda found: found[1] or "x", markdown)
    page = BeautifulSoup(_MARKDOWN.render(without_formulas), "html.parser")
    for code in page.select("code"):
        code.clear()
    return [line for line in page.text.splitlines() if "*" in line]


def italics_inside_words(markdown):
    """CommonMark allows `**was *pre*dicted**`, but JupyterLab leaves asterisks in it."""
    return re.findall(r"\w+\*\w+", _CODE_OR_FORMULA.sub(" ", markdown))


def explorers_without_tasks(notebook):
    slides = slides_of(notebook)
    return [each.number for each in slides if each.has_explorer and not _TASKS.search(each.text)]


@pytest.mark.parametrize("path", lessons.notebook_paths(), ids=lambda path: path.stem)
def test_all_emphasis_is_closed(path):
    for cell in lessons.read(path).cells:
        if cell.cell_type == "markdown":
            assert stray_asterisks(cell.source) + italics_inside_words(cell.source) == []


@pytest.mark.parametrize(
    ("markdown", "is_faulty"),
    [
        ("**Closed**, and *closed*.", False),
        ("* `a * b`, $a * b$ and **pre**cision\n\n$$a * b$$", False),
        ("It is **never closed.", True),
        ("It is **closed too late **here.", True),
        ("**It is 5%**x", True),
        ("<details><summary>Is *this* read?</summary>\n\nNo.\n</details>", True),
        ("**It was *pre*dicted, and is *re*ally so.**", True),
    ],
)
def test_emphasis_that_is_left_open_is_noticed(markdown, is_faulty):
    assert bool(stray_asterisks(markdown) + italics_inside_words(markdown)) == is_faulty


def test_every_lesson_and_the_judges_lab_is_a_deck():
    judge = lessons.NOTEBOOKS / "labs" / "judge.ipynb"
    assert lessons.deck_paths() == [*lessons.lesson_paths(), judge]


def test_the_same_style_is_beside_every_deck():
    styles = {path.with_name("rise.css").read_bytes() for path in lessons.deck_paths()}
    assert len(styles) == 1, "copy notebooks/rise.css to notebooks/labs"


@pytest.mark.parametrize("path", lessons.deck_paths(), ids=lambda path: path.stem)
def test_every_explorer_has_its_tasks_on_its_slide(path):
    assert explorers_without_tasks(lessons.read(path)) == []


def test_an_explorer_on_a_slide_of_its_own_is_noticed():
    notebook = lessons.read(lessons.NOTEBOOKS / "03_confusion_matrix.ipynb")
    (explorer,) = [cell for cell in notebook.cells if "FourCounts(" in cell.source]
    explorer.metadata.slideshow = {"slide_type": "slide"}
    assert len(explorers_without_tasks(notebook)) == 1


def test_the_50_minute_plan_shows_a_digit_in_its_first_step():
    plans = tomllib.loads((CONTENT / "plans.toml").read_text(encoding="utf-8"))["plan"]
    first = next(plan for plan in plans if plan["minutes"] == 50)["step"][0]
    (path,) = lessons.NOTEBOOKS.glob(f"{first['lesson']}_*.ipynb")
    shown = [each for each in slides_of(lessons.read(path)) if each.section in first["only"]]
    assert any(_DRAWS_DIGITS.search(slide.text) for slide in shown)


def test_never5_is_credited_on_the_slide_that_defines_it():
    slides = slides_of(lessons.read(lessons.NOTEBOOKS / "02_accuracy_and_never5.ipynb"))
    (slide,) = [each for each in slides if "class Never5Classifier" in each.text]
    assert "Aurélien Géron's idea" in slide.text
