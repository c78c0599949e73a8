"""Exercises of the lab "Choosing a model"."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
from sklearn import metrics
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import FixedThresholdClassifier, TunedThresholdClassifierCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from never5.exercises.checking.values import agree
from never5.exercises.labs import refits, splits, thresholds
from never5.exercises.labs.folds import LABELS, as_scores, check_out_of_fold
from never5.exercises.labs.models import check_behaviour, check_model
from never5.exercises.labs.scoring import alarms_of, check_is_model, core, methods_of, scores_of
from never5.exercises.labs.step import Mistake, Step, blaming, expect, number
from never5.exercises.labs.tables import LabData, Rows

JOBS = LabData("jobs.csv", "length", "long", "long jobs")
_f2 = partial(metrics.fbeta_score, beta=2)
_ap = metrics.average_precision_score
_GOAL = thresholds.Goal(
    "F2",
    lambda truth, alarms: 1 - 5 * (truth & alarms).sum() / (4 * truth.sum() + alarms.sum()),
    other_ways="If a `TunedThresholdClassifierCV` found it, let `tuned` be that itself.",
)
_EITHER = '`response_method=("decision_function", "predict_proba")`'
_AS_GOOD = 0.01  # in mean AP
_WRONG_CLASS = (
    'has the wrong positive class: it rewards finding short jobs. Pass `pos_label="long"`.'
)
_NEEDS = {
    "AP": f"a `pos_label`, and {_EITHER}, or it is given labels, where scores belong",
    "F2": "a `pos_label` and a `beta`. It judges labels, so give it no `response_method`",
}
_PERFECT = 0.99  # a curve this good has one corner too, and comes of scoring on training rows


def _split(X_train: Any, X_test: Any, y_train: Any, y_test: Any) -> None:
    splits.check_stratified(splits.sound_split(JOBS, X_train, X_test, y_train, y_test))


def _check_scorer(name: str, scorer: Any, measure: str, train: Rows) -> None:
    """Try it on a model whose scores, labels and two classes all give different values."""
    numbers = make_column_transformer(
        (StandardScaler(), make_column_selector(dtype_include="number"))
    )
    model = make_pipeline(numbers, LogisticRegression(class_weight="balanced")).fit(
        train.X, train.y
    )
    with blaming(f"{name} fails when it is tried. From `make_scorer`, it needs {_NEEDS[measure]}"):
        value = metrics.check_scoring(model, scorer)(model, train.X, train.y)
    truth, scores, alarms = train.truth, scores_of(model, train), alarms_of(model, train)
    if measure == "AP":
        right = _ap(truth, scores)
        slips = [
            (_ap(~truth, -scores), _WRONG_CLASS),
            (_ap(truth, alarms), f"is given labels, where scores belong. Add {_EITHER}."),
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


def _comparison(results: Any, X_train: Any, y_train: Any) -> dict[str, str]:
    """Return each candidate's recipe."""
    train = JOBS.rows(X_train, y_train, "_train")
    if not isinstance(results, Mapping) or not all(
        isinstance(r, Mapping) for r in results.values()
    ):
        raise Mistake(
            "`results` should map each candidate's name to what `cross_validate` returned."
        )
    if len(results) < 2:
        raise Mistake("It takes at least two candidates to make a comparison.")
    folds = {name: _check_result(name, result, train) for name, result in results.items()}
    if len({tuple(tuple(fold.test.places) for fold in each) for each in folds.values()}) > 1:
        raise Mistake(
            "The candidates were judged on different folds, so luck is part of the gap between "
            "them. Use one `StratifiedKFold` with a `random_state` for all."
        )
    recipes = {name: refits.recipe(result["estimator"][0]) for name, result in results.items()}
    if len(set(recipes.values())) < 2:
        raise Mistake("Your candidates are all the same model. Compare at least two that differ.")
    return recipes


