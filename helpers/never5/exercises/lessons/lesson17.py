"""Lesson 17: wrong labels, agreement, and checking a key."""

from numpy.random import RandomState

from never5.exercises.checking import cases
from never5.exercises.checking.functions import WriteFunction
from never5.exercises.checking.questions import Calculate
from never5.exercises.problems.question import AS_A_SHARE, SHARE, Question, between, setting


def _factories() -> cases.Cases:
    yield from [(0.2, 0.1), (0.02, 0.05), (0.5, 0.25), (0.3, 0.0), (1.0, 0.2), (0.9, 0.45)]
    yield from [(0.001, 0.01), (0.137, 0.033), (0.000437, 0.000723)]


EXERCISES = [
    WriteFunction(
        "recall_of_a_perfect_model",
        solution="""
            def recall_of_a_perfect_model(prevalence, error):
                real = prevalence * (1 - error)
                false = (1 - prevalence) * error
                return real / (real + false)
        """,
        cases=_factories,
        mistakes=[
            (
                lambda p, e: 1 - e,
                "That is its precision against the labels, and its accuracy. Recall divides by "
                "all the cases that are labelled positive.",
            ),
            (
                lambda p, e: p / (p + (1 - p) * e),
                "The labeller also gets some real positives wrong. Those leave the key.",
            ),
            (
                lambda p, e: p / (p * (1 - e) + (1 - p) * e),
                "A real positive counts as a find only if it is labelled positive too.",
            ),
            (
                lambda p, e: p * (1 - e) / (p * (1 - e) + e),
                "That counts every wrong label as a miss. Only the negatives that are labelled "
                "positive are misses.",
            ),
            (
                lambda p, e: p * (1 - e) + (1 - p) * e,
                "That is the share that is labelled positive. How much of it does the model flag?",
            ),
        ],
        hints=[
            "Two kinds of case are labelled positive. What share of all the cases is each?",
            "The model flags the real positives that kept their label, and none of the negatives "
            "that lost theirs.",
        ],
        explanation="The model's recall is the labeller's precision. It falls to a half when "
        "positives are as rare as the labeller's errors.",
    ),
    Calculate(
        "two_moderators",
        solution="(0.8 - (0.2 * 0.1 + 0.8 * 0.9)) / (1 - (0.2 * 0.1 + 0.8 * 0.9))",
        tolerance=0.002,
        mistakes=[
            (0.8, "That is their plain agreement. Some of it would come by chance."),
            (0.74, "That is the agreement that chance would give. How far beyond it are they?"),
            (0.06, "That is the gain over chance. Divide it by the most that they could gain."),
            (0.6, "Chance agreement is not a half here. Use how often each of them says yes."),
            (0.78 / 0.98, "By chance they would also both say no. Add that to the chance."),
            (0.06 / 0.74, "Divide by what chance leaves to gain, which is 1 minus the chance."),
            (0.055 / 0.255, "They say yes at different rates. Use each one's own, not the mean."),
        ],
        hints=[
            "The first says yes to 40 of the 200, and the second to 20. How often do they agree?",
            "By chance both say yes 0.2 × 0.1 of the time, and both say no 0.8 × 0.9 of the time.",
        ],
        explanation="They agree on 80% of the posts, but chance gives 74%. Of the 50 posts that "
        "either calls abusive, they agree on only 10.",
    ),
    Calculate(
        "urgent_tickets",
        solution="(0.14 - (1 - 0.9)) / (0.8 - (1 - 0.9))",
        tolerance=0.001,
        mistakes=[
            (0.14, "That is the labels' own share, with false alarms and without the misses."),
            (0.14 / 0.8, "That allows for the misses, but not for the false alarms."),
            (0.04, "That takes off false alarms. Now divide by how far that share can run."),
            (0.04 / 0.8, "The labels' share runs from 0.1 to 0.8, so divide by the gap between."),
            (7.6, "The false positive rate is 1 minus the specificity. Use that, in both places."),
            (0.14 * 0.8 + 0.86 * 0.1, "That goes the other way, from a true share to the labels'."),
        ],
        hints=[
            "What share would it flag if no ticket were urgent? And if all were?",
            "How far is 0.14 along the way from 0.1 to 0.8?",
        ],
        explanation="Under 6% are urgent, so the desk's count is over twice the truth. Most of "
        "its alarms come from the many tickets that are not.",
    ),
    Calculate(
        "accuracy_after_checking",
        solution="(80 + 1800 * 95 / 100) / 2000",
        tolerance=0.001,
        mistakes=[
            (0.9, "That is its score against the key, before any checking."),
            (0.94, "That mends the disputed labels alone. Some of the agreements are wrong too."),
            (1875 / 2000, "That counts only the 5 that you saw. They stand for more of the 1,800."),
            (175 / 300, "That pools the checked cases, but each one in the sample stands for 18."),
            (0.95, "That is its accuracy where it agrees with the key. Add the disputed cases."),
            (0.855, "That counts every dispute as an error. The model was right on 80 of them."),
            (0.915, "The model was right on 80 of the disputes, and wrong on 120."),
            (0.89, "The sample stands for the 1,800 agreements, and not for all 2,000 cases."),
            (0.675, "The two groups differ in size. Count the right answers in each, and add."),
        ],
        hints=[
            "Count the model's right answers in two groups: 200 disputes, and 1,800 agreements.",
            "It is right on 95 of the 100 in the sample. How many is that out of 1,800?",
        ],
        explanation="The disputes win the model 80 cases, and the agreements lose it about 90. "
        "Checking the disputes alone would have given 0.94.",
    ),
]


