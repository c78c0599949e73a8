"""The lab "Judge a language model": its functions on other data, and its checks on many routes."""

import itertools

import numpy as np
import pandas as pd
import pytest

from authoring.contents import SOURCES
from authoring.judge import PROMPTS
from never5 import report
from never5.exercises import exercise
from tests.exercises.labs.working import assert_correct, assert_named, verdict, worked

pytestmark = pytest.mark.xdist_group("judge")

PREVALENCES = [0.02, 0.03, 0.05, 0.1, 0.2, 0.35, 0.5]
# Recall and specificity, from guessing to nearly perfect, and lopsided both ways.
JUDGES = [(0.5, 0.5), (0.7, 0.7), (0.9, 0.9), (0.99, 0.99), (0.98, 0.56), (0.5, 0.999), (0.8, 0.99)]
CODINGS = [
    list,
    lambda labels: labels == 1,
    lambda labels: labels.astype(np.uint8),
    lambda labels: labels.astype(float),
    lambda labels: pd.Series(labels, index=np.arange(len(labels))[::-1] * 3),
]


@pytest.fixture(scope="module")
def lab():
    return worked("judge")["judge_claim"][0]


def made_up(misses, false_alarms, size):
    """True labels and a judge's answers, with these errors."""
    counts = [misses, false_alarms, size - misses - false_alarms]
    return np.repeat([1, 0, 0], counts), np.repeat([0, 1, 0], counts)


def coverage(lab, prevalence, recall, specificity, labelled, others, studies=4000):
    """The interval depends on three counts, so it is worked out for all the studies at once."""
    rng = np.random.default_rng(42)
    miss, false_alarm = prevalence * (1 - recall), (1 - prevalence) * (1 - specificity)
    errors = rng.multinomial(labelled, [miss, false_alarm, 1 - miss - false_alarm], studies).T[:2]
    flagged = rng.binomial(others, prevalence - miss + false_alarm, studies)
    share, (up, down) = flagged / others, (errors + 1) / (labelled + 2)
    variance = (up + down - (up - down) ** 2) / (labelled + 2) + share * (1 - share) / others
    estimates = share + (errors[0] - errors[1]) / labelled
    found = np.clip(estimates + 1.96 * np.outer([0, -1, 1], np.sqrt(variance)), 0, 1)
    for n in range(2):
        study = *made_up(*errors[:, n], labelled), np.arange(others) < flagged[n]
        assert np.allclose(lab["corrected_share"](*study), found[:, n])
    return np.mean((found[1] <= prevalence) & (prevalence <= found[2]))


@pytest.mark.parametrize(
    ("labelled", "others", "least"),
    [(100, 1233, 0.94), (100, 20_000, 0.935), (50, 100, 0.93), (50, 5000, 0.93), (500, 1000, 0.93)],
)
def test_the_corrected_share_covers_for_rare_positives_and_any_judge(lab, labelled, others, least):
    covered = [
        coverage(lab, prevalence, *judge, labelled, others)
        for prevalence, judge in itertools.product(PREVALENCES, JUDGES)
    ]
    assert min(covered) > least
    assert np.median(covered) < 0.97


def test_the_coverage_nears_one_when_the_judge_hardly_errs(lab):
    assert coverage(lab, 0.02, 0.99, 0.999, 100, 1233) > 0.99


@pytest.mark.parametrize(("wins", "losses"), [(0.02, 0), (0.03, 0.01), (0.13, 0.07), (0.3, 0.3)])
def test_the_paired_gap_covers(lab, wins, losses):
    studies = np.random.default_rng(42).multinomial(50, [wins, losses, 1 - wins - losses], 10_000)
    kinds, counts = np.unique(studies[:, :2], axis=0, return_counts=True)
    gaps, errors = np.transpose([lab["paired_gap"](*made_up(*each, 50)) for each in kinds])
    assert np.average(abs(gaps - (wins - losses)) <= 1.96 * errors, weights=counts) > 0.935


@pytest.mark.parametrize("prevalence", [0.05, 0.2, 0.5])
def test_a_judge_helps_if_it_errs_well_below_the_rough_guide(lab, prevalence):
    truth = np.arange(2000) < 2000 * prevalence
    for factor in (0.2, 1.3):
        wrong = np.random.default_rng(42).random(2000) < factor * prevalence * (1 - prevalence)
        study = lab["simulate"](truth, truth ^ wrong)
        assert (study["corrected"] < study["alone"]) == (factor < 1)


