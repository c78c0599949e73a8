"""Every deck, paged through in jupyterlab-rise at the sizes of common projectors."""

import nbformat
import pytest
from playwright.sync_api import expect

from authoring import lessons
from authoring.kit import TEACHING
from authoring.outline import makes_explorer, slides_of
from never5.teaching.course import copy_lessons
from tests.browser import reading
from tests.browser.lab import Lab
from tests.browser.slides import Deck

pytestmark = [pytest.mark.browser, pytest.mark.kernel, pytest.mark.extra("jupyterlab_rise")]

# A slide is laid out for this screen and scales with it, so other shapes only give it more room.
SCREEN = (1280, 720)
# They are tried on one whole deck, and on every explorer, whose borders and gaps do not scale.
OTHER_SCREENS = [(1024, 768), (1920, 1080)]
# This one is run in JupyterLab's own page, as an instructor would, and its tests share that run.
TRADEOFF = "05_precision_recall_tradeoff.ipynb"
shares_the_run = pytest.mark.xdist_group("tradeoff")
# RISE takes longer to start than a deck takes to check, so the others are shown a few at a time.
DECKS = [path for path in lessons.deck_paths() if path.name != TRADEOFF]
DECKS.append(TEACHING / "votes.ipynb")
DECKS.sort(key=lambda path: not makes_explorer(path.read_text(encoding="utf-8")))
BATCHES = [DECKS[start : start + 4] for start in range(0, len(DECKS), 4)]


@pytest.fixture(scope="module")
def room(server):
    copy_lessons(server.folder)
    yield server
    server.shut_down(TRADEOFF)


@pytest.fixture(scope="module")
def screen(room, context):
    """One page for every deck: it keeps RISE's compiled scripts in memory."""
    with context.new_page() as page:
        yield Lab(page, room)


@pytest.fixture
def present(room, screen):
    """Show a notebook as slides. If any cells are named, those are run and saved first."""
    lab, shown = screen, set()

    def present(name, run=()):
        lab.page.set_viewport_size({"width": SCREEN[0], "height": SCREEN[1]})
        shown.add(name)
        if name == TRADEOFF:
            if name not in [session["path"] for session in room.ask("GET", "sessions")]:
                lab.open(name)
                lab.command("notebook:run-all-cells")
                lab.command("docmanager:save")
        elif run:
            room.run_and_save(name, run)
        return Deck(lab, name)

    yield present
    for name in shown - {TRADEOFF}:
        room.shut_down(name)
    # RISE logs errors of its own, so only a request for the outside world fails the test.
    errors, lab.errors[:] = lab.errors[:], []
    assert [error for error in errors if error.startswith("A request left")] == []


def cells_that_lead_to_an_explorer(notebook):
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    while code and not makes_explorer(code[-1].source):
        code.pop()
    return code


def faults_of(deck, slide):
    if not slide.has_explorer:
        return deck.faults()
    deck.show_all()
    expect(deck.slide.locator(".n5")).to_be_visible()
    faults = []
    for width, height in [*OTHER_SCREENS, SCREEN]:
        deck.resize(width, height)
        faults += [f"{fault} at a width of {width}" for fault in deck.faults()]
    return faults


@pytest.mark.parametrize("paths", BATCHES, ids=lambda paths: "+".join(p.stem[:5] for p in paths))
def test_every_slide_fits_and_every_explorer_is_live(paths, room, present):
    cells, run, slides = [], [], []
    for place, path in enumerate(paths):
        notebook = lessons.read(path)
        assert notebook.metadata.rise == lessons.METADATA["rise"]
        for number, cell in enumerate(notebook.cells):
            cell.id = f"{place}-{number}"
        cells += notebook.cells
        run += [cell.id for cell in cells_that_lead_to_an_explorer(notebook)]
        slides += [(path.stem, slide) for slide in slides_of(notebook)]
    name = f"from_{paths[0].name}"
    joined = nbformat.v4.new_notebook(cells=cells, metadata=lessons.METADATA)
    nbformat.write(joined, room.folder / name)

    deck = present(name, run)
    assert deck.length == len(slides)
    faults = []
    for number, (stem, slide) in zip(deck.skim(), slides, strict=True):
        assert deck.number_on_screen == number, (stem, slide.number)  # the plans go by this number
        faults += [f"{stem}: slide {slide.number} {fault}" for fault in faults_of(deck, slide)]
    assert faults == []


