"""Lesson 11: intervals and comparisons."""

import numpy as np
from numpy.random import RandomState

from never5.exercises.checking import cases
from never5.exercises.checking.functions import WriteFunction
from never5.exercises.checking.questions import Calculate, Choose, Match, SelectAll
from never5.exercises.problems.question import Question, between, block, choice


def _values_and_levels() -> cases.Cases:
    yield np.array([3.0, 0, 9, 1, 4, 20, 2, 6, 5, 8, 7]), 0.8
    yield np.array([-2.0, 1, 1, 1, -7, 1, 4, 1, 1]), 0.5
    generator = np.random.default_rng(0)
    for level in (0.95, 0.9, 0.5, 0.99, 0.999, 2 / 3, 0.2):
        yield generator.beta(8, 2, 500), level


EXERCISES = [
    Calculate(
        "cases_needed",
        solution="5000 * 3**2",
        tolerance=100,
        mistakes=[
            (15000, "The width shrinks with the square root of the count, not with the count."),
            (450, "That is how many positives you need. How many cases hold that many?"),
            (150, "That is three times the positives. It takes more, and we want all the cases."),
            (5000 * 3**0.5, "It is the other way round: square the 3."),
            (40000, "That is how many more you need. Add the ones that you have."),
        ],
        hints=[
            "Four times the positives halve the width. How many times make it a third?",
            "You need nine times the positives, and the prevalence stays the same.",
        ],
        explanation="Nine times the positives means nine times the cases. Certainty is expensive.",
    ),
    WriteFunction(
        "percentile_interval",
        solution="""
            def middle(values, level):
                tail = (1 - level) / 2
                return np.quantile(values, [tail, 1 - tail])
        """,
        cases=_values_and_levels,
        mistakes=[
            (
                lambda v, level: np.quantile(v, [1 - level, level]),
                "You cut the whole of `1 - level` from each end. Share it between the two.",
            ),
            (
                lambda v, level: np.quantile(v, [0.025, 0.975]),
                "That is always the middle 95%. Work out the two cuts from `level`.",
            ),
            (
                lambda v, level: np.percentile(v, [(1 - level) / 2, (1 + level) / 2]),
                "`np.percentile` counts from 0 to 100. Use `np.quantile`, which counts to 1.",
            ),
            (
                lambda v, level: [(1 - level) / 2, (1 + level) / 2],
                "Those are the places to cut. Return the values found at those places.",
            ),
            (
                lambda v, level: np.quantile(v, [(1 + level) / 2, (1 - level) / 2]),
                "Give the low end first.",
            ),
        ],
        hints=[
            "To keep the middle 80%, how much do you cut from each end?",
            "Each tail is `(1 - level) / 2`. The cuts are at that, and at 1 minus that.",
        ],
        explanation="This is the percentile interval. A higher confidence level makes it wider.",
    ),
    Match(
        "change_the_bootstrap",
        items={
            "no_repeats": (
                "c",
                dict.fromkeys("abd", "Draw 3,000 of 3,000 with no repeats. Which are left out?"),
            ),
            "two_draws": (
                "d",
                {
                    "a": "F1 compares each prediction with its own label. Does it still meet it?",
                    "b": "It is more than noise. Each prediction now meets a stranger's label.",
                    "c": "The draws still differ. How good is a prediction for some other case?",
                },
            ),
            "fewer_rows": (
                "b",
                {
                    "a": "Each resample now stands for a test set a tenth of the size.",
                    "c": "A measure of fewer cases varies more, not less.",
                    "d": "Fewer rows are as likely to be lucky as unlucky.",
                },
            ),
            "more_resamples": (
                "a",
                {
                    "b": "The extremes reach further, but the interval is the middle 95%.",
                    "c": "Resamples are not new evidence. Only more real cases narrow it.",
                    "d": "Each resample is drawn just as before.",
                },
            ),
        },
        spelled_out={
            f"{start}{words}": letter
            for start in ("", "it ")
            for letter, words in zip(
                "abcd",
                ["hardly changes", "is much wider", "shrinks to a point", "moves far down"],
                strict=True,
            )
        },
        hints=[
            "For each, picture one resample. What test set does it stand for?",
            "One change only reorders the cases, and one parts predictions from their labels.",
        ],
        explanation="A resample imitates a new test set: as many cases, each kept whole, drawn "
        "with repeats. None of the three faults raises an error.",
    ),
    Choose(
        "overlapping_intervals",
        right="d",
        wrong={
            "a": "Our two forests' intervals overlapped too, and one was clearly better.",
            "b": "B did better on this sample. Whether that is luck depends on the difference.",
            "c": "Perhaps, but these intervals cannot show it. They include luck that both share.",
        },
        hints=[
            "Were the two models tested on different cases, or on the same ones?",
            "Think of the long, thin cloud. Which direction do the separate intervals measure?",
        ],
        explanation="It could go either way, depending on how closely the models' errors agree.",
    ),
    SelectAll(
        "what_intervals_cover",
        right={
            "a": "What would change if you drew another test set for the same model?",
            "d": "What made the intervals in the first figure narrower?",
        },
        wrong={
            "b": "Another seed makes another model. The interval is about this one.",
            "c": "It assumes that new cases come from the same world as the test set.",
            "e": "It assumes that the threshold was fixed first. Tuning on the test set flatters.",
        },
        hints=[
            "Wilson's method is given two counts, and nothing else.",
            "It imagines the same model, with the same threshold, on another sample like this one.",
        ],
        explanation="An interval allows for sampling. Every other doubt comes on top of it.",
    ),
]


