"""Sound ways and mistakes, typed as a learner would."""

import pytest

from tests.exercises.labs.working import assert_correct, assert_named

pytestmark = pytest.mark.xdist_group("choosing_a_model")

BOOLEAN = "y_train, y_test = y_train == 'long', y_test == 'long'\n"
QUICK = "chosen = clone(candidates['logistic'])\n"
UNSEEDED = "chosen = make_pipeline(clone(prepare), RandomForestClassifier(15))\n"
OUT_OF_FOLD = "cross_val_predict(chosen, X_train, y_train, cv=folds, method='{}')"
COMPARE = (
    "results = {{n: cross_validate(clone(candidates['logistic']).set_params(logisticregression__C=n), {}, cv={}, scoring=scorers, "
    "return_indices=True, return_estimator=True) for n in (1, 2)}}"
)
TUNE = (
    "tuned = TunedThresholdClassifierCV(chosen, scoring=scorers['F2'], thresholds=10, {}).fit({})"
)
PREFIT = QUICK + "chosen.fit(X_train, y_train)\n"
FIXED = "\ntuned = FixedThresholdClassifier(chosen, threshold=t, pos_label='long').fit(X_train, y_train)"
BEST = (
    "long = np.array({} == 'long')\n"
    "f2 = lambda alarms: 5 * (long & alarms).sum() / (4 * long.sum() + alarms.sum())\n"
    "t = max(np.arange(1, 100) / 100, key=lambda t: f2(s >= t))"
)
AP = "make_scorer(average_precision_score, response_method='{}', pos_label='long')"
WITH_SGD = (
    "results = results | {'SGD': cross_validate(make_pipeline(prepare, SGDClassifier()), X_train, y_train, "
    "cv=folds, scoring=scorers, return_indices=True, return_estimator=True)}"
)
DRAW = "roc = RocCurveDisplay.from_predictions(y_train, {}, pos_label='{}')"

SOUND = [
    (
        "jobs_scorers",
        BOOLEAN + "scorers = {'AP': 'average_precision', 'F2': make_scorer(fbeta_score, beta=2)}",
    ),
    (
        "jobs_scorers",
        "scorers = scorers | {'F2': lambda m, X, y: fbeta_score(y == 'long', m.predict(X) == 'long', beta=2)}",
    ),
    ("jobs_comparison", COMPARE.format("X_train, y_train", 3)),
    ("jobs_scores", QUICK + "scores = " + OUT_OF_FOLD.format("predict_proba") + "[:, 0]"),
    ("jobs_scores", BOOLEAN + QUICK + "scores = " + OUT_OF_FOLD.format("decision_function")),
    ("jobs_scores", UNSEEDED + "scores = " + OUT_OF_FOLD.format("predict_proba") + "[:, 0]"),
    ("jobs_scorers", "scorers = scorers | {'AP': " + AP.format("decision_function") + "}"),
    ("jobs_scorers", "scorers = scorers | {'AP': " + AP.format("predict_proba") + "}"),
    ("jobs_comparison", WITH_SGD),
    ("jobs_choice", "chosen = clone(chosen)"),
    (
        "jobs_scores",
        "folds = 3\n" + QUICK + "scores = " + OUT_OF_FOLD.format("predict_proba") + "[:, 0]",
    ),
    ("jobs_threshold", QUICK + TUNE.format("cv=0.3, random_state=0", "X_train, y_train")),
    ("jobs_threshold", "s = scores\n" + BEST.format("y_train") + FIXED),
    (
        "jobs_threshold",
        QUICK + TUNE.format("cv=0.3, refit=False, random_state=0", "X_train, y_train"),
    ),
    ("jobs_result", "test_f2 = round(test_f2, 2)"),
]

