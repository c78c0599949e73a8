"""What a learner sees of a Predict's answer, and of a drawing cell, in JupyterLab."""

import shutil

import pytest
from playwright.sync_api import expect

from authoring import lessons
from authoring.folding import COLLAPSED
from tests.browser.lab import Lab

pytestmark = [pytest.mark.browser, pytest.mark.kernel, pytest.mark.xdist_group("folding")]

LESSON = lessons.NOTEBOOKS / "02_accuracy_and_never5.ipynb"
CELLS = lessons.read(LESSON).cells
FOLD = next(n for n, cell in enumerate(CELLS) if cell.metadata.get(COLLAPSED))
_CELLS = "jupyterapp.shell.currentWidget.content.widgets"


def tagged(tag):
    return [n for n, cell in enumerate(CELLS) if tag in cell.metadata.get("tags", [])]


@pytest.fixture(scope="module")
def opened(server, context):
    shutil.copy(LESSON, server.folder / "folded.ipynb")
    with context.new_page() as page:
        lab = Lab(page, server)
        lab.open("folded.ipynb")
        yield lab
    server.shut_down("folded.ipynb")


@pytest.fixture
def learner(opened):
    """The lesson with every answer folded. Afterwards its first answer is folded again."""
    wait_until_hidden(opened, tagged("reveal"))
    yield opened
    opened.page.evaluate(f"{_CELLS}[{FOLD}].headingCollapsed = true")
    errors, opened.errors[:] = opened.errors[:], []
    assert errors == []


def wait_until_hidden(lab, numbers):
    """These cells and no others. The page draws only those near the screen, so ask JupyterLab."""
    hidden = f"{_CELLS}.flatMap((cell, n) => cell.isHidden ? [n] : [])"
    lab.page.wait_for_function(f"(wanted) => String({hidden}) == String(wanted)", arg=numbers)


def scroll_to(lab, number):
    script = "(n) => jupyterapp.shell.currentWidget.content.scrollToItem(n, 'center')"
    lab.page.evaluate(script, number)


def cell(lab, number):
    return lab.page.locator(f'.jp-Cell[data-windowed-list-index="{number}"]')


def first_answer(lab):
    """Its output, and its paragraph."""
    output = cell(lab, FOLD + 1).locator(".jp-OutputArea-output")
    return output, cell(lab, FOLD + 2).locator(".jp-RenderedMarkdown")


def test_shift_enter_stops_at_the_fold_before_it_opens_it(learner):
    scroll_to(learner, 0)
    cell(learner, 0).click()
    for number in range(1, FOLD + 1):
        learner.page.keyboard.press("Shift+Enter")
        expect(cell(learner, number)).to_contain_class("jp-mod-active")
    wait_until_hidden(learner, tagged("reveal"))
    for part in first_answer(learner):
        expect(part).to_be_hidden()
    learner.page.keyboard.press("Shift+Enter")
    expect(first_answer(learner)[0]).to_be_visible()


def test_a_drawing_shows_its_figure_and_one_line_of_its_code(learner):
    number = next(n for n in tagged("drawing") if n not in tagged("reveal"))
    scroll_to(learner, number)
    drawing = cell(learner, number)
    line = drawing.locator(".jp-InputPlaceholder .jp-PlaceholderText")
    expect(line).to_have_text(CELLS[number].source.partition("\n")[0])
    expect(drawing.locator("img")).to_be_visible()
    expect(drawing.locator(".cm-content")).to_be_hidden()
    line.click()
    expect(drawing.locator(".cm-content")).to_be_visible()


def test_an_answer_outlasts_run_all_and_opens_at_a_click(learner):
    learner.command("notebook:run-all-cells")
    learner.wait_until("never5_accuracy.mean() > 0.9")  # a hidden cell made it
    wait_until_hidden(learner, tagged("reveal"))
    scroll_to(learner, FOLD)
    button = cell(learner, FOLD).get_by_role("button", name="cells hidden")
    expect(button).to_be_in_viewport()
    for part in first_answer(learner):
        expect(part).to_be_hidden()
    button.click()
    for part in first_answer(learner):
        expect(part).to_be_visible()
    wait_until_hidden(learner, [n for n in tagged("reveal") if n > FOLD + 2])
