"""Lesson 15: slices, gaps, and what cannot all be equal."""

import numpy as np
from numpy.random import RandomState

from never5.exercises.checking import cases
from never5.exercises.checking.functions import WriteFunction
from never5.exercises.checking.questions import Calculate, SelectAll
from never5.exercises.problems.numbers import Counts
from never5.exercises.problems.question import AS_A_SHARE, SHARE, Question, between, block, setting


def _cases_in_groups() -> cases.Cases:
    """The slice that is asked for always has a negative, so that its rate exists."""
    y_true = np.array([0, 0, 0, 1, 1, 0, 1], dtype=bool)
    y_pred = np.array([1, 0, 0, 1, 0, 1, 1], dtype=bool)
    for name in "ab":
        yield y_true, y_pred, np.array(list("aaaaabb")), name
    generator = np.random.default_rng(0)
    for size in (4, 6, 8, 12, 30, 300):
        for name in ("east", "north", "north-east"):
            y_true, y_pred = generator.random((2, size)) < 0.4
            groups = generator.choice(["east", "north", "north-east"], size)
            negative = generator.integers(size)
            y_true[negative], groups[negative] = False, name
            yield y_true, y_pred, groups, name


EXERCISES = [
    WriteFunction(
        "false_alarms_in_a_slice",
        solution="""
            def slice_fpr(y_true, y_pred, groups, name):
                negatives = (groups == name) & (y_true == 0)
                return y_pred[negatives].mean()
        """,
        cases=_cases_in_groups,
        mistakes=[
            (
                lambda y, flags, groups, name: flags[~y].mean(),
                "That is the rate over everyone. Keep only the rows where `groups == name`.",
            ),
            (
                lambda y, flags, groups, name: (flags & ~y & (groups == name)).sum() / (~y).sum(),
                "You divided by every group's negatives. Divide by this slice's own.",
            ),
            (
                lambda y, flags, groups, name: (flags & ~y)[groups == name].mean(),
                "You divided by everyone in the slice. Divide by its negatives alone.",
            ),
            (
                lambda y, flags, groups, name: (flags & ~y & (groups == name)).mean(),
                "You divided by all the cases. Divide by the slice's negatives.",
            ),
            (
                lambda y, flags, groups, name: flags[groups == name].mean(),
                "That is the share of the slice that is flagged. Keep only its negatives.",
            ),
            (
                lambda y, flags, groups, name: flags[y & (groups == name)].mean(),
                "That is the slice's recall. False alarms happen to negatives.",
            ),
            (
                lambda y, flags, groups, name: (~y)[flags & (groups == name)].mean(),
                "That is the share of its alarms that are false. Divide by its negatives.",
            ),
            (
                lambda y, flags, groups, name: (~flags)[~y & (groups == name)].mean(),
                "That is the slice's specificity. Count the negatives that are flagged.",
            ),
        ],
        hints=[
            "Which rows does this rate divide by? They meet two conditions.",
            "Join `groups == name` and `y_true == 0` with `&`, each in brackets. What share of "
            "`y_pred` is `True` there?",
        ],
        explanation="Both the count and what it is divided by come from the slice alone.",
    ),
    Calculate(
        "gap_of_a_bmi_rule",
        # The two recalls, less the margin of the women's interval down and of the men's up.
        solution="290 / 468 - 269 / 526 - (0.0448**2 + 0.0425**2) ** 0.5",
        tolerance=0.008,  # so that a bootstrap will do
        mistakes=[
            (0.1083, "That is the gap itself. How far down does its interval reach?"),
            (0.1687, "That is the high end. Give the low one."),
            (-0.1687, "That is for men minus women. Take them the other way round."),
            (
                0.0210,
                "Two slips give about that. One is to add the two reaches: square them, add, and "
                "take the root. The other is to use everyone: recall needs only those with "
                "diabetes.",
            ),
            (
                0.0173,
                "Did you drop every row with an empty cell? The rule needs only BMI, and someone "
                "with none is simply not flagged.",
            ),
            (0.0635, "That allows for only one recall's luck. Both have a reach."),
            (-0.0700, "That is for the gap in precision. Recall divides by those with diabetes."),
        ],
        hints=[
            'Keep the rows with diabetes. For each sex, `adults["bmi"] >= 30` on those rows says '
            "who is found.",
            "It finds 290 of 468 women and 269 of 526 men. Get Wilson's interval for each. The low "
            "end uses the women's reach down, and the men's reach up.",
        ],
        explanation="In this sample the rule finds 62% of the women with diabetes and 51% of the "
        "men. The gap is 11 points, from about 5 to 17. Even a rule of one line needs slicing.",
    ),
    Calculate(
        "price_of_equal_precision",
        solution="(150 / 0.6 - 150) / 800",
        tolerance=0.006,
        mistakes=[
            (0.25, "That is the first clinic's. Here it would give a precision of only 0.43."),
            (100 / 1000, "You divided by all the patients. Divide by those who are well."),
            (100, "That is the number of false alarms. What share of the well is it?"),
            (250 / 800, "You counted all the alarms. Take away the right ones."),
            (0.4, "That is the share of alarms that are false. Divide by the well instead."),
            (60 / 800, "The false alarms are 40% of all the alarms, and not of the right ones."),
        ],
        hints=[
            "How many of the ill does it find? At that precision, how many alarms is that in all?",
            "It finds 150, and they must be 0.6 of the alarms. The rest fall on 800 well people.",
        ],
        explanation="It may raise 100 false alarms among 800 well people, which is half the first "
        "clinic's rate. Equal recall and equal precision have forced the third measure apart.",
    ),
    SelectAll(
        "what_a_gap_shows",
        right={
            "a": "What does a lower recall mean, and does the interval leave room for no gap?",
            "d": "What does a region's AUC measure?",
        },
        wrong={
            "b": "The recalls say otherwise. Other inputs can differ from region to region.",
            "c": "A slice shows where the misses fall. The regions may differ in many ways.",
            "e": "That is one option, with a price. It may not be allowed, and the numbers alone "
            "cannot choose it.",
        },
        hints=[
            "Sort the claims into measurements, causes and decisions.",
            "Slicing gives you measurements, and nothing else.",
        ],
        explanation="Both are measurements, and they do not conflict. The cause needs other "
        "evidence, and the cure needs other people.",
    ),
]


