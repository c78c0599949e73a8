"""Lesson 21: sampling weights, labels with a horizon, audits and trials."""

import numpy as np
from numpy.random import RandomState

from never5.exercises.checking import cases
from never5.exercises.checking.functions import WriteFunction
from never5.exercises.checking.questions import Calculate, Match
from never5.exercises.problems.numbers import Counts
from never5.exercises.problems.question import (
    AS_A_SHARE,
    SHARE,
    Question,
    between,
    in_words,
    setting,
)


def _samples() -> cases.Cases:
    """Positives are sampled too, and the chances differ within each class."""
    yield np.array([True, False, True]), np.array([True, True, False]), np.array([1, 0.25, 0.5])
    generator = np.random.default_rng(0)
    for y_true, y_pred in cases.labels_and_predictions():
        if y_pred.any():
            yield y_true, y_pred, generator.choice([1, 0.8, 0.5, 0.3, 0.02, 0.00004], len(y_true))


def _audits() -> cases.Cases:
    yield from [(30, 1000, 100, 2), (8, 50, 20, 3), (5, 40, 10, 0), (6, 25, 25, 4), (1, 7, 1, 1)]
    yield from [(1, 3, 2, 1), (90, 12, 7, 7), (221, 1096, 150, 23), (412, 250_000, 3000, 1)]


_WAS_A_CUSTOMER = "This was a customer on 1 March, so the model had something to predict."
_WAS_GONE = "She had gone before the moment of prediction, so there was nothing to predict."

EXERCISES = [
    WriteFunction(
        "precision_from_a_sample",
        solution="""
            def weighted_precision(y_true, y_pred, chances):
                weights = 1 / chances
                tp = weights[(y_true == 1) & (y_pred == 1)].sum()
                return tp / weights[y_pred == 1].sum()
        """,
        cases=_samples,
        mistakes=[
            (
                lambda y, said, chances: y[said].mean(),
                "That is the precision on the rows that were kept. Add up their weights instead.",
            ),
            (
                lambda y, said, chances: chances[y & said].sum() / chances[said].sum(),
                "That weights by the chance. A row that was seldom kept stands for many, so its "
                "weight is one over its chance.",
            ),
            (
                lambda y, said, chances: (1 / chances)[y & said].sum() / said.sum(),
                "The true alarms are weighted, but the alarms below the line are only counted.",
            ),
            (
                lambda y, said, chances: (y & said).sum() / (1 / chances)[said].sum(),
                "The true alarms are only counted. Positives may be sampled too, so weight them.",
            ),
            (
                lambda y, said, chances: y[said].sum() / np.where(y, 1, 1 / chances)[said].sum(),
                "That weights only the negatives. Positives may be sampled too, so weight them.",
            ),
            (
                lambda y, said, chances: (1 / chances)[y & said].sum() / (1 / chances)[y].sum(),
                "That is the weighted recall. Divide by the weight of the alarms.",
            ),
            (
                lambda y, said, chances: np.average(y == said, weights=1 / chances),
                "That is the weighted accuracy. Precision looks only at the alarms.",
            ),
        ],
        hints=[
            "How many cases does a row stand for, if its chance of being kept was 0.25?",
            "With `weights = 1 / chances`, all the alarms weigh `weights[y_pred == 1].sum()`. "
            "What do the true ones weigh?",
        ],
        explanation="Each sum of weights estimates a count among all the cases. The same weights "
        "give recall, accuracy and cost.",
    ),
    Match(
        "build_the_label",
        items={
            "ana": ("d", dict.fromkeys("abc", _WAS_GONE)),
            "ben": (
                "a",
                {
                    "b": "April is within three months of 1 March.",
                    "c": "His record ends early, but it ends with the answer.",
                    "d": _WAS_A_CUSTOMER,
                },
            ),
            "cho": (
                "b",
                {
                    "a": "August is beyond the horizon. What was true at the end of May?",
                    "c": "The record covers all three months, so the answer is known.",
                    "d": _WAS_A_CUSTOMER,
                },
            ),
            "dev": (
                "c",
                {
                    "a": "His records were lost, which does not mean that he cancelled.",
                    "b": "He had not cancelled yet. He may have done so in May.",
                    "d": _WAS_A_CUSTOMER,
                },
            ),
        },
        spelled_out={"positive": "a", "negative": "b", "censored": "c", "not a case": "d"},
        hints=[
            "The three months run from 1 March to the end of May.",
            "Was each a customer at the start? If so, do you know how things stood at the end?",
        ],
        explanation="A label is about one stretch of time. Counting `ana` would reward the model "
        "for knowing the past, and counting `cho` as positive would give old cases longer to "
        "cancel than new ones.",
    ),
    WriteFunction(
        "recall_after_audit",
        solution="""
            def recall_after_audit(tp, cleared, audited, found):
                misses = cleared * found / audited
                return tp / (tp + misses)
        """,
        cases=_audits,
        mistakes=[
            (
                lambda tp, cleared, audited, found: tp / (tp + found),
                "That counts only the misses in the audit. Scale them up to all the cleared cases.",
            ),
            (
                lambda tp, cleared, audited, found: 1 - found / audited,
                "That is the share of all-clears that are right, the NPV. Recall needs `tp`.",
            ),
            (
                lambda tp, cleared, audited, found: cleared * found / audited,
                "That is the number of misses. Now work out the recall from it.",
            ),
            (
                lambda tp, cleared, audited, found: tp / (tp + found / audited),
                "`found / audited` is a share. Multiply it by `cleared` to get a count of misses.",
            ),
            (
                lambda tp, cleared, audited, found: tp / (tp + found * audited / cleared),
                "The scale is upside down. Each audited case stands for `cleared / audited`.",
            ),
            (
                lambda tp, cleared, audited, found: (tp + found) / (tp + cleared * found / audited),
                "The audit found those positives, and the model did not. They are still misses.",
            ),
        ],
        hints=[
            "What share of the audited cases were misses? How many is that among all the cleared?",
            "Recall is TP / (TP + FN), and FN is about `cleared * found / audited`.",
        ],
        explanation="Each audited case stands for `cleared / audited` cases. An audit that finds "
        "none gives a recall of 1, so give an interval too.",
    ),
    Calculate(
        "what_the_calls_did",
        solution="1500 * (100 / 500 - 180 / 1500)",
        tolerance=0.005,
        mistakes=[
            (80, "The two groups differ in size. Compare their shares, and not their counts."),
            (-80, "The two groups differ in size. Compare their shares, and not their counts."),
            (270, "That compares with last year, when much else differed. Use the control group."),
            (320, "That compares with last year, and counts customers who were never rung."),
            (0.08, "That is the effect for each call. How many calls were there?"),
            (8, "That is the effect for 100 calls. How many calls were there?"),
            (160, "That is what ringing all 2,000 would prevent. Only 1,500 were rung."),
            (40, "That is what ringing the other 500 would prevent. Count those who were rung."),
            (300, "So many would have cancelled with no call. Take off those who still did."),
            (1320, "So many stayed after a call, but most would have stayed anyway."),
            (-120, "Fewer cancelled after a call, so turn the subtraction round."),
        ],
        hints=[
            "The 500 who were not rung are the control group. What share of them cancelled?",
            "At that rate, how many of the 1,500 would have cancelled? And how many did?",
        ],
        explanation="Each control stands for three of those who were rung, so about 300 would "
        "have cancelled, and 180 did. Last year's rate would have credited the calls with 270.",
    ),
]


