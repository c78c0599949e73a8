"""Establish that the training rows chose a threshold, out of fold, by the job's own measure."""

import copy
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.frozen import FrozenEstimator
from sklearn.metrics import check_scoring

from never5.exercises.checking.base import is_placeholder
from never5.exercises.checking.values import as_numbers
from never5.exercises.labs import folds
from never5.exercises.labs.scoring import Scores, alarms_of, core, scores_of
from never5.exercises.labs.splits import Split, has_copies
from never5.exercises.labs.step import Mistake
from never5.exercises.labs.tables import Rows

_ON_THE_TEST_SET = (
    "A threshold tuned on the test set flatters the result, and leaves nothing to test on. "
    "Choose it on out-of-fold scores of the training rows."
)
_ON_TRAINING_ROWS = (
    "The model has seen those rows, so their scores are too good to be a guide. Choose it on "
    "out-of-fold scores."
)
_SEARCH = '`search = {"scores": …, "folds": …, "candidates": …}`'
_HUNDREDTHS = np.arange(1, 100) / 100
_FEWEST_CANDIDATES = 5


@dataclass(frozen=True)
class Goal:
    """`loss` takes the truth and the alarms."""

    measure: str
    loss: Callable[[NDArray[np.bool_], NDArray[np.bool_]], float]
    other_ways: str  # what to do if the threshold came from no search by hand

    def is_best(self, threshold: float, rows: Rows, scores: Scores, candidates: Any) -> bool:
        least = min(self.loss(rows.truth, scores >= each) for each in candidates)
        return self.loss(rows.truth, scores >= threshold) <= least + 1e-12

    def excess(self, threshold: float, rows: Rows, scores: Scores) -> float:
        cuts = np.quantile(scores, _HUNDREDTHS)
        least = min(self.loss(rows.truth, scores >= each) for each in cuts)
        return self.loss(rows.truth, scores >= threshold) - least


def check_searched(threshold: float, model: Any, split: Split, goal: Goal, search: Any) -> None:
    """A bare number has no history, so `search` gives its scores, folds and candidates."""
    model, train = core(model), split.train
    if hasattr(model, "predict_proba") and not 0 < threshold < 1:
        raise Mistake(f"A threshold on probabilities lies between 0 and 1. Yours is {threshold:g}.")
    search = {} if search is None else search
    if not isinstance(search, Mapping) or not set(search) <= {"scores", "folds", "candidates"}:
        raise Mistake(f"The check takes your search in this form: {_SEARCH}.")
    candidates = as_numbers(search.get("candidates", _HUNDREDTHS))
    if candidates is None or len(np.unique(candidates)) < _FEWEST_CANDIDATES:
        raise Mistake(
            f'`search["candidates"]` should list the thresholds that you tried: at least '
            f"{_FEWEST_CANDIDATES}."
        )
    _check_no_copies(split)

    given: Any = search.get("scores")
    if is_placeholder(given):
        ways = folds.possible_folds(search.get("folds"), train)
        runs = [folds.out_of_fold(model, train, way) for way in ways]
    elif np.shape(given)[:1] == (len(split.test),) != (len(train),):
        raise Mistake(f"Your search has a score for each test row. {_ON_THE_TEST_SET}")
    else:
        scores = folds.as_scores(given, train)
        folds.check_out_of_fold(scores, model, train, search.get("folds"), "model")
        runs = [scores]
    for scores in runs:
        if not goal.is_best(threshold, train, scores, candidates):
            continue
        if goal.excess(threshold, train, scores) > 0.1:
            raise Mistake(
                f"{threshold:.3g} is the best of your candidates, but far from the best "
                "threshold. Try a wider range of them."
            )
        return
    mistake = _name_the_source(threshold, model, split, goal, candidates)
    if goal.is_best(threshold, train, np.nextafter(runs[0], -np.inf), candidates):
        mistake += " Or did you search with `>`? Use `>=`, as the lessons do."
    raise Mistake(mistake)


def _name_the_source(threshold: float, model: Any, split: Split, goal: Goal, tried: Any) -> str:
    lead = f"{threshold:.3g} is not the candidate with the best {goal.measure} out of fold."
    if threshold == 0.5:
        return f"{lead} It is only the default, and knows nothing of this job."
    retrace = f"If you searched out of fold, give the check that search, last of all: {_SEARCH}."
    for rows, words, why in [
        (split.test, "test", _ON_THE_TEST_SET),
        (split.train, "training", _ON_TRAINING_ROWS),
    ]:
        if goal.is_best(threshold, rows, scores_of(model, rows), tried):
            return f"{lead} It is the best on the {words} rows. {why} {retrace}"
    return f"{lead} Has the model or the split changed since?\n{retrace}\n{goal.other_ways}"


def check_tuned(tuned: Any, split: Split, goal: Goal) -> None:
    """One call of `fit` makes its model and its threshold. So check its model too."""
    is_prefit = isinstance(tuned.cv, str) and tuned.cv == "prefit"
    if is_prefit or isinstance(tuned.estimator, FrozenEstimator):
        raise Mistake(_name_the_tuning_rows(tuned, split))
    _check_no_copies(split)
    candidates = np.atleast_1d(tuned.thresholds)  # or else, how many to spread over the scores
    if len(candidates) > 1 and tuned.best_threshold_ in (candidates.min(), candidates.max()):
        raise Mistake("The best of its `thresholds` is at one end of them. Try a wider range.")
    # At any threshold, its scorer must rise just as the job's loss falls.
    trial, test, tried = copy.copy(tuned), split.test, []
    for threshold in np.quantile(scores_of(tuned, test), [0.2, 0.5, 0.8, 0.95, 0.99]):
        trial.best_threshold_ = threshold
        score = check_scoring(trial, tuned.scoring)(trial, test.X, test.y)
        tried.append((score, goal.loss(test.truth, alarms_of(trial, test))))
    if not np.corrcoef(np.transpose(tried))[0, 1] < -1 + 1e-9:
        raise Mistake(
            f"It was not tuned for the best {goal.measure} of the {split.table.positives}. Give it "
            "a scorer for that, with `scoring=`. Left alone, it uses balanced accuracy."
        )


def _name_the_tuning_rows(tuned: Any, split: Split) -> str:
    lead = "Its model was fitted beforehand, so nothing was held out for the threshold"
    for rows, words, why in [
        (split.test, "test", _ON_THE_TEST_SET),
        (split.train, "training", _ON_TRAINING_ROWS),
    ]:
        again = copy.copy(tuned).fit(rows.X, rows.y)
        if (again.best_threshold_, again.best_score_) == (tuned.best_threshold_, tuned.best_score_):
            return f"{lead}, which was chosen on the {words} rows. {why}"
    return (
        f"{lead}, and the check cannot see which rows chose it. Let it hold rows out itself, with "
        "`cv=5` or `cv=0.3`, and fit it on `X_train` and `y_train`."
    )


def _check_no_copies(split: Split) -> None:
    if has_copies(split.table, split.train):
        raise Mistake(
            "Some training rows are there more than once, so copies fall on both sides of each "
            "fold, and the out-of-fold scores mislead too. Use each row once."
        )
