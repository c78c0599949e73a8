"""Lesson 17: agreement, a judge's count, and audits."""

from numpy.random import RandomState

from never5.exercises.checking import cases
from never5.exercises.checking.functions import WriteFunction
from never5.exercises.checking.questions import Calculate
from never5.exercises.problems.question import AS_A_SHARE, SHARE, Question, between, setting


def _audits() -> cases.Cases:
    yield from [(30, 1000, 100, 2), (8, 50, 20, 3), (5, 40, 10, 0), (6, 25, 25, 4), (1, 7, 1, 1)]
    yield from [(1, 3, 2, 1), (90, 12, 7, 7), (221, 1096, 150, 23), (412, 250_000, 3000, 1)]


EXERCISES = [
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
            (0.14, "That is the judge's own count, with its false alarms and without its misses."),
            (0.14 / 0.8, "That allows for the misses, but not for the false alarms."),
            (0.04, "That takes off false alarms. Now divide by how far the judge's share can run."),
            (0.04 / 0.8, "The judge's share runs from 0.1 to 0.8, so divide by the gap between."),
            (7.6, "The false positive rate is 1 minus the specificity. Use that, in both places."),
            (0.14 * 0.8 + 0.86 * 0.1, "That goes the other way, from a true share to a judge's."),
        ],
        hints=[
            "What share would it flag if no ticket were urgent? And if all were?",
            "How far is 0.14 along the way from 0.1 to 0.8?",
        ],
        explanation="Under 6% are urgent, so the judge's count is over twice the truth. Most of "
        "its alarms come from the many tickets that are not.",
    ),
    Calculate(
        "correct_prompt_b",
        solution="736 / 1183 + (109 - 99) / 150",
        tolerance=0.0015,
        mistakes=[
            (736 / 1183, "That is the judge's share of `others`. Correct it with `labelled`."),
            (835 / 1333, "That is the judge's share of all the reviews, with no correction."),
            (109 / 150, "That uses the true labels alone. Bring in the judge's answers."),
            (10 / 150, "That is the correction. Add it to the judge's share of `others`."),
            (736 / 1183 - 10 / 150, "The correction is the truth minus the judge. Turn it round."),
            (
                835 / 1333 + 10 / 150,
                "Nearly. Take the judge's share from `others` alone, so that the two samples "
                "are separate.",
            ),
            (
                920 / 1183 + (109 - 124) / 150,
                'That counts a refusal as a yes. Test for `== "yes"`, and not for `!= "no"`.',
            ),
            (
                736 / 999 + (90 - 99) / 125,
                "That drops the refusals, so it is about the other reviews only. Keep every row.",
            ),
            (935 / 1333, "That is the true share, from labels that you were not meant to have."),
        ],
        hints=[
            '`(others["judge_b"] == "yes").mean()` is the judge\'s share. Is it too high or low?',
            "In `labelled`, take the judge's share of yes from the mean of `five_stars`. Add that "
            "to its share of `others`.",
        ],
        explanation="Of the 150, 109 have five stars and the judge says yes to 99, so it runs low. "
        "That lifts its 736 of 1,183 from 0.622 to 0.689. The whole table's true share is 0.701.",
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
]


def corrected_rate(rng: RandomState) -> Question:
    story, recall, specificity = setting(rng), between(rng, 70, 95), between(rng, 65, 90)
    flagged = between(rng, 100 - specificity + 5, recall - 10)
    q, r, s = flagged / 100, recall / 100, specificity / 100
    return Question(
        f"A judge calls {flagged}% of a great many {story.things} {story.positive}. On such cases "
        f"its recall is {recall}% and its specificity {specificity}%. What share really are "
        f"{story.positive}? {AS_A_SHARE}",
        f"({q} - (1 - {s})) / ({r} - (1 - {s}))",
        [
            (q, "That is the judge's own count, with its false alarms and without its misses."),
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
