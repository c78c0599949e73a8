"""What lessons 11 to 13 say, beyond the numbers that their claims hold."""

import numpy as np
import pytest
from scipy.stats import norm

from authoring import lessons
from never5.exercises import exercise
from never5.uncertainty import bootstrap
from tests.authoring.changed import changed, shares_the_run_of


def printed(cells):
    return [
        output.get("text") or output.data["text/plain"]
        for cell in cells
        if cell.cell_type == "code"
        for output in cell.outputs
    ]


@pytest.mark.kernel
def test_the_second_sitting_needs_only_the_first_code_cell():
    notebook = lessons.read(lessons.NOTEBOOKS / "11_how_sure.ipynb")
    (start,) = [n for n, cell in enumerate(notebook.cells) if "## Take a break" in cell.source]
    set_up = next(cell for cell in notebook.cells if cell.cell_type == "code")
    notebook.cells = [set_up, *notebook.cells[start:]]
    in_one_sitting = printed(notebook.cells)
    lessons.run(notebook, {})
    assert printed(notebook.cells) == in_one_sitting


def test_each_change_to_the_bootstrap_does_what_its_exercise_says():
    rng = np.random.default_rng(0)
    truth = rng.random(3000) < 0.09
    alarms = truth ^ (rng.random(3000) < 0.04)

    def interval(draw, resamples=500, apart=False):
        scores = []
        for _ in range(resamples):
            rows = draw()
            labels, said = truth[rows], alarms[draw() if apart else rows]
            scores.append(2 * (labels & said).sum() / (labels.sum() + said.sum()))
        return np.quantile(scores, [0.025, 0.975])

    def usual():
        return rng.integers(3000, size=3000)

    def effect(ends):
        effects = {
            "it hardly changes": np.allclose(ends, before, atol=0.01),
            "it is much wider": np.ptp(ends) > 2 * np.ptp(before),
            "it shrinks to a point": np.ptp(ends) == 0,
            "it moves far down": ends[1] < before[0] / 2,
        }
        return ", ".join(words for words, holds in effects.items() if holds)

    before = interval(usual)
    answer = {
        "no_repeats": effect(interval(lambda: rng.permutation(3000))),
        "two_draws": effect(interval(usual, apart=True)),
        "fewer_rows": effect(interval(lambda: rng.integers(3000, size=300))),
        "more_resamples": effect(interval(usual, resamples=5000)),
    }
    assert exercise("change_the_bootstrap").check(answer).status == "correct", answer


def test_the_bootstrap_is_no_way_out_with_few_positives_and_a_high_auc():
    rng, labels = np.random.default_rng(0), np.arange(510) < 10
    move = np.sqrt(2) * norm.ppf(0.99)
    caught = []
    for _ in range(100):
        aucs = bootstrap(labels, rng.normal(move * labels), resamples=200)["auc"]
        low, high = aucs.quantile([0.025, 0.975])
        caught.append(low <= 0.99 <= high)
    assert 0.5 < np.mean(caught) < 0.85


@pytest.mark.kernel
@shares_the_run_of("12")
def test_the_floor_of_a_curve_fitted_to_probabilities_is_no_accident_of_the_seed():
    harm = changed("12").variables["harm"]
    alone, on_probabilities, on_log_odds = harm["cost"]
    assert harm.loc["fitted to probabilities", "lowest probability"] > 0.025
    assert on_probabilities > 1.1 * alone
    assert on_log_odds == pytest.approx(alone, rel=0.02)


@pytest.mark.kernel
@shares_the_run_of("13")
def test_oversampling_moves_the_probabilities_and_not_auc_with_another_seed():
    effects = changed("13").variables["effects"]
    assert np.ptp(effects["AUC"]) < 0.005
    plain, *balanced = effects["mean probability"]
    assert min(balanced) > 3 * plain
