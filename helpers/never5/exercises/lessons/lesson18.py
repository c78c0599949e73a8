"""Lesson 18: guarantees, plans and many comparisons."""

from numpy.random import RandomState

from never5.exercises.checking.questions import Calculate, SelectAll
from never5.exercises.problems.question import AS_A_SHARE, SHARE, Question, between

EXERCISES = [
    Calculate(
        "positives_for_a_promise",
        solution="230",
        tolerance=0.01,
        mistakes=[
            (229, "Very nearly, but that leaves the confidence level just under 90%. Round up."),
            (229.105, "Positives come whole. Round up."),
            (299, "That gives a confidence level of 95%. You need only 90%."),
            (44, "That gives a recall of 90%, at a confidence level of 99%. Swap the two."),
            (59, "That is for a recall of 95%, at a confidence level of 95%."),
            (100, "A hundred hold one hard positive on average, but 37% of the time hold none."),
            (11, "That makes the chance of falling short 90%. It should be 10%."),
        ],
        hints=[
            "It falls short only if every positive comes from the top 99%. How likely is that?",
            "Find the smallest `n` for which `1 - 0.99**n` is at least 0.9. A loop will do.",
        ],
        explanation="`1 - 0.99**230` is just over 0.9. The rarer the misses that a promise allows, "
        "the more positives it takes to meet a hard one.",
    ),
    Calculate(
        "guaranteed_waist",
        solution="86.3",
        tolerance=0.04,
        mistakes=[
            (88.8, "That finds 90% of these women, with no room for luck. Allow fewer misses."),
            (86.2, "One place too low. With `m` misses, `m` waists lie below the threshold."),
            (86.7, "One place too high: the chance of falling short is then just over 5%."),
            (71.6, "The lowest waist is safe, but with so many positives you can miss some."),
            (133.2, "That counts from the largest. The misses are the smallest waists."),
            (32, "That is how many you may miss. Which waist has that many below it?"),
            (81.3, "That is for a recall of 95%. Here 95% is the confidence level."),
            (139.9, "That is the right position, but sort the waists first."),
        ],
        hints=[
            "Find the largest `m` for which `hard.cdf(m)` is at most 0.05.",
            "The threshold is `np.sort(waists)[m]`, which has `m` waists below it.",
        ],
        explanation="Of 431 positives, 32 may be missed, so it is `np.sort(waists)[32]`. That "
        "flags 72% of the women without diabetes, against 66% at the plain threshold of 88.8 cm.",
    ),
    Calculate(
        "positives_from_a_pilot",
        solution="2.8**2 * ((20 + 10) / 200) / 0.02**2",
        tolerance=10,
        mistakes=[
            (470.4, "That plans for the pilot's own gain, which may be luck. Plan for two points."),
            (1960, "They also disagree on the positives that only the old rule finds."),
            (980, "The disagreement is the wins plus the losses, as a share of the positives."),
            (588000, "The disagreement is a share. Divide by the pilot's 200 positives."),
            (58.8, "Square the gain."),
            (0.294, "Two points are a gain of 0.02."),
            (1440.6, "With 1.96, the power is only about a half. It takes 2.8."),
        ],
        hints=[
            "On what share of the pilot's positives does one rule find what the other misses?",
            "The disagreement is 30 of 200, and the gain to plan for is 0.02.",
        ],
        explanation="About 2,940. The pilot supplies the disagreement, and what is worth having "
        "supplies the gain. The pilot's own five points are too unsure to plan on.",
    ),
    SelectAll(
        "sound_comparisons",
        right={
            "a": "What is Bonferroni's cut-off for five comparisons?",
            "c": "How many comparisons were made on the fresh cases?",
        },
        wrong={
            "b": "So few positives have little power. A gain not shown may still be there.",
            "d": "McNemar's test compares two fixed rules. It leaves out the luck of the matching, "
            "so for that claim its p-value can be far too small.",
            "e": "The correction guards the finding. The winner's gain still includes its luck.",
        },
        hints=[
            "For each, ask where luck could get in, and whether the test allowed for it.",
            "Showing a gain, measuring it, and showing that there is none are three claims.",
        ],
        explanation="Five comparisons need p below 0.01, and one on fresh cases needs only 0.05.",
    ),
]


def positives_for_a_margin(rng: RandomState) -> Question:
    recall, points = between(rng, 60, 90), between(rng, 2, 6)
    recall = min(recall, 89) if points == 6 else recall  # the formula needs ten misses
    r, margin = recall / 100, points / 100
    needed = 1.96**2 * r * (1 - r) / margin**2
    return Question(
        f"You expect a recall of about {recall}%, and want its 95% interval to reach {points} "
        "points either way. By the planning formula, about how many positives do you need?",
        f"1.96 ** 2 * {r} * (1 - {r}) / {margin} ** 2",
        [
            (needed / 1.96**2, "That is a quarter: 1.96 is missing, or you used the whole width."),
            (needed / 1.96, "Square the 1.96 too."),
            (needed * margin, "Square the margin."),
        ],
        hint="The margin is 1.96 × √(recall × (1 − recall) / positives). Solve for the positives.",
        why="Plan by the positives. Divide by the prevalence to get the cases in all.",
        tolerance=0.045 * needed,  # so that 2 will do for 1.96
    )


def chance_of_a_guarantee(rng: RandomState) -> Question:
    positives, percent = between(rng, 8, 45), between(rng, 88, 97)
    target = percent / 100
    return Question(
        f"You set the threshold at the lowest score among {positives} positives, so that it finds "
        f"them all. What is the chance that this gives a true recall of at least {percent}%? "
        f"No scores tie. {AS_A_SHARE}",
        f"1 - {target} ** {positives}",
        [
            (target**positives, "That is the chance that it falls short."),
            (1, "It finds all of these, but new positives may score lower still."),
            (positives / (positives + 1), "That is its recall on average, and not this chance."),
        ],
        hint=f"It falls short only if every one of them came from the top {percent}% of positives.",
        why="A guarantee needs enough positives that one of them is likely to be a hard one.",
        tolerance=SHARE,
    )


REVIEW = [positives_for_a_margin, chance_of_a_guarantee]
