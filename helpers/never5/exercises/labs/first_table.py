"""Exercises of the lab "A first table"."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn import metrics

from never5.exercises.checking.questions import Choose
from never5.exercises.checking.values import as_numbers
from never5.exercises.labs import splits
from never5.exercises.labs.models import check_model, uses
from never5.exercises.labs.scoring import alarms_of, check_is_model
from never5.exercises.labs.step import Mistake, Step, expect, number
from never5.exercises.labs.tables import LabData

LOANS = LabData("loans.csv", "status", "bad", "bad loans")
_ON_TRAINING_ROWS = (
    "That is scoring on training rows, which the model has already seen. Use `X_test` and `y_test`."
)
_AS_GOOD_AS_FRESH = (
    "It takes rows as the file has them, and it behaves as a fresh fit on your training rows does."
)


def _columns(X: Any, y: Any) -> None:
    places, total = LOANS.rows(X, y).places, len(LOANS.frame)
    if (dropped := total - len(set(places))) > splits.ALIKE_BY_CHANCE or len(places) < total:
        raise Mistake(f"{dropped:,} of the {total:,} rows are gone. {splits.KEEP_THE_GAPS}")
    if len(places) > total:
        raise Mistake("Some loans are there more than once. Keep the table as it was read.")


def _split(X_train: Any, X_test: Any, y_train: Any, y_test: Any) -> None:
    splits.check_stratified(splits.sound_split(LOANS, X_train, X_test, y_train, y_test))


def _baseline(baseline_accuracy: Any, y_test: Any) -> None:
    if np.ndim(y_test) != 1 or len(set(y_test)) != 2:
        raise Mistake("`y_test` should be the test labels, from the step that split the table.")
    commoner = np.unique(y_test, return_counts=True)[1].max() / len(y_test)
    expect(
        number("baseline_accuracy", baseline_accuracy),
        commoner,
        [
            (
                1 - commoner,
                "That is for calling every loan bad. The other fixed answer does better.",
            ),
            (0.5, "That is for tossing a coin. Always giving the commoner answer does better."),
            (100 * commoner, "That is the percentage. Give it as a share from 0 to 1."),
        ],
        "That is not the accuracy of always giving the commoner answer on the test rows. Check the "
        "rows, and the `strategy`.",
    )


def _first_model(first_model: Any, X_train: Any, X_test: Any, y_train: Any, y_test: Any) -> None:
    check_is_model("first_model", first_model)
    splits.sound_split(LOANS, X_train, X_test, y_train, y_test)
    used = list(getattr(first_model, "feature_names_in_", []))
    if not set(used) <= set(LOANS.frame):
        raise Mistake("`first_model` was fitted on another table. Fit a new pipeline to the loans.")
    if used:
        X_train, X_test = X_train[used], X_test[used]
    elif isinstance(X_train, pd.DataFrame):  # it was fitted on a bare array
        X_train, X_test = (X.select_dtypes("number") for X in (X_train, X_test))
    split = splits.sound_split(LOANS, X_train, X_test, y_train, y_test)
    check_model(first_model, split, "first_model")


def _model(model: Any, X_train: Any, X_test: Any, y_train: Any, y_test: Any) -> splits.Split:
    split = splits.sound_split(LOANS, X_train, X_test, y_train, y_test)
    check_model(model, split)
    return split


def _whole_model(model: Any, X_train: Any, X_test: Any, y_train: Any, y_test: Any) -> None:
    split = _model(model, X_train, X_test, y_train, y_test)
    inputs = LOANS.frame.drop(columns=LOANS.target)
    numbers = inputs.select_dtypes("number").columns
    for kind, columns in {"numbers": numbers, "text": inputs.columns.drop(numbers)}.items():
        if not uses(model, split, list(columns)):
            raise Mistake(f"`model` takes no notice of the columns of {kind}. Give it both kinds.")


def _matrix(matrix: Any, model: Any, X_train: Any, X_test: Any, y_train: Any, y_test: Any) -> None:
    split = _model(model, X_train, X_test, y_train, y_test)
    given = as_numbers(getattr(matrix, "confusion_matrix", matrix))
    if given is None or given.shape != (2, 2):
        raise Mistake("`matrix` should be two rows of two counts, as `confusion_matrix` returns.")
    if given.max() <= 1:
        raise Mistake("Those are shares. Give the counts, with no `normalize=`.")
    if given.sum() in (len(split.train), len(LOANS.frame)) and given.sum() != len(split.test):
        raise Mistake(f"Your matrix counts {given.sum():,.0f} loans. {_ON_TRAINING_ROWS}")
    right = metrics.confusion_matrix(split.test.truth, alarms_of(model, split.test))
    alphabet = (
        'That makes "good" the positive class: left alone, scikit-learn goes by the alphabet, and '
        '"bad" comes first. Pass `labels=["good", "bad"]`, with the positive class last.'
    )
    swapped = "The rows and columns are swapped. The truth goes in first: `(y_test, y_pred)`."
    expect(
        given,
        right,
        [
            (right[::-1, ::-1], alphabet),
            (right.T, swapped),
            (right[::-1, ::-1].T, f"{swapped}\nAlso: {alphabet}"),
        ],
        "Those are not this model's counts on the test rows. Predict again after each new fit.",
    )


def _measures(
    precision: Any, recall: Any, model: Any, X_train: Any, X_test: Any, y_train: Any, y_test: Any
) -> None:
    split = _model(model, X_train, X_test, y_train, y_test)

    def both(truth: Any, alarms: Any, average: str = "binary") -> Any:
        return metrics.precision_recall_fscore_support(truth, alarms, average=average)[:2]

    truth, alarms = split.test.truth, alarms_of(model, split.test)
    averaged = "Those are averages over both classes. The lender asked about the bad loans alone."
    expect(
        (number("precision", precision), number("recall", recall)),
        both(truth, alarms),
        [
            (
                both(~truth, ~alarms),
                "That is the wrong positive class: those figures say how well the model finds "
                'good loans. Pass `pos_label="bad"`.',
            ),
            (both(alarms, truth), "Each has the other's value. The truth goes in first."),
            (both(split.train.truth, alarms_of(model, split.train)), _ON_TRAINING_ROWS),
            (both(truth, alarms, "macro"), averaged),
            (both(truth, alarms, "weighted"), averaged),
        ],
        "Those are not this model's precision and recall for bad loans on the test rows. Compare "
        "them with the `bad` row of `classification_report`.",
    )


EXERCISES = [
    Step(
        "loans_columns",
        judge=_columns,
        solution="""
            loans = pd.read_csv(data_path("loans.csv"))
            X = loans.drop(columns="status")
            y = loans["status"]
        """,
        hints=[
            'Read the file with `pd.read_csv(data_path("loans.csv"))`, and look at `.head()`.',
            "`y` is the column `status`, and `X` is the table with that column dropped.",
        ],
        explanation="Every loan is there, just as the file has it, and the answer is not an input.",
    ),
    Step(
        "loans_split",
        judge=_split,
        solution="""
            X_train, X_test, y_train, y_test = train_test_split(
                X, y, test_size=0.25, stratify=y, random_state=42
            )
        """,
        hints=[
            "One call of `train_test_split` takes both `X` and `y`, and returns all four.",
            "Give it a `test_size`, `stratify=y` and a `random_state`.",
        ],
        explanation="No loan is on both sides, and the test set has its fair share of bad ones.",
    ),
    Step(
        "loans_baseline",
        judge=_baseline,
        solution="""
            baseline = DummyClassifier(strategy="most_frequent").fit(X_train, y_train)
            baseline_accuracy = baseline.score(X_test, y_test)
        """,
        hints=[
            "Fit a `DummyClassifier` on the training rows.",
            "`.score(X_test, y_test)` gives its accuracy.",
        ],
        explanation="That is Never5 in a bank: this accurate, and it never finds a bad loan.",
    ),
    Step(
        "loans_first_model",
        judge=_first_model,
        solution="""
            numbers = X_train.select_dtypes("number").columns
            first_model = make_pipeline(
                SimpleImputer(strategy="median"), StandardScaler(), LogisticRegression()
            )
            first_model.fit(X_train[numbers], y_train)
        """,
        hints=[
            "The pipeline has the same three steps as the penguins'. Make a new one.",
            "Fit it on `X_train[numbers]` and `y_train`.",
        ],
        explanation=_AS_GOOD_AS_FRESH,
    ),
    Step(
        "loans_model",
        judge=_whole_model,
        solution="""
            numbers = X_train.select_dtypes("number").columns
            texts = X_train.select_dtypes(exclude="number").columns
            for_numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
            for_texts = OneHotEncoder(handle_unknown="ignore")
            prepare = ColumnTransformer(
                [("numbers", for_numbers, numbers), ("texts", for_texts, texts)]
            )
            model = make_pipeline(prepare, LogisticRegression())
            model.fit(X_train, y_train)
        """,
        hints=[
            "Copy the penguins' cell, and give it the loans' two lists of columns.",
            "Put the column transformer in a pipeline before a classifier, and fit that on the "
            "whole of `X_train`. It picks out the columns for itself.",
        ],
        explanation=_AS_GOOD_AS_FRESH,
    ),
    Step(
        "loans_matrix",
        judge=_matrix,
        solution="""
            y_pred = model.predict(X_test)
            matrix = confusion_matrix(y_test, y_pred, labels=["good", "bad"])
        """,
        hints=[
            "Predict the test rows. Then give `confusion_matrix` the truth and the predictions.",
            "`labels=` lists the negative class and then the positive one.",
        ],
        explanation="The bad loans are the bottom row: missed on the left, and found on the right.",
    ),
    Step(
        "loans_measures",
        judge=_measures,
        solution="""
            y_pred = model.predict(X_test)
            precision = precision_score(y_test, y_pred, pos_label="bad")
            recall = recall_score(y_test, y_pred, pos_label="bad")
        """,
        hints=[
            "With labels that are words, `precision_score` and `recall_score` need `pos_label=`.",
            "The positive class is the one that the lender wants to find.",
        ],
        explanation="Now say each as a sentence about loans, and compare the recall with the "
        "accuracy.",
    ),
    Choose(
        "loans_sentence",
        right="c",
        wrong={
            "a": "Accuracy is a share of all the loans, and most of them are good. The share of "
            "the bad ones that are found is the recall.",
            "b": "That starts from the bad loans, so it is a recall. The 70% starts from the "
            "alarms.",
            "d": "That 91% is the share of good loans that are let through. It says nothing of "
            "how many bad ones go through with them.",
        },
        hints=[
            "For each sentence, ask which loans the percentage is a share of.",
            "Precision is a share of the alarms, and recall a share of the bad loans.",
        ],
        explanation="It gives both measures for the class that matters, in the lender's own words.",
    ),
]
