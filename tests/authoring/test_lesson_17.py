"""Lesson 17's methods agree with other libraries, and its intervals cover as it says."""

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from authoring.judge import PROMPTS
from never5 import data_path, report
from never5.exercises import exercise
from tests.authoring.changed import SOURCES
from tests.authoring.defined import defined


@pytest.fixture(scope="module")
def lesson():
    return defined("17")


@pytest.fixture(scope="module")
def reviews():
    return pd.read_csv(data_path("reviews.csv"))


@pytest.fixture(scope="module")
def columns(reviews):
    """The stars, and each prompt's yeses."""
    said = [(reviews[name] == "yes").to_numpy(dtype=int) for name in PROMPTS]
    return reviews["five_stars"].to_numpy(), *said


def made_up(positives, negatives, recall, fpr):
    """True labels, and the answers of a judge with exactly these rates."""
    said = [np.arange(n) < round(n * rate) for n, rate in [(positives, recall), (negatives, fpr)]]
    return np.repeat([1, 0], [positives, negatives]), np.concatenate(said).astype(int)


def test_the_prompts_are_quoted_as_they_were_given():
    text = (SOURCES / "17_trusting_the_labels.py").read_text(encoding="utf-8")
    for prompt in PROMPTS.values():
        assert prompt.removeprefix("Review: {}\n\n").replace("\n", "\n# ") in text


@pytest.mark.parametrize("counts", [(4, 6, 6, 84), (10, 30, 10, 150), (0, 5, 9, 2), (3, 0, 0, 8)])
def test_kappa_is_scikit_learns(lesson, counts):
    expected = metrics.cohen_kappa_score([1, 1, 0, 0], [1, 0, 1, 0], sample_weight=counts)
    assert lesson.kappa(*counts) == pytest.approx(expected)


@pytest.mark.extra("statsmodels")
@pytest.mark.parametrize("size", [60, 1333])
def test_mcnemar_is_statsmodels(lesson, columns, size):
    from statsmodels.stats.contingency_tables import mcnemar

    stars, a, b = (each[:size] for each in columns)
    expected = mcnemar(metrics.confusion_matrix(a == stars, b == stars), exact=True).pvalue
    assert lesson.mcnemar(a == stars, b == stars)[2] == pytest.approx(expected)


@pytest.mark.parametrize(("flagged", "published", "places"), [(23, 0.051, 3), (45, 0.22, 2)])
def test_rogan_gladen_gives_the_examples_in_epirs_epi_prev(lesson, flagged, published, places):
    rest = (np.arange(150) < flagged).astype(int)
    share, _, _ = lesson.rogan_gladen(*made_up(100, 100, 0.96, 0.11), rest)
    assert round(share, places) == published


@pytest.mark.extra("ppi_py")
def test_ppi_is_ppi_pys(lesson, columns):
    from ppi_py import ppi_mean_ci

    stars, *prompts = columns
    few, others = np.split(np.random.default_rng(42).permutation(len(stars)), [100])
    for said in prompts:
        study = [each.astype(float) for each in (stars[few], said[few], said[others])]
        for weight in (0, 0.4, 1):
            expected = np.ravel(ppi_mean_ci(*study, alpha=0.05, lam=weight))
            assert lesson.ppi(*study, weight)[1:] == pytest.approx(expected, abs=1e-5)
        # Its weight divides by the variance of all the judge's answers, and ours by the sample's.
        tuned = np.ravel(ppi_mean_ci(*study, alpha=0.05))
        assert lesson.tuned_ppi(*study)[1:] == pytest.approx(tuned, abs=0.01)


def test_tuning_ignores_a_useless_judge_where_plain_ppi_suffers(lesson):
    world = made_up(700, 300, 0.5, 0.5)
    alone, plain, tuned = (
        lesson.simulate(method, *world, studies=400)
        for method in (lesson.labels_alone, lesson.ppi, lesson.tuned_ppi)
    )
    assert tuned["width"] == pytest.approx(alone["width"], rel=0.02)
    assert plain["width"] > 1.4 * alone["width"]
    assert min(plain["coverage"], tuned["coverage"]) > 0.91


def test_only_rogan_gladen_survives_labels_with_another_prevalence(lesson, columns):
    stars, said, _ = columns
    rng, caught = np.random.default_rng(42), []
    for _ in range(1000):
        few = np.concatenate([rng.choice(np.flatnonzero(stars == each), 50) for each in (0, 1)])
        study = stars[few], said[few], rng.choice(said, 1233)
        found = [method(*study) for method in (lesson.rogan_gladen, lesson.ppi, lesson.tuned_ppi)]
        caught.append([low <= stars.mean() <= high for _, low, high in found])
    rogan_gladen, *others = np.mean(caught, axis=0)
    assert rogan_gladen == pytest.approx(0.95, abs=0.025)
    assert max(others) < 0.6


def test_with_100_labels_tuned_ppi_covers_a_little_less_than_it_claims(lesson, columns):
    stars, said, _ = columns
    assert 0.92 < lesson.simulate(lesson.tuned_ppi, stars, said, studies=4000)["coverage"] < 0.945


def test_a_handful_of_positives_and_errors_spoils_the_coverage(lesson):
    world = made_up(100, 4900, 0.5, 0.002)
    assert lesson.simulate(lesson.ppi, *world, studies=400)["coverage"] < 0.85


def test_the_audits_interval_covers_the_recall(lesson, columns):
    stars, said, _ = columns
    cleared = 1 - stars[said == 1]
    found = np.random.default_rng(42).hypergeometric(cleared.sum(), (1 - cleared).sum(), 100, 5000)
    # The recall falls as this share rises, so one interval covers just when the other does.
    ends = {count: lesson.wilson(count, 100) for count in np.unique(found)}
    assert 0.94 < np.mean([ends[k].low <= cleared.mean() <= ends[k].high for k in found]) < 0.98


def test_the_report_counts_a_refusal_as_declined(reviews):
    truth, said = reviews["five_stars"].map({1: "yes", 0: "no"}), reviews["judge_b"]
    (model,) = report(truth, said).to_dict()["models"]
    assert model["declined"] == (~said.isin(["yes", "no"])).sum() > 0
    assert model["tp"] + model["fp"] == (said == "yes").sum()


def test_the_real_exercises_values_come_from_the_table(lesson, reviews):
    labelled = reviews.sample(150, random_state=42)
    others = reviews.drop(index=labelled.index)

    def yes(table):
        return table["judge_b"] == "yes"

    def answered(table):
        return table[table["judge_b"].isin(["yes", "no"])]

    def estimate(few, rest, read=yes):
        return lesson.ppi(few["five_stars"], read(few), read(rest))[0]

    correction = (labelled["five_stars"] - yes(labelled)).mean()
    mistakes = [
        yes(others).mean(),
        yes(reviews).mean(),
        labelled["five_stars"].mean(),
        correction,
        yes(others).mean() - correction,
        estimate(labelled, reviews),
        estimate(labelled, others, lambda table: table["judge_b"] != "no"),
        estimate(answered(labelled), answered(others)),
        reviews["five_stars"].mean(),
    ]
    question = exercise("correct_prompt_b")
    assert eval(question._arithmetic) == pytest.approx(estimate(labelled, others))
    assert [value for value, _ in question._mistakes] == pytest.approx(mistakes)
