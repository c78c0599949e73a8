"""The report's page, opened from a file with no network."""

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.metrics import confusion_matrix

from never5 import report
from tests.browser.reading import counts, threshold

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


def matrix(y, scores, cut):
    return confusion_matrix(y, scores >= cut).ravel().tolist()


def test_the_page_explores_each_model_and_keeps_names_as_text(show):
    rng = np.random.default_rng(0)
    y = rng.random(300) < 0.3
    scores = {"<i>$a$": (rng.random(300) + y) / 2, "__proto__": rng.normal(y - 0.5)}
    page = show(report(np.where(y, POSITIVE, NEGATIVE), scores, positive=POSITIVE))
    root = page.locator(".n5")
    root.wait_for()
    assert counts(root) == matrix(y, scores["<i>$a$"], 0.5)
    root.get_by_role("button", name="__proto__").click()
    assert counts(root) == matrix(y, scores["__proto__"], 0)
    assert set_threshold(root, 0.3) == 0.3
    assert counts(root) == matrix(y, scores["__proto__"], 0.3)

    for label in (POSITIVE, NEGATIVE):
        expect(page.locator("table").first).to_contain_text(f"really {label}")
        expect(root).to_contain_text(f"really {label}")
    assert page.evaluate("[...document.images].map((each) => each.naturalWidth > 0)") == [True] * 2
    notes = page.locator("details", has_text="07_roc_and_auc.ipynb").first
    notes.locator("summary").click()
    expect(notes.locator("li").first).to_be_visible()
    page.set_viewport_size({"width": 420, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 420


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
