"""nbval does not compare pictures, so these check the data that is drawn."""

import base64
import io
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.text import Text
from PIL import Image
from scipy.stats import binomtest
from sklearn.calibration import calibration_curve
from sklearn.metrics import confusion_matrix, roc_auc_score

from never5 import plots
from never5.plots import stills, style

CELLS = ["TN", "FP", "FN", "TP"]
TRUTH = np.array([0, 0, 0, 0, 0, 0, 1, 1, 1, 1], bool)
SCORES = np.array([-4.0, -3, -2, -1, 0, 2, -2, 0, 3, 4])
IMAGES = np.repeat(np.arange(1, 11), 784).reshape(10, 784)  # each is one shade: its row plus one


@pytest.fixture(autouse=True)
def close_figures():
    plt.switch_backend("agg")
    yield
    plt.close("all")


def rows_shown(image):
    shades = np.asarray(image.get_array())[::28, ::28].ravel()
    return [int(shade) - 1 for shade in shades if shade]


def texts(ax):
    return [text.get_text() for text in ax.texts]


def test_digits_stand_above_their_captions():
    ax = plots.digits(IMAGES[[3, 1]], ["a", "b"])
    assert rows_shown(ax.images[0]) == [3, 1]
    assert [label.get_text() for label in ax.get_xticklabels()] == ["a", "b"]


def test_digit_rows_cuts_long_rows_and_pads_short_ones():
    ax = plots.digit_rows({"long": IMAGES, "empty": IMAGES[:0], "short": IMAGES[9:]}, columns=3)
    assert rows_shown(ax.images[0]) == [0, 1, 2, 9]
    assert ax.images[0].get_array().shape == (3 * 28, 3 * 28)


def test_digit_matrix_puts_each_digit_in_scikit_learns_cell():
    ax = plots.digit_matrix(IMAGES, TRUTH, SCORES >= 0)
    assert [rows_shown(image) for image in ax.images] == [[0, 1, 2, 3], [4, 5], [6], [7, 8, 9]]
    counts = confusion_matrix(TRUTH, SCORES >= 0).ravel()
    assert [text.split("(")[1] for text in texts(ax)] == [
        f"{cell}): {count}" for cell, count in zip(CELLS, counts, strict=True)
    ]
    corners = [(int(image.get_extent()[3]), int(image.get_extent()[0])) for image in ax.images]
    assert corners == [(0, 0), (0, 1), (1, 0), (1, 1)]
    assert ax.yaxis_inverted()


def test_digit_matrix_draws_never5s_empty_column():
    ax = plots.digit_matrix(IMAGES, TRUTH, np.zeros(10, bool))
    assert [len(rows_shown(image)) for image in ax.images] == [6, 0, 4, 0]


def test_piles_keep_the_true_proportions():
    found, false_alarms, missed = (IMAGES[[row] * size] for row, size in enumerate([60, 20, 40]))
    alarms, fives = plots.piles(found, false_alarms, missed)
    assert rows_shown(alarms.images[0]) == [0] * 15 + [1] * 5
    assert rows_shown(fives.images[0]) == [0] * 12 + [2] * 8


def test_threshold_rows_sorts_by_score_and_counts_a_tie_as_an_alarm():
    ax = plots.threshold_rows(IMAGES[:4], [True, False, True, False], [3, 2, 0, 1], [2])
    assert rows_shown(ax.images[0]) == [2, 3, 1, 0]
    assert texts(ax)[:4] == ["FN", "TN", "FP", "TP"]


@pytest.mark.parametrize(
    ("outline", "box"), [("precision", (1, 0, 1, 2)), ("recall", (0, 1, 2, 1))]
)
def test_case_dots_has_a_dot_for_each_case_and_boxes_the_denominator(outline, box):
    ax = plots.case_dots([[89, 2], [9, 1]], ("no", "yes"), outline=outline)
    dots = {to_hex(c.get_facecolor()[0]).upper(): len(c.get_offsets()) for c in ax.collections}
    assert [dots[plots.COLOURS[cell]] for cell in CELLS] == [89, 2, 9, 1]
    assert ax.patches[-1].get_bbox().bounds == box