@pytest.mark.extra("ppi_py")
def test_the_estimate_is_ppi_pys_and_the_interval_a_little_wider(lab):
    from ppi_py import ppi_mean_ci

    said = [table["judge_a"] == "yes" for table in (lab["labelled"], lab["others"])]
    study = [each.to_numpy(float) for each in (lab["labelled"]["five_stars"], *said)]
    low, high = np.ravel(ppi_mean_ci(*study, alpha=0.05, lam=1))
    assert lab["claim"][0] == pytest.approx((low + high) / 2)
    assert 1 < (lab["claim"][2] - lab["claim"][1]) / (high - low) < 1.12


@pytest.mark.parametrize("coded", CODINGS)
def test_each_coding_of_zero_and_one_gives_the_same_claim(lab, coded):
    study = *made_up(3, 9, 100), np.repeat([1, 0], [60, 140])
    claim = lab["corrected_share"](*map(coded, study))
    assert claim == pytest.approx(lab["corrected_share"](*study))
    assert claim[0] == pytest.approx(0.3 + 0.03 - 0.09)


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize(
    "labels", [[-1, 1], ["no", "yes"], [np.nan, 1], [None, 1], [0.2, 0.9], [1, 2]]
)
def test_other_labels_are_refused(lab, place, labels):
    study = [[0, 1] * 50] * 3
    study[place] = labels * 50
    with pytest.raises(ValueError, match="Give 0 and 1"):
        lab["corrected_share"](*study)


@pytest.mark.parametrize("sizes", [(49, 49, 100), (50, 51, 100), (50, 1, 100), (50, 50, 99)])
def test_too_few_cases_are_refused(lab, sizes):
    with pytest.raises(ValueError, match="at least"):
        lab["corrected_share"](*map(np.zeros, sizes))


def test_with_no_positives_the_interval_still_has_a_width(lab):
    estimate, low, high = lab["corrected_share"](np.zeros(100), np.zeros(100), np.zeros(1000))
    assert estimate == low == 0
    assert high == pytest.approx(1.96 * np.sqrt(2) / 102)


def test_the_prompts_are_quoted_as_they_were_given():
    text = (SOURCES / "labs" / "judge.py").read_text(encoding="utf-8")
    for prompt in PROMPTS.values():
        assert prompt.removeprefix("Review: {}\n\n").replace("\n", "\n# ") in text


def test_the_numbers_in_the_explanations_come_from_the_table(lab):
    reviews = lab["reviews"]
    assert f"B's {lab['labels_b'].isna().sum()} refusals" in exercise("judge_labels").solution()
    assert (lab["labels_a"].isna().sum(), (reviews["judge_a"] == "No").sum()) == (0, 3)
    assert lab["over_b"][0] > 0
    assert f"{reviews['five_stars'].mean():.3f}" in exercise("judge_claim").solution()


def test_the_report_counts_a_refusal_as_declined(lab):
    truth, said = lab["reviews"]["five_stars"].map({1: "yes", 0: "no"}), lab["reviews"]["judge_b"]
    (model,) = report(truth, said).to_dict()["models"]
    assert model["declined"] == (~said.isin(["yes", "no"])).sum() > 0
    assert model["tp"] + model["fp"] == (said == "yes").sum()


def test_the_practices_values_come_from_the_table(lab):
    reviews, (labelled, others) = lab["reviews"], lab["buy_labels"](150, 42)

    def yes(table):
        return table["judge_b"] == "yes"

    def answered(table):
        return table[table["judge_b"].isin(["yes", "no"])]

    def estimate(few, rest, read=yes):
        return lab["corrected_share"](few["five_stars"], read(few), read(rest))[0]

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
    assert question.check(estimate(labelled, others)).status == "correct"
    assert [question.check(each).message for each in mistakes] == [m for _, m in question._mistakes]


def interval(name, first, second, z=1.96):
    return f"g, e = paired_gap({first}, {second}); {name} = (g - {z} * e, g + {z} * e)"


def claim(truth="labelled.five_stars", said="labelled.judge_a == 'yes'", rest="others.judge_a"):
    return f"claim = corrected_share({truth}, {said}, {rest} == 'yes')"


def unpaired(name, first, second):
    return (
        f"a, b = {first}, {second}; g = a.mean() - b.mean()\n"
        f"e = np.sqrt((a.var() + b.var()) / len(a)); {name} = (g - 1.96 * e, g + 1.96 * e)"
    )


