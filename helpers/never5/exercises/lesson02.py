"""Exercises of lesson 02: accuracy, and the baseline it must beat."""

import numpy as np

from never5.exercises import cases
from never5.exercises.functions import WriteFunction
from never5.exercises.questions import Calculate

EXERCISES = [
    WriteFunction(
        "share_correct",
        solution="""
            def share_correct(y_true, y_pred):
                return (y_true == y_pred).mean()
        """,
        cases=cases.labels_and_predictions,
        mistakes=[
            (lambda t, p: np.mean(t != p), "That is the error rate: the share that are wrong."),
            (lambda t, p: np.sum(t == p), "That counts the right answers. Divide by all answers."),
            (
                lambda t, p: np.mean(t & p),
                'You counted only the fives it found. Saying "no" to a non-five is right too.',
            ),
            (
                lambda t, p: np.mean(p),
                'That is how often the model says "yes". Compare its answers with the truth.',
            ),
        ],
        hints=[
            "An answer is right when it equals the truth, whether both are True or both False.",
            "`y_true == y_pred` is True for each right answer. You want the share that are True.",
        ],
        explanation='That is accuracy. A right "no" earns exactly as much as a right "yes".',
    ),
    WriteFunction(
        "baseline_accuracy",
        solution="""
            def baseline_accuracy(y_true):
                prevalence = y_true.mean()
                return max(prevalence, 1 - prevalence)
        """,
        cases=cases.labels,
        mistakes=[
            (
                lambda y: 1 - y.mean(),
                'That always says "no". When most cases are positive, always "yes" does better.',
            ),
            (lambda y: y.mean(), 'That always says "yes", even when most cases are negative.'),
            (lambda y: 0.5, "That is a coin toss. Always naming the larger class does better."),
            (lambda y: min(y.mean(), 1 - y.mean()), "That is the worse of the two fixed answers."),
        ],
        hints=[
            'There are only two such classifiers: always "yes" and always "no". Score each.',
            'Always "yes" scores the prevalence, and always "no" scores the rest. Take the `max`.',
        ],
        explanation="The share of the larger class comes free, so any accuracy starts from there.",
    ),
    Calculate(
        "accuracy_from_classes",
        solution="0.10 * 0.40 + 0.90 * 0.98",
        tolerance=0.0025,
        mistakes=[
            (0.69, "That is the plain mean, as if the classes were the same size. Weight each."),
            (0.458, "The weights have changed places. The positives are the small class."),
            (0.882, "Those are the right answers on the negatives. Add those on the positives."),
            (0.04, "Those are the right answers on the positives. Add those on the negatives."),
            (0.392, "You multiplied the two shares, but they are about different cases."),
            (0.078, "That is the error rate: the share that are wrong."),
            (0.9, "That is the baseline, from always saying no. This detector does find some."),
        ],
        hints=[
            "Imagine 1,000 cases. How many are in each class, and how many of those are right?",
            "It is right about 40% of 100 positives, and about 98% of 900 negatives.",
        ],
        explanation="Accuracy weights each class by its size. So a detector can miss most of the "
        "positives and still be 92.2% accurate.",
    ),
    Calculate(
        "fraud_baseline",
        solution="50_000 * (1 - 0.995) - 100",
        tolerance=0.01,
        mistakes=[
            (
                250,
                "Those are all of the product's errors. How many does approving everything make?",
            ),
            (100, "Those are the baseline's errors. How many does the product make?"),
            (-150, "You subtracted the wrong way round: the product makes more errors, not fewer."),
            (49_750, "Those are the product's right answers. Count its errors."),
        ],
        hints=[
            "Count each one's errors separately. Approving everything is wrong only about frauds.",
            "An accuracy of 99.5% means that 0.5% of the 50,000 answers are wrong.",
        ],
        explanation="By accuracy, the product is worse than nothing. It might still be worth "
        "buying if it catches most of the frauds, but accuracy cannot tell you whether it does.",
    ),
]
