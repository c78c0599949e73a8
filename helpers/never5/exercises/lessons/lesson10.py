"""Lesson 10: rare positives and costs."""

import itertools

from numpy.random import RandomState

from never5.exercises.checking import cases
from never5.exercises.checking.functions import WriteFunction
from never5.exercises.checking.miswritten import BRACKETS
from never5.exercises.checking.questions import Calculate, SelectAll
from never5.exercises.problems.numbers import Counts, Threshold
from never5.exercises.problems.question import (
    AT_OR_ABOVE,
    Question,
    between,
    in_words,
    scored,
    setting,
)


def _rates() -> cases.Cases:
    return itertools.product((0.9, 0.5, 2 / 3), (0.2, 0.7, 1 / 79), (0.1, 0.5, 1 / 999, 0.8))


def _priced_predictions() -> cases.Cases:
    prices = itertools.cycle([(10, 1), (5, 2), (1, 3), (2.5, 0.5), (7 / 3, 1 / 3), (4, 0), (0, 4)])
    for labels in cases.labels_and_predictions():
        yield *labels, *next(prices)


EXERCISES = [
    WriteFunction(
        "bayes_precision",
        solution="""
            def bayes_precision(recall, fpr, prevalence):
                true_alarms = recall * prevalence
                false_alarms = fpr * (1 - prevalence)
                return true_alarms / (true_alarms + false_alarms)
        """,
        cases=_rates,
        mistakes=[
            (
                lambda r, f, p: r / (r + f),
                "That is the base rate fallacy: it is right only when the classes are even. "
                "Weight each rate by the size of its class.",
            ),
            (
                lambda r, f, p: r * p / (r * p + f),
                "Only negatives can be false alarms. Multiply the FPR by `1 - prevalence`.",
            ),
            (
                lambda r, f, p: r * p / (r * p + (1 - f) * (1 - p)),
                "`1 - fpr` is the share of negatives that are cleared. You want those flagged.",
            ),
            (
                lambda r, f, p: r * p / (f * (1 - p)),
                "That is true alarms for each false one. Divide by all the alarms.",
            ),
            (lambda r, f, p: r * p, "That is the true alarms as a share of all cases, not alarms."),
            (lambda r, f, p: r * p / r * p + f * (1 - p), BRACKETS),
        ],
        hints=[
            "Of all the cases, what share are true alarms? What share are false alarms?",
            "They are `recall * prevalence` and `fpr * (1 - prevalence)`. Now use TP / (TP + FP).",
        ],
        explanation="Two facts about the model and one about the world give you its precision.",
    ),
    Calculate(
        "chance_after_no",
        solution="(0.1 * 60) / (0.1 * 60 + 0.8 * 40)",
        tolerance=0.005,
        mistakes=[
            (0.1, 'That is how often the ill get a "no". You want how often a "no" is ill.'),
            (0.1 / 0.8, "That is the negative likelihood ratio. Multiply the odds before by it."),
            (0.6 / 8, "You multiplied the chance by the ratio. Turn the chance into odds first."),
            (1.5 / 8, "Those are the odds after. Turn them back into a share."),
            (0.1 / 0.9, "That starts from even odds. The doctor started from 60 to 40."),
            (6 / 100, 'That is the misses as a share of everyone. Divide by those who get a "no".'),
            (32 / 38, "That is the NPV, the chance that the patient is well."),
            (54 / 62, 'That is the chance after an alarm. This test said "no".'),
        ],
        hints=[
            'Imagine 100 such patients. How many of the ill get a "no", and how many of the well?',
            "Or use odds: multiply 60 / 40 by (1 − 0.9) / 0.8, and turn that back into a share.",
        ],
        explanation='The "no" divides the odds by 8, and still leaves a chance of 16%. A good test '
        "cannot rule out an illness that was likely to begin with.",
    ),
    SelectAll(
        "survives_rarity",
        right={
            "b": "One of them is counted among the real positives alone.",
            "c": "One of them is the mean of two rates that each stay within a class.",
            "e": "One of them compares a random positive with a random negative.",
        },
        wrong={
            "a": "There are fewer true alarms and as many false ones, so precision falls.",
            "d": "MCC uses the column totals too, so it falls along with precision.",
            "f": "It is a mean of precisions, and they fall.",
        },
        spelled_out={
            "precision": "a",
            "recall": "b",
            "balanced accuracy": "c",
            "mcc": "d",
            "auc": "e",
            "roc auc": "e",
            "average precision": "f",
        },
        hints=[
            "Rarity shrinks the bottom row of the matrix, and keeps its proportions.",
            "A measure survives if it is built only from recall and the false positive rate.",
        ],
        explanation="These depend on what each class looks like, and not on how common it is.",
    ),
    WriteFunction(
        "total_cost",
        solution="""
            def total_cost(y_true, y_pred, miss_cost, alarm_cost):
                if not np.isin([y_true, y_pred], [1, 0, -1]).all():
                    raise ValueError("Labels must be True and False, 1 and 0, or 1 and -1.")
                y_true, y_pred = np.asarray(y_true), np.asarray(y_pred)
                misses = ((y_true == 1) & (y_pred != 1)).sum()
                false_alarms = ((y_true != 1) & (y_pred == 1)).sum()
                return miss_cost * misses + alarm_cost * false_alarms
        """,
        cases=_priced_predictions,
        mistakes=[
            (
                lambda t, p, m, a: a * (t & ~p).sum() + m * (~t & p).sum(),
                "The prices are swapped. A miss is a real positive that was not flagged.",
            ),
            (
                lambda t, p, m, a: m * (t & ~p).sum() + a * p.sum(),
                "You charged for every alarm. Only the false ones are errors.",
            ),
            (
                lambda t, p, m, a: 10 * (t & ~p).sum() + (~t & p).sum(),
                "Those are the lesson's prices. Use `miss_cost` and `alarm_cost`.",
            ),
            (
                lambda t, p, m, a: m * (t & ~p).sum() + (~t & p).sum(),
                "You priced each false alarm at 1. Use `alarm_cost`.",
            ),
            (
                lambda t, p, m, a: m * (t & ~p).mean() + a * (~t & p).mean(),
                "That is the cost for each case. Return the total.",
            ),
        ],
        hints=[
            "Count the misses and the false alarms as in lesson 03, with `==` and `&`.",
            "A miss is `(y_true == 1) & (y_pred == 0)`. Multiply each count by its price, and add.",
        ],
        explanation="With both prices at 1 this counts errors, which is what accuracy assumes.",
    ),
]


