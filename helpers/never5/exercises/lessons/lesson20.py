"""Lesson 20: declining, prediction sets and several labels a case."""

import math

import numpy as np
from numpy.random import RandomState

from never5.exercises.checking import cases
from never5.exercises.checking.functions import WriteFunction
from never5.exercises.checking.questions import Calculate, SelectAll
from never5.exercises.problems.question import AS_A_SHARE, SHARE, Question, between


def _teams() -> cases.Cases:
    wrong = np.array([True, False, True, False, False])
    yield np.array([0.3, 0.6, 0.7, 0.8, 0.9]), wrong, 0.65, 0.1
    yield np.array([0.9, 0.4, 0.5, 0.5, 0.2]), wrong, 0.5, 0.25
    yield np.array([0.123457, 0.123454, 0.123451, 0.123448, 0.9]), wrong, 0.123453, 1 / 3
    generator = np.random.default_rng(0)
    for size in (7, 30, 300):
        top = generator.random(size)
        yield top, generator.random(size) > top, 0.4, generator.random() / 2


def _label_tables() -> cases.Cases:
    yield (
        np.array([[True, False], [True, True], [False, True], [False, False], [True, False]]),
        np.array([[True, False], [True, False], [True, False], [False, False], [True, True]]),
    )
    generator = np.random.default_rng(0)
    for shape in [(3, 3), (7, 2), (13, 4), (301, 5)]:
        y_true = generator.random(shape) < 0.4
        yield y_true, y_true ^ (generator.random(shape) < 0.2)


EXERCISES = [
    WriteFunction(
        "model_and_person",
        solution="""
            def team_error(top, wrong, threshold, person_error):
                return np.where(top >= threshold, wrong, person_error).mean()
        """,
        cases=_teams,
        mistakes=[
            (
                lambda c, wrong, t, person: wrong[c >= t].mean(),
                "That is the model's error rate. Count the declined cases too, and their errors.",
            ),
            (
                lambda c, wrong, t, person: wrong[c >= t].sum() / len(c),
                "That takes the person to be perfect. Add their errors on the declined cases.",
            ),
            (
                lambda c, wrong, t, person: wrong[c >= t].mean() + person,
                "The two rates are shares of different cases. Turn each into a count first.",
            ),
            (
                lambda c, wrong, t, person: (wrong[c >= t].mean() + person) / 2,
                "The model and the person need not take half each. Weigh each by its cases.",
            ),
            (
                lambda c, wrong, t, person: np.where(c >= t, wrong, person * wrong).mean(),
                "The person can err on any declined case, even one that the model had right.",
            ),
            (
                lambda c, wrong, t, person: np.mean(np.where(c > t, wrong, person)),
                "A case exactly at the threshold is answered. Use `>=`.",
            ),
            (
                lambda c, wrong, t, person: np.mean(np.where(c < t, wrong, person)),
                "It is the other way round: the model keeps the cases that it is sure of.",
            ),
        ],
        hints=[
            "Count the model's errors on the cases that it answers. How many does the person add?",
            "The person adds `person_error` times the number declined. Divide by all the cases.",
        ],
        explanation="Declining helps only where the person does better than the model would have "
        "done on those same cases.",
    ),
    Calculate(
        "cut_of_fourteen",
        solution="0.66",
        tolerance=0.001,
        mistakes=[
            (0.58, "That is the 11th. Count the new case too, with n + 1, and round up."),
            (0.77, "That is the 13th. Python counts from 0, so the 12th is at position 11."),
            (12, "That is its place. Give the surprise in that place."),
            (11.25, "Round that up to get a place, and give the surprise in that place."),
            (0.08, "That counts from the largest. Count from the smallest."),
            (0.5475, "That is `np.quantile`, which leaves out the new case. Use n + 1."),
            (0.12, "That is the 12th as they are listed. Put them in order first."),
            (0.75, "That is the target. The cut is one of the fourteen surprises."),
        ],
        hints=[
            "Put them in order. With the new case, how many places are there?",
            "Take 75% of 15 places, and round up.",
        ],
        explanation="75% of 15 is 11.25, so the cut is the 12th smallest. A new case falls below "
        "it 12 times in 15, which is 80%. The 11th would give only 73%.",
    ),
    Calculate(
        "eights_at_ninety",
        solution="806 / 978",
        tolerance=0.001,
        mistakes=[
            (8982 / 10000, "That is the set coverage of all the digits. Keep only the eights."),
            (882 / 978, "That gives the eights a cut of their own. Use one cut, from all cases."),
            (893 / 978, "That is for a set coverage of 95%. Use 90%."),
            (887 / 978, "That is the recall for eights. Look at their sets, not the top answer."),
            (784 / 978, "A surprise equal to the cut is in the set. Use `<=`."),
            (783 / 953, "Those are the validation eights. Judge the cut on the new cases."),
            (817 / 978, "That cut comes from the new cases. Take it from the validation cases."),
            (762 / 978, "Use the surprise of each case's true label, not of the forest's answer."),
            (469 / 978, "The cut is a surprise. Compare it with 1 minus the probability."),
            (969 / 978, "0.9 is the target, not the cut. Find the cut among the surprises."),
            (806 / 10000, "Divide by the number of real eights, not by all the cases."),
        ],
        hints=[
            "The validation surprises are `1 - p_val[y_val.reshape(-1, 1) == column_labels]`. "
            "Sort them. The cut's place is 90% of n + 1, rounded up.",
            "The cut is `np.sort(surprises)[9000]`. Find the new cases' surprises in the same way, "
            "and keep those where `y_new == 8`. What share are at most the cut?",
        ],
        explanation="The cut is the 9,001st smallest surprise, 0.63. Of the 978 new eights, 806 "
        "have a surprise no larger. That is 82%, while the digits as a whole get their 90%.",
    ),
    SelectAll(
        "what_sets_promise",
        right={
            "a": "What does the guarantee say of a new case that is drawn like the others?",
            "d": "Did the argument about places use anything but the order of the surprises?",
        },
        wrong={
            "b": "One cut promises an average over all classes. A class needs a cut of its own.",
            "c": "The average is over sets of every size. Those of one size may fall short.",
            "e": "Another clinic's patients need not be exchangeable with yours.",
        },
        hints=[
            "The guarantee is an average. Over which cases?",
            "It needs a new case to be as likely to take any place among the validation cases.",
        ],
        explanation="The guarantee asks nothing of the model. It is about all the cases together, "
        "and they must be exchangeable with the validation cases.",
    ),
    WriteFunction(
        "every_label_right",
        solution="""
            def exact_match(y_true, y_pred):
                return (y_true == y_pred).all(axis=1).mean()
        """,
        cases=_label_tables,
        by_hand=True,
        mistakes=[
            (
                lambda t, p: (t == p).mean(),
                "That counts single labels: it is 1 minus the Hamming loss. Count whole cases.",
            ),
            (lambda t, p: (t != p).mean(), "That is the Hamming loss. Count whole cases."),
            (
                lambda t, p: (t == p).any(axis=1).mean(),
                "That passes a case with any label right. It needs all of them.",
            ),
            (
                lambda t, p: (t == p).all(axis=0).mean(),
                "That looks down each label's column. A case is a row, so use `axis=1`.",
            ),
            (
                lambda t, p: (t & p).all(axis=1).mean(),
                "A label is also right when both say False. Compare with `==`.",
            ),
            (
                lambda t, p: (t.all(axis=1) == p.all(axis=1)).mean(),
                "Compare the two tables first. Then ask which rows are True throughout.",
            ),
            (
                lambda t, p: (t == p).all(axis=1).sum(),
                "That is the number of cases. Return their share.",
            ),
        ],
        hints=[
            "`y_true == y_pred` is a table that says which single labels are right.",
            "Turn each row of that table into one True or False, and take the mean.",
        ],
        explanation="One wrong label fails the whole case, so exact match is never above the "
        "accuracy of the worst label.",
    ),
]


