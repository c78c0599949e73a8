"""The exercise of the lab "The final project"."""

from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from never5.data.tables import NEW_FLIGHTS_TRUTH
from never5.exercises.checking.base import Verdict
from never5.exercises.checking.values import as_numbers
from never5.exercises.labs import openings
from never5.exercises.labs.claims import Outcome, check_claim
from never5.exercises.labs.step import Mistake, Step, ends

# Lesson 14's, word for word.
RUBRIC = {
    "The decision": (
        "the positive class, and what is done about an alarm",
        "what a miss costs against a false alarm, or the limit to be met",
    ),
    "The method": (
        "the data on which the model and threshold were chosen",
        "the size of a separate test set, used once",
    ),
    "The result": (
        "the counts of both kinds of error, and an interval on each measure",
        "a check of calibration, or says that the scores are not to be read as probabilities",
    ),
    "The comparison": (
        "a baseline, on the same cases and by the same measure",
        "a verdict that the interval supports",
    ),
    "The limits": (
        "who the cases were, the prevalence, and how many positives the test had",
        "what change would call for a new test",
    ),
}


@cache
def _truth() -> NDArray[np.bool_]:
    return np.unpackbits(np.load(NEW_FLIGHTS_TRUTH)).astype(bool)


def _outcome(predictions: Any, claim: Any, test_costs: Any = None) -> Outcome:
    if isinstance(predictions, pd.Series):
        predictions = predictions.sort_index()
    given = as_numbers(predictions)
    if given is None or given.ndim != 1:
        raise Mistake("`predictions` should be one column of `True` and `False`, or of 1 and 0.")
    if len(given) != len(_truth()):
        raise Mistake(
            f"There are {len(given):,} predictions, and new_flights.csv has {len(_truth()):,} "
            "flights. Each needs one, even if it has gaps."
        )
    if not np.isin(given, [0, 1]).all():
        raise Mistake("Those are scores, and the desk needs decisions. Apply your threshold.")
    low, high = ends("claim", claim)
    check_claim(low, high, test_costs)
    return Outcome(_truth(), given == 1, low, high)


class _Project(Step):
    def check(self, *objects: Any) -> Verdict:
        """Open the sealed labels, and set the claim beside the truth."""
        return self._verdict(objects[0] if len(objects) == 1 else objects, remember=True)

    def mark(self, answer: Any) -> Verdict:
        return self._verdict(answer, remember=False)

    def _verdict(self, answer: Any, *, remember: bool) -> Verdict:
        if self.is_blank(answer):
            return super().check(answer)
        try:
            outcome: Outcome = self._run_judge(answer)
        except Mistake as mistake:
            return Verdict("wrong", f"{mistake}\nThe labels are still sealed.")
        fault = outcome.fault()
        rubric = [f"• {sentence}: {one}; {other}." for sentence, (one, other) in RUBRIC.items()]
        paragraphs = [
            fault or outcome.praise(),
            outcome.figures(),
            _opening(outcome) if remember else "",
            "\n".join([self._explanation, *rubric]),
        ]
        return Verdict("wrong" if fault else "correct", "\n\n".join(filter(None, paragraphs)))


def _opening(outcome: Outcome) -> str:
    claim = f"{outcome.low:.6f} {outcome.high:.6f}".encode()
    number = openings.record(outcome.alarms.tobytes() + claim)
    if number is None:
        return (
            "This opening could not be recorded, so keep count yourself: only the first is a test."
        )
    if number == 1:
        return "This is your first opening, so it is the one that counts."
    return (
        f"This is opening {number}, and it no longer counts as a test. You changed your answer "
        "after seeing how these very flights came out, so they have become validation data. It is "
        "good practice, but the result to report is your first."
    )


EXERCISES = [
    _Project(
        "final_project",
        judge=_outcome,
        solution="""
            import numpy as np
            import pandas as pd
            from sklearn.compose import make_column_transformer
            from sklearn.ensemble import HistGradientBoostingClassifier
            from sklearn.model_selection import cross_val_predict, train_test_split
            from sklearn.pipeline import make_pipeline
            from sklearn.preprocessing import OneHotEncoder

            past = pd.read_csv(data_path("past_flights.csv"))
            new = pd.read_csv(data_path("new_flights.csv"))
            X, y = past.drop(columns=["late", "pushback"]), past["late"]
            X_train, X_test, y_train, y_test = train_test_split(
                X, y, test_size=0.3, stratify=y, random_state=42
            )

            encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
            prepare = make_column_transformer(
                (encoder, ["weekday", "airline", "origin", "destination"]), remainder="passthrough"
            )
            trees = HistGradientBoostingClassifier(max_depth=3, max_iter=60, random_state=42)
            model = make_pipeline(prepare, trees)

            def costs(y_true, alarms):
                return np.where(y_true == 1, 6 * ~alarms, 1 * alarms)

            # A search needs no calibration, which the rule 1 / (1 + 6) would.
            scores = cross_val_predict(model, X_train, y_train, cv=3, method="predict_proba")[:, 1]
            candidates = np.arange(1, 100) / 100
            threshold = min(candidates, key=lambda t: costs(y_train, scores >= t).mean())

            model.fit(X_train, y_train)
            alarms = model.predict_proba(X_test)[:, 1] >= threshold
            test_costs = costs(y_test, alarms)
            rng = np.random.default_rng(42)
            means = [rng.choice(test_costs, len(test_costs)).mean() for _ in range(2000)]
            claim = np.quantile(means, [0.025, 0.975])
            predictions = model.predict_proba(new[X.columns])[:, 1] >= threshold
        """,
        hints=[
            "Follow lesson 14's steps: costs, baseline, a choice on validation data, the test set "
            "once, and an interval.",
            "Look at both files before you fit anything. Is every column known when the desk has "
            "to decide?",
            "Work out what each of your test flights cost, and bootstrap the mean of those costs.",
        ],
        explanation="Now mark your five sentences by lesson 14's rubric, a point for each item.",
    )
]
