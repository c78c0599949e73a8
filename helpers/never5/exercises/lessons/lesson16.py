"""Lesson 16: drift, days as clusters, and a budget of alarms."""

import numpy as np
from numpy.random import RandomState

from never5.exercises.checking import cases
from never5.exercises.checking.functions import WriteFunction
from never5.exercises.checking.questions import Calculate, Match
from never5.exercises.problems.question import AS_A_SHARE, SHARE, Question, between, block, setting

# Shown, and never run here: a check should not have to read the table.
_AUGUST_BY_DAYS = """\
flagged = august[august["hour"] >= 17].groupby("day")["late"]
hits, alarms = flagged.sum().to_numpy(), flagged.size().to_numpy()
precisions = hits[resampled_days].sum(axis=1) / alarms[resampled_days].sum(axis=1)
answer = np.quantile(precisions, 0.025)"""


def _days_and_budgets() -> cases.Cases:
    yield np.array([False, True, False, True, False]), np.array([0.2, 0.9, 0.7, 0.4, 0.1]), 3
    yield np.array([True, False, False]), np.array([0.3, 0.8, 0.1]), 1
    yield np.array([False, True, False, False]), np.array([-3.0, -1.0, -2.0, 0.5]), 2
    close = 0.5 + 1e-9 * np.array([1, 4, 2, 3, 0])
    yield np.array([False, True, False, True, False]), close, 2
    generator = np.random.default_rng(0)
    for size, k in [(12, 12), (20, 1), (40, 7), (60, 10), (90, 45), (300, 130)]:
        y_true = generator.permutation(size) < size // 3
        yield y_true, generator.normal(y_true * 1.0), k


EXERCISES = [
    Match(
        "name_the_drift",
        items={
            "march": (
                "c",
                {
                    "a": "A new mix would usually move recall or the false positive rate.",
                    "b": "Each class is flagged as before. What else does precision depend on?",
                },
            ),
            "june": (
                "a",
                {
                    "b": "Each kind of payment has its old risk, so the rule has held.",
                    "c": "Prevalence alone cannot move recall or the false positive rate.",
                },
            ),
            "october": (
                "b",
                {
                    "a": "The inputs look as before, so the same kinds of payment are coming in.",
                    "c": "The prevalence is as before, and AUC does not depend on it anyway.",
                },
            ),
        },
        spelled_out={"case mix": "a", "rule": "b", "prevalence": "c", "prevalence alone": "c"},
        hints=[
            "For each month, ask what held still.",
            "One change keeps recall and the false positive rate. One keeps each kind's risk.",
        ],
        explanation="What holds still names the change. Each of these three needed labels.",
    ),
    Calculate(
        "august_by_days",
        solution="0.096",
        tolerance=0.0011,  # the draws are given, since with others a mean of days gives the same
        mistakes=[
            (0.140, "That is what resampling rows gives. Draw whole days, with all their flights."),
            (0.157, "That is the precision itself. Give the low end of its interval."),
            (0.230, "That is the high end. Give the low one."),
            (0.372, "That is the low end for recall. Divide the hits by the alarms."),
            (0.000, "That is the low end of single days. Each resample pools 31 days."),
            (0.104, "Close. The middle 95% starts at the 0.025 quantile, not 0.05."),
            (
                0.0936,
                "The mean of the days' precisions gives that, and it counts a quiet day as much "
                "as a busy one. For each row of `resampled_days`, divide the total hits by the "
                "total alarms.",
            ),
            (
                0.0985,
                "Close, but did you draw days of your own? Use the rows of `resampled_days`.",
            ),
        ],
        hints=[
            "Keep the flights with `hour >= 17`. For each day, count them and their late ones.",
            'On those, `groupby("day")["late"]` has `.sum()` for the hits and `.size()` for the '
            "alarms. Turn each into an array with `.to_numpy()`.",
            "`hits[resampled_days]` has a row of days for each resample. Divide each row's total "
            "hits by its total alarms.",
        ],
        explanation="Of 1,622 alarms, 255 are right. Resampling the 31 days' counts gives about "
        "0.096 to 0.230, give or take the luck of the draws. Rows would claim 0.140 to 0.175."
        f"\n\n```python\n{_AUGUST_BY_DAYS}\n```",
    ),
    WriteFunction(
        "lift_of_a_budget",
        solution="""
            def lift_at(y_true, scores, k):
                top = np.argsort(scores)[::-1][:k]
                return np.asarray(y_true)[top].mean() / y_true.mean()
        """,
        cases=_days_and_budgets,
        mistakes=[
            (
                lambda y, s, k: y[np.argsort(s)[-k:]].mean(),
                "That is the precision at k. Divide it by the prevalence.",
            ),
            (
                lambda y, s, k: y[np.argsort(s)[:k]].mean() / y.mean(),
                "Those are the lowest scores: `np.argsort` puts the lowest first.",
            ),
            (
                lambda y, s, k: y[:k].mean() / y.mean(),
                "Those are the first cases to arrive. Take the ones with the highest scores.",
            ),
            (
                lambda y, s, k: y[np.argsort(s)[-k:]].sum() / y.sum(),
                "That is the recall at k. Lift compares the precision with the prevalence.",
            ),
            (
                lambda y, s, k: y[np.argsort(s)[-k:]].mean() - y.mean(),
                "Lift is a ratio. Divide by the prevalence, in place of subtracting it.",
            ),
        ],
        hints=[
            "`np.argsort(scores)[::-1]` gives the positions, from the highest score down.",
            "The mean of the first `k` of those labels is the precision at k.",
        ],
        explanation="A lift of 1 is what picking at random gives, on average.",
    ),
]


def lift(rng: RandomState) -> Question:
    story, total, budget = setting(rng), 100 * between(rng, 4, 12), 10 * between(rng, 2, 6)
    positives, found = between(rng, 20, 38), between(rng, 7, 18)
    return Question(
        f"Of a day's {total:,} {story.things}, {positives} are {story.positive}. There is time to "
        f"check the {budget} with the highest scores, and {found} of those are {story.positive}. "
        "What is the lift? Give two decimal places or more.",
        f"({found} / {budget}) / ({positives} / {total})",
        [
            (found / budget, "That is the precision at k. Lift divides it by the prevalence."),
            (found / positives, "That is the recall at k. Lift compares precision with chance."),
        ],
        hint="What share would be positive if you checked that many at random?",
        why="Lift is the precision of the cases checked, over the prevalence.",
        tolerance=SHARE,
    )


def precision_at_k(rng: RandomState) -> Question:
    scores, k = rng.choice(range(5, 96), 10, replace=False) / 100, between(rng, 3, 7)
    labels = rng.permutation([1] * 4 + [0] * 6)
    found = int(labels[scores.argsort()[-k:]].sum())
    rows = [
        "score " + " ".join(f"{each:.2f}" for each in scores),
        "label " + " ".join(f"{each:4d}" for each in labels),
    ]
    return Question(
        "Here are a day's ten cases, as they came in. A label of 1 is a positive."
        + block(rows)
        + f"You have time to check {k}, and choose them by score. What is the precision of those? "
        + AS_A_SHARE,
        f"{found} / {k}",
        [
            (found / 4, "That is their recall. Divide by the number checked."),
            (labels[:k].mean(), "Those came in first. Take the highest scores."),
        ],
        hint="Mark the highest scores, and count the positives among them.",
        why="With a budget, the threshold is wherever the budget runs out.",
        tolerance=SHARE,
    )


REVIEW = [lift, precision_at_k]