@shares_the_run
def test_a_deck_can_be_paged_both_ways_on_any_screen(present):
    slides = slides_of(lessons.read(lessons.NOTEBOOKS / TRADEOFF))
    deck = present(TRADEOFF)
    assert deck.length == len(slides)
    faults = []
    walks = [deck.pages, deck.pages_backwards, deck.skim]
    for (width, height), walk in zip([SCREEN, *OTHER_SCREENS], walks, strict=True):
        deck.resize(width, height)
        for number in walk():
            assert deck.number_on_screen == number
            if slides[number - 1].has_explorer:
                deck.show_all()
                expect(deck.slide.locator(".n5")).to_be_visible()
            faults += [f"{width} wide: slide {number} {fault}" for fault in deck.faults()]
    assert faults == []


@shares_the_run
def test_the_threshold_moves_by_mouse_and_keys_without_turning_the_page(present):
    (slide,) = [
        each for each in slides_of(lessons.read(lessons.NOTEBOOKS / TRADEOFF)) if each.has_explorer
    ]
    deck = present(TRADEOFF)
    next(number for number in deck.skim() if number == slide.number)
    deck.show_all()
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


def test_a_cell_that_is_run_on_a_slide_stays_in_sight_and_scrolls_to_its_end(room, present):
    lesson = lessons.read(lessons.NOTEBOOKS / "14_your_own_classifier.ipynb")
    (own_file,) = [cell.source for cell in lesson.cells if cell.source.startswith("my_file =")]
    rows = "".join(f"{n % 2},{(n + n % 2 * 40) / 150}\n" for n in range(100))
    (room.folder / "mine.csv").write_text(f"truth,score\n{rows}")
    typed = [
        "import never5\n" + own_file.replace("None", '"mine.csv"', 1),
        "import pandas as pd\nfrom never5.exercises import exercise\n"
        'display(pd.DataFrame(range(50)))\nexercise("fewest_found").check(30)',
        "print(*range(100), sep='\\n')",
    ]
    slide = {"slideshow": {"slide_type": "slide"}}
    cells = [nbformat.v4.new_code_cell(code, metadata=slide) for code in typed]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata=lessons.METADATA)
    nbformat.write(notebook, room.folder / "typed.ipynb")
    deck = present("typed.ipynb")
    for number, last_words in zip(deck.skim(), ["AUC", "Correct", "99"], strict=True):
        code, output = deck.slide.locator(".cm-content"), deck.slide.locator(".jp-OutputArea")
        code.click()
        deck.page.keyboard.press("Control+Enter")
        expect(output).to_contain_text(last_words)
        expect(code).to_be_in_viewport()
        assert "runs off the screen" in deck.faults()
        deck.page.mouse.move(SCREEN[0] / 2, SCREEN[1] - 100)
        deck.page.mouse.wheel(0, 20_000)
        deck.wait_for_the_end()
        assert deck.number == number


@pytest.fixture
def short_deck(room, present):
    """Ten slides of two parts each. The second is too tall, and the third too wide."""
    sources = ["Short.", "Tall.\n\n" * 40, f"|{' wide |' * 60}\n|{'-|' * 60}", *["Short."] * 7]
    cells = [
        nbformat.v4.new_markdown_cell(text, metadata={"slideshow": {"slide_type": role}})
        for source in sources
        for text, role in [("Title.", "slide"), (source, "fragment")]
    ]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata=lessons.METADATA)
    nbformat.write(notebook, room.folder / "short.ipynb")
    return present("short.ipynb")


def test_the_manuals_ways_to_reach_a_slide(short_deck):
    deck = short_deck
    deck.page.wait_for_timeout(500)  # RISE lays the deck out once more, and rewrites the address
    deck.page.goto(f"{deck.page.url.partition('#')[0]}#/slide-7-0")
    expect(deck.slide).to_have_id("slide-7-0")
    deck.page.reload()
    expect(deck.slide).to_have_id("slide-7-0")
    expect(deck.slide.locator(".fragment:not(.visible)")).not_to_have_count(0)
    deck.page.keyboard.press("Alt+ArrowRight")
    assert deck.number == 9


def test_the_check_fails_on_a_slide_that_is_too_tall_or_too_wide(short_deck):
    assert [number for number in short_deck.skim() if short_deck.faults()] == [2, 3]