MISTAKES = [
    (
        "jobs_split",
        "X_train, X_test, y_train, y_test = train_test_split(jobs, y, stratify=y)",
        "leaking column",
    ),
    ("jobs_scorers", "scorers = scorers | {'AP': 'average_precision'}", "pos_label"),
    (
        "jobs_scorers",
        BOOLEAN + "scorers = {'AP': make_scorer(average_precision_score), 'F2': 'f1'}",
        "labels, where scores belong",
    ),
    (
        "jobs_scorers",
        "scorers = scorers | {'AP': make_scorer(average_precision_score, pos_label='long')}",
        "labels, where scores belong",
    ),
    (
        "jobs_scorers",
        "scorers = scorers | {'F2': make_scorer(fbeta_score, beta=2, pos_label='short')}",
        "wrong positive class",
    ),
    (
        "jobs_scorers",
        "scorers = scorers | {'F2': make_scorer(fbeta_score, beta=0.5, pos_label='long')}",
        "leans towards precision",
    ),
    ("jobs_scorers", "scorers = scorers | {'F2': fbeta_score}", "make_scorer"),
    (
        "jobs_scorers",
        "scorers = scorers | {'F2': make_scorer(fbeta_score, pos_label='long')}",
        "a `beta`",
    ),
    ("jobs_choice", "chosen = 'forest'", "not its name"),
    ("jobs_choice", QUICK, "`logistic`, with a mean AP of 0.67. `forest` has 0.90"),
    (
        "jobs_choice",
        "chosen = make_pipeline(prepare, SGDClassifier(random_state=0))",
        "none of the",
    ),
    ("jobs_choice", UNSEEDED, "none of the"),
    ("jobs_comparison", "results = dict.fromkeys('ab', results['logistic'])", "all the same model"),
    ("jobs_result", QUICK, "is not `chosen`"),
    (
        "jobs_threshold",
        QUICK + TUNE.format("cv=2", "X_train, y_train").replace("=10", "=[0.7, 0.8]"),
        "wider range",
    ),
    ("jobs_scores", QUICK, "another model's"),
    (
        "jobs_scores",
        QUICK
        + "scores = pd.Series(cross_val_predict(chosen, X, y, method='predict_proba')[:, 0])[y_train.index]",
        "not the scores that `chosen` gives",
    ),
    ("jobs_comparison", COMPARE.format("X, y", 3), "must have no say"),
    (
        "jobs_comparison",
        COMPARE.format("X_train, y_train", "StratifiedKFold(3, shuffle=True, random_state=n)"),
        "different folds",
    ),
    ("jobs_comparison", "results = {'forest': results['forest']}", "at least two"),
    ("jobs_scores", "scores = chances[:, 1]", "wrong `predict_proba` column"),
    ("jobs_scores", "scores = chances", "a column for each class"),
    (
        "jobs_scores",
        QUICK + "scores = " + OUT_OF_FOLD.format("predict"),
        "labels, where scores belong",
    ),
    (
        "jobs_scores",
        PREFIT + "scores = chosen.predict_proba(X_train)[:, 0]",
        "scoring on training rows",
    ),
    (
        "jobs_scores",
        UNSEEDED + "scores = chosen.fit(X_train, y_train).predict_proba(X_train)[:, 0]",
        "scoring on training rows",
    ),
    ("jobs_curves", DRAW.format("scores > 0.5", "long"), "labels, where scores belong"),
    ("jobs_curves", DRAW.format("scores", "short"), "wrong positive class"),
    (
        "jobs_curves",
        "pr = PrecisionRecallDisplay.from_estimator(clone(chosen).fit(X_train, y_train), X_train, y_train, pos_label='long')",
        "scoring on training rows",
    ),
    (
        "jobs_threshold",
        QUICK
        + "tuned = TunedThresholdClassifierCV(chosen, cv=2, thresholds=10).fit(X_train, y_train)",
        "balanced accuracy",
    ),
    ("jobs_threshold", QUICK + TUNE.format("cv=3", "X_test, y_test"), "fitted on the test rows"),
    ("jobs_threshold", QUICK + TUNE.format("cv=3", "X, y"), "fitted on every row"),
    (
        "jobs_threshold",
        PREFIT + TUNE.format("cv='prefit', refit=False", "X_test, y_test"),
        "tuned on the test set",
    ),
    (
        "jobs_threshold",
        PREFIT + TUNE.format("cv='prefit', refit=False", "X_train, y_train"),
        "has seen those rows",
    ),
    (
        "jobs_threshold",
        PREFIT + "s = chosen.predict_proba(X_test)[:, 0]\n" + BEST.format("y_test") + FIXED,
        "tuned on the test set",
    ),
    ("jobs_threshold", QUICK + "t = 0.9" + FIXED, "not the candidate with the best F2"),
    (
        "jobs_threshold",
        QUICK + "t = 0.2" + FIXED.replace(", pos_label='long'", ""),
        "wrong positive class",
    ),
    ("jobs_result", "test_f2 = tuned.best_score_", "on validation folds"),
    ("jobs_result", "test_f2 = scorers['F2'](tuned, X_train, y_train)", "scoring on training rows"),
    (
        "jobs_result",
        "test_f2 = scorers['F2'](tuned.estimator_, X_test, y_test)",
        "default threshold",
    ),
    ("jobs_result", "test_f2 = tuned.score(X_test, y_test)", "accuracy"),
]


@pytest.mark.parametrize(("step", "code"), SOUND)
def test_a_sound_way_is_correct(step, code):
    assert_correct(step, code)


@pytest.mark.parametrize(("step", "code", "words"), MISTAKES)
def test_a_mistake_is_named(step, code, words):
    assert_named(step, code, words)
