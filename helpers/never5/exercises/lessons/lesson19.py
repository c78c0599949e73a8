"""Lesson 19: class weights, calibration in numbers and net benefit."""

from numpy.random import RandomState

from never5.exercises.checking import cases
from never5.exercises.checking.functions import WriteFunction
from never5.exercises.checking.questions import Calculate, Choose, Match
from never5.exercises.problems.numbers import Counts
from never5.exercises.problems.question import (
    AS_A_SHARE,
    SHARE,
    Question,
    between,
    in_words,
    setting,
)


def _risks_and_weights() -> cases.Cases:
    yield from [(0.1, 4), (0.2, 4), (0.5, 3), (0.3, 1), (0.9, 9), (0.25, 0.5)]
    yield from [(0.0123, 99), (0.00037, 2.5), (0.9993, 1.7), (0.6, 4 / 3)]


_RATIO_IS_RIGHT = "Its O/E ratio is close to 1, so it expects about as many positives as there are."
_SLOPE_IS_RIGHT = "An overconfident model has a slope below 1, and this one is close to 1."
_IS_CLEAR = "One of its intervals is narrow, and far from 1."

EXERCISES = [
    WriteFunction(
        "cut_for_a_weighted_model",
        solution="""
            def cut_for(risk, weight):
                positives, negatives = weight * risk, 1 - risk
                return positives / (positives + negatives)
        """,
        cases=_risks_and_weights,
        mistakes=[
            (
                lambda risk, weight: risk * weight,
                "The weight multiplies the odds, and not the probability, which could pass 1.",
            ),
            (
                lambda risk, weight: risk / (risk + weight * (1 - risk)),
                "That undoes a weight. Here you start from the real risk, so apply the weight.",
            ),
            (
                lambda risk, weight: weight * risk / (1 - risk),
                "Those are the right odds. Turn them back into a probability.",
            ),
            (
                lambda risk, weight: weight * risk / (1 + weight * risk),
                "Turn the risk into odds before you multiply: `risk / (1 - risk)`.",
            ),
            (
                lambda risk, weight: risk / weight,
                "The model's output is too high, so the cut must go up. Work on the odds.",
            ),
            (
                lambda risk, weight: 1 / (1 + weight),
                "That is the real risk at which the model says a half. Start from `risk`.",
            ),
        ],
        hints=[
            "What does the model say of a case whose real probability is exactly `risk`?",
            "Turn `risk` into odds, multiply by the weight, and turn them back.",
        ],
        explanation="Counting each positive `weight` times multiplies the odds by as much. "
        "With a weight of 4, a real risk of 0.2 shows as 0.5, and 0.1 as 0.31. "
        "Moving the cut flags the same cases as undoing the weight.",
    ),
    Match(
        "read_level_and_slope",
        items={
            "ash": ("c", {"a": _RATIO_IS_RIGHT, "b": _RATIO_IS_RIGHT, "d": _IS_CLEAR}),
            "elm": (
                "a",
                {
                    "b": "O/E is observed over expected. It expected 100 for every 60 seen.",
                    "c": _SLOPE_IS_RIGHT,
                    "d": _IS_CLEAR,
                },
            ),
            "fir": (
                "d",
                dict.fromkeys("abc", "It may be. But its intervals reach far to both sides of 1."),
            ),
            "oak": (
                "b",
                {
                    "a": "O/E is observed over expected. It expected 100 for every 150 seen.",
                    "c": _SLOPE_IS_RIGHT,
                    "d": _IS_CLEAR,
                },
            ),
        },
        spelled_out={
            "too high": "a",
            "too high on the whole": "a",
            "too low": "b",
            "too low on the whole": "b",
            "overconfident": "c",
            "too few cases to tell": "d",
        },
        hints=[
            "Both numbers should be 1. Which intervals leave that out?",
            "A ratio below 1 means that fewer positives turned up than the model expected.",
        ],
        explanation="The ratio and the slope catch different faults. An estimate of 1 with a wide "
        "interval, like `fir`'s, does not show that a model is calibrated.",
    ),
    Choose(
        "read_a_decision_curve",
        right="c",
        wrong={
            "a": "Net benefit is nearly always highest at the left. Compare within a column.",
            "b": "That prices a false alarm higher than the team does. Its costs set the column.",
            "d": "That only beats treating none. There is another plan that needs no model.",
        },
        spelled_out={"treat all": "c"},
        hints=[
            "Which columns lie in the range that the team agreed?",
            "In each of those columns, which plan has the higher net benefit?",
        ],
        explanation="At this team's costs, the model's misses outweigh the false alarms that it "
        "saves. It would suit a team with a higher threshold. Losing to treating all is also a "
        "sign that its low probabilities are too low, so recalibrating may help.",
    ),
    Calculate(
        "worth_reviewing_loans",
        solution="(542 - 738 / 4) - (624 - 1602 / 4)",
        tolerance=0.1,
        mistakes=[
            (62, "That takes the scorecard at face value. Undo the weight first."),
            (357.5, "That is its lead over reviewing none. Reviewing all is the plan to beat."),
            (285.5, "Undo the weight first, and then take off the net benefit of reviewing all."),
            (223.5, "That is the net benefit of reviewing all. How far above it is the scorecard?"),
            (82.75, "It is the odds that were multiplied by 3, and not the probability."),
            (125, "You cut the odds at 0.2. Turn them back into probabilities first."),
            (9.25, "That multiplies the odds by 3 again. Divide them."),
            (125.25, "That cuts the scorecard at 0.5, which is a real risk of 0.25, and not 0.2."),
            (3374, "The odds are upside down. A false alarm cancels a quarter of a find."),
            (90.8, "Weigh false alarms by the threshold's odds, t / (1 − t)."),
            (134 / 2226, "That is for each loan. Give it over all of them."),
            (13400 / 2226, "That is for 100 loans. Give it over all of them."),
        ],
        hints=[
            "The real odds are `said / (1 - said) / 3`. Turn them back into probabilities, and "
            "flag those of 0.2 or more.",
            "TP is `(flagged & bad).sum()`, and FP is `(flagged & ~bad).sum()`. Each FP cancels a "
            "quarter of a TP. Then count the same with every loan flagged.",
        ],
        explanation="With the weight undone, it flags 542 bad loans and 738 good ones, where "
        "reviewing all takes in 624 and 1,602. At face value its gain would be only 62.",
    ),
]