def recall_gap(rng: RandomState) -> Question:
    story, a, b = setting(rng), Counts.draw(rng), Counts.draw(rng)
    rows = (
        f"{site}  {c.tp:4} {c.fp:4} {c.fn:4} {c.tn:4}" for site, c in [("north", a), ("south", b)]
    )
    recalls, precisions = (
        [c.tp / (c.tp + c.fn) for c in (a, b)],
        [c.tp / (c.tp + c.fp) for c in (a, b)],
    )
    return Question(
        f"{story.detector} looks for {story.positive} {story.things} at two sites."
        + block(["         TP   FP   FN   TN", *rows])
        + f"What is its recall in the north, minus that in the south? {AS_A_SHARE}",
        f"{a.tp} / ({a.tp} + {a.fn}) - {b.tp} / ({b.tp} + {b.fn})",
        [
            (recalls[1] - recalls[0], "That is the south's minus the north's."),
            (precisions[0] - precisions[1], "That is the gap in precision. Recall uses TP and FN."),
        ],
        hint="Work out each site's recall from its own row.",
        why="Each group's recall divides by that group's own positives.",
        tolerance=SHARE,
    )


def many_looks(rng: RandomState) -> Question:
    looks, percent = between(rng, 6, 40), int(rng.choice([1, 2, 5, 10]))
    chance = percent / 100
    return Question(
        f"A model is truly as good in all of {looks} groups. You test each group in a way that "
        f"wrongly finds a gap {percent}% of the time. If the tests are independent, what is the "
        f"chance that at least one finds a gap? {AS_A_SHARE}",
        f"1 - (1 - {chance}) ** {looks}",
        [
            (chance, "That is the chance for one group. Every look is another chance."),
            ((1 - chance) ** looks, "That is the chance that none does."),
            (chance * looks, "That is how many gaps to expect. It counts a run with two twice."),
        ],
        hint="First work out the chance that every test stays quiet.",
        why="Look at enough groups, and one of them will seem to differ.",
        tolerance=SHARE,
    )


REVIEW = [recall_gap, many_looks]
