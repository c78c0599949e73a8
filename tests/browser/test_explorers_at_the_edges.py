"""The explorers on skewed scores, long names and pasted numbers, and after their kernel is gone."""

import re

import nbformat
import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser import reading
from tests.browser.lab import Lab

pytestmark = [pytest.mark.browser, pytest.mark.kernel, pytest.mark.xdist_group("lab")]

# 32 positives in 50,000, and most probabilities under 0.001.
RARE = """
rare = np.arange(50_000) < 32
logits = np.random.default_rng(0).normal(-11 + 7 * rare, 2.2)
chances = 1 / (1 + np.exp(-logits))
"""


def enter(root, text):
    box = root.get_by_role("spinbutton", name="Threshold")
    box.fill(text)
    box.press("Enter")
    return box


@pytest.mark.parametrize("scores", ["chances", "1 - chances", "np.exp(logits + 15)"])
def test_skewed_scores_can_be_dragged_through(lab, scores):
    lab.python(RARE)
    root = lab.explorer(f"ThresholdExplorer(rare, {scores})")
    expect(root).to_contain_text("a scale that stretches")
    marks = root.locator(".n5-ticks span").all_text_contents()
    assert len(marks) >= 4 and all(
        re.fullmatch(r"[01.,]+|0\.9+|0\.5|1e−\d+", each) for each in marks
    )
    box = root.get_by_role("slider").bounding_box()
    lab.page.mouse.move(box["x"] + 1, box["y"] + 30)
    lab.page.mouse.down()
    false_alarms = []
    for place in np.linspace(0, 1, 26):
        lab.page.mouse.move(box["x"] + place * box["width"], box["y"] + 30)
        false_alarms.append(reading.counts(root)[1])
    lab.page.mouse.up()
    assert (false_alarms[0], false_alarms[-1]) == (49_968, 0)
    assert 0 <= min(-np.diff(false_alarms)) <= max(-np.diff(false_alarms)) < 8000


def test_the_cost_valley_of_skewed_scores_is_in_sight_and_no_count_is_rounded_to_none(lab):
    lab.python(RARE)
    root = lab.explorer("CostExplorer(rare, chances, miss_cost=500)")
    lowest = root.locator(".n5-valley .n5-point")
    assert 20 < lowest.evaluate("(dot) => parseFloat(dot.style.left)") < 80
    root = lab.explorer('CostExplorer(fives, scores["SGD"], prevalence=0.001)')
    root.get_by_role("button", name="Go to the cheapest threshold").click()
    reading.expect_measures(root, precision=1)
    assert 0 < reading.counts(root)[3] < 0.1


def test_the_box_reads_and_writes_numbers_as_the_lessons_do(lab):
    root = lab.explorer('ThresholdExplorer(fives, scores["SGD"])')
    for text, value in [("−10,000", -10000), ("3.17277e-10", 3.17277e-10), ("-8598", -8598)]:
        box = enter(root, text)
        lab.wait_until(f"it.threshold == {value}")
        assert reading.threshold(root) == value
        assert box.evaluate("(box) => box.scrollWidth <= box.clientWidth")
    for key in ["ArrowRight"] * 3 + ["ArrowDown"]:
        root.get_by_role("slider").press(key)
        assert len(box.input_value()) <= len("−8,598.569")
        alarms = lab.python(f"print((scores['SGD'] >= {reading.threshold(root)}).sum())")
        assert sum(reading.counts(root)[1::2]) == int(alarms)
    before = reading.counts(root)
    for unclear in ("0,500", "ten", ""):
        enter(root, unclear)
        expect(root.get_by_role("alert")).to_contain_text("not clearly a number")
        assert reading.counts(root) == before


def test_a_long_class_name_takes_no_more_room(lab):
    def height(name):
        code = f"ThresholdExplorer(fives, scores, images=X, classes=('not {name}', '{name}'))"
        root = lab.explorer(code)
        assert reading.sticking_out(root) == []
        return root.bounding_box()["height"]

    assert height("invasive ductal carcinoma of the breast, second grade") < 1.15 * height("five")


def test_the_slider_reaches_lesson_03s_count_and_the_dots_shrink_back(lab):
    root = lab.explorer('FourCounts({"screen": [[89, 1], [9, 1]]})')
    root.get_by_role("slider", name="true negatives").fill("989")
    expect(root).to_contain_text("Each full dot is 10 cases")
    root.get_by_role("spinbutton", name="true negatives").fill("89")
    expect(root).to_contain_text("Each dot is one case")


def test_a_reopened_notebook_shows_the_picture_and_what_to_do(server, context):
    code = 'from never5.explorers import FourCounts\nFourCounts({"screen": [[89, 1], [9, 1]]})'
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python"}}
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)], metadata=kernel)
    nbformat.write(notebook, server.folder / "again.ipynb")
    with context.new_page() as page:
        lab = Lab(page, server)
        live, picture = page.locator(".n5"), page.locator(".jp-OutputArea img")
        lab.open("again.ipynb")
        lab.command("notebook:run-all-cells")
        expect(live).to_be_visible()
        expect(picture).to_be_hidden()
        lab.command("docmanager:save")
        server.shut_down("again.ipynb")
        assert (server.folder / "again.ipynb").stat().st_size < 100_000

        lab.open("again.ipynb")
        expect(picture).to_be_visible()
        expect(page.locator(".jp-OutputArea").get_by_text("Run All Cells")).to_be_visible()
        dead = page.get_by_text("model not found")
        expect(dead).to_have_count(1)
        expect(dead).to_be_hidden()
        lab.command("notebook:run-all-cells")
        expect(live).to_be_visible()
        expect(picture).to_be_hidden()
    server.shut_down("again.ipynb")
