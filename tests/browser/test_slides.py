"""Every deck, paged through in jupyterlab-rise at the sizes of common projectors."""

import itertools
import shutil

import nbformat
import pytest
from playwright.sync_api import expect

from authoring import lessons
from authoring.kit import TEACHING
from authoring.outline import slides_of
from never5.teaching.course import copy_lessons
from tests.browser import reading
from tests.browser.lab import Lab
from tests.browser.slides import Deck

pytestmark = [pytest.mark.browser, pytest.mark.kernel, pytest.mark.extra("jupyterlab_rise")]

# A slide scales with the screen, so only one deck is also tried at a larger size of the same shape.
PROJECTORS, LARGE = [(1024, 768), (1280, 720)], (1920, 1080)
DECKS = [*lessons.lesson_paths(), TEACHING / "votes.ipynb"]
# This one is run in JupyterLab's own page, as an instructor would, and its tests share that run.
TRADEOFF = "05_precision_recall_tradeoff.ipynb"
shares_the_run = pytest.mark.xdist_group("tradeoff")


@pytest.fixture(scope="module")
def room(server):
    copy_lessons(server.folder)
    shutil.copy(TEACHING / "votes.ipynb", server.folder)
    yield server
    server.shut_down(TRADEOFF)


@pytest.fixture(scope="module")
def screen(room, context):
    """One page for every deck: it keeps RISE's compiled scripts in memory."""
    with context.new_page() as page:
        yield Lab(page, room)


@pytest.fixture
def present(room, screen):
    """Show a notebook as slides. One with an explorer is run and saved first."""
    lab, shown = screen, set()
    lab.page.set_viewport_size({"width": 1280, "height": 720})

    def present(name):
        shown.add(name)
        if name == TRADEOFF:
            if name not in [session["path"] for session in room.ask("GET", "sessions")]:
                lab.open(name)
                lab.command("notebook:run-all-cells")
                lab.command("docmanager:save")
        elif "never5.explorers" in (room.folder / name).read_text(encoding="utf-8"):
            room.run_and_save(name)
        return Deck(lab, name)

    yield present
    for name in shown - {TRADEOFF}:
        room.shut_down(name)
    # RISE logs errors of its own, so only a request for the outside world fails the test.
    errors, lab.errors[:] = lab.errors[:], []
    assert [error for error in errors if error.startswith("A request left")] == []


@pytest.mark.parametrize(
    "path",
    [pytest.param(path, marks=[shares_the_run] if path.name == TRADEOFF else []) for path in DECKS],
    ids=lambda path: path.stem[:5],
)
def test_every_slide_fits_and_every_explorer_is_live(path, present):
    slides = slides_of(lessons.read(path))
    deck = present(path.name)
    assert (deck.number, deck.length) == (1, len(slides))
    faults, screens = [], [*PROJECTORS, LARGE] if path.name == TRADEOFF else PROJECTORS
    walks = itertools.cycle([deck.pages, deck.pages_backwards])
    for (width, height), walk in zip(screens, walks, strict=False):
        deck.resize(width, height)
        for number in walk():
            if deck.number_on_screen != number:  # the plans go by this number
                faults.append(f"slide {number} is numbered {deck.number_on_screen}")
            if slides[number - 1].has_explorer:
                expect(deck.slide.locator(".n5")).to_be_visible()
            faults += [f"{width} wide: slide {number} {fault}" for fault in deck.faults()]
    assert faults == []


@shares_the_run
def test_the_threshold_moves_by_mouse_and_keys_without_turning_the_page(present):
    (slide,) = [
        each for each in slides_of(lessons.read(lessons.NOTEBOOKS / TRADEOFF)) if each.has_explorer
    ]
    deck = present(TRADEOFF)
    next(number for number in deck.pages() if number == slide.number)
    root = deck.slide.locator(".n5")
    expect(root).to_be_visible()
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
    deck.page.wait_for_timeout(500)  # RISE lays the deck out once more, and rewrites the address
    deck.page.goto(f"{deck.page.url.partition('#')[0]}#/slide-7-0")
    expect(deck.slide).to_have_id("slide-7-0")
    deck.page.reload()
    expect(deck.slide).to_have_id("slide-7-0")
    expect(deck.slide.locator(".fragment:not(.visible)")).not_to_have_count(0)
    deck.page.keyboard.press("Alt+ArrowRight")
    assert deck.number == 9


def test_the_check_fails_on_a_slide_that_is_too_tall_or_too_wide(room, present):
    sources = ["Short.", "Tall.\n\n" * 40, f"|{' wide |' * 60}\n|{'-|' * 60}"]
    starts_a_slide = {"slideshow": {"slide_type": "slide"}}
    cells = [nbformat.v4.new_markdown_cell(text, metadata=starts_a_slide) for text in sources]
    nbformat.write(
        nbformat.v4.new_notebook(cells=cells, metadata=lessons.METADATA), room.folder / "bad.ipynb"
    )
    deck = present("bad.ipynb")
    assert [bool(deck.faults()) for _ in deck.pages()] == [False, True, True]