def _check_result(name: str, result: Mapping[str, Any], train: Rows) -> list[splits.Split]:
    if not {"indices", "estimator"} <= set(result):
        raise Mistake(
            "Add `return_indices=True, return_estimator=True`, so that the check can see the "
            f"folds and the models of `{name}`."
        )
    if not {"test_AP", "test_F2"} <= set(result):
        raise Mistake(f"`{name}` lacks `test_AP` or `test_F2`. Pass `scoring=scorers`.")
    folds = []
    for n, model in enumerate(result["estimator"]):
        fitted, held = result["indices"]["train"][n], result["indices"]["test"][n]
        if len(fitted) + len(held) != len(train):
            raise Mistake(
                f"`{name}` was cross-validated on {len(fitted) + len(held):,} rows, and there are "
                f"{len(train):,} training rows. Each fold must use them all, and the test rows "
                "must have no say in the choice."
            )
        fold = splits.Split(JOBS, train.take(fitted), train.take(held))
        if np.isin(fold.test.places, fold.train.places).any():
            raise Mistake("Some jobs are on both sides of a fold. Use each training row once.")
        truth = fold.test.truth
        right = (
            (
                _ap(truth, scores_of(model, fold.test, method)),
                _f2(truth, alarms_of(model, fold.test)),
            )
            for method in methods_of(model)
            if method != "predict"
        )
        if not any(agree((result["test_AP"][n], result["test_F2"][n]), each) for each in right):
            raise Mistake(
                f"The figures of `{name}` are not the AP and F2 of the long jobs. Do your scorers "
                "pass their check, and has the split changed since this ran?"
            )
        folds.append(fold)
    model, first = core(result["estimator"][0]), folds[0]
    check_behaviour(model, first, name)
    if not refits.is_fitted_on(model, first.train, first.test):
        raise Mistake(f"`{name}` has a step that was not fitted afresh in each fold.")
    return folds


def _choice(chosen: Any, results: Any, X_train: Any, y_train: Any) -> None:
    check_is_model("chosen", chosen)
    recipes = _comparison(results, X_train, y_train)
    name = next((name for name in recipes if recipes[name] == refits.recipe(chosen)), None)
    if name is None:
        raise Mistake(
            "`chosen` is none of the candidates in `results`. Take the whole pipeline, with the "
            "settings that you compared."
        )
    means = {name: np.mean(result["test_AP"]) for name, result in results.items()}
    best = max(means, key=means.__getitem__)
    if means[name] < means[best] - _AS_GOOD:
        raise Mistake(
            f"That is `{name}`, with a mean AP of {means[name]:.2f}. `{best}` has "
            f"{means[best]:.2f}. You agreed to choose by AP."
        )


def _scores(scores: Any, chosen: Any, X_train: Any, y_train: Any, folds: Any = None) -> None:
    train = JOBS.rows(X_train, y_train, "_train")
    given = as_scores(scores, train)
    check_is_model("chosen", chosen)
    check_out_of_fold(given, chosen, train, folds, "chosen")


def _curves(roc: Any, pr: Any, scores: Any, X_train: Any, y_train: Any) -> None:
    train = JOBS.rows(X_train, y_train, "_train")
    truth, given = train.truth, as_scores(scores, train)
    for name, display, kind, area, points, measure in [
        ("roc", roc, metrics.RocCurveDisplay, "roc_auc", "fpr", metrics.roc_auc_score),
        ("pr", pr, metrics.PrecisionRecallDisplay, "average_precision", "recall", _ap),
    ]:
        if not isinstance(display, kind):
            raise Mistake(f"`{name}` should be what `{kind.__name__}.from_predictions` returns.")
        drawn, right = getattr(display, area), measure(truth, given)
        if isinstance(drawn, list):
            raise Mistake(f"`{name}` has a curve for each fold. Draw the one curve of `scores`.")
        if drawn < _PERFECT and len(getattr(display, points)) <= 3 < len(set(given)):
            raise Mistake(f"`{name}` has one corner and no more. {LABELS} Give it `scores`.")
        wrong_class = f'`{name}` is drawn for the wrong positive class. Pass `pos_label="long"`.'
        other_scores = (
            f"`{name}` is not the curve of your out-of-fold `scores`. `from_estimator` would be "
            "scoring on training rows, or opening the test set. Use `from_predictions`."
        )
        slips = [(measure(~truth, each), wrong_class) for each in (given, -given)]
        expect(drawn, right, [(1, other_scores), *slips], other_scores)


