"""Lesson 12: calibration."""

import numpy as np
from numpy.random import RandomState

from never5.exercises.checking import cases
from never5.exercises.checking.functions import WriteFunction
from never5.exercises.checking.questions import Calculate, SelectAll
from never5.exercises.problems.question import AS_A_SHARE, SHARE, Question, between, block, setting


def _forecasts() -> cases.Cases:
    yield np.array([True, False]), np.array([0.9, 0.6])
    yield np.array([True, False, True, False]), np.array([1.0, 0.0, 0.0, 1.0])
    yield np.array([True, False, False]), np.array([1 / 3, 1 / 7, 2 / 3])
    generator = np.random.default_rng(0)
    for (y_true,) in cases.labels():
        yield y_true, generator.integers(1, 100, len(y_true)) / 100


def _payments() -> cases.Cases:
    """No payment is on its threshold, where blocking and passing cost the same."""
    yield np.array([0.1, 0.1, 0.6]), np.array([20.0, 400.0, 2.0])
    yield np.array([0.001, 0.9]), np.array([9000.0, 1.0])
    amounts = np.array([0.5, 3, 5, 12.25, 195, 40000])
    for nudge in (0.9999, 1.0001):
        yield nudge * 5 / (5 + amounts), amounts
    generator = np.random.default_rng(0)
    for size in (1, 4, 12, 300):
        yield generator.beta(1, 6, size), generator.lognormal(3.5, 1.5, size).round(2)
    thirds = np.array([1 / 3, 2 / 3])  # rounding moves one down and the other up
    yield 5 / (5 + thirds) + np.array([1e-7, -1e-7]), thirds


EXERCISES = [
    WriteFunction(
        "brier",
        solution="""
            def brier(y_true, chances):
                return np.mean((chances - y_true) ** 2)
        """,
        cases=_forecasts,
        mistakes=[
            (
                lambda y, p: np.mean(abs(p - y)),
                "Square the gaps. Without that, it would pay to exaggerate to 0 or 1.",
            ),
            (lambda y, p: np.sum((p - y) ** 2), "That is the total. Take the mean."),
            (
                lambda y, p: np.mean(p - y) ** 2,
                "You squared the mean, so gaps in opposite directions cancel. Square each first.",
            ),
            (lambda y, p: np.mean((p - y) ** 2) ** 0.5, "The Brier score takes no square root."),
            (
                lambda y, p: np.mean((p >= 0.5) != y),
                "You cut the probabilities into yes and no, which gives the error rate.",
            ),
            (lambda y, p: -np.mean(np.log(np.where(y, p, 1 - p))), "That is log loss."),
        ],
        hints=[
            "In arithmetic, `True` counts as 1 and `False` as 0.",
            "`chances - y_true` gives the gaps. Square them with `** 2`, and take the mean.",
        ],
        explanation="For forecasts of only 0 and 1, it is simply the error rate.",
    ),
    Calculate(
        "brier_baseline",
        solution="0.2 * (1 - 0.2) ** 2 + 0.8 * 0.2**2",
        tolerance=0.002,
        mistakes=[
            (0, "She is calibrated, but each day is still wet or dry, so each day has a gap."),
            (0.04, "That is her penalty on a dry day. On one day in five it rains."),
            (0.64, "That is her penalty on a wet day. Four days in five are dry."),
            (0.34, "You gave wet and dry days equal weight. Dry ones are four times as common."),
            (0.68, "You added the two penalties. Weigh each by how often it is paid."),
            (0.52, "The weights are swapped. The large penalty is paid on the rare, wet days."),
            (0.32, "Square each gap before you take the mean."),
            (0.25, "That is the baseline where it rains on half the days."),
            (0.8, "That is the total for five days. Take the mean."),
        ],
        hints=[
            "Take five typical days: one wet and four dry. What does she pay on each?",
            "The gap is 0.8 on the wet day, and 0.2 on each dry one. Square, and take the mean.",
        ],
        explanation="It is prevalence × (1 − prevalence). The rarer the positives, the lower the "
        "Brier score that you get for knowing nothing.",
    ),
    SelectAll(
        "after_rescaling",
        right={
            "b": "One of them measures how far each number is from what happened.",
            "c": "Does a case that scored a little over the threshold still clear it?",
            "e": "One of them has the probabilities themselves along an axis.",
        },
        wrong={
            "a": "Squaring numbers from 0 to 1 keeps their order, so each pair keeps its winner.",
            "d": "It goes down the list from the highest score, and the list is in the same order.",
        },
        spelled_out={
            "auc": "a",
            "roc auc": "a",
            "brier score": "b",
            "brier": "b",
            "recall": "c",
            "average precision": "d",
            "reliability diagram": "e",
        },
        hints=[
            "Does squaring ever put a lower probability above a higher one?",
            "Sort the five into those that use only the order, and those that use the values.",
        ],
        explanation="The order is the same, but the values are not, so a fixed threshold now cuts "
        "the list in another place.",
    ),
    Calculate(
        "threshold_from_costs",
        solution="5 / (5 + 195)",
        tolerance=0.0002,
        mistakes=[
            (195 / 200, "The costs are swapped. When misses are dear, the threshold is low."),
            (5 / 195, "Close, but that is the odds. Divide by the sum of the two costs."),
            (0.5, "A half is right only when the two errors cost the same."),
            (1 / 11, "That is the lesson's threshold, for the lesson's costs."),
        ],
        hints=[
            "Blocking an honest payment is the false alarm.",
            "Find the p at which 195 × p equals 5 × (1 − p).",
        ],
        explanation="So the bank should block many payments that are very probably honest.",
    ),
    WriteFunction(
        "threshold_per_case",
        solution="""
            def block(chances, amounts):
                return chances >= 5 / (5 + amounts)
        """,
        cases=_payments,
        mistakes=[
            (
                lambda p, amounts: p >= 5 / (5 + 195),
                "That is the threshold for a loss of £195. Each payment has a loss of its own.",
            ),
            (
                lambda p, amounts: p >= 5 / (5 + amounts.mean()),
                "That is one threshold, for the mean amount. Give each payment its own.",
            ),
            (
                lambda p, amounts: p * amounts >= 5,
                "Blocking costs £5 only if the payment is honest, which has a chance of 1 − p.",
            ),
            (
                lambda p, amounts: p >= amounts / (5 + amounts),
                "The costs are swapped. The larger the payment, the lower its threshold.",
            ),
            (
                lambda p, amounts: p < 5 / (5 + amounts),
                "Those are the payments to let through. Turn the comparison round.",
            ),
            (
                lambda p, amounts: 5 / (5 + amounts),
                "Those are the thresholds. Compare each payment's chance with its own.",
            ),
            (lambda p, amounts: p >= 0.5, "A half is right only for a payment of £5."),
        ],
        hints=[
            "For one payment, what does each choice cost on average?",
            "A miss costs that payment's amount. Arithmetic on `amounts` gives all the thresholds.",
        ],
        explanation="A large payment is blocked on slight suspicion, and a small one needs much "
        "more. No single threshold on the scores can do that.",
    ),
]


