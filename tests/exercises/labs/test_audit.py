"""Sound ways and mistakes, typed as a learner would."""

import pytest

from never5.exercises import exercise
from tests.exercises.labs.working import assert_correct, assert_named

pytestmark = pytest.mark.xdist_group("audit")

SPLIT = "\nX_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, stratify=y, random_state=42)\n"
WITH_PILLS = "X = people.drop(columns='diabetes')" + SPLIT
BALANCED = "X, y = balanced.drop(columns='diabetes'), balanced['diabetes']"
OVERSAMPLE = "extra = y_train.index[y_train == 1]\nrows = [*y_train.index, *extra, *extra]\nX_train, y_train = X.loc[rows], y[rows]\n"
USING = "model = make_pipeline(make_column_transformer((OrdinalEncoder(), {})), LogisticRegression()).fit(X_train, y_train)"
CHEAPEST = "s = model.predict_proba(X_{0})[:, 1]\nthreshold = min({1}, key=lambda t: costs(y_{0}, s >= t).mean())"
SOLUTION = exercise("paired_interval").solution_code()

SOUND = [
    ("audit_split", OVERSAMPLE),
    ("audit_split", WITH_PILLS),
    (
        "audit_split",
        "rows = y_train.groupby(y_train).sample(700, replace=True, random_state=0).index\nX_train, y_train = X.loc[rows], y[rows]",
    ),
    ("audit_split", "X_train, _, y_train, _ = train_test_split(X_train, y_train)"),
    ("audit_split", "X, y = X[people.pills == 'no'], y[people.pills == 'no']" + SPLIT),
    ("audit_split", SPLIT.replace("stratify=y, ", "")),
    ("audit_model", WITH_PILLS + "model = clone(model).fit(X_train, y_train)"),
    ("audit_model", OVERSAMPLE + "model = clone(model).fit(X_train, y_train)"),
    ("audit_threshold", "threshold, search = 1 / 6, search | {'scores': ...}"),
    ("audit_threshold", "search = search | {'scores': ...}"),
    ("audit_saving", "saving = saving.round(2)"),
    (
        "audit_threshold",
        "cheap = metrics.make_scorer(lambda y, p: costs(y, p).mean(), greater_is_better=False)\n"
        "threshold = TunedThresholdClassifierCV(model, scoring=cheap, cv=2).fit(X_train, y_train)",
    ),
    ("paired_interval", SOLUTION.replace("2000", "500").replace("42", "7")),
    (
        "paired_interval",
        "from scipy import stats\n"
        "paired_interval = lambda a, b: stats.bootstrap([b - a], np.mean, n_resamples=999, random_state=0).confidence_interval",
    ),
]

MISTAKES = [
    ("audit_faults", "answer = ['b', 'd', 'f']", "inside the pipeline"),
    ("audit_split", BALANCED + SPLIT, "are training rows too"),
    ("audit_split", "X = X.dropna(); y = y[X.index]" + SPLIT, "rows with a gap"),
    (
        "audit_split",
        "y = y.groupby(y).sample(990, random_state=0); X = X.loc[y.index]" + SPLIT,
        "balanced before the split",
    ),
    (
        "audit_saving",
        "ours = costs(y_test, model.predict(X_test)); saving = paired_interval(ours, theirs)",
        "at 0.5",
    ),
    (
        "audit_saving",
        "ours = costs(y_test, model.predict_proba(X_test)[:, 1] >= threshold + 0.02)\n"
        "saving = paired_interval(ours, theirs)",
        "or above your `threshold`",
    ),
    ("audit_threshold", OVERSAMPLE + "model = clone(model).fit(X_train, y_train)", "copies fall"),
    ("audit_threshold", "search = search | {'candidates': [threshold]}", "at least 5"),
    (
        "audit_threshold",
        "threshold, search = 0.6, search | {'candidates': [0.6, 0.7, 0.8, 0.9, 0.95]}",
        "wider range",
    ),
    (
        "audit_threshold",
        "threshold = TunedThresholdClassifierCV(model, cv=2, thresholds=5).fit(X_train, y_train)",
        "not tuned for the best cost",
    ),
    (
        "audit_threshold",
        "model = make_pipeline(clone(prepare), LogisticRegression(class_weight='balanced')).fit(X_train, y_train)\nthreshold = 1 / 6",
        "calibrated",
    ),
    (
        "audit_split",
        "balanced = balanced.reset_index(drop=True)\n" + BALANCED + SPLIT,
        "are training rows too",
    ),
    (
        "audit_split",
        "rows = [*y_test.index, *y_test.index[y_test == 1]]\nX_test, y_test = X.loc[rows], y[rows]",
        "more than once",
    ),
    (
        "audit_model",
        WITH_PILLS + USING.format("['sex', 'pills']"),
        "`pills`, which is a leaking column",
    ),
    (
        "audit_model",
        "X = X.assign(treated=people.pills == 'yes')" + SPLIT + USING.format("['treated']"),
        "not one of checkups.csv's own",
    ),
    ("audit_threshold", CHEAPEST.format("test", "candidates"), "tuned on the test set"),
    ("audit_threshold", CHEAPEST.format("test", "set(s)"), "tuned on the test set"),
    ("audit_threshold", CHEAPEST.format("train", "candidates"), "has seen those rows"),
    ("audit_threshold", "threshold = 0.5", "only the default"),
    (
        "audit_threshold",
        "threshold = min(candidates, key=lambda t: costs(y_train, scores > t).mean())",
        "Use `>=`",
    ),
    (
        "audit_threshold",
        "search = search | {'scores': model.predict_proba(X_test)[:, 1]}",
        "each test row",
    ),
    (
        "audit_model",
        "model = make_pipeline(make_column_transformer((OrdinalEncoder(), ['pills'])), LogisticRegression()).fit(people, y)",
        "fitted with `pills`",
    ),
    ("audit_threshold", "threshold = 16", "between 0 and 1"),
    (
        "paired_interval",
        SOLUTION.replace("ours[rows]", "rng.choice(ours, len(ours))"),
        "not paired",
    ),
    (
        "paired_interval",
        SOLUTION.replace("rng.integers(len(ours), size=len(ours))", "rng.permutation(len(ours))"),
        "with replacement",
    ),
    ("paired_interval", SOLUTION.replace("(ours, theirs)", "(theirs, ours)"), "sign is turned"),
    ("paired_interval", SOLUTION.replace(".mean()", ".sum()"), "total saving"),
    ("paired_interval", SOLUTION.replace("quantile", "percentile"), "np.percentile"),
    ("paired_interval", SOLUTION.replace("0.025, 0.975", "0.05, 0.95"), "2.5% off each end"),
    ("paired_interval", SOLUTION.replace("size=len(ours)", "size=100"), "as many rows"),
    ("audit_saving", "saving = paired_interval(theirs, ours)", "sign is turned"),
    ("audit_saving", "saving = paired_interval(ours, costs(y_test, True))", "not around the mean"),
]


@pytest.mark.parametrize(("step", "code"), SOUND)
def test_a_sound_way_is_correct(step, code):
    assert_correct(step, code)


@pytest.mark.parametrize(("step", "code", "words"), MISTAKES)
def test_a_mistake_is_named(step, code, words):
    assert_named(step, code, words)


def test_the_bootstraps_stub_is_unattempted():
    assert exercise("paired_interval").check(lambda ours, theirs: ...).status == "unattempted"