def cheapest_threshold(rng: RandomState) -> Question:
    drawn = Threshold.draw(rng)
    ten, there = drawn.cases, drawn.cases.at(drawn.cheapest)
    counts = {score: ten.at(score) for score in ten.scores}
    slips = [
        (
            max(score for score, c in counts.items() if c.fn == 0),
            "That misses nothing, but its false alarms cost more than they save.",
        ),
        (
            min(counts, key=lambda score: counts[score].fn + counts[score].fp),
            "That makes the fewest errors, but a miss costs more than a false alarm.",
        ),
        (ten.scores[-1], "That flags every case. A higher threshold costs less."),
    ]
    # Two slips may land on one score, or on the right one.
    mistakes = {float(score): why for score, why in slips if score != drawn.cheapest}
    return Question(
        f"{scored(ten)}{AT_OR_ABOVE} A miss costs {drawn.miss_cost} and a false alarm costs 1. "
        "Which of these scores is the cheapest threshold?",
        f"{float(drawn.cheapest)}",
        list(mistakes.items()),
        hint="Only a positive's score can be the cheapest. Work out the cost at each of those.",
        why=f"It costs {drawn.miss_cost} × {there.fn} for misses and {there.fp} for false alarms, "
        "and every other threshold costs more.",
    )


def total_cost(rng: RandomState) -> Question:
    story, c = setting(rng), Counts.draw(rng)
    miss, alarm = 5 * between(rng, 2, 10), between(rng, 2, 5)
    return Question(
        f"{in_words(story, c)} A miss costs £{miss} and a false alarm £{alarm}. How many pounds "
        "do its errors cost in all?",
        f"{miss} * {c.fn} + {alarm} * {c.fp}",
        [
            (
                miss * c.fp + alarm * c.fn,
                "The prices are swapped. A miss is a positive let through.",
            ),
            (miss * c.fn, "That is the cost of the misses. The false alarms cost something too."),
            (miss * c.fn + alarm * (c.fp + c.tp), "You charged for the true alarms too."),
        ],
        hint="Two of the four counts are errors. Which is the misses?",
        why="The cost is each kind of error times its own price.",
    )


REVIEW = [cheapest_threshold, total_cost]