def corrected_rate(rng: RandomState) -> Question:
    story, recall, specificity = setting(rng), between(rng, 70, 95), between(rng, 65, 90)
    flagged = between(rng, 100 - specificity + 5, recall - 10)
    q, r, s = flagged / 100, recall / 100, specificity / 100
    return Question(
        f"A rough check labels {flagged}% of a great many {story.things} as {story.positive}. Its "
        f"recall is {recall}% and its specificity {specificity}%. What share really are "
        f"{story.positive}? {AS_A_SHARE}",
        f"({q} - (1 - {s})) / ({r} - (1 - {s}))",
        [
            (q, "That is the labels' own share, with false alarms and without the misses."),
            (q / r, "That allows for the misses, but not for the false alarms."),
            (q - (1 - s), "That takes off false alarms, but does not allow for the misses."),
        ],
        hint="With no positives it would flag 1 − specificity of the cases. With nothing but "
        "positives, how many? The truth lies as far between 0 and 1 as its count does between "
        "those.",
        why="This is Rogan and Gladen's correction.",
        tolerance=SHARE,
    )


def kappa(rng: RandomState) -> Question:
    both, first, second = between(rng, 4, 30), between(rng, 3, 14), between(rng, 3, 14)
    neither, a, b = 100 - both - first - second, (both + first) / 100, (both + second) / 100
    agreed, chance = (both + neither) / 100, round(a * b + (1 - a) * (1 - b), 4)
    return Question(
        f"Two people label the same cases. Both say yes to {both}, only the first to {first}, only "
        f"the second to {second}, and neither to {neither}. What is Cohen's kappa? {AS_A_SHARE}",
        f"({agreed} - {chance}) / (1 - {chance})",
        [
            (agreed, "That is their plain agreement. Some of it would come by chance."),
            (agreed - chance, "That is the agreement beyond chance. Divide by the most possible."),
            (2 * agreed - 1, "Chance agreement is not a half here. Use how often each says yes."),
        ],
        hint=f"By chance both would say yes {a} × {b} of the time. How often would both say no?",
        why=f"They agree on {agreed} of the cases, and chance alone would give {chance}.",
        tolerance=SHARE,
    )


REVIEW = [corrected_rate, kappa]
