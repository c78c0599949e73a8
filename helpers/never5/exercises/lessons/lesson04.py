"""Lesson 04: precision and recall."""

from numpy.random import RandomState

from never5.exercises.checking import cases
from never5.exercises.checking.functions import WriteFunction
from never5.exercises.checking.miswritten import BRACKETS
from never5.exercises.checking.questions import Calculate
from never5.exercises.problems.numbers import Counts
from never5.exercises.problems.question import AS_A_SHARE, SHARE, Question, in_words, setting

_EITHER = [
    (
        lambda tn, fp, fn, tp: (tn + tp) / (tn + fp + fn + tp),
        "That is accuracy. This measure does not use the true negatives at all.",
    ),
    (
        lambda tn, fp, fn, tp: tp / (tn + fp + fn + tp),
        "You divided by all the cases. Only two of the four cells belong in the denominator.",
    ),
    (
        lambda tn, fp, fn, tp: tn / (tn + fp),
        "That is specificity, the share of real negatives that were cleared. Start from TP.",
    ),
]


def _counts_with_negatives_and_all_clears() -> cases.Cases:
    for tn, fp, fn, tp in cases.counts_with("tn", "fp", "fn"):
        if tn + fp and tn + fn:
            yield tn, fp, fn, tp


EXERCISES = [
    WriteFunction(
        "precision",
        solution="""
            def precision(tn, fp, fn, tp):
                return tp / (tp + fp)
        """,
        cases=lambda: cases.counts_with("tp", "fp"),
        mistakes=[
            (
                lambda tn, fp, fn, tp: tp / (tp + fn),
                "That is recall: you divided by the real fives. Precision divides by everything "
                "that was called a five.",
            ),
            (
                lambda tn, fp, fn, tp: fp / (tp + fp),
                "That is the share of alarms that are false. Precision is the share that are true.",
            ),
            (
                lambda tn, fp, fn, tp: tp / fp,
                "You divided by the false alarms alone. The true ones are alarms too.",
            ),
            (lambda tn, fp, fn, tp: tp / tp + fp, BRACKETS),
            *_EITHER,
        ],
        hints=[
            'Which two cells hold the cases where the model said "yes"?',
            "The alarms are the true positives plus the false positives. Which of them are right?",
        ],
        explanation='Precision reads down the "yes" column: true alarms over all alarms.',
    ),
    WriteFunction(
        "recall",
        solution="""
            def recall(tn, fp, fn, tp):
                return tp / (tp + fn)
        """,
        cases=lambda: cases.counts_with("tp", "fn"),
        mistakes=[
            (
                lambda tn, fp, fn, tp: tp / (tp + fp),
                "That is precision: you divided by everything that was called a five. Recall "
                "divides by the real fives.",
            ),
            (
                lambda tn, fp, fn, tp: fn / (tp + fn),
                "That is the false negative rate, the share missed. Recall is the share found.",
            ),
            (
                lambda tn, fp, fn, tp: tp / fn,
                "You divided by the misses alone. The ones that were found are real positives too.",
            ),
            (
                lambda tn, fp, fn, tp: tp / (tp + tn),
                "You divided by the right answers. The real positives are TP and FN.",
            ),
            (lambda tn, fp, fn, tp: tp / tp + fn, BRACKETS),
            *_EITHER,
        ],
        hints=[
            "Which two cells hold the real positives? One of them has an N in its name.",
            "A real positive is either found (TP) or missed (FN). What share were found?",
        ],
        explanation="Recall reads along the positive row: found over all there were to find.",
    ),
    WriteFunction(
        "specificity_and_npv",
        solution="""
            def specificity_and_npv(tn, fp, fn, tp):
                return tn / (tn + fp), tn / (tn + fn)
        """,
        cases=_counts_with_negatives_and_all_clears,
        mistakes=[
            (
                lambda tn, fp, fn, tp: (tn / (tn + fn), tn / (tn + fp)),
                "They have changed places. The real negatives are TN and FP, since a false "
                "positive is a healthy person. The all-clears are TN and FN.",
            ),
            (
                lambda tn, fp, fn, tp: (fp / (tn + fp), tn / (tn + fn)),
                "The NPV is right. Your first value is the share of negatives not cleared.",
            ),
            (
                lambda tn, fp, fn, tp: (tn / (tn + fp), fn / (tn + fn)),
                "The specificity is right. Your second value is the share of all-clears that are "
                "wrong.",
            ),
            (
                lambda tn, fp, fn, tp: (tp / (tp + fn), tp / (tp + fp)),
                "Those are recall and precision. Their twins count the true negatives.",
            ),
            (
                lambda tn, fp, fn, tp: tn / (tn + fp),
                "That is the specificity. Return the NPV too, after a comma.",
            ),
            (lambda tn, fp, fn, tp: (tn / tn + fp, tn / tn + fn), BRACKETS),
        ],
        hints=[
            "Both count the true negatives. One divides by a row, and the other by a column.",
            "The real negatives are the top row, and the all-clears are the left column.",
        ],
        explanation="They are recall and precision with the classes swapped. So scikit-learn's "
        "`recall_score` and `precision_score` give them, with `pos_label=0`.",
    ),
    Calculate(
        "false_alarms",
        solution="99 / 0.30 - 99",
        tolerance=0.5,
        mistakes=[
            (330, "Those are all the alarms. Take away the true ones."),
            (70, "70% of the alarms are false, but there are more alarms than shoplifters."),
            (69.3, "70% of the alarms are false, but 99 is only the true alarms."),
            (233.3, "Nearly: you took all 100 shoplifters as caught. Recall says how many were."),
            (0.7, "That is the share of the alarms that are false. How many alarms is that?"),
            (1, "That is the number of shoplifters missed, FN. The question asks for FP."),
        ],
        hints=[
            "Use recall to find TP. Then use precision to find how many alarms there were in all.",
            "TP is 99, and those 99 are 30% of all the alarms.",
        ],
        explanation="That is 231 honest customers stopped to catch 99 shoplifters. Whether it is "
        "acceptable depends on what a stop involves, and no metric knows that.",
    ),
]


def precision(rng: RandomState) -> Question:
    story, c = setting(rng), Counts.draw(rng)
    return Question(
        f"{in_words(story, c)} What is its precision? {AS_A_SHARE}",
        f"{c.tp} / ({c.tp} + {c.fp})",
        [
            (float(c.recall), "That is recall: you divided by the real positives."),
            (float(c.accuracy), "That is accuracy. Precision looks only at the alarms."),
            (float(1 - c.precision), "That is the share of its alarms that are false."),
        ],
        hint="Look only at the ones that it flags.",
        why="Precision is the share of the alarms that are true.",
        tolerance=SHARE,
    )


def recall(rng: RandomState) -> Question:
    story, c = setting(rng), Counts.draw(rng)
    return Question(
        f"{in_words(story, c)} What is its recall? {AS_A_SHARE}",
        f"{c.tp} / ({c.tp} + {c.fn})",
        [
            (float(c.precision), "That is precision: you divided by the alarms."),
            (float(c.accuracy), "That is accuracy. Recall looks only at the real positives."),
            (float(1 - c.recall), "That is the share that it misses."),
        ],
        hint=f"Look only at the ones that really are {story.positive}.",
        why="Recall is the share of the real positives that are found.",
        tolerance=SHARE,
    )


REVIEW = [precision, recall]
