"""Lesson 22: specificity."""

from numpy.random import RandomState

from never5.exercises.checking import cases
from never5.exercises.checking.functions import WriteFunction
from never5.exercises.checking.questions import Calculate, Choose
from never5.exercises.problems.numbers import Counts
from never5.exercises.problems.question import AS_A_SHARE, SHARE, Question, in_words, setting

EXERCISES = [
    WriteFunction(
        "write_specificity",
        solution="""
            def specificity(tn, fp, fn, tp):
                return tn / (tn + fp)
        """,
        cases=cases.counts,
        mistakes=[(lambda tn, fp, fn, tp: fp / (tn + fp), "That is the false positive rate.")],
        hints=["Look only at the real negatives.", "They are `tn + fp`. Which are cleared?"],
        explanation="Specificity is 1 minus the false positive rate.",
    ),
    Calculate(
        "alarms_from_specificity",
        solution="400 * (1 - 0.95)",
        tolerance=0.01,
        mistakes=[(380, "Those are the people that it clears.")],
        hints=["What share of them does it fail to clear?", "Take 5% of 400."],
        explanation="Even a specific test alarms many, if there are many to alarm.",
    ),
    Choose(
        "lowers_specificity",
        right="FP",
        wrong={"FN": "A false negative is a real positive, so it counts against recall."},
        hints=["Specificity looks at one row of the matrix.", "Which error is a real negative?"],
        explanation="A false positive is a real negative that was not cleared.",
    ),
]


def specificity(rng: RandomState) -> Question:
    story, c = setting(rng), Counts.draw(rng)
    return Question(
        f"{in_words(story, c)} What is its specificity? {AS_A_SHARE}",
        f"{c.tn} / ({c.tn} + {c.fp})",
        [(float(c.fpr), "That is the false positive rate.")],
        hint=f"Look only at the ones that really are {story.negative}.",
        why="Specificity is the share of the real negatives that are cleared.",
        tolerance=SHARE,
    )


REVIEW = [specificity]
