"""Routes through the labs: a model, its preprocessing, a seed, and one mistake or none.

`python -m tests.exercises.labs.routes 4` tries every route with four seeds, and prints the tally.
"""

import itertools
import sys
import warnings
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.impute import KNNImputer, SimpleImputer
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.model_selection import StratifiedKFold, cross_val_predict, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder, RobustScaler, StandardScaler
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from never5.exercises import exercise
from never5.exercises.labs.audit import CHECKUPS
from never5.exercises.labs.choosing_a_model import JOBS
from never5.exercises.labs.first_table import LOANS

# Those with no seed draw from NumPy's global generator, which each route seeds.
MODELS = {
    "logistic": LogisticRegression(max_iter=500),
    "linear SVM": LinearSVC(),
    "SGD with no seed": SGDClassifier(alpha=0.001),
    "tree with no seed": DecisionTreeClassifier(min_samples_leaf=5),
    "forest": RandomForestClassifier(10, random_state=0),
    "forest with no seed": RandomForestClassifier(10),
    "boosting": HistGradientBoostingClassifier(max_iter=10, max_depth=3),
}
PREPARATIONS = {
    "median": make_pipeline(SimpleImputer(strategy="median"), StandardScaler()),
    "commonest": make_pipeline(SimpleImputer(strategy="most_frequent"), RobustScaler()),
    "mean": make_pipeline(SimpleImputer(), MinMaxScaler()),
    "neighbours": make_pipeline(KNNImputer(), StandardScaler()),
}
CANDIDATES = np.arange(1, 50) / 50


@dataclass
class Route:
    step: str
    mistake: str | None
    model: str
    preparation: str
    seed: int

    @cached_property
    def table(self):
        return {"loans": LOANS, "jobs": JOBS, "audit": CHECKUPS}[self.step.split("_")[0]]

    @cached_property
    def X(self):
        return self.table.frame.drop(columns=[self.table.target, *self.table.leaks])

    @cached_property
    def y(self):
        return pd.Series(self.table.truth)

    def split(self, X=None, seed=0):
        X = self.X if X is None else X
        return train_test_split(X, self.y, stratify=self.y, random_state=self.seed + seed)

    def pipeline(self, model=None, numbers=None, as_text=()):
        columns = self.X.select_dtypes("number").columns.difference(as_text)
        prepare = make_column_transformer(
            (clone(PREPARATIONS[self.preparation]) if numbers is None else numbers, columns),
            (
                OneHotEncoder(handle_unknown="ignore", sparse_output=False),
                self.X.columns.drop(columns),
            ),
        )
        return make_pipeline(prepare, clone(MODELS[model or self.model]))

    def prepared(self, X):
        X, columns = X.copy(), X.select_dtypes("number").columns
        X[columns] = clone(PREPARATIONS[self.preparation]).fit_transform(X[columns])
        return X

    def verdict(self):
        """None if the mistake happens to give the very answer that sound work does."""
        np.random.seed(self.seed)  # noqa: NPY002
        with warnings.catch_warnings(action="ignore"):
            objects = WORK[self.step](self)
        return objects and exercise(self.step).check(*objects)


def fit_a_model(route):
    parts = X_train, X_test, y_train, y_test = route.split()
    model = route.pipeline()
    match route.mistake:
        case "prepared before the split":
            parts = X_train, _, y_train, _ = route.split(route.prepared(route.X))
            model = route.pipeline(numbers="passthrough")
        case "prepared again on the test rows":
            X_train = route.prepared(X_train)
            parts = X_train, route.prepared(X_test), y_train, y_test
            model = route.pipeline(numbers="passthrough")
        case "fitted before a new split":
            X_train, _, y_train, _ = route.split(seed=100)
        case "fitted on every row":
            X_train, y_train = route.X, route.y
        case "a number encoded as text":
            model = route.pipeline(as_text=["expenses"])
    return model.fit(X_train, y_train), *parts


def scores_out_of_fold(model, X, y, folds):
    if hasattr(model, "predict_proba"):
        return cross_val_predict(model, X, y, cv=folds, method="predict_proba")[:, 1]
    return cross_val_predict(model, X, y, cv=folds, method="decision_function")


def scores_by(model, X):
    if hasattr(model, "predict_proba"):
        return model.predict_proba(X)[:, 1]
    return model.decision_function(X)


def score_the_jobs(route):
    X_train, _, y_train, _ = route.split()
    chosen, folds = route.pipeline(), StratifiedKFold(3, shuffle=True, random_state=route.seed)
    match route.mistake:
        case "another model's scores":
            other = route.pipeline("logistic" if "forest" in route.model else "forest")
            scores = scores_out_of_fold(other, X_train, y_train, folds)
        case "scored on training rows":
            scores = scores_by(chosen.fit(X_train, y_train), X_train)
        case _:
            scores = scores_out_of_fold(chosen, X_train, y_train, folds)
    return scores, chosen, X_train, y_train, folds


def choose_a_threshold(route):
    parts = X_train, X_test, y_train, y_test = route.split()
    model = route.pipeline().fit(X_train, y_train)
    scores = scores_out_of_fold(model, X_train, y_train, 3)
    candidates = CANDIDATES if hasattr(model, "predict_proba") else 4 * CANDIDATES - 3

    def costs(y, scores):
        alarms = scores >= candidates[:, None]
        return np.where(y, 5 * ~alarms, alarms).sum(axis=1)

    match route.mistake:
        case "tuned on the test set":
            best = costs(y_test, scores_by(model, X_test)).argmin()
        case "tuned on training rows":
            best = costs(y_train, scores_by(model, X_train)).argmin()
        case _:
            best = costs(y_train, scores).argmin()
    honest = costs(y_train, scores)
    if route.mistake and honest[best] == honest.min():
        return None
    return candidates[best], model, *parts, {"scores": scores, "folds": 3, "candidates": candidates}


WORK = {
    "loans_model": fit_a_model,
    "jobs_scores": score_the_jobs,
    "audit_threshold": choose_a_threshold,
}
MISTAKES = {
    "loans_model": [
        "prepared before the split",
        "prepared again on the test rows",
        "fitted before a new split",
        "fitted on every row",
        "a number encoded as text",
    ],
    "jobs_scores": ["another model's scores", "scored on training rows"],
    "audit_threshold": ["tuned on the test set", "tuned on training rows"],
}
KINDS = [(step, mistake) for step, mistakes in MISTAKES.items() for mistake in [None, *mistakes]]


def main(seeds):
    tally = Counter()
    for seed, kind, model, preparation in itertools.product(
        range(seeds), KINDS, MODELS, PREPARATIONS
    ):
        route = Route(*kind, model, preparation, seed)
        if verdict := route.verdict():
            tally["flawed" if route.mistake else "sound", verdict.status] += 1
            if (verdict.status == "correct") == bool(route.mistake):
                print(route, verdict, flush=True)
    print(dict(tally))


if __name__ == "__main__":
    main(int(sys.argv[1]))
