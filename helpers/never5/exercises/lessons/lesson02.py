"""Lesson 02: accuracy, and the baseline it must beat."""

import numpy as np
from numpy.random import RandomState

from never5.exercises.checking import cases
from never5.exercises.checking.functions import WriteFunction
from never5.exercises.checking.questions import Calculate
from never5.exercises.problems.question import AS_A_SHARE, SHARE, Question, between, setting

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


def baseline(rng: RandomState) -> Question:
    story, total = setting(rng), 50 * between(rng, 4, 16)
    positives = total * between(rng, 4, 80) // 100
    larger = max(positives, total - positives)
    return Question(
        f"Of {total} {story.things}, {positives} are {story.positive} and the rest are "
        f"{story.negative}. What is the highest accuracy that a rule can count on without looking "
        f"at any of them? {AS_A_SHARE}",
        f"{larger} / {total}",
        [
            (1 - larger / total, "That rule names the smaller class. Try the other answer."),
            (0.5, "That is a coin toss. A rule that always gives the same answer does better."),
        ],
        hint="Try a rule that gives the same answer every time. There are two such rules.",
        why="Always naming the larger class scores that class's share. Any model must beat it.",
        tolerance=SHARE,
    )


def errors_saved(rng: RandomState) -> Question:
    story, hundreds = setting(rng), 5 * between(rng, 2, 10)
    rate = between(rng, 1, 6)
    errors = rate * hundreds
    positives = errors + between(rng, 5, 90)
    return Question(
        f"Of {100 * hundreds:,} {story.things}, {positives} are {story.positive}. "
        f"{story.detector} is {100 - rate}% accurate on them. How many fewer errors does it make "
        f"than a rule that calls every one {story.negative}?",
        f"{positives} - {100 * hundreds} * {rate} / 100",
        [
            (errors, "Those are its own errors. Take them from the rule's."),
            (positives, "Those are the rule's errors. Take away the ones that remain."),
        ],
        hint="Count the errors of each. The rule is wrong about every positive.",
        why="Beside a baseline, a count of errors says more than an accuracy does.",
    )


def folds(rng: RandomState) -> Question:
    story, count, size = setting(rng), between(rng, 3, 10), 50 * between(rng, 2, 18)
    total = count * size
    return Question(
        f"You cross-validate on {total:,} {story.things}, with {count} folds. How many of them "
        "does each of the models learn from?",
        f"{total} - {total} / {count}",
        [
            (size, "That is one fold, on which a model is marked. It learns from the others."),
            (total, "Then no case would be new to it. Each model has one fold held out."),
        ],
        hint="Each model is marked on one fold.",
        why="Each model learns from all the folds but one, and predicts that one.",
    )


REVIEW = [baseline, errors_saved, folds]
