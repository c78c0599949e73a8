"""Lesson 09: choosing a measure, and reading a report critically."""

from numpy.random import RandomState

from never5.exercises.checking.questions import Calculate, Match, SelectAll
from never5.exercises.problems.question import AS_A_SHARE, SHARE, Question, between, choice, setting
from never5.exercises.problems.stories import MEASURES

EXERCISES = [
    Match(
        "choose_measure",
        items={
            "cracks": (
                "b",
                {
                    "a": "Cracks are rare, so passing every blade would score well.",
                    "c": "That fixes the false alarms and lets the misses fall where they may. "
                    "Here the misses are what must be held down.",
                    "d": "AUC averages over thresholds that would let many cracks through.",
                },
            ),
            "takedowns": (
                "c",
                {
                    "a": "Accuracy treats removing an honest advert like missing a scam.",
                    "b": "That guarantees catching scams. The promise was about honest adverts.",
                    "d": "A high AUC promises nothing about the share of removals that are right.",
                },
            ),
            "coins": (
                "a",
                {
                    "b": "That treats one side as the one to find. Neither matters more here.",
                    "c": "That treats one side as the one to find. Neither matters more here.",
                    "d": "The camera must give an answer, and AUC does not judge answers.",
                },
            ),
            "shortlist": (
                "d",
                dict.fromkeys(
                    "abc", "That judges one threshold, and each clinic will set a different one."
                ),
            ),
        },
        spelled_out={
            "accuracy": "a",
            "precision at a fixed recall": "b",
            "recall at a fixed precision": "c",
            "auc": "d",
            "roc auc": "d",
        },
        hints=[
            "For each case ask: is a decision being made yet? If so, which error is worse?",
            "If one error has a hard limit, fix the measure that limits it and compare the other.",
        ],
        explanation="The measure follows from the decision and from what each error costs.",
    ),
    Calculate(
        "rare_precision",
        solution="(0.90 * 100) / (0.90 * 100 + 0.05 * 9_900)",
        tolerance=0.005,
        mistakes=[
            (0.9, "That is the recall: the share of the ill who test positive, not the reverse."),
            (0.95, "That holds only where about half of the people tested are ill."),
            (90 / 495, "You divided TP by FP. Divide by all the positive results."),
            (495 / 585, "That is the share of positive results that are false."),
        ],
        hints=[
            "Imagine 10,000 people. How many are ill, and how many are healthy?",
            "TP is 90% of the 100 who are ill. FP is 5% of the 9,900 who are not.",
        ],
        explanation="Only 90 of the 585 positive results are true, about 15%. A small share of a "
        "large group outnumbers a large share of a small one.",
    ),
    SelectAll(
        "find_the_errors",
        right={
            "b": "One sentence compares accuracies. What does it look like as a count of errors?",
            "c": "One sentence puts a measure into words. Check which group it divides by.",
            "e": "One sentence moves the threshold. Can that move do what it promises?",
            "f": "One sentence scores Never5. What does a tie in every pair give?",
            "h": "One sentence chooses something. On which data?",
            "i": "One sentence carries a number to new data. Does that measure travel?",
            "k": "One sentence promises a gain. Did that hold at every step along the dozen?",
            "l": "One sentence ranks two models. What if their ROC curves cross?",
        },
        wrong={
            "a": "This one is sound: no model was asked about a digit that it had seen.",
            "d": "This one is sound: it is the recall, 3,530 of 5,421.",
            "g": "This one is sound: it is exactly what AUC means.",
            "j": "This one is sound: a higher threshold only takes alarms away.",
        },
        hints=[
            "Four sentences are sound. Each of the others was a trap in one of the lessons.",
            "Check these: errors against accuracy, precision against recall, what a threshold can "
            "do, what AUC does and does not say, the use of the test set, and prevalence.",
        ],
        explanation="\n".join(
            [
                "Eight sentences are wrong.",
                "`b`: SGD makes 2,578 errors and Never5 makes 5,421, more than twice as many.",
                "`c`: the share of real fives found is recall. Precision is about the alarms.",
                "`e`: raising the threshold can only lower recall or leave it as it is.",
                "`f`: a constant score ties every pair, so its AUC is 0.5.",
                "`h`: a threshold chosen on the test set makes the test result too hopeful.",
                "`i`: precision depends on prevalence. At 1% fives it is about 34%.",
                "`k`: when the alarm that you give up is a true one, precision falls too.",
                "`l`: curves can cross, so the lower AUC may win at your operating point.",
            ]
        ),
    ),
]


_SUITS = {
    "accuracy": "Accuracy suits classes of about the same size, with errors that are equally bad.",
    "precision at a fixed recall": "Fix the recall when the limit is on misses.",
    "recall at a fixed precision": "Fix the precision when the limit is on how many of the alarms "
    "are false.",
    "AUC": "AUC suits a score that will be used at thresholds and prevalences not yet known.",
    "macro recall": "Macro recall suits many classes of unequal size that all matter equally.",
}


def precision_elsewhere(rng: RandomState) -> Question:
    story = setting(rng)
    found, flagged, rare = 5 * between(rng, 14, 19), between(rng, 2, 12), between(rng, 1, 8)
    return Question(
        f"{story.detector} flags {found}% of {story.positive} {story.things}, and {flagged}% of "
        f"{story.negative} ones. It was tested on equal numbers of each, but in use only {rare}% "
        f"are {story.positive}. If both rates stay the same, what will its precision be in use? "
        f"{AS_A_SHARE}",
        f"{rare} * {found} / ({rare} * {found} + {100 - rare} * {flagged})",
        [
            (
                found / (found + flagged),
                "That is its precision in the test. In use, far more negatives can fool it.",
            ),
            (found / 100, "That is its recall, which divides by the real positives."),
            (rare / 100, "That is the prevalence: the precision of guessing."),
        ],
        hint="Imagine 10,000 cases in use. Count the true alarms and the false ones.",
        why="Even if the two rates carry over, precision falls as the positives get rarer.",
        tolerance=SHARE,
    )


def which_measure(rng: RandomState) -> Question:
    measure = MEASURES[rng.randint(len(MEASURES))]
    # On even classes, macro recall is as good an answer as accuracy.
    left_out = {measure.name, "macro recall" if measure.name == "accuracy" else ""}
    return choice(
        rng,
        f"{measure.draw_job(rng)} Which measure suits that job best?",
        right=measure.name,
        wrong={
            name: f"{use} This job is not like that."
            for name, use in _SUITS.items()
            if name not in left_out
        },
        hint="Is there a limit on one kind of error? If not, what else does the job mention?",
        why=_SUITS[measure.name],
    )


REVIEW = [precision_elsewhere, which_measure]