FIT = "baseline = clone(baseline).fit({0}['review'], {0}['five_stars'])"
ON_ROWS = "t = {}; stars = t.five_stars\n" + interval(
    "over_baseline", "(t.judge_a == 'yes') == stars", "baseline.predict(t.review) == stars"
)
TEXT_TOOLS = """
from sklearn.feature_extraction.text import CountVectorizer, HashingVectorizer
from sklearn.linear_model import SGDClassifier
from sklearn.naive_bayes import ComplementNB
"""


@pytest.mark.parametrize(
    ("step", "code"),
    [
        (
            "judge_labels",
            "labels_a = reviews.judge_a == 'yes'; labels_b = labels_b.astype('Int64')",
        ),
        ("judge_labels", "labels_b = [{'yes': True, 'no': False}.get(r) for r in reviews.judge_b]"),
        ("judge_prompts", "over_b = np.round(over_b, 3)"),
        (
            "judge_prompts",
            "r = report(reviews.five_stars, {'A': labels_a, 'B': labels_b.fillna(0)})\n"
            "over_b = r.to_dict()['comparisons'][0]['interval']",
        ),
        ("judge_baseline", f"train, test = reviews[:700], reviews[700:]; {FIT.format('train')}"),
        ("judge_baseline", "train = train.reset_index(drop=True)[['review', 'five_stars']]"),
        ("judge_baseline", FIT.format("train.sort_index()")),
        (
            "judge_baseline",
            "columns = make_column_transformer((TfidfVectorizer(), 'review'))\n"
            "baseline = make_pipeline(columns, LinearSVC()).fit(train, train.five_stars == 1)",
        ),
        (
            "judge_baseline",
            "baseline = GridSearchCV(baseline, {'logisticregression__C': [1, 10]}, cv=2)\n"
            + FIT.format("train"),
        ),
        ("judge_claim", "claim = tuple(claim.round(3))"),
        ("judge_claim", claim(said="labelled.judge_b == 'yes'", rest="others.judge_b")),
        ("judge_claim", f"seed = np.int64(0); labelled, others = buy_labels(100, 0); {claim()}"),
    ],
)
def test_other_sound_work_is_correct(step, code):
    assert_correct(step, f"from never5 import report\n{code}")


@pytest.mark.parametrize(
    ("step", "code", "words"),
    [
        ("judge_labels", "labels_a = reviews.judge_a.map({'yes': 1, 'no': 0})", "capital"),
        ("judge_labels", "labels_a = reviews.judge_a != 'no'", "capital"),
        ("judge_labels", "labels_b = reviews.judge_b == 'yes'", "That is a refusal"),
        ("judge_labels", "labels_b = labels_b.dropna()", "Keep every review"),
        ("judge_labels", "labels_b = 1 - labels_b", "1 for yes"),
        ("judge_labels", "labels_a = reviews.five_stars", "Read `judge_a`"),
        ("judge_labels", "labels_b = reviews.judge_b", "column of 1, 0 and `NaN`"),
        ("judge_prompts", interval("over_b", "b_is_right", "a_is_right"), "other way round"),
        ("judge_prompts", interval("over_b", "labels_a", "labels_b.fillna(0)"), "say yes"),
        ("judge_prompts", interval("over_b", "right_a", "labels_b == reviews.five_stars"), "NaN"),
        ("judge_prompts", interval("over_b", "right_a[~refused]", "right_b[~refused]"), "drops"),
        ("judge_prompts", interval("over_b", "right_a", "right_b", z=1.645), "too narrow"),
        ("judge_prompts", unpaired("over_b", "right_a", "right_b"), "different reviews"),
        ("judge_prompts", "over_b = 100 * np.array(over_b)", "percentage"),
        ("judge_prompts", "over_b = (0.05, 0.1)", "not centred"),
        ("judge_baseline", FIT.format("reviews"), "list of words"),
        ("judge_baseline", "train = reviews", "in both"),
        ("judge_baseline", "test = test[test.judge_b.str.len() < 4]", "even if B refused"),
        ("judge_baseline", "train = train.assign(five_stars=1)", "not as the file"),
        ("judge_baseline", "train, test = reviews[:1300], reviews[1300:]", "too small"),
        (
            "judge_baseline",
            "s = reviews.sort_values('judge_b'); train, test = s[:600], s[600:]",
            "at random",
        ),
        ("judge_baseline", "baseline = baseline[-1]", "inside the pipeline"),
        ("judge_baseline", "baseline = clone(baseline)", "fit that"),
        (
            "judge_baseline",
            "baseline = clone(baseline).fit(train.review, train.judge_a == 'yes')",
            "other labels",
        ),
        ("judge_against_baseline", ON_ROWS.format("reviews"), "all the reviews"),
        ("judge_against_baseline", ON_ROWS.format("train"), "learned from"),
        (
            "judge_against_baseline",
            unpaired("over_baseline", "judge_is_right", "baseline_is_right"),
            "different reviews",
        ),
        ("judge_against_baseline", FIT.format("test"), "list of words"),
        ("judge_claim", "claim = claim.round(2)", "three decimals"),
        ("judge_claim", "claim = claim[[1, 0, 2]]", "estimate first"),
        ("judge_claim", "claim = claim[0] + np.array([0, -0.02, 0.02])", "estimate is right"),
        ("judge_claim", "claim = (0.822, 0.801, 0.842)", "judge's own share"),
        ("judge_claim", "claim = (labelled.five_stars.mean(), 0.6, 0.8)", "true labels alone"),
        ("judge_claim", "seed = 2", "`buy_labels(100, 2)`"),
        ("judge_claim", claim("labelled.judge_a == 'yes'", "labelled.five_stars"), "wrong way"),
        ("judge_claim", claim("reviews.five_stars", "reviews.judge_a == 'yes'"), "budget"),
        ("judge_claim", f"labelled, others = buy_labels(150, 42); {claim()}", "practice"),
    ],
)
def test_a_mistake_is_named(step, code, words):
    assert_named(step, code, words)


