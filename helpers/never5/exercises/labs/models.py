"""Judge a fitted model by what it does, so that any kind of model will do."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from sklearn.exceptions import NotFittedError
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import Pipeline

from never5.exercises.checking.values import brief
from never5.exercises.labs import refits
from never5.exercises.labs.scoring import Scores, check_is_model, core, scores_of
from never5.exercises.labs.splits import Split
from never5.exercises.labs.step import Mistake, blaming
from never5.exercises.labs.tables import IN_THE_PIPELINE, Rows

_MANY_VALUES = 20  # a column of numbers with no more than this may well be a set of categories
_NUDGE = 1e-7


def check_model(model: Any, split: Split, name: str = "model") -> None:
    """Establish that it takes raw rows, learned from the training rows alone, and uses no leak."""
    check_is_model(name, model)
    for column, why in split.table.leaks.items():
        if column in getattr(model, "feature_names_in_", []) and column not in split.test.columns:
            raise Mistake(
                f"`{name}` was fitted with `{column}`, which is a leaking column. {why} Build the "
                "pipeline again without it."
            )
    with blaming(
        f"`{name}` cannot predict from the rows of `X_test` as they are. It must be fitted on the "
        "columns of `X_train`, and fill gaps and encode text for itself"
    ):
        try:
            predicted = model.predict(split.test.X)
        except NotFittedError:
            raise Mistake(f"`{name}` is not fitted yet. Call `.fit(X_train, y_train)`.") from None
    if not set(predicted) <= set(split.test.y):
        raise Mistake(
            f"`{name}` predicts `{brief(predicted[:3])}`, which are not the labels in `y_test`. "
            "Is it a classifier, and was it fitted to this `y_train`?"
        )
    model = core(model)
    check_behaviour(model, split, name)
    if not refits.is_fitted_on(model, split.train, split.test):
        raise Mistake(_name_the_rows(model, split, name))
    if roc_auc_score(split.test.truth, scores_of(model, split.test)) < 0.55:
        raise Mistake(f"`{name}` does little or no better than guessing. Do the columns reach it?")


def check_behaviour(model: Any, split: Split, name: str) -> None:
    """Change the test rows in ways that must not matter, and see that they do not."""
    test = split.test
    own = split.table.frame.iloc[test.places]
    scores = scores_of(model, test)
    for column, why in split.table.leaks.items():
        if uses(model, split, [column]):
            raise Mistake(f"`{name}` uses `{column}`, which is a leaking column. {why}")

    numbers = own.select_dtypes("number").loc[:, lambda table: table.nunique() > _MANY_VALUES]
    if _takes_for_categories(model, test, numbers):
        found = (each for each in numbers if _takes_for_categories(model, test, numbers[[each]]))
        raise Mistake(
            f"`{name}` takes `{next(found, 'a number')}` for a set of categories, so it knows "
            "nothing of a value that it has not met, or that 101 is near 100. Encode only the "
            "columns of text."
        )

    few = np.arange(len(test) // 10)
    if not np.allclose(scores_of(model, test.take(few)), scores[few], atol=1e-3 * scores.std()):
        raise Mistake(
            f"With `{name}`, a row's score depends on which rows come with it, so some step "
            "learns from the rows that it is asked about. A step may learn only in `fit`."
        )


def uses(model: Any, split: Split, columns: list[str]) -> bool:
    """Whether its scores move when these columns are shuffled."""
    own = split.table.frame.iloc[split.test.places]
    shuffled = split.test.with_columns({column: np.roll(own[column], 1) for column in columns})
    return not np.allclose(scores_of(model, shuffled), scores_of(model, split.test))


def _takes_for_categories(model: Any, rows: Rows, numbers: pd.DataFrame) -> bool:
    """To an encoder, a hair above a value and a hair below are alike, and unlike the value."""

    def made_of(nudge: float) -> Scores:
        nudged = rows.with_columns(dict((numbers + nudge).items()))
        if isinstance(model, Pipeline) and len(model) > 1:
            return refits.prepared(model[:-1], nudged)
        return scores_of(model, nudged)[:, None]

    below, exact, above = (made_of(nudge) for nudge in (-_NUDGE, 0, _NUDGE))
    spikes = (below == above) & (abs(exact - above) > 1e-3)
    return bool(spikes.any(axis=1).mean() > 0.15)


def _name_the_rows(model: Any, split: Split, name: str) -> str:
    """It is not what the training rows give. Say which rows give it, if any that we know do."""
    scores, every_row = scores_of(model, split.test), _every_row(split)

    def distance(rows: Rows) -> float:
        return refits.distance(scores, scores_of(refits.refit(model, rows), split.test))

    from_training = distance(split.train)
    for rows, words in [(every_row, "every row, the test rows too"), (split.test, "the test rows")]:
        if distance(rows) < from_training / 2:
            return (
                f"`{name}` was fitted on {words}, so the test rows can no longer judge it. Fit it "
                "on `X_train` and `y_train`."
            )
    if (
        isinstance(model, Pipeline)
        and not refits.is_prepared_on(model, split.train, split.test)
        and refits.is_prepared_on(model, every_row, split.test)
    ):
        return (
            f"The first steps of `{name}` learned from every row. That is preprocessing fitted "
            f"before the split. {IN_THE_PIPELINE}"
        )
    return (
        f"`{name}` is not what a fresh fit on `X_train` and `y_train` gives. If you have split "
        "again since you fitted it, it has seen some of today's test rows. Fit the whole pipeline "
        "again. If you resampled the rows, let `X_train` and `y_train` be what you fitted it on."
    )


def _every_row(split: Split) -> Rows:
    """In the table's order, so that a model with a seed comes out just as the learner's would."""
    train, test = split.train, split.test
    join = pd.concat if isinstance(train.X, pd.DataFrame) else np.vstack
    both = replace(
        train,
        X=join([train.X, test.X]),
        y=np.r_[np.asarray(train.y), np.asarray(test.y)],
        places=np.r_[train.places, test.places],
        truth=np.r_[train.truth, test.truth],
    )
    return both.take(np.argsort(both.places, kind="stable"))