def cases_needed(rng: RandomState) -> Question:
    total, positives, times = 500 * between(rng, 2, 12), between(rng, 40, 95), between(rng, 3, 6)
    return Question(
        f"A test set has {total:,} cases, and {positives} of them are positive. Its interval for "
        f"recall is {times} times as wide as you can accept. By the square root rule, how many "
        "positives does a test set need?",
        f"{positives} * {times} ** 2",
        [
            (positives * times, "The width shrinks only with the square root of the count."),
            (total * times**2, "Those are all the cases. How many of them are positives?"),
            (positives * (times**2 - 1), "That is how many more it needs. Give the total."),
        ],
        hint="To halve the width takes four times the count.",
        why="Recall divides by the positives, and its interval narrows with their square root.",
    )


def difference(rng: RandomState) -> Question:
    # Their own intervals always overlap, and the paired one may or may not leave out 0.
    a, gap, own = between(rng, 76, 86), between(rng, 2, 4) * int(rng.choice([-1, 1])), 5
    is_clear = bool(rng.randint(2))
    margin = abs(gap) + (-1 if is_clear else 1)
    leader, trailer = ("B", "A") if gap > 0 else ("A", "B")
    better, worse = (
        f"There is good evidence that {each} ranks better." for each in (leader, trailer)
    )
    unsettled, same = "This test set does not settle which ranks better.", "They rank equally well."
    wrong = {
        worse: "Check the sign: the difference is B's AUC minus A's.",
        same: "An interval never shows that two models are equal. This one allows a real gap.",
        unsettled: "Their own intervals overlap, but that settles nothing. Read the difference's.",
        better: f"{leader} is ahead here, but the interval on the difference includes 0.",
    }
    right = better if is_clear else unsettled
    del wrong[right]
    rows = [("A", a, own), ("B", a + gap, own), ("B - A", gap, margin)]
    return choice(
        rng,
        "Two models are marked on the same test set. Here are their AUCs and the difference, "
        "each with its 95% interval."
        + block(
            f"{name:5} {mid / 100:5.2f}  ({(mid - half) / 100:5.2f} to {(mid + half) / 100:5.2f})"
            for name, mid, half in rows
        )
        + "What can you conclude?",
        right=right,
        wrong=wrong,
        hint="Only one of the three intervals answers the question.",
        why="Compare two models by whether the interval on their difference leaves out 0.",
    )


REVIEW = [cases_needed, difference]