@pytest.mark.parametrize("threshold", [-9, 0, 2.5, 9])
def test_score_histograms_label_the_four_counts(threshold):
    axes = plots.score_histograms(TRUTH, SCORES, threshold)
    counts = confusion_matrix(TRUTH, np.greater_equal(SCORES, threshold)).ravel()
    labels = [text for ax in axes for text in texts(ax) if ":" in text]
    assert labels == [f"{cell}: {count}" for cell, count in zip(CELLS, counts, strict=True)]
    for ax in axes:
        (below, edges, _), (above, _, _) = (patch.get_data() for patch in ax.patches)
        assert not below[edges[:-1] >= threshold].any()
        assert not above[edges[1:] <= threshold].any()


def test_pair_grids_marks_add_up_to_the_auc():
    marks = texts(plots.pair_grid(TRUTH, SCORES))
    assert (len(marks), marks.count("½")) == (24, 2)
    assert (marks.count("✓") + 1) / 24 == pytest.approx(roc_auc_score(TRUTH, SCORES))


def test_each_fold_is_predicted_once():
    ax = plots.fold_diagram(4)
    predicted = [text.get_position() for text in ax.texts if text.get_text() == "predict these"]
    assert predicted == [(fold, fold) for fold in range(4)]


def test_show_keeps_the_colours_and_escapes_the_alt_text(monkeypatch):
    shown = []
    monkeypatch.setattr(style, "display", lambda bundle, **options: shown.append(bundle))
    plots.case_dots([[3, 2], [2, 1]], ("no", "yes"))
    plots.show('A "b" <c>')
    assert 'alt="A &quot;b&quot; &lt;c&gt;"' in shown[0]["text/html"]
    image = Image.open(io.BytesIO(base64.b64decode(shown[0]["image/png"]))).convert("RGB")
    colours = np.array([colour for _, colour in image.getcolors()])
    for cell in CELLS:
        assert np.abs(colours - list(bytes.fromhex(plots.COLOURS[cell][1:]))).max(axis=1).min() <= 6
    assert plt.get_fignums() == []


def test_a_reliability_diagram_has_scikit_learns_points_and_wilsons_bars():
    generator = np.random.default_rng(0)
    chances = generator.choice([0, 0.1, 0.15, 0.3, 0.7, 0.71, 1], 300)  # on and off the edges
    truth = generator.random(300) < chances**2
    ax = plots.reliability(truth, chances)
    seen, said = calibration_curve(truth, chances, n_bins=10)
    assert np.allclose(ax.lines[1].get_data(), [said, seen])
    inside = truth[chances == 0.71]
    wilson = binomtest(inside.sum(), len(inside)).proportion_ci(method="wilson")
    assert np.allclose(ax.collections[0].get_segments()[-2][:, 1], wilson)
    with pytest.raises(ValueError, match="run from -4 to 4"):
        plots.reliability(TRUTH, SCORES)


def test_intervals_are_drawn_and_written_in_order():
    ax = plots.intervals({"$a$": (0.5, 0.25, 0.75), "b": (0.2, 0.1, 0.4)}, places=2)
    assert [each.get_segments()[0][:, 0].tolist() for each in ax.collections] == [
        [0.25, 0.75],
        [0.1, 0.4],
    ]
    assert [text.get_text() for text in ax.texts] == ["0.25 to 0.75", "0.10 to 0.40"]
    assert [label.get_text() for label in ax.get_yticklabels()] == [r"\$a\$", "b"]


