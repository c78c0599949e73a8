"""Lesson 01: the target, its prevalence, and held-out data."""

import numpy as np
from numpy.random import RandomState

from never5.exercises.checking import cases
from never5.exercises.checking.functions import WriteFunction
from never5.exercises.checking.questions import Choose
from never5.exercises.problems.question import AS_A_SHARE, SHARE, Question, between, setting


def _labels_and_a_digit() -> cases.Cases:
    yield np.array([5, 3, 7, 3]), 3
    yield np.array([0, 0]), 0
    yield np.array([9]), 8
    generator = np.random.default_rng(0)
    for size in (4, 30, 100):
        for digit in range(10):
            yield generator.integers(0, 10, size), digit


def _labels_answers_and_a_digit() -> cases.Cases:
    yield np.array([3, 5, 3, 8, 3, 3]), np.array([True, True, False, False, False, False]), 3
    generator = np.random.default_rng(0)
    for labels, digit in _labels_and_a_digit():
        if digit in labels:
            for chance in (0, 0.5, 1):
                yield labels, generator.random(len(labels)) < chance, digit


EXERCISES = [
    WriteFunction(
        "make_target",
        solution="""
            def make_target(labels, digit):
                return labels == digit
        """,
        cases=_labels_and_a_digit,
        mistakes=[
            (lambda labels, digit: labels == 5, "That always looks for fives. Use `digit`."),
            (lambda labels, digit: labels != digit, "That marks every other digit as positive."),
            (
                lambda labels, digit: np.zeros(len(labels)),
                "Every answer is False. Did you compare the numbers with a string, such as `'5'`?",
            ),
            (
                lambda labels, digit: labels[labels == digit],
                "That picks out the matching labels. A target has True or False for every image.",
            ),
            (
                lambda labels, digit: np.sum(labels == digit),
                "That counts the matches. A target has True or False for every image.",
            ),
        ],
        hints=[
            "Comparing an array with one number compares each of its elements with that number.",
            "The lesson wrote `y_train == 5`. Which two parts of that should vary?",
        ],
        explanation="One comparison turns a ten-way question into a yes-or-no one, for any digit.",
    ),
    WriteFunction(
        "prevalence",
        solution="""
            def prevalence(y_true):
                return y_true.mean()
        """,
        cases=cases.labels,
        mistakes=[
            (lambda y: y.sum(), "That is the number of positives. Divide by the number of cases."),
            (lambda y: 1 - y.mean(), "That is the share of negatives."),
            (
                lambda y: y.sum() / (y == 0).sum(),
                "Those are the odds: you divided by the negatives. Divide by all the cases.",
            ),
        ],
        hints=[
            "In arithmetic, True counts as 1 and False as 0.",
            "`y_true.sum()` counts the positives, and `len(y_true)` counts everything.",
        ],
        explanation="The mean of True and False values is the share that are True.",
    ),
    WriteFunction(
        "share_accepted",
        solution="""
            def share_accepted(labels, answers, digit):
                return answers[labels == digit].mean()
        """,
        cases=_labels_answers_and_a_digit,
        mistakes=[
            (
                lambda labels, answers, digit: answers.mean(),
                "That is the share of all the images. First keep only those that show `digit`.",
            ),
            (
                lambda labels, answers, digit: np.mean(labels == digit),
                "That is the digit's prevalence. It does not use the model's answers.",
            ),
            (
                lambda labels, answers, digit: answers[labels == digit].sum(),
                "That counts them. Divide by the number of images that show `digit`.",
            ),
            (
                lambda labels, answers, digit: answers[labels == digit].sum() / len(labels),
                "You divided by all the images. Divide by those that show `digit`.",
            ),
            (
                lambda labels, answers, digit: np.mean(labels[answers == 1] == digit),
                "That is back to front: of the images accepted, the share that show `digit`. "
                "Pick the images by their label, and then look at their answers.",
            ),
        ],
        hints=[
            "A mask made from one array can pick from another, as in `X[y == 5]`.",
            "`labels == digit` marks the images that matter. Use it to pick from `answers`.",
        ],
        explanation="For fives, that is the share that the model finds. For any other digit, it "
        "is the share that fool it. Most measures in this course are a mask and then a mean.",
    ),
    Choose(
        "fair_test",
        right="c",
        wrong={
            "a": "The model learned from those photos. It could score well by memorising them.",
            "b": "A random pick from the training photos is still training data.",
            "d": "Each try leaks a little about the held-out photos into your choice, so the best "
            "of the fifty is partly the luckiest.",
        },
        hints=[
            "The app will meet photos that had no influence on it. Which estimate imitates that?",
            "Photos can influence a model in two ways: it learns from them, or you choose by them.",
        ],
        explanation="Only photos that shaped neither the model nor your choice of it can stand in "
        "for the photos that users will take.",
    ),
]


def held_out(rng: RandomState) -> Question:
    story = setting(rng)
    learned, new = 100 * between(rng, 4, 9), 50 * between(rng, 2, 6)
    old_right, new_right = learned - between(rng, 2, 20), new * between(rng, 62, 85) // 100
    return Question(
        f"{story.detector} learned from {learned} {story.things}, and is right about {old_right} "
        f"of them. Of {new} others, set aside at random beforehand, it is right about {new_right}. "
        f"How often should you expect it to be right about new ones? {AS_A_SHARE}",
        f"{new_right} / {new}",
        [
            (old_right / learned, "That is its mark on what it learned from, which flatters it."),
            (
                (old_right + new_right) / (learned + new),
                "You pooled the two. The cases that it learned from flatter it, so leave them out.",
            ),
            (1 - new_right / new, "That is how often it will be wrong."),
        ],
        hint="Which of the two groups is like the cases that it will meet in use?",
        why="Only cases that a model has not learned from show how it will do on new ones.",
        tolerance=SHARE,
    )


def prevalence(rng: RandomState) -> Question:
    story, positives, negatives = setting(rng), between(rng, 30, 120), between(rng, 150, 300)
    total = positives + negatives
    return Question(
        f"{story.detector} is to find {story.positive} {story.things}. Its data has {negatives} "
        f"{story.negative} ones and {positives} {story.positive} ones. What is the prevalence? "
        f"{AS_A_SHARE}",
        f"{positives} / ({positives} + {negatives})",
        [
            (positives / negatives, "You divided by the negatives. A share divides by every case."),
            (
                negatives / total,
                "The positive class is the one that you look for, even if it is the bad news.",
            ),
        ],
        hint="Which class is being looked for?",
        why="The prevalence is the positive class's share of all the cases.",
        tolerance=SHARE,
    )


REVIEW = [held_out, prevalence]