def risk_when_declining(rng: RandomState) -> Question:
    total, errors, declined = (
        100 * between(rng, 2, 5),
        between(rng, 45, 80),
        between(rng, 60, 99),
    )
    removed = between(rng, 15, 30)
    left = errors - removed
    return Question(
        f"A model gets {errors} of {total} cases wrong. It then declines the {declined} that it is "
        f"least sure of, which include {removed} of the errors. What is its error rate "
        f"on the cases that it still answers? {AS_A_SHARE}",
        f"({errors} - {removed}) / ({total} - {declined})",
        [
            (left / total, "The declined cases were not answered. Leave them out of the divisor."),
            (errors / (total - declined), "Some of those errors were declined."),
            (removed / declined, "That is the error rate among the cases declined."),
        ],
        hint="How many cases are still answered, and how many of those are wrong?",
        why="Report the error rate together with the share of cases answered.",
        tolerance=SHARE,
    )


def conformal_rank(rng: RandomState) -> Question:
    held_out, percent = between(rng, 40, 400), int(rng.choice([80, 90, 95]))
    rank = math.ceil((held_out + 1) * percent / 100)
    return Question(
        f"You have {held_out} held-out cases, each with a score for how much its true label "
        f"surprised the model. Conformal sets should hold the truth at least {percent}% of the "
        "time. Counting from the smallest, which of those scores is the cut? Give its place.",
        f"{rank}",
        [
            (math.ceil(held_out * percent / 100), "Count the new case too: use n + 1."),
            (held_out + 1 - rank, "That counts from the largest."),
        ],
        hint="The new case is one more among them. Take that share of n + 1, and round up.",
        why=f"{percent}% of {held_out + 1}, rounded up, is {rank}.",
    )


REVIEW = [risk_when_declining, conformal_rank]
