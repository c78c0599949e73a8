"""The verdict on a claim, and the record of openings."""

import numpy as np
import pytest

from authoring import lessons
from never5.exercises import exercise
from never5.exercises.labs.claims import HIGHEST_COST, WIDEST, Outcome
from never5.exercises.labs.final_project import RUBRIC, _truth
from tests.exercises.labs.working import assert_correct, assert_named, verdict, worked

pytestmark = pytest.mark.xdist_group("final_project")

STEP = "final_project"
SOLUTION = exercise(STEP).solution_code()
MEMORISED = SOLUTION.replace(
    "max_depth=3, max_iter=60", "max_iter=30, learning_rate=0.2, min_samples_leaf=2"
)
CLAIM = "\nclaim = test_costs.mean() + np.array([-1.96, 1.96]) * test_costs.std() / len(test_costs) ** 0.5"
AT_A_HALF = "predictions = model.predict(new[X.columns])\n"


@pytest.mark.parametrize(
    "code",
    [
        "predictions = predictions.astype(int).tolist()",
        "predictions = pd.Series(predictions).sample(frac=1, random_state=0)",
        "claim = [round(end, 2) for end in claim]",
    ],
)
def test_a_sound_way_is_correct(code):
    assert_correct(STEP, code)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (SOLUTION.replace(', "pushback"', ""), "too good to be true. Look for a leaking column"),
        (
            MEMORISED.replace("model.fit(X_train, y_train)", "model.fit(X, y)"),
            "too good to be true. Look for scoring on training rows",
        ),
        (
            "predictions = model.predict_proba(new[X.columns])[:, 0] >= 0.5",
            "wrong `predict_proba` column",
        ),
        (
            "predictions = model.predict_proba(new[X.columns])[:, 0] >= 1 / 7",
            "wrong `predict_proba` column",
        ),
        ("predictions = predictions[::-1]", "in the order of"),
        (AT_A_HALF, "the same threshold"),
        (
            AT_A_HALF + "test_costs = costs(y_test, model.predict(X_test) == 1)" + CLAIM,
            "Do the costs set your threshold?",
        ),
        ("test_costs = costs(y_test, model.predict(X_test) == 1)" + CLAIM, "too gloomy"),
    ],
)
def test_a_false_claim_or_a_useless_model_is_named(code, words):
    assert_named(STEP, code, words)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("predictions = model.predict_proba(new[X.columns])[:, 1]", "Apply your threshold"),
        ("predictions = alarms", "There are 3,000 predictions"),
        ("claim = 0.4", "two numbers"),
        ("claim = (0.45, 0.65)", "Is it a guess"),
        ("claim = (0.2, 0.3)", "on the saving?"),
        ("claim = (0.395, 0.405)", "too narrow"),
        ("claim = (0.32, 0.48)", "too wide for 3,000"),
        ("test_costs = test_costs[:400]" + CLAIM, "too wide for the desk"),
        ("test_costs = alarms * 2", "what each of your test flights cost"),
        ("claim = np.quantile(means, [0.05, 0.95])", "too narrow"),
        (
            "test_costs = costs(y, model.predict_proba(X)[:, 1] >= threshold)" + CLAIM,
            "at most half",
        ),
        ("test_costs = test_costs * (test_costs > 1)" + CLAIM, "no false alarms"),
        ("test_costs = ...", "still `...`"),
        ("claim = claim[::-1]", "lower end"),
        ("claim = claim * 20000", "mean cost of one flight"),
    ],
)
def test_an_answer_in_the_wrong_form_opens_nothing(code, words):
    message = verdict(STEP, code).message
    assert words in message and "The truth" not in message
    assert "your first opening" in verdict(STEP).message


def test_a_pass_says_what_was_weak():
    assert "once in 20 tries" in Outcome(*_even_flights(), 0.421, 0.499).praise()


def test_with_no_grounds_a_guess_is_refused_by_its_width():
    predictions = worked(STEP)[STEP][0]["predictions"]
    assert "too wide" in exercise(STEP).check(predictions, (0.45, 0.65)).message
    assert "too narrow" in exercise(STEP).check(predictions, (0.41, 0.42)).message


def test_the_bar_is_most_of_the_worked_solutions_saving():
    outcome = Outcome(_truth(), worked(STEP)[STEP][0]["predictions"], 0, 0)
    baseline = outcome.baseline.mean()
    assert (baseline - HIGHEST_COST) / (baseline - outcome.cost) == pytest.approx(0.6, abs=0.03)
    brief = lessons.prose_of(lessons.read(lessons.NOTEBOOKS / "labs" / "final_project.ipynb"))
    assert f"{HIGHEST_COST} or less" in brief and f"no wider than {WIDEST}" in brief


def _even_flights():
    """Half are false alarms, so the cost is 0.5 with a standard error of 0.0035."""
    alarms = np.arange(20000) % 2 == 0
    return np.zeros(20000, bool), alarms


def test_only_a_new_answer_is_a_second_opening():
    assert "your first opening" in verdict(STEP).message
    assert "your first opening" in verdict(STEP).message
    second = verdict(STEP, "predictions = model.predict_proba(new[X.columns])[:, 1] >= 0.18")
    assert "opening 2, and it no longer counts" in second.message
    assert "You claimed" in second.message and "The truth" in second.message
    assert "your first opening" in verdict(STEP).message


def test_marking_is_no_opening(cache):
    assert exercise(STEP).mark((np.ones(20000), (0.8, 0.9))).status == "wrong"
    assert not cache.exists()


def test_a_cache_that_cannot_be_written_is_mentioned(cache):
    cache.write_text("a file")
    assert "could not be recorded" in verdict(STEP).message


def test_the_rubric_is_lesson_14s():
    prose = lessons.prose_of(lessons.read(lessons.NOTEBOOKS / "14_your_own_classifier.ipynb"))
    message = verdict(STEP).message
    for sentence, (one, other) in RUBRIC.items():
        assert f"| **{sentence}** | {one} | {other} |" in prose
        assert one in message and other in message


@pytest.mark.parametrize("test_flights", [1000, 3000])
def test_honest_claims_pass_and_flattered_ones_fail(test_flights):
    """The model finds 60% of the late flights, and flags 17% of the rest."""
    rng = np.random.default_rng(0)

    def flights(size):
        counts = rng.multinomial(size, [0.11 * 0.6, 0.11 * 0.4, 0.89 * 0.17, 0.89 * 0.83])
        late = np.repeat([True, True, False, False], counts)
        return late, np.repeat([True, False, True, False], counts)

    honest, flattered = [], []
    for _ in range(1000):
        late, alarms = flights(test_flights)
        costs = 6 * (late & ~alarms) + (~late & alarms)
        claim = costs.mean() + np.array([-1.96, 1.96]) * costs.std() / test_flights**0.5
        new = flights(20000)
        honest.append(not Outcome(*new, *claim).fault())
        flattered.append(not Outcome(*new, *claim / 2).fault())
    assert np.mean(honest) >= 0.99
    assert np.mean(flattered) <= 0.01