def _tuned(
    tuned: Any,
    X_train: Any,
    X_test: Any,
    y_train: Any,
    y_test: Any,
    chosen: Any = None,
    search: Any = None,
) -> splits.Split:
    if not isinstance(tuned, TunedThresholdClassifierCV | FixedThresholdClassifier):
        raise Mistake(
            "`tuned` should carry its threshold with it: a `TunedThresholdClassifierCV`, or a "
            "`FixedThresholdClassifier` if you found the threshold yourself."
        )
    split = splits.sound_split(JOBS, X_train, X_test, y_train, y_test)
    if chosen is not None:
        check_is_model("chosen", chosen)
        if refits.recipe(tuned.estimator) != refits.recipe(chosen):
            raise Mistake("The model inside `tuned` is not `chosen`. Tune the one that you chose.")
    if hasattr(tuned, "best_threshold_"):
        thresholds.check_tuned(tuned, split, _GOAL)
    check_model(tuned, split, "tuned")
    if isinstance(tuned, TunedThresholdClassifierCV):
        return split
    if (tuned.classes_[1] if tuned.pos_label is None else tuned.pos_label) != split.train.positive:
        raise Mistake('That is a threshold for the wrong positive class. Pass `pos_label="long"`.')
    if tuned.threshold == "auto":
        raise Mistake("That is still the default threshold. Give it yours, with `threshold=`.")
    thresholds.check_searched(tuned.threshold, tuned, split, _GOAL, search)
    return split


def _result(
    test_f2: Any,
    tuned: Any,
    X_train: Any,
    X_test: Any,
    y_train: Any,
    y_test: Any,
    chosen: Any = None,
    search: Any = None,
) -> None:
    split = _tuned(tuned, X_train, X_test, y_train, y_test, chosen, search)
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
        explanation="No job is on both sides. Leave the test rows alone now, until the last step.",
    ),
    Step(
        "jobs_scorers",
        judge=_scorers,
        solution="""
            either = ("decision_function", "predict_proba")
            scorers = {
                "AP": make_scorer(
                    average_precision_score, response_method=either, pos_label="long"
                ),
                "F2": make_scorer(fbeta_score, beta=2, pos_label="long"),
            }
        """,
        hints=[
            "`make_scorer(measure, ...)` passes any further arguments, such as `pos_label` and "
            "`beta`, on to the measure.",
            "Average precision judges a ranking, so its scorer needs "
            f"{_EITHER}. F2 judges labels, which are the default.",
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
        "jobs_choice",
        judge=_choice,
        solution="""
            best = max(results, key=lambda name: results[name]["test_AP"].mean())
            chosen = candidates[best]
        """,
        hints=[
            'Print `results[name]["test_AP"].mean()` for each name.',
            "`chosen` is the pipeline itself, as you gave it to `cross_validate`.",
        ],
        explanation=f"No candidate's mean AP is more than {_AS_GOOD} above its own.",
    ),
    Step(
        "jobs_scores",
        judge=_scores,
        solution="""
            chances = cross_val_predict(chosen, X_train, y_train, cv=folds, method="predict_proba")
            scores = chances[:, sorted(set(y_train)).index("long")]
        """,
        hints=[
            '`cross_val_predict` with `method="predict_proba"` gives a column for each class.',
            "The columns are in the order of `sorted(set(y_train))`.",
        ],
        explanation="They are like those that `chosen` gives to jobs that it has not seen.",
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
        explanation="It was chosen for F2 on the training rows' folds, and `predict` uses it.",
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