def threshold_from_costs(rng: RandomState) -> Question:
    story, alarm = setting(rng), between(rng, 2, 9)
    miss = between(rng, alarm + 2, 5 * alarm)
    return Question(
        f"{story.detector} gives calibrated probabilities that {story.things} are "
        f"{story.positive}. A miss costs £{miss} and a false alarm £{alarm}. From what "
        f"probability is it cheaper to raise the alarm? {AS_A_SHARE}",
        f"{alarm} / ({alarm} + {miss})",
        [
            (miss / (alarm + miss), "The costs are swapped. Dear misses call for a low threshold."),
            (alarm / miss, "That is the odds. Divide by the sum of the two costs."),
            (0.5, "A half is right only when the two errors cost the same."),
        ],
        hint="At a probability p, saying no costs p misses, and saying yes 1 − p false alarms.",
        why="At that probability, saying yes and saying no cost the same on average.",
        tolerance=SHARE,
    )


def brier(rng: RandomState) -> Question:
    chances = [between(rng, 1, 9) / 10 for _ in range(4)]
    labels = rng.permutation([0, 1, 1, between(rng, 0, 1)]).tolist()
    gaps = [abs(p - y) for p, y in zip(chances, labels, strict=True)]
    squares = sum(gap**2 for gap in gaps)
    return Question(
        "A model gives four cases these probabilities of being positive. A label of 1 is a "
        "positive."
        + block(
            [
                "probability " + " ".join(map(str, chances)),
                "label       " + " ".join(f"{label:3d}" for label in labels),
            ]
        )
        + "What is its Brier score? Give two decimal places or more.",
        "({}) / 4".format(" + ".join(f"{gap:.1f} ** 2" for gap in gaps)),
        [
            (sum(gaps) / 4, "That is the mean gap. Square each gap first."),
            (squares, "That is the sum of the squares. Take their mean."),
            (
                sum((1 - gap) ** 2 for gap in gaps) / 4,
                "You measured from the wrong label. A perfect forecast scores 0.",
            ),
        ],
        hint="Start from the gap between each probability and its label.",
        why="The Brier score is the mean squared gap between probability and label.",
        tolerance=SHARE,
    )


REVIEW = [threshold_from_costs, brier]
