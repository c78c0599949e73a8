"""The explorers and the report in a real JupyterLab."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn import metrics

from tests.browser import reading
from tests.browser.lab import MNIST

pytestmark = [pytest.mark.browser, pytest.mark.kernel, pytest.mark.xdist_group("lab")]

THRESHOLD = 'ThresholdExplorer(fives, scores, images=X, classes=("not five", "five"))'
FOUR_COUNTS = 'FourCounts({"Tumour screen": [[89, 1], [9, 1]], "Never5": [[54579, 0], [5421, 0]]})'
MATRIX = "MatrixExplorer(y, y_pred, images=X)"
COSTS = 'CostExplorer(fives, scores["SGD"])'
GROUPS = 'GroupExplorer(fives, scores["forest"], np.where(X[:, 350] > 0, "<b>ink</b>", "blank"))'
EXPLORERS = [THRESHOLD, FOUR_COUNTS, MATRIX, COSTS, GROUPS]

# 32 positives in 50,000, and most probabilities under 0.001.
RARE = """
rare = np.arange(50_000) < 32
logits = np.random.default_rng(0).normal(-11 + 7 * rare, 2.2)
chances = 1 / (1 + np.exp(-logits))
"""

LAID_OUT = """() =>
  Math.abs(jupyterapp.shell.currentWidget.node.getBoundingClientRect().right - innerWidth) < 60"""
AT_REST = """(root) =>
  Promise.allSettled(root.getAnimations({ subtree: true }).map((each) => each.finished))"""
PIXELS = """(canvas, place) =>
  [...canvas.getContext("2d").getImageData(30 * place + 1, 0, 28, 28).data]
    .filter((_, at) => at % 4 === 0)"""
PLACES = """(all) => all.flatMap((dot) => {
  const [own, plot] = [dot, dot.parentNode.firstChild].map((each) => each.getBoundingClientRect());
  const [x, y] = [own.x + own.width / 2, own.y + own.height / 2];
  return [(x - plot.x) / plot.width, (plot.bottom - y) / plot.height];
})"""


@pytest.fixture(scope="module")
def mnist(tmp_path_factory):
    names = {}
    with pytest.MonkeyPatch.context() as patch:
        # This outlives the empty cache that each test is given, so it needs one of its own.
        patch.setenv("NEVER5_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.delenv("NEVER5_RETRAIN", raising=False)
        exec(MNIST, names)
    return names


def scikit_counts(target, scores, threshold):
    return metrics.confusion_matrix(target, np.asarray(scores) >= threshold).ravel().tolist()


def rows_in(part):
    rows = part.evaluate_all("(all) => all.flatMap((canvas) => canvas.dataset.rows.split(','))")
    return [int(row) for row in rows if row]


def test_dragging_moves_everything_together(lab, mnist):
    fives, scores = mnist["fives"], mnist["scores"]["SGD"]
    root = lab.explorer(THRESHOLD)
    assert reading.counts(root) == [53892, 687, 1891, 3530]
    box = root.get_by_role("slider").bounding_box()
    lab.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 30)
    lab.page.mouse.down()
    seen = set()
    for place in (0.3, 0.6, 0.8):
        lab.page.mouse.move(box["x"] + place * box["width"], box["y"] + 30, steps=5)
        threshold = reading.threshold(root)
        seen.add(threshold)
        tn, fp, _, _ = expected = scikit_counts(fives, scores, threshold)
        assert reading.counts(root) == expected
        precision, recall, f1, _ = metrics.precision_recall_fscore_support(
            fives, scores >= threshold, average="binary"
        )
        fpr = fp / (fp + tn)
        reading.expect_measures(
            root, precision=precision, recall=recall, F1=f1, false_positive_rate=fpr
        )
        points = root.locator(".n5-point").evaluate_all(PLACES)
        assert points == pytest.approx([recall, precision, fpr, recall], abs=0.001)
        order, cut = np.argsort(scores), (scores < threshold).sum()
        assert set(rows_in(root.locator(".n5-strip canvas"))) == set(order[cut - 7 : cut + 7])
    lab.page.mouse.up()
    assert len(seen) == 3
    lab.wait_until(f"it.threshold == {threshold}")


def test_the_keys_step_through_the_forests_tied_scores_to_both_ends(lab, mnist):
    fives, scores = mnist["fives"], mnist["scores"]["forest"]
    root = lab.explorer(THRESHOLD)
    root.get_by_role("button", name="forest").click()
    root.get_by_role("slider").press("Home")
    thresholds = [*np.unique(scores), np.inf]
    for threshold in thresholds[:5]:
        assert reading.counts(root) == scikit_counts(fives, scores, threshold)
        lab.page.keyboard.press("ArrowRight")
    enter(root, str(thresholds[-5]))
    for threshold in thresholds[-5:]:
        assert reading.counts(root) == scikit_counts(fives, scores, threshold)
        root.get_by_role("slider").press("ArrowRight")
    reading.expect_measures(root, precision="undefined", recall=0, F1=0)
    lab.page.keyboard.press("ArrowLeft")
    assert reading.counts(root) == scikit_counts(fives, scores, scores.max())
    lab.page.keyboard.press("PageDown")
    lower = reading.threshold(root)
    lab.page.keyboard.press("ArrowUp")
    assert lower < reading.threshold(root) < scores.max()
    lab.page.keyboard.press("End")
    assert reading.counts(root) == [54579, 0, 5421, 0]
    assert (
        len(rows_in(root.locator("canvas"))) == 7
    )  # none is called five, so none is a false alarm
    expect(root.get_by_role("status")).to_contain_text("5,421 false negatives")


def test_a_held_key_loses_no_step(lab, mnist):
    root = lab.explorer(THRESHOLD)
    root.get_by_role("button", name="forest").click()
    root.get_by_role("slider").evaluate(
        """async (slider) => {
          const press = (key) => slider.dispatchEvent(new KeyboardEvent("keydown", { key }));
          const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
          await pause(300);
          press("Home");
          for (let step = 0; step < 30; step++) {
            press("ArrowRight");
            await pause(20);
          }
        }"""
    )
    expected = np.unique(mnist["scores"]["forest"])[30]
    assert reading.threshold(root) == expected
    lab.wait_until(f"it.threshold == {expected}")


def test_one_step_sends_one_digit_across(lab, mnist):
    scores = mnist["scores"]["SGD"]
    root = lab.explorer(THRESHOLD)
    row = np.flatnonzero(scores == scores[scores >= 0].min())[0]
    left, right = root.locator(".n5-half").all()
    before, after = ("TP", "FN") if mnist["fives"][row] else ("FP", "TN")
    assert rows_in(right.locator("canvas"))[0] == row
    expect(right.locator(".n5-band").first).to_have_text(before)
    root.get_by_role("button", name="Raise the threshold").click()
    root.evaluate(AT_REST)
    expect(left.locator(".n5-band").last).to_have_text(after)
    line, band = (each.bounding_box() for each in (root, left.locator(".n5-band").last))
    assert 0 < line["x"] + line["width"] / 2 - band["x"] - band["width"] < 15
    drawn = 255 - np.array(left.locator("canvas").evaluate(PIXELS, 6))
    assert np.abs(drawn - mnist["X"][row]).max() < 64


def test_choosing_a_cell_shows_digits_from_it(lab, mnist):
    root = lab.explorer(THRESHOLD)
    for number, cell in enumerate(reading.CELLS):
        root.locator(f".n5-box[data-cell={cell}]").press("Enter")
        rows = rows_in(root.locator(".n5-gallery canvas"))
        cells = 2 * mnist["fives"][rows] + (mnist["scores"]["SGD"][rows] >= 0)
        assert len(set(rows)) == 20
        assert set(cells) == {number}


def test_python_sets_the_threshold_and_the_model(lab, mnist):
    root = lab.explorer(THRESHOLD)
    for model, scores in mnist["scores"].items():
        tie = scores[0]
        for threshold in (tie, -np.inf, np.nextafter(tie, np.inf), scores.min(), np.inf):
            lab.python(f"it.model = {model!r}; it.threshold = float('{threshold}')")
            expected = scikit_counts(mnist["fives"], scores, threshold)
            expect(root.locator(".n5-count")).to_have_text([f"{n:,}" for n in expected])


def test_any_labels_work_without_images_and_stay_text(lab):
    labels, scores = ["<b>$x$</b>", "ok", "ok", "<b>$x$</b>", "ok"], [7, 7, 2, 9, 8]
    root = lab.explorer(f"ThresholdExplorer({labels}, {scores}, positive='<b>$x$</b>')")
    root.get_by_role("spinbutton", name="Threshold").fill("7")
    lab.page.keyboard.press("Enter")
    assert reading.counts(root) == [1, 2, 0, 2]
    expect(root).to_contain_text("really <b>$x$</b>: 2")
    expect(root.locator("canvas, mjx-container")).to_have_count(0)


def test_four_counts_follows_the_keys_and_python(lab):
    root = lab.explorer(FOUR_COUNTS)
    reading.expect_measures(root, accuracy=0.9, precision=0.5, recall=0.1, arithmetic=0.3)
    reading.expect_measures(root, geometric=0.05**0.5, harmonic=1 / 6, F1=1 / 6)
    dots = root.locator(".n5-box path").evaluate_all("(all) => all.map((p) => p.getAttribute('d'))")
    assert [path.count("M") for path in dots] == [89, 1, 9, 1]
    root.get_by_role("slider", name="true positives").press("ArrowRight")
    root.get_by_role("spinbutton", name="false negatives").fill("6")
    reading.expect_measures(root, precision=2 / 3, recall=2 / 8)
    lab.wait_until("it.matrix.tolist() == [[89, 1], [6, 2]]")
    root.get_by_role("button", name="Never5").click()
    reading.expect_measures(root, precision="undefined", recall=0, harmonic="undefined", F1=0)
    lab.wait_until("it.matrix[1, 0] == 5421")
    lab.python("it.matrix = [[0, 0], [0, 0]]")
    reading.expect_measures(root, accuracy="undefined", recall="undefined", F1="undefined")


def test_four_counts_outlines_what_a_measure_divides_by(lab):
    root = lab.explorer(FOUR_COUNTS)
    divisors = {"accuracy": reading.CELLS, "precision": ["FP", "TP"], "recall": ["FN", "TP"]}
    for name, cells in divisors.items():
        root.locator(f".n5-meter[data-measure={name}]").click()
        outlined = root.locator("[data-divisor=true]")
        assert outlined.evaluate_all("(all) => all.map((box) => box.dataset.cell)") == cells


def test_the_matrix_has_three_views_and_the_digits_of_each_cell(lab, mnist):
    y, y_pred = mnist["y"], mnist["y_pred"]
    matrix = metrics.confusion_matrix(y, y_pred)
    shares = [
        "0" if s == 0 else "<0.1%" if s < 0.1 else f"{s:.1f}%"
        for s in 100 * metrics.confusion_matrix(y, y_pred, normalize="true").ravel()
    ]
    root = lab.explorer(MATRIX)
    cells = root.get_by_role("gridcell").and_(root.locator("[aria-label]"))
    assert cells.all_inner_texts() == [f"{count:,}" for count in matrix.flat]
    root.get_by_role("button", name="per cent of each row").click()
    assert cells.all_inner_texts() == shares
    lab.python("it.view = 'errors'")
    expect(cells).to_have_text(["" if at % 11 == 0 else text for at, text in enumerate(shares)])
    cells.nth(22).click()
    lab.page.keyboard.press("ArrowDown")
    expect(root.locator(".n5-summary")).to_contain_text(f"Really 3, called 2: {matrix[3, 2]} of")
    drawn = 255 - np.array(root.locator("canvas").last.evaluate(PIXELS, 4))
    assert np.abs(drawn - mnist["X"][(y == 3) & (y_pred == 2)]).max(axis=1).min() < 64


@pytest.mark.parametrize("code", EXPLORERS, ids=lambda code: code.partition("(")[0])
def test_it_fits_a_narrow_window_and_a_projector_and_names_its_controls(lab, code):
    lab.page.set_viewport_size({"width": 390, "height": 1080})
    root = lab.explorer(code)
    for width in (390, 1920):
        lab.page.set_viewport_size({"width": width, "height": 1080})
        lab.page.wait_for_function(LAID_OUT)
        assert reading.sticking_out(root) == []
        assert root.bounding_box()["x"] + root.bounding_box()["width"] <= width

    lines = root.aria_snapshot().splitlines()
    roles = ("- button", "- slider", "- spinbutton", "- img", "- grid ")
    controls = [line for line in lines if line.replace("'", "").strip().startswith(roles)]
    assert len(controls) > 3
    # A name comes straight after the role. A value is in quotes too, but after a colon.
    assert [line for line in controls if not re.match(r"[ '-]+\w+ \"", line)] == []


def test_presentation_mode_enlarges_it(lab):
    label = lab.explorer(THRESHOLD).locator(".n5-count").first
    size = "(each) => parseFloat(getComputedStyle(each).fontSize)"
    before = label.evaluate(size)
    lab.command("application:toggle-presentation-mode")
    after = label.evaluate(size)
    lab.command("application:toggle-presentation-mode")
    assert after > 1.15 * before


def test_the_text_is_legible_in_both_themes(lab):
    lab.command("notebook:clear-all-cell-outputs")
    roots = lab.show(f"display({', '.join(EXPLORERS)})").locator(".n5")
    expect(roots).to_have_count(len(EXPLORERS))
    for theme, paper in [("Dark", "rgb(17, 17, 17)"), ("Light", "rgb(255, 255, 255)")]:
        lab.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        expect(lab.page.locator(".jp-Notebook")).to_have_css("background-color", paper)
        for code, root in zip(EXPLORERS, roots.all(), strict=True):
            expect(root).to_have_css("background-color", paper)
            root.evaluate(AT_REST)
            assert reading.lowest_contrast(root) >= 4.5, (theme, code)


def test_a_console_error_is_noticed(lab):
    with lab.page.expect_console_message():
        lab.page.evaluate("console.error('on purpose')")
    assert lab.errors.pop() == "on purpose"


def test_a_request_for_another_host_is_refused_and_noticed(lab):
    # The same server under another name, which would answer if it were asked.
    url = lab.server.address.replace("127.0.0.1", "localhost") + "api"
    fetch = "(url) => fetch(url, { mode: 'no-cors' }).then(() => 'answered', () => 'refused')"
    with lab.page.expect_console_message(lambda line: "ERR_NAME_NOT_RESOLVED" in line.text):
        assert lab.page.evaluate(fetch, url) == "refused"
    assert f"A request left the server: {url}" in lab.errors
    lab.errors.clear()


def test_a_notebook_shows_the_report_with_labels_as_text(lab):
    label = "<b>$x$</b>"
    other = "</script><img src=x onerror=alert(1)>"
    output = lab.show(
        f"from never5 import report\nreport(np.where(fives, {label!r}, {other!r}), scores, "
        f"positive={label!r}, threshold={{'SGD': 0, 'forest': 0.5}})"
    )
    expect(output.locator("img")).to_have_count(4)
    lab.page.wait_for_timeout(1000)  # for MathJax, which must find nothing to do
    expect(output).to_contain_text(f"really {label}")
    expect(output).to_contain_text("TP 3,530")


def test_the_cost_explorer_reweights_the_classes_and_finds_the_cheapest_threshold(lab, mnist):
    fives, scores = mnist["fives"], mnist["scores"]["SGD"]
    root = lab.explorer(COSTS)
    for name, keys in [("Prevalence", ["ArrowLeft"] * 3), ("Cost of a miss", ["ArrowRight"] * 4)]:
        for key in keys:
            root.get_by_role("slider", name=name).press(key)
    lab.wait_until("(it.prevalence, it.miss_cost) == (0.01, 20)")
    weights = np.where(fives, 100 / fives.sum(), 9900 / (~fives).sum())
    matrix = metrics.confusion_matrix(fives, scores >= 0, sample_weight=weights)
    assert reading.counts(root) == matrix.round().ravel().tolist()
    precision = metrics.precision_score(fives, scores >= 0, sample_weight=weights)
    reading.expect_measures(root, precision=precision)

    fprs, recalls, thresholds = metrics.roc_curve(fives, scores)
    costs = 9900 * fprs + 20 * 100 * (1 - recalls)
    root.get_by_role("button", name="Go to the cheapest threshold").click()
    expect(root.locator(".n5-cost")).to_have_text(f"Cost for 10,000 cases: {costs.min():,.0f}")
    lab.wait_until(f"it.threshold == {thresholds[costs.argmin()]}")

    root.locator(".n5-valley").click(position={"x": 5, "y": 50})
    lab.wait_until("it.threshold < -70000")
    lab.python("it.threshold, it.prevalence = np.inf, 0.25")
    expect(root.locator(".n5-cost")).to_have_text("Cost for 10,000 cases: 50,000")
    reading.expect_measures(root, precision="undefined")


def test_two_groups_move_apart_or_together(lab, mnist):
    fives, scores, inked = mnist["fives"], mnist["scores"]["forest"], mnist["X"][:, 350] > 0

    def expect_at(*thresholds):
        counts = [
            scikit_counts(fives[rows], scores[rows], threshold)
            for rows, threshold in zip([inked, ~inked], thresholds, strict=True)
        ]
        tn, fp, fn, tp = np.transpose(counts)
        for name, pair in {
            "recall": tp / (tp + fn),
            "false positive rate": fp / (fp + tn),
            "precision": tp / (tp + fp),
            "share flagged": (tp + fp) / (tn + fp + fn + tp),
        }.items():
            shown = root.locator(f'[data-measure="{name}"] :is(.n5-value, .n5-gap)')
            expect(shown).to_have_text([f"{each:.3f}" for each in (*pair, np.ptp(pair))])

    root = lab.explorer(GROUPS)
    expect_at(0.5, 0.5)
    root.get_by_role("slider", name="Threshold for <b>ink</b>").click(position={"x": 80, "y": 30})
    dragged = float(root.get_by_role("slider").first.get_attribute("aria-valuenow"))
    assert dragged < 0.4
    expect_at(dragged, 0.5)
    lab.wait_until(f"list(it.thresholds.values()) == [{dragged}, 0.5]")
    lab.python("it.thresholds = {'blank': 0.7}")
    expect_at(dragged, 0.7)
    root.get_by_role("button", name="together").click()
    expect_at(dragged, dragged)
    root.get_by_role("slider", name="Threshold for blank").press("Home")
    expect_at(0, 0)
    root.get_by_role("button", name="one at a time").click()
    enter(root, "0.25", "Threshold for blank")
    expect_at(0, 0.25)
    root.get_by_role("button", name="Put both back at 0.5").click()
    expect_at(0.5, 0.5)
    expect(root.get_by_role("spinbutton").last).to_have_value("0.5")
    lab.wait_until("list(it.thresholds.values()) == [0.5, 0.5]")


@pytest.mark.parametrize(
    ("code", "value"),
    [
        ("ThresholdExplorer([0, 1] * 20, range(40))", "it.threshold"),
        (
            "GroupExplorer([0, 1] * 40, [*range(40)] * 2, ['a'] * 40 + ['b'] * 40)",
            "it.thresholds['a']",
        ),
        (FOUR_COUNTS, "it.matrix[0, 0]"),
    ],
    ids=["threshold", "groups", "four counts"],
)
def test_keys_in_a_box_start_from_what_was_typed_and_never_run_the_cell(lab, code, value):
    box = lab.explorer(code).get_by_role("spinbutton").first
    lab.python("first = it")
    for typed, key, expected in [
        ("5", "ArrowUp", 6),
        ("30", "ArrowDown", 29),
        ("12", "Shift+Enter", 12),
        ("14", "Control+Enter", 14),
    ]:
        box.fill(typed)
        box.press(key)
        expect(box).to_have_value(str(expected))
        lab.wait_until(f"it is not first or {value} == {expected}")
        assert lab.python("print(it is first)") == "True"
        expect(box).to_be_focused()


def enter(root, text, name="Threshold"):
    box = root.get_by_role("spinbutton", name=name)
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
    assert 0.2 < lowest.evaluate_all(PLACES)[0] < 0.8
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
        enter(root, unclear).press("ArrowUp")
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