@pytest.mark.parametrize(
    ("name", "arguments"),
    {
        "digits": [IMAGES[:1], ["a"]],
        "digit_rows": [{"a": IMAGES}],
        "digit_matrix": [IMAGES, TRUTH, TRUTH],
        "threshold_rows": [IMAGES, TRUTH, SCORES, [0]],
        "case_dots": [[[1, 2], [3, 4]], ("no", "yes")],
        "fold_diagram": [2],
        "pair_grid": [TRUTH, SCORES],
        "intervals": [{"a": (0.5, 0.2, 0.7)}],
        "reliability": [TRUTH, TRUTH / 2],
    }.items(),
)
def test_it_draws_on_the_axes_that_it_is_given(name, arguments):
    figure, (given, other) = plt.subplots(2)
    assert getattr(plots, name)(*arguments, ax=given) is given
    assert (given.has_data(), other.has_data()) == (True, False)
    assert plt.get_fignums() == [figure.number]


@pytest.mark.parametrize(
    "draw",
    [
        lambda label: plots.digits(IMAGES[:2], [label, 5]),
        lambda label: plots.digit_rows({label: IMAGES, 5: IMAGES}),
        lambda label: plots.case_dots([[1, 2], [3, 4]], (label, label)),
        lambda label: plots.intervals({label: (0.5, 0.2, 0.7)}),
        lambda label: stills.threshold(TRUTH, SCORES, 0, (label, label), IMAGES),
        lambda label: stills.groups(
            {label: (TRUTH, SCORES), "b": (TRUTH, SCORES)}, {label: 0, "b": 0}
        ),
        lambda label: stills.matrix(np.eye(2, dtype=int), [label, "b"], "counts", (0, 0), None),
    ],
    ids=["digits", "digit_rows", "case_dots", "intervals", "threshold", "groups", "matrix"],
)
def test_a_label_is_drawn_as_it_was_written(draw):
    label = r"$^$, \$5 or $9$"
    draw(label)
    svg = io.StringIO()
    with plt.rc_context({"svg.fonttype": "none"}):
        plt.savefig(svg, format="svg")
    drawn = [
        each.text or "" for each in ElementTree.fromstring(svg.getvalue()).findall(".//{*}text")
    ]
    assert any(label in each for each in drawn)
    assert "<tspan" not in svg.getvalue()  # which is how mathematics is written


def test_digit_words_are_singular_and_plural():
    assert plots.digit_words(np.uint8(0)) == ("zero", "zeros")
    assert plots.digit_words(6) == ("six", "sixes")
    assert plots.digit_words(9) == ("nine", "nines")


@pytest.mark.parametrize("digit", [-1, 10, 2.5, "5", None])
def test_only_a_digit_has_words(digit):
    with pytest.raises(ValueError, match="from 0 to 9"):
        plots.digit_words(digit)


@pytest.mark.parametrize(
    ("draw", "arguments"),
    [
        (plots.digit_matrix, (IMAGES, TRUTH, SCORES >= 0)),
        (plots.pair_grid, (TRUTH, SCORES)),
        (plots.piles, (IMAGES, IMAGES, IMAGES)),
        (plots.score_histograms, (TRUTH, SCORES, 0)),
        (plots.threshold_rows, (IMAGES, TRUTH, SCORES, [0])),
    ],
)
def test_a_figure_names_its_digit_which_is_five_unless_given(draw, arguments):
    def words(**options):
        draw(*arguments, **options)
        return " ".join(text.get_text() for text in plt.gcf().findobj(Text))

    assert "five" in words()
    assert words(digit=9) == words().replace("five", "nine")


@pytest.mark.parametrize(
    ("errors", "labels"), [(0, ["found"]), (1, ["found", "FP"]), (3, ["found", "false alarms"])]
)
def test_a_thin_pile_has_a_label_that_fits(errors, labels):
    alarms, _ = plots.piles(IMAGES[[0] * (20 - errors)], IMAGES[:errors], IMAGES)
    assert texts(alarms) == labels


@pytest.mark.parametrize("threshold", [-9, 0, 4, 9])
def test_a_threshold_s_label_stays_over_the_digits(threshold):
    ax = plots.threshold_rows(IMAGES, TRUTH, SCORES, [threshold])
    ax.figure.draw_without_rendering()
    for text in ax.texts:
        assert ax.bbox.x0 <= text.get_window_extent().x0 < text.get_window_extent().x1 <= ax.bbox.x1
