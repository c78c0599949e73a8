"""Exercises of the lab "Choosing a model"."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
from sklearn import metrics
from sklearn.base import clone
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.model_selection import (
    FixedThresholdClassifier,
    TunedThresholdClassifierCV,
    cross_val_predict,
)
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier

from never5.exercises.checking.values import as_numbers
from never5.exercises.labs import splits, thresholds
from never5.exercises.labs.models import alarms_of, check_is_model, core, scores_of, sound_model
from never5.exercises.labs.step import Mistake, Step, blaming, expect, number
from never5.exercises.labs.tables import LabData, Rows

JOBS = LabData("jobs.csv", "length", "long", "long jobs")
_f2 = partial(metrics.fbeta_score, beta=2)
_ap = metrics.average_precision_score
_GOAL = thresholds.Goal(
    lambda truth, alarms: 1 - 5 * (truth & alarms).sum() / (4 * truth.sum() + alarms.sum()),
    slack=0.2,
    advice="Choose the one with the highest F2 on out-of-fold scores.",
)
_WRONG_CLASS = (
    'has the wrong positive class: it rewards finding short jobs. Pass `pos_label="long"`.'
)
_LABELS = "Those are labels, where scores belong."
_NEEDS = {
    "AP": 'a `pos_label`, and `response_method="predict_proba"`, or it is given labels, where '
    "scores belong",
    "F2": "a `pos_label` and a `beta`. It judges labels, so give it no `response_method`",
}
_PERFECT = 0.99  # a curve this good has one corner too, and comes of scoring on training rows


def _split(X_train: Any, X_test: Any, y_train: Any, y_test: Any) -> None:
    splits.good_split(JOBS, X_train, X_test, y_train, y_test)


def _check_scorer(name: str, scorer: Any, measure: str, train: Rows) -> None:
    """Try it on a small tree, whose scores, labels and two classes all give different values."""
    numbers = ("passthrough", make_column_selector(dtype_include="number"))
    tree = DecisionTreeClassifier(max_depth=3, random_state=0)
    model = make_pipeline(make_column_transformer(numbers), tree).fit(train.X, train.y)
    with blaming(f"{name} fails when it is tried. From `make_scorer`, it needs {_NEEDS[measure]}"):
        value = metrics.check_scoring(model, scorer)(model, train.X, train.y)
    truth, scores, alarms = train.truth, scores_of(model, train), alarms_of(model, train)
    if measure == "AP":
        right = _ap(truth, scores)
        slips = [
            (_ap(~truth, -scores), _WRONG_CLASS),
            (
                _ap(truth, alarms),
                'is given labels, where scores belong. Add `response_method="predict_proba"`.',
            ),
            (metrics.roc_auc_score(truth, scores), "is the AUC, and not average precision."),
        ]
    else:
        right = _f2(truth, alarms)
        slips = [
            (_f2(~truth, ~alarms), _WRONG_CLASS),
            (metrics.f1_score(truth, alarms), "is F1. Use `fbeta_score`, with `beta=2`."),
            (_f2(alarms, truth), "leans towards precision. It is `beta=2` that favours recall."),
            (
                metrics.balanced_accuracy_score(truth, alarms),
                "is balanced accuracy, which is not the measure that was asked for. Give it F2.",
            ),
        ]
    slips.append((-right, "has its sign turned. Here greater is better."))
    named = [(wrong, f"{name} {message}") for wrong, message in slips]
    expect(value, right, named, f"{name} does not give the {measure} of the long jobs.")


def _scorers(scorers: Any, X_train: Any, y_train: Any) -> None:
    if not isinstance(scorers, Mapping) or not {"AP", "F2"} <= set(scorers):
        raise Mistake('`scorers` should be a dictionary with the keys `"AP"` and `"F2"`.')
    train = JOBS.rows(X_train, y_train, "_train")
    for measure in ("AP", "F2"):
        if scorers[measure] is Ellipsis:
            raise Mistake(f'`scorers["{measure}"]` is still `...`.')
        _check_scorer(f'`scorers["{measure}"]`', scorers[measure], measure, train)


def _comparison(results: Any, X_train: Any, y_train: Any) -> None:
    train = JOBS.rows(X_train, y_train, "_train")
    if not isinstance(results, Mapping) or not all(
        isinstance(r, Mapping) for r in results.values()
    ):
        raise Mistake(
            "`results` should map each candidate's name to what `cross_validate` returned."
        )
    if len(results) < 2:
        raise Mistake("It takes at least two candidates to make a comparison.")
    folds = set()
    for name, result in results.items():
        if not {"indices", "estimator"} <= set(result):
            raise Mistake(
                "Add `return_indices=True, return_estimator=True`, so that the check can see the "
                f"folds and the models of `{name}`."
            )
        if not {"test_AP", "test_F2"} <= set(result):
            raise Mistake(f"`{name}` lacks `test_AP` or `test_F2`. Pass `scoring=scorers`.")
        fitted, held = result["indices"]["train"][0], result["indices"]["test"][0]
        if len(fitted) + len(held) != len(train):
            raise Mistake(
                f"`{name}` was cross-validated on {len(fitted) + len(held):,} rows, and there are "
                f"{len(train):,} training rows. The test rows must have no say in the choice."
            )
        fold = JOBS.rows(X_train.iloc[held], np.asarray(y_train)[held], "_train")
        model = result["estimator"][0]
        scores, alarms = scores_of(model, fold), alarms_of(model, fold)
        expect(
            (result["test_AP"][0], result["test_F2"][0]),
            (_ap(fold.truth, scores), _f2(fold.truth, alarms)),
            [],
            f"The figures of `{name}` are not the AP and F2 of the long jobs. Do your scorers pass "
            "their check, and has the split changed since this ran?",
        )
        folds.add(tuple(held))
    if len(folds) > 1:
        raise Mistake(
            "The candidates were judged on different folds, so luck is part of the gap between "
            "them. Use one `StratifiedKFold` with a `random_state` for all."
        )


def _checked_scores(scores: Any, train: Rows) -> Any:
    given = as_numbers(scores)
    if np.ndim(scores) == 2:
        raise Mistake("`scores` has a column for each class. Keep the one for the long jobs.")
    if np.ndim(scores) == 1 and len(set(scores)) <= 2:
        raise Mistake(f'{_LABELS} A curve needs a ranking: add `method="predict_proba"`.')
    if given is None or given.shape != (len(train),):
        raise Mistake(
            f"`scores` should have a number for each of the {len(train):,} training rows."
        )
    auc = metrics.roc_auc_score(train.truth, given)
    if auc < 0.4:
        raise Mistake(
            "That is the wrong `predict_proba` column: your scores are highest for short jobs. The "
            "columns follow the sorted labels, so `[:, 1]` is the positive class only if it sorts "
            'last. "long" sorts before "short".'
        )
    if auc < 0.6:
        raise Mistake("The scores tell nothing of `y_train`. Has the split changed since this ran?")
    return given


def _scores(scores: Any, chosen: Any, X_train: Any, y_train: Any) -> None:
    train = JOBS.rows(X_train, y_train, "_train")
    given = _checked_scores(scores, train)
    check_is_model("chosen", chosen)
    model = core(chosen)
    seen = scores_of(clone(model).fit(X_train, y_train), train)
    ours, flattered = _ap(train.truth, given), _ap(train.truth, seen)
    is_copy = np.allclose(given, seen)
    if not is_copy and ours > flattered - 0.02 and hasattr(model, "predict_proba"):
        # A model with no seed never repeats itself, but its own rows still look too good.
        chances = cross_val_predict(model, X_train, train.truth, cv=3, method="predict_proba")
        is_copy = ours > _ap(train.truth, chances[:, 1]) + 0.05
    if is_copy:
        raise Mistake(
            "That is scoring on training rows: the model gave these scores to the jobs that it "
            "had learned from. `cross_val_predict` scores each by a model that never saw it."
        )


def _curves(roc: Any, pr: Any, scores: Any, X_train: Any, y_train: Any) -> None:
    train = JOBS.rows(X_train, y_train, "_train")
    truth, given = train.truth, _checked_scores(scores, train)
    for name, display, kind, area, points, measure in [
        ("roc", roc, metrics.RocCurveDisplay, "roc_auc", "fpr", metrics.roc_auc_score),
        ("pr", pr, metrics.PrecisionRecallDisplay, "average_precision", "recall", _ap),
    ]:
        if not isinstance(display, kind):
            raise Mistake(f"`{name}` should be what `{kind.__name__}.from_predictions` returns.")
        drawn, right = getattr(display, area), measure(truth, given)
        if isinstance(drawn, list):  # from_cv_results: a curve for each fold
            drawn = right if abs(np.mean(drawn) - right) < 0.05 else np.mean(drawn)
        elif drawn < _PERFECT and len(getattr(display, points)) <= 3 < len(set(given)):
            raise Mistake(f"`{name}` has one corner and no more. {_LABELS} Give it `scores`.")
        wrong_class = f'`{name}` is drawn for the wrong positive class. Pass `pos_label="long"`.'
        other_scores = (
            f"`{name}` is not the curve of your out-of-fold `scores`. `from_estimator` would be "
            "scoring on training rows, or opening the test set. Use `from_predictions`."
        )
        slips = [(measure(~truth, each), wrong_class) for each in (given, -given)]
        expect(drawn, right, [(1, other_scores), *slips], other_scores)


def _tuned(tuned: Any, X_train: Any, X_test: Any, y_train: Any, y_test: Any) -> splits.Split:
    if not isinstance(tuned, TunedThresholdClassifierCV | FixedThresholdClassifier):
        raise Mistake(
            "`tuned` should carry its threshold with it: a `TunedThresholdClassifierCV`, or a "
            "`FixedThresholdClassifier` if you found the threshold yourself."
        )
    if isinstance(tuned, TunedThresholdClassifierCV) and hasattr(tuned, "best_threshold_"):
        thresholds.check_tuned(tuned, splits.sound_split(JOBS, X_train, X_test, y_train, y_test))
    split = sound_model(JOBS, tuned, X_train, X_test, y_train, y_test, name="tuned")
    if isinstance(tuned, TunedThresholdClassifierCV):
        _check_scorer("The `scoring` of `tuned`", tuned.scoring, "F2", split.train)
        return split
    if (tuned.classes_[1] if tuned.pos_label is None else tuned.pos_label) != split.train.positive:
        raise Mistake('That is a threshold for the wrong positive class. Pass `pos_label="long"`.')
    if tuned.threshold == "auto":
        raise Mistake("That is still the default threshold. Give it yours, with `threshold=`.")
    thresholds.check_chosen_by_hand(tuned.threshold, tuned, split, _GOAL)
    thresholds.check_useful(tuned.threshold, tuned, split, _GOAL)
    return split


def _result(test_f2: Any, tuned: Any, X_train: Any, X_test: Any, y_train: Any, y_test: Any) -> None:
    split = _tuned(tuned, X_train, X_test, y_train, y_test)
    truth, alarms = split.test.truth, alarms_of(tuned, split.test)
    scores = scores_of(tuned, split.test)
    expect(
        number("test_f2", test_f2),
        _f2(truth, alarms),
        [
            (
                getattr(tuned, "best_score_", np.inf),
                "That is the F2 that chose the threshold, on validation folds. The best of many "
                "tries is a little flattered. Score the test rows.",
            ),
            (
                _f2(split.train.truth, alarms_of(tuned, split.train)),
                "That is scoring on training rows. Use `X_test` and `y_test`.",
            ),
            (_f2(~truth, ~alarms), f"That F2 {_WRONG_CLASS}"),
            (
                _f2(truth, alarms_of(core(tuned), split.test)),
                "That is at the default threshold. Predict with `tuned`.",
            ),
            (
                max(_f2(truth, scores >= each) for each in set(scores[truth])),
                "That is the best F2 that any threshold gets on the test rows, so it comes from a "
                "threshold tuned on the test set. Report what `tuned` does.",
            ),
            (metrics.f1_score(truth, alarms), "That is F1. Use `fbeta_score`, with `beta=2`."),
            (_f2(alarms, truth), "The truth goes in first, and `beta` is 2."),
            (np.mean(truth == alarms), "That is the accuracy, which is what `.score` gives."),
        ],
        "That is not the F2 of `tuned` for the long jobs on the test rows.",
    )


EXERCISES = [
    Step(
        "jobs_split",
        judge=_split,
        solution="""
            X = jobs.drop(columns="length")
            y = jobs["length"]
            X_train, X_test, y_train, y_test = train_test_split(
                X, y, test_size=0.3, stratify=y, random_state=42
            )
        """,
        hints=[
            "Take the answer, `length`, out of the inputs first.",
            "Long jobs are few, so use `stratify=`.",
        ],
        explanation="The test rows are sealed now, until the last step.",
    ),
    Step(
        "jobs_scorers",
        judge=_scorers,
        solution="""
            scorers = {
                "AP": make_scorer(
                    average_precision_score, response_method="predict_proba", pos_label="long"
                ),
                "F2": make_scorer(fbeta_score, beta=2, pos_label="long"),
            }
        """,
        hints=[
            "`make_scorer(measure, ...)` passes any further arguments, such as `pos_label` and "
            "`beta`, on to the measure.",
            "Average precision judges a ranking, so its scorer needs "
            '`response_method="predict_proba"`. F2 judges labels, which are the default.',
        ],
        explanation="AP is given scores, F2 is given labels, and both are about the long jobs.",
    ),
    Step(
        "jobs_comparison",
        judge=_comparison,
        solution="""
            numbers = X_train.select_dtypes("number").columns
            prepare = make_column_transformer(
                (StandardScaler(), numbers),
                (OneHotEncoder(handle_unknown="ignore", sparse_output=False), ["protocol", "day"]),
            )
            candidates = {
                "logistic": make_pipeline(prepare, LogisticRegression()),
                "forest": make_pipeline(prepare, RandomForestClassifier(40, random_state=42)),
            }
            folds = StratifiedKFold(5, shuffle=True, random_state=42)

            results = {}
            for name, model in candidates.items():
                results[name] = cross_validate(
                    model, X_train, y_train, cv=folds, scoring=scorers,
                    return_indices=True, return_estimator=True,
                )
                print(name, results[name]["test_AP"].round(2))
        """,
        hints=[
            "Each candidate is a pipeline, as in the first lab. The text columns are `protocol` "
            "and `day`, and there are no gaps.",
            "In a loop over the candidates, set `results[name]` to `cross_validate(model, X_train, "
            "y_train, cv=folds, scoring=scorers, return_indices=True, return_estimator=True)`.",
        ],
        explanation="The folds are the same for all, so you can compare them fold by fold. Does "
        "one candidate win every time?",
    ),
    Step(
        "jobs_scores",
        judge=_scores,
        solution="""
            chosen = candidates["forest"]
            chances = cross_val_predict(chosen, X_train, y_train, cv=folds, method="predict_proba")
            scores = chances[:, sorted(set(y_train)).index("long")]
        """,
        hints=[
            '`cross_val_predict` with `method="predict_proba"` gives a column for each class.',
            "The columns are in the order of `sorted(set(y_train))`.",
        ],
        explanation="Each job has a score for being long, from a model that never saw it.",
    ),
    Step(
        "jobs_curves",
        judge=_curves,
        solution="""
            figure, (left, right) = plt.subplots(1, 2)
            roc = RocCurveDisplay.from_predictions(y_train, scores, pos_label="long", ax=left)
            pr = PrecisionRecallDisplay.from_predictions(
                y_train, scores, pos_label="long", ax=right
            )
        """,
        hints=[
            "Both classes have a `from_predictions`, which takes the truth and the scores.",
            "Both need `pos_label=`.",
        ],
        explanation="Which curve makes the model look better? With so few long jobs, a small false "
        "positive rate is still many false alarms, and only precision shows it.",
    ),
    Step(
        "jobs_threshold",
        judge=_tuned,
        solution="""
            tuned = TunedThresholdClassifierCV(
                chosen, scoring=scorers["F2"], cv=folds, thresholds=30
            )
            tuned.fit(X_train, y_train)
            print(tuned.best_threshold_)
        """,
        hints=[
            "Wrap `chosen` in `TunedThresholdClassifierCV`, and fit that on the training rows.",
            'Pass `scoring=scorers["F2"]`. It takes the positive class from the scorer.',
        ],
        explanation="The training rows alone chose it, and `tuned.predict` now uses it.",
    ),
    Step(
        "jobs_result",
        judge=_result,
        solution="""
            y_pred = tuned.predict(X_test)
            test_f2 = fbeta_score(y_test, y_pred, beta=2, pos_label="long")
            print(confusion_matrix(y_test, y_pred, labels=["short", "long"]))
        """,
        hints=[
            "Predict the test rows with `tuned`.",
            "`fbeta_score` needs `beta` and `pos_label`.",
        ],
        explanation="That is the figure to report, whether or not you like it. It rests on a few "
        "dozen long jobs, and lesson 11 will tell you how far to trust it.",
    ),
]