def test_a_paired_bootstrap_is_correct(lab):
    rng = np.random.default_rng(42)
    objects = lab["baseline"], lab["train"], lab["test"]
    for step, first, second, more, tries in [
        ("judge_prompts", "a_is_right", "b_is_right", (), 10),
        ("judge_against_baseline", "judge_is_right", "baseline_is_right", objects, 2),
    ]:
        differences = lab[first].to_numpy(int) - lab[second].to_numpy(int)
        for _ in range(tries):
            gaps = rng.choice(differences, (1000, len(differences))).mean(axis=1)
            found = exercise(step).check(np.quantile(gaps, [0.025, 0.975]), *more)
            assert found.status == "correct", found.message


@pytest.mark.parametrize("guess", [(0.701, 0.63, 0.77), (0.7, 0.6, 0.8), (0.5, 0, 1)])
def test_a_guessed_claim_is_wrong_even_if_it_holds_the_truth(guess):
    assert {exercise("judge_claim").check(guess, seed).status for seed in range(5)} == {"wrong"}


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 3))])
@pytest.mark.parametrize(
    ("words", "model"),
    [
        ("TfidfVectorizer()", "SGDClassifier()"),
        *(
            pytest.param(*each, marks=pytest.mark.slow)
            for each in [
                ("CountVectorizer(min_df=2)", "ComplementNB()"),
                ("HashingVectorizer(n_features=2**10)", "SGDClassifier(loss='log_loss')"),
                ("TfidfVectorizer(ngram_range=(1, 2))", "LinearSVC()"),
                ("TfidfVectorizer(stop_words='english')", "RandomForestClassifier(20)"),
                ("TfidfVectorizer(analyzer='char', ngram_range=(2, 3))", "LogisticRegression()"),
            ]
        ),
    ],
)
def test_a_sound_baseline_passes_and_none_that_saw_a_test_row(words, model, seed):
    start = (
        f"{TEXT_TOOLS}np.random.seed({seed})\n"
        f"train, test = train_test_split(reviews, test_size=0.5, random_state={seed})\n"
        f"baseline = make_pipeline({words}, {model})\n"
    )
    assert_correct("judge_baseline", start + FIT.format("train"))
    apart = "baseline[-1].fit(baseline[0].fit({0}.review).transform({1}.review), {1}.five_stars)"
    flaws = [
        FIT.format("reviews"),
        FIT.format("reviews.sample(666, random_state=99)"),
        apart.format("train", "reviews"),
    ]
    if "Hashing" not in words:  # which learns nothing
        flaws.append(apart.format("reviews", "train"))
    assert [verdict("judge_baseline", start + each).status for each in flaws] == ["wrong"] * len(
        flaws
    )
