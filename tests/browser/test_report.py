"""The report's page, opened from a file with no network."""

import io
import itertools

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from sklearn.metrics import confusion_matrix

from never5 import report
from tests.browser.reading import counts, lowest_contrast, threshold

pytestmark = pytest.mark.browser

POSITIVE, NEGATIVE = "<b>$x$</b>", "</script><img src=x onerror=alert(1)>"


@pytest.fixture
def show(browser, tmp_path):
    page = browser.new_page(offline=True)
    complaints = []
    page.on("pageerror", lambda error: complaints.append(str(error)))
    page.on("console", lambda line: complaints.append(line.text))
    page.on("request", lambda it: it.url.startswith(("file:", "data:")) or complaints.append(it))

    def show(result):
        result.save_html(tmp_path / "report.html")
        assert (tmp_path / "report.html").stat().st_size < 5_000_000
        page.goto((tmp_path / "report.html").as_uri())
        return page

    yield show
    page.close()
    assert complaints == []


def set_threshold(root, value):
    root.locator("input").fill(str(value))
    root.locator("input").press("Enter")
    return threshold(root)


def matrix(y, scores, cut, weights=None):
    return confusion_matrix(y, scores >= cut, sample_weight=weights).ravel().tolist()


def cases(n=300):
    rng = np.random.default_rng(0)
    y = rng.random(n) < 0.3
    return y, rng.normal(1.5 * y)


def test_the_page_explores_each_model_and_keeps_names_as_text(show):
    rng = np.random.default_rng(0)
    y = rng.random(300) < 0.3
    scores = {"<i>$a$": (rng.random(300) + y) / 2, "__proto__": rng.normal(y - 0.5)}
    page = show(report(np.where(y, POSITIVE, NEGATIVE), scores, positive=POSITIVE))
    root = page.locator(".n5")
    root.wait_for()
    expect(page.locator(".explorer")).to_contain_text("starts at a place that nobody chose")
    assert counts(root) == matrix(y, scores["<i>$a$"], 0.5)
    root.get_by_role("button", name="__proto__").click()
    assert counts(root) == matrix(y, scores["__proto__"], 0)
    assert set_threshold(root, 0.3) == 0.3
    assert counts(root) == matrix(y, scores["__proto__"], 0.3)

    for label in (POSITIVE, NEGATIVE):
        expect(page.locator(".n5-is-four-cells").first).to_contain_text(f"really {label}")
        expect(root).to_contain_text(f"really {label}")
    assert page.evaluate("[...document.images].map((each) => each.naturalWidth > 0)") == [True] * 4
    notes = page.locator("details", has_text="07_roc_and_auc.ipynb").first
    notes.locator("summary").click()
    expect(notes.locator("li").first).to_be_visible()
    page.set_viewport_size({"width": 420, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 420


def test_the_explorer_counts_weights_and_starts_at_the_verdicts_threshold(show):
    y, scores = cases(100)
    weights = np.where(y, 0.25, 7.5)
    page = show(report(y, scores, threshold=0.75, weight=weights))
    root = page.locator(".n5")
    expect(page.locator(".explorer")).to_contain_text("at the verdict's threshold of 0.75.")
    expect(page.locator(".n5-legend")).to_contain_text("a dot at a threshold of 0.75")
    assert counts(root) == pytest.approx(matrix(y, scores, 0.75, weights), rel=0.005)
    set_threshold(root, -0.2)
    assert counts(root) == pytest.approx(matrix(y, scores, -0.2, weights), rel=0.005)


@pytest.mark.parametrize(("more", "words"), [(0, "the same counts as"), (0.25, "as near as")])
def test_the_explorer_starts_at_the_files_own_labels(show, more, words):
    y, scores = cases()
    result, cells = report(y, scores), matrix(y, scores, 0.8)
    curve = result._document.curves[0]._replace(cells=[each + more for each in cells])
    result._document = result._document._replace(curves=[curve], sections=[])
    page = show(result)
    expect(page.locator(".explorer")).to_contain_text(words)
    assert counts(page.locator(".n5")) == cells


def test_the_line_never_covers_a_title(show):
    y, scores = cases()
    long = "a positive class whose name takes two lines on a phone"
    page = show(report(np.where(y, long, "no"), scores, positive=long))
    page.set_viewport_size({"width": 390, "height": 800})
    set_threshold(page.locator(".n5"), -1.5)
    titles, parts = (
        [each.bounding_box() for each in page.locator(selector).all()]
        for selector in (".n5-heap-title", ".n5-handle, .n5-handle span")
    )
    assert (len(titles), len(parts)) == (2, 3)
    for title, part in itertools.product(titles, parts):
        upper, lower = sorted([title, part], key=lambda box: box["y"])
        assert upper["y"] + upper["height"] <= lower["y"] + 0.5


def test_on_a_dark_phone_the_plots_and_long_names_can_be_read(show):
    y, scores = cases()
    wards = [f"{'The Royal Infirmary, ' * 4}ward {number}" for number in (1, 2)]
    result = report(y, scores, by=np.resize(wards, len(y)))
    page = show(result)
    page.set_viewport_size({"width": 390, "height": 800})
    page.emulate_media(color_scheme="dark")
    for number in (1, 2):
        expect(page.get_by_role("rowheader", name=f"ward {number}")).to_be_visible()

    # A plot is drawn at 96 pixels to the inch, and its smallest letters are 9 points.
    scales = "[...document.images].map((it) => it.width / it.getAttribute('width'))"
    assert min(page.evaluate(scales)) * 9 * 96 / 72 >= 10

    def shade(selector):
        shot = Image.open(io.BytesIO(page.locator(selector).first.screenshot()))
        return np.median(shot.convert("L"))

    assert lowest_contrast(page.locator(".n5")) >= 4.5
    assert max(map(shade, ["img", "table", ".n5"])) < 40
    assert page.evaluate("getComputedStyle(document.body).color") == "rgb(230, 230, 230)"
    page.emulate_media(media="print")
    assert min(map(shade, ["img", "table", ".n5"])) > 230


def test_on_a_large_file_every_count_shown_is_exact(show):
    rng = np.random.default_rng(0)
    y = rng.random(400_000) < 0.1
    scores = rng.normal(2.0 * y)
    root = show(report(y, scores, threshold=1.25)).locator(".n5")
    root.wait_for()
    assert counts(root) == matrix(y, scores, 1.25)
    for asked in (-0.7, 0.123, 2.5):
        shown = set_threshold(root, asked)
        assert 0 < shown - asked < 0.001
        assert counts(root) == matrix(y, scores, shown)


def test_on_a_large_file_the_keys_cross_a_gap_in_the_scores(show):
    rng = np.random.default_rng(0)
    y = rng.random(150_000) < 0.1
    root = show(report(y, 0.3 * rng.random(len(y)) + 0.7 * y)).locator(".n5")
    seen = []
    for key in ["ArrowDown"] * 3:
        root.get_by_role("slider").press(key)
        seen.append(threshold(root))
    assert 0.5 > seen[0] > seen[1] > seen[2]