def net_benefit(rng: RandomState) -> Question:
    story, c, percent = setting(rng), Counts.draw(rng), 5 * between(rng, 2, 8)
    t = percent / 100
    return Question(
        f"{in_words(story, c)} That is at a threshold of {percent}%, the risk at which acting and "
        "not acting are equally good. What is its net benefit, counted in true positives over all "
        "these cases, and not for each case? Give one decimal place or more.",
        f"{c.tp} - {c.fp} * {t} / (1 - {t})",
        [
            (c.tp - c.fp, "A false alarm counts for less than a find. Weigh it by the odds."),
            (c.tp - c.fp * t, "Weigh false alarms by the threshold's odds, t / (1 − t)."),
            (c.tp - c.fp * (1 - t) / t, "The odds are upside down."),
        ],
        hint="The threshold says how many false alarms one true positive is worth.",
        why="Net benefit is the true positives, less the false ones at the threshold's odds.",
        tolerance=0.1,
    )


def undo_a_weight(rng: RandomState) -> Question:
    weight, said = between(rng, 3, 9), between(rng, 45, 90) / 100
    odds = said / (1 - said)
    return Question(
        f"Training counted each positive {weight} times, which multiplied the model's odds by as "
        f"much. It gives a case a probability of {said}. What should that be? {AS_A_SHARE}",
        f"{said} / ({said} + {weight} * (1 - {said}))",
        [
            (said / weight, "It is the odds that were multiplied, and not the probability."),
            (odds / weight, "Those are the right odds. Turn them back into a probability."),
            (odds * weight / (1 + odds * weight), "That multiplies the odds again. Divide them."),
        ],
        hint="Turn the probability into odds, undo the weight, and turn them back.",
        why="A class weight shifts every probability, much as a lower threshold would.",
        tolerance=SHARE,
    )


REVIEW = [net_benefit, undo_a_weight]
