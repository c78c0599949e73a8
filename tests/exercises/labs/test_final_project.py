"""The verdict on a claim, and the record of openings."""

import numpy as np
import pytest

from authoring import lessons
from never5.exercises import exercise
from never5.exercises.labs.claims import Outcome
from never5.exercises.labs.final_project import RUBRIC
from tests.exercises.labs.working import assert_correct, assert_named, verdict

pytestmark = pytest.mark.xdist_group("final_project")

STEP = "final_project"
SOLUTION = exercise(STEP).solution_code()
MEMORISED = SOLUTION.replace("max_depth=3", "max_iter=30, learning_rate=0.2, min_samples_leaf=2")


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
        (SOLUTION.replace(', "pushback"', ""), "look first for a leaking column"),
        (
            MEMORISED.replace("proba(X_test)", "proba(X_train)").replace("y_test ==", "y_train =="),
            "look first for scoring on training rows",
        ),
        (
            "predictions = model.predict_proba(new[X.columns])[:, 0] >= 0.5",
            "wrong `predict_proba` column",
        ),
        (
            "predictions = model.predict_proba(new[X.columns])[:, 0] >= 1 / 7",
            "wrong `predict_proba` column",
        ),
        ("predictions, claim = np.zeros(20000), (0.6, 0.72)", "not clearly cheaper"),
        ("claim = (0.2, 0.3)", "on the saving?"),
        ("predictions = model.predict(new[X.columns])", "the same threshold"),
        ("claim = (0, 1)", "too wide"),
        ("claim = (0.415, 0.42)", "too narrow"),
        ("claim = (0.55, 0.63)", "more than luck explains"),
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
    timid = verdict(STEP, "predictions, claim = model.predict(new[X.columns]), (0.55, 0.68)")
    assert timid.status == "correct" and "flag very few" in timid.message


def _even_flights():
    """Half are false alarms, so the cost is 0.5 with a standard error of 0.0035."""
    alarms = np.arange(20000) % 2 == 0
    return np.zeros(20000, bool), alarms


def test_only_a_new_answer_is_a_second_opening():
    assert "your first opening" in verdict(STEP).message
    assert "your first opening" in verdict(STEP).message
    second = verdict(STEP, "predictions = model.predict_proba(new[X.columns])[:, 1] >= 0.15")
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
        honest.append(not Outcome(*new, *claim).faults())
        flattered.append(not Outcome(*new, *claim / 2).faults())
    assert np.mean(honest) >= 0.99
    assert np.mean(flattered) <= 0.01
