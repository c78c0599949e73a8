"""Every deck, paged through in jupyterlab-rise at the sizes of common projectors."""

import shutil

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

from authoring import lessons
from authoring.kit import TEACHING
from authoring.outline import slides_of
from never5.course.lessons import copy_lessons
from tests.browser import reading
from tests.browser.lab import CHROMIUM, QUIET, Lab, serve
from tests.browser.slides import Deck

pytestmark = pytest.mark.extra("jupyterlab_rise")

PROJECTORS = [(1920, 1080), (1024, 768), (1280, 720)]
DECKS = [*lessons.lesson_paths(), TEACHING / "votes.ipynb"]


@pytest.fixture(scope="module")
def room(chromium, tmp_path_factory):
    folder = tmp_path_factory.mktemp("room")
    copy_lessons(folder)
    shutil.copy(TEACHING / "votes.ipynb", folder)
    with serve(folder) as (address, token), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield browser, folder, address, token
        browser.close()


@pytest.fixture
def present(room):
    """Show a notebook as slides. One with an explorer is run and saved first."""
    browser, folder, address, token = room
    lab = Lab(browser.new_page(viewport={"width": 1280, "height": 720}), address)

    def present(name):
        lab.open(name, token)
        if "never5.explorers" in (folder / name).read_text(encoding="utf-8"):
            lab.command("notebook:run-all-cells")
            lab.command("docmanager:save")
        return Deck(lab, name)

    yield present
    # RISE logs errors of its own, so only a request for the outside world fails the test.
    assert [error for error in lab.errors if error.startswith("A request left")] == []
    signed = {"Authorization": f"token {token}"}
    for session in lab.page.request.get(f"{address}api/sessions", headers=signed).json():
        lab.page.request.delete(f"{address}api/sessions/{session['id']}", headers=signed)
    lab.page.close()


@pytest.mark.parametrize("path", DECKS, ids=lambda path: path.stem[:5])
def test_every_slide_fits_and_every_explorer_is_live(path, present):
    slides = slides_of(lessons.read(path))
    deck = present(path.name)
    assert (deck.number, deck.length) == (1, len(slides))
    faults = []
    for width, height in PROJECTORS:
        deck.page.set_viewport_size({"width": width, "height": height})
        for number in deck.pages():
            if slides[number - 1].has_explorer:
                expect(deck.slide.locator(".n5")).to_be_visible(timeout=60_000)
            faults += [f"{width} wide: slide {number} {fault}" for fault in deck.faults()]
    assert faults == []


def test_the_threshold_moves_by_mouse_and_keys_without_turning_the_page(present):
    name = "05_precision_recall_tradeoff.ipynb"
    (slide,) = [
        each for each in slides_of(lessons.read(lessons.NOTEBOOKS / name)) if each.has_explorer
    ]
    deck = present(name)
    next(number for number in deck.pages() if number == slide.number)
    root = deck.slide.locator(".n5")
    expect(root).to_be_visible(timeout=60_000)
    seen = [reading.counts(root)]
    box = root.get_by_role("slider").bounding_box()
    deck.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 30)
    deck.page.mouse.down()
    deck.page.mouse.move(box["x"] + 0.8 * box["width"], box["y"] + 30, steps=5)
    deck.page.mouse.up()
    seen.append(reading.counts(root))
    deck.page.keyboard.press("ArrowLeft")
    seen.append(reading.counts(root))
    alarms = [fp + tp for _, fp, _, tp in seen]
    assert alarms[1] < alarms[2] < alarms[0] == 687 + 3530
    assert deck.number == slide.number
    for part, key, back in [
        ("slider", "Space", "Shift+Space"),
        ("spinbutton", "PageDown", "PageUp"),
    ]:
        root.get_by_role(part).press(key)
        assert deck.number == slide.number + 1
        deck.page.keyboard.press(back)
        assert reading.counts(root) == seen[-1]


def test_the_manuals_ways_to_reach_a_slide(present):
    deck = present("02_accuracy_and_never5.ipynb")
    deck.page.goto(f"{deck.page.url.partition('#')[0]}#/slide-7-0")
    expect(deck.slide.locator(".fragment:not(.visible)")).not_to_have_count(0)
    expect(deck.slide).to_have_id("slide-7-0")
    deck.page.keyboard.press("Alt+ArrowRight")
    assert deck.number == 9


def test_the_check_fails_on_a_slide_that_is_too_tall_or_too_wide(room, present):
    sources = ["Short.", "Tall.\n\n" * 40, f"|{' wide |' * 60}\n|{'-|' * 60}"]
    starts_a_slide = {"slideshow": {"slide_type": "slide"}}
    cells = [nbformat.v4.new_markdown_cell(text, metadata=starts_a_slide) for text in sources]
    nbformat.write(
        nbformat.v4.new_notebook(cells=cells, metadata=lessons.METADATA), room[1] / "bad.ipynb"
    )
    deck = present("bad.ipynb")
    assert [bool(deck.faults()) for _ in deck.pages()] == [False, True, True]
