"""Exercises of the lab "An audit"."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import TunedThresholdClassifierCV

from never5.exercises.checking.questions import SelectAll
from never5.exercises.checking.values import agree
from never5.exercises.labs import bootstrap, refits, splits, thresholds
from never5.exercises.labs.models import check_model
from never5.exercises.labs.scoring import core, scores_of
from never5.exercises.labs.step import Mistake, Step, ends, number
from never5.exercises.labs.tables import LabData

_PILLS = (
    "People are given those pills because a blood test has already found high sugar. Nearly "
    "everyone who takes them has been diagnosed, and needs no screening."
)
CHECKUPS = LabData("checkups.csv", "diabetes", 1, "people with diabetes", {"pills": _PILLS})
_MISS_COST = 5
_RIVAL_AGE = 50


def _costs(truth: NDArray[np.bool_], alarms: NDArray[np.bool_]) -> bootstrap.Costs:
    return bootstrap.case_costs(truth, alarms, _MISS_COST)


_GOAL = thresholds.Goal(
    "cost",
    lambda truth, alarms: float(_costs(truth, alarms).mean()),
    other_ways="If a tuner found it, let `threshold` be the tuner itself. If you meant lesson "
    "12's rule, that is a false alarm's cost over the sum of the two costs, unrounded.",
)


def _split(X_train: Any, X_test: Any, y_train: Any, y_test: Any) -> None:
    splits.sound_split(CHECKUPS, X_train, X_test, y_train, y_test)


def _model(model: Any, X_train: Any, X_test: Any, y_train: Any, y_test: Any) -> splits.Split:
    split = splits.sound_split(CHECKUPS, X_train, X_test, y_train, y_test)
    check_model(model, split)
    return split


def _threshold(
    threshold: Any,
    model: Any,
    X_train: Any,
    X_test: Any,
    y_train: Any,
    y_test: Any,
    search: Any = None,
) -> tuple[float, splits.Split]:
    value = number("threshold", getattr(threshold, "best_threshold_", threshold))
    split = _model(model, X_train, X_test, y_train, y_test)
    tuners = [each for each in (threshold, model) if isinstance(each, TunedThresholdClassifierCV)]
    if tuners and tuners[0].best_threshold_ == value:
        thresholds.check_tuned(tuners[0], split, _GOAL)
        check_model(tuners[0], split, "threshold")
        if refits.recipe(core(tuners[0])) != refits.recipe(core(model)):
            raise Mistake("That threshold was tuned for another model. Tune it for `model`.")
    elif abs(value - 1 / (1 + _MISS_COST)) < 0.0005:
        _check_the_rule_applies(model, split)
    else:
        thresholds.check_searched(value, model, split, _GOAL, search)
    return value, split


def _check_the_rule_applies(model: Any, split: splits.Split) -> None:
    scores = scores_of(core(model), split.test)
    is_off = abs(scores.mean() - split.test.truth.mean()) > 0.05
    if is_off or _GOAL.excess(1 / (1 + _MISS_COST), split.test, scores) > 0.12:
        raise Mistake(
            f"1 / (1 + {_MISS_COST}) is the threshold for calibrated probabilities, and this "
            "model's scores are not those. Weighting or oversampling a class does that. Choose "
            "the cheapest threshold on out-of-fold scores instead."
        )


def _saving(
    saving: Any,
    threshold: Any,
    model: Any,
    X_train: Any,
    X_test: Any,
    y_train: Any,
    y_test: Any,
    search: Any = None,
    ours: Any = None,
) -> None:
    interval = ends("saving", saving)
    value, split = _threshold(threshold, model, X_train, X_test, y_train, y_test, search)
    test = split.test
    scores = scores_of(core(model), test)
    right = _costs(test.truth, scores >= value)
    if ours is not None and not agree(ours, right):
        if agree(ours, _costs(test.truth, scores > 0.5)):
            raise Mistake("Those are the costs at 0.5, where `predict` cuts. Use your `threshold`.")
        raise Mistake(
            "`ours` should be what each test person costs under `model`, with an alarm for a score "
            "at or above your `threshold`. Have you changed either since you worked it out?"
        )
    theirs = _costs(test.truth, CHECKUPS.frame["age"].to_numpy()[test.places] >= _RIVAL_AGE)
    bootstrap.check_intervals([(interval, right, theirs)], leeway=0.12, lean=0.4)


EXERCISES = [
    SelectAll(
        "audit_faults",
        right={
            "a": "Go through the columns. Could each be known before anyone has had a blood test?",
            "b": "Follow one person with diabetes. In how many places can they end up?",
            "f": "Each choice was made by looking at some rows. Which rows, for the last choice?",
        },
        wrong={
            "c": "The call itself is sound: a random, stratified split. Look at what it is given.",
            "d": "This is sound. The imputer is inside the pipeline, so it learns from the "
            "training rows alone.",
            "e": "This is sound. The forest is fitted on the training rows, and column 1 is the "
            "class labelled 1.",
            "g": "This is sound. The rule and the model are costed on the same rows, in the same "
            "way, even if those are the wrong rows.",
        },
        hints=[
            "Lesson 13 has five ways to flatter a model. Take each in turn, and look for it.",
            "Try `X_test.index.isin(X_train.index).mean()`, and read the table of columns again.",
            "One fault is in a column, one in the rows, and one in a choice.",
        ],
        explanation="A leaking column, copies on both sides of the split, and a threshold tuned on "
        "the test set. The code ran without a warning through all three.",
    ),
    Step(
        "audit_split",
        judge=_split,
        solution="""
            X = people.drop(columns=["diabetes", "pills"])
            y = people["diabetes"]
            X_train, X_test, y_train, y_test = train_test_split(
                X, y, test_size=0.3, stratify=y, random_state=42
            )
        """,
        hints=[
            "Start again from `people`, which has each person once.",
            "There is no need to balance the classes: the threshold will see to that.",
        ],
        explanation="Nobody is on both sides, and the test set has about its share of diabetes.",
    ),
    Step(
        "audit_model",
        judge=_model,
        solution="""
            prepare = make_column_transformer(
                (SimpleImputer(strategy="median"), ["age", "bmi", "waist_cm", "systolic"]),
                (OneHotEncoder(), ["sex", "smoked", "sport"]),
            )
            model = make_pipeline(prepare, RandomForestClassifier(50, random_state=42))
            model.fit(X_train, y_train)
        """,
        hints=[
            "Build the pipeline again, from the columns that are known before a blood test.",
            "Then fit it on your new training rows.",
        ],
        explanation="It takes no notice of `pills`, and it behaves as a fresh fit on your training "
        "rows does.",
    ),
    Step(
        "audit_threshold",
        judge=_threshold,
        solution="""
            scores = cross_val_predict(model, X_train, y_train, cv=5, method="predict_proba")[:, 1]
            candidates = np.arange(1, 100) / 100
            mean_costs = [costs(y_train, scores >= t).mean() for t in candidates]
            search = {"scores": scores, "folds": 5, "candidates": candidates}
            threshold = candidates[np.argmin(mean_costs)]
        """,
        hints=[
            "The search was fine, but it needs scores for rows that are neither in the test set "
            "nor known to the model.",
            "Get those from `cross_val_predict` on the training rows. Search against `y_train`.",
        ],
        explanation="The costs and the training rows give it, so the test rows can judge it.",
    ),
    bootstrap.WriteInterval(
        "paired_interval",
        judge=bootstrap.judge_function,
        solution="""
            def paired_interval(ours, theirs):
                rng = np.random.default_rng(42)
                savings = []
                for _ in range(2000):
                    rows = rng.integers(len(ours), size=len(ours))
                    savings.append(theirs[rows].mean() - ours[rows].mean())
                return np.quantile(savings, [0.025, 0.975])
        """,
        hints=[
            "One resample is `rows = rng.integers(n, size=n)`, where `n` is the number of people.",
            "Use the same `rows` for both arrays, and keep the difference of the means. Do that "
            "2,000 times, and return the quantiles 0.025 and 0.975.",
        ],
        explanation="It is as narrow as pairing makes it: costed on the same people, the two plans "
        "share much of their luck, and that cancels out.",
    ),
    Step(
        "audit_saving",
        judge=_saving,
        solution="""
            ours = costs(y_test, model.predict_proba(X_test)[:, 1] >= threshold)
            theirs = costs(y_test, X_test["age"] >= 50)
            saving = paired_interval(ours, theirs)
            print(ours.mean(), theirs.mean(), saving)
        """,
        hints=[
            "`costs` gives an array with a cost for each person. You need one for each plan.",
            "Both are on the test rows: your model at your threshold, and the rule of age.",
        ],
        explanation="Is 0 inside it? Say what that does and does not show, in your reply below.",
    ),
]