def sampled_precision(rng: RandomState) -> Question:
    story, c, one_in = setting(rng), Counts.draw(rng), between(rng, 3, 12)
    return Question(
        f"A test set keeps every positive, and a random one in {one_in} of the negatives. "
        f"{in_words(story, c)} Those are the test set's counts. Estimate the precision on all the "
        f"cases. {AS_A_SHARE}",
        f"{c.tp} / ({c.tp} + {one_in} * {c.fp})",
        [
            (c.tp / (c.tp + c.fp), "That is the precision on the rows kept. Weight the negatives."),
            (
                c.tp / (c.tp + c.fp / one_in),
                "The weight is upside down. Each negative that was kept stands for several.",
            ),
        ],
        hint="How many false alarms does each one in the test set stand for?",
        why="A row's weight is one over its chance of being kept.",
        tolerance=SHARE,
    )


def share_by_the_horizon(rng: RandomState) -> Question:
    early, recent, later = between(rng, 15, 50), between(rng, 70, 110), between(rng, 12, 30)
    total = 10 * between(rng, 20, 24)
    followed = total - early - recent
    return Question(
        f"Of {total} machines, {early} failed in their first year. Another {recent} are just a "
        f"year old, and still work. The rest were followed through a second year, in which {later} "
        "failed. Old and new machines are alike. Estimate the share that fail within two years. "
        f"{AS_A_SHARE}",
        f"({early} + {later} * {total - early} / {followed}) / {total}",
        [
            ((early + later) / total, "That counts the new machines as if they could not fail."),
            (
                (early + later) / (total - recent),
                "That drops the new machines that work, but keeps any that failed early.",
            ),
        ],
        hint="Share the weight of the year-old machines among those that were followed for longer.",
        why="This is the Kaplan–Meier estimate.",
        tolerance=SHARE,
    )


REVIEW = [sampled_precision, share_by_the_horizon]
