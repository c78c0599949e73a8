"""Lesson 14: your own classifier."""

import itertools

from numpy.random import RandomState

from never5.exercises.checking import cases
from never5.exercises.checking.functions import WriteFunction
from never5.exercises.checking.questions import Choose, Match
from never5.exercises.problems.numbers import Counts
from never5.exercises.problems.question import Question, between, in_words, setting


def _priced_labels() -> cases.Cases:
    prices = itertools.cycle([4, 0.5, 10, 2, 1 / 3])
    for (y_true, _), price in zip(cases.labels_and_predictions(), prices, strict=False):
        yield y_true, price


EXERCISES = [
    WriteFunction(
        "baseline_cost",
        solution="""
            def baseline_cost(y_true, miss_cost):
                never = miss_cost * (y_true == 1).sum()
                always = (y_true == 0).sum()
                return min(never, always)
        """,
        cases=_priced_labels,
        mistakes=[
            (
                lambda t, m: m * t.sum(),
                "That is the cost of never raising the alarm. Always raising it may be cheaper.",
            ),
            (
                lambda t, m: (~t).sum(),
                "That is the cost of always raising the alarm. Never raising it may be cheaper.",
            ),
            (
                lambda t, m: max(m * t.sum(), (~t).sum()),
                "That is the dearer plan. A model has to beat the cheaper one.",
            ),
            (
                lambda t, m: min(m * t.sum(), len(t)),
                "You charged for every alarm. Only those raised on negatives are errors.",
            ),
            (
                lambda t, m: min(t.sum(), m * (~t).sum()),
                "The prices are swapped. It is the positives that get missed.",
            ),
            (lambda t, m: min(t.sum(), (~t).sum()), "That counts errors. Use `miss_cost` too."),
        ],
        hints=[
            "With no alarms, every positive is a miss. What goes wrong with an alarm for everyone?",
            "Work out `miss_cost * (y_true == 1).sum()` and `(y_true == 0).sum()`, and use `min`.",
        ],
        explanation="A model that costs more than this is worse than having no model.",
    ),
    Choose(
        "tempting_threshold",
        right="b",
        wrong={
            "a": "That threshold was picked because it suits these very patients. The test set "
            "would have become validation data, with nothing left to test on.",
            "c": "Half of that figure was still chosen on the test set, and no threshold that we "
            "committed to gave it.",
            "d": "A new split holds the same patients, so those who suggested the threshold would "
            "also mark it. And trying seeds until you like one is choosing on the test set.",
        },
        hints=[
            "Which of these numbers was settled before anyone saw the test patients?",
            "With hindsight, some other threshold is nearly always cheaper.",
        ],
        explanation="You may suggest the other threshold for next time, to be tested on new cases.",
    ),
    Match(
        "mark_the_draft",
        items={
            "method": (
                "c",
                dict.fromkeys("abd", "Look at which patients the thresholds were tried on."),
            ),
            "result": (
                "b",
                dict.fromkeys(
                    "acd", "The counts are there. How far can those decimals be trusted?"
                ),
            ),
            "comparison": (
                "a",
                {
                    "b": "An interval would help, but around what? Ask what makes that cost low.",
                    **dict.fromkeys("cd", "It says `only`. Compared with what?"),
                },
            ),
            "limits": (
                "d",
                dict.fromkeys("abc", "That is a precision. Would it hold among other patients?"),
            ),
        },
        spelled_out={
            "no baseline": "a",
            "no interval": "b",
            "the test set was used for choosing": "c",
            "it ignores the prevalence": "d",
            "ignores the prevalence": "d",
        },
        hints=[
            "Find each sentence's row in the rubric, and try its two items in turn.",
            "One number stands alone, one is too exact, one was chosen, and one will not travel.",
        ],
        explanation="None of these is a slip of arithmetic. Each claims more than was shown.",
    ),
]


def saving(rng: RandomState) -> Question:
    story, miss = setting(rng), between(rng, 3, 12)
    c = Counts(*(between(rng, *ends) for ends in [(150, 300), (10, 40), (2, 9), (30, 60)]))
    never, always, cost = miss * (c.tp + c.fn), c.tn + c.fp, miss * c.fn + c.fp
    return Question(
        f"{in_words(story, c)} A miss costs {miss} and a false alarm costs 1. How much does it "
        "save, against the cheaper of the two plans that need no model?",
        f"min({miss} * {c.tp + c.fn}, {always}) - ({miss} * {c.fn} + {c.fp})",
        [
            (
                max(never, always) - cost,
                "That is against the dearer plan. Cost both flagging nothing and flagging all.",
            ),
            (cost, "That is what it costs. Take that from the cheaper plan's cost."),
            (min(never, always), "That is the cheaper plan's cost. The model has a cost too."),
        ],
        hint="Work out three costs: flagging nothing, flagging everything, and the model's.",
        why="Claim only what a model saves over the best that you could do without it.",
    )


def cost_to_report(rng: RandomState) -> Question:
    fixed, other = (each / 100 for each in rng.choice(range(10, 40), 2, replace=False).tolist())
    cost = between(rng, 60, 140)
    hindsight, validation = cost - between(rng, 4, 20), cost + between(rng, -25, 10)
    return Question(
        f"A threshold of {fixed:.2f} was the cheapest on your validation set, where it cost "
        f"{validation}, so you fixed it. On a test set of the same size it costs {cost}, though "
        f"{other:.2f} would have cost only {hindsight} there. What cost do you report?",
        f"{cost}",
        [
            (hindsight, "That threshold was chosen by looking at the test set, so it flatters."),
            (validation, "That set chose the threshold, so it is no fair test of it."),
        ],
        hint="Which cost was measured on cases that had no say in its threshold?",
        why="Report the test set's result for the choice that you made before you opened it.",
    )


REVIEW = [saving, cost_to_report]
