"""Lesson 00: how exercises work."""

import itertools

from never5.exercises.checking.functions import WriteFunction

EXERCISES = [
    WriteFunction(
        "warm_up",
        solution="""
            def share_right(right, wrong):
                return right / (right + wrong)
        """,
        cases=lambda: [*itertools.product((3, 0, 1, 10, 250), (1, 2, 7)), (4, 0)],
        mistakes=[
            (
                lambda right, wrong: right / wrong,
                "You divided by the wrong answers. A share divides by all the answers.",
            ),
            (lambda right, wrong: wrong / (right + wrong), "That is the share that are wrong."),
            (
                lambda right, wrong: right / right + wrong,
                "Python divides before it adds. Put brackets round `right + wrong`.",
            ),
        ],
        hints=[
            "A share is a part divided by the whole. What is the whole here?",
            "There are `right + wrong` answers in all. Divide `right` by that.",
        ],
        explanation="That share is called accuracy, and lesson 02 shows how it can fool you.",
    ),
]
