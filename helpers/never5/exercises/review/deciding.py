"""Kinds of question on lessons 10 to 14: costs, intervals, calibration, leaks and claims."""

from never5.exercises.review.question import (
    AS_A_SHARE,
    AT_OR_ABOVE,
    SHARE,
    Kind,
    Question,
    between,
    block,
    choice,
    in_words,
    scored,
    setting,
)
from never5.problems.sums import Counts, Dice, Threshold


def cheapest_threshold(dice: Dice) -> Question:
    drawn = Threshold.draw(dice)
    cases, there = drawn.cases, drawn.cases.at(drawn.cheapest)
    counts = {score: cases.at(score) for score in cases.scores}
    slips = [
        (
            max(score for score, c in counts.items() if c.fn == 0),
            "That misses nothing, but its false alarms cost more than they save.",
        ),
        (
            min(counts, key=lambda score: counts[score].fn + counts[score].fp),
            "That makes the fewest errors, but a miss costs more than a false alarm.",
        ),
        (cases.scores[-1], "That flags every case. A higher threshold costs less."),
    ]
    # Two slips may land on one score, or on the right one.
    mistakes = {float(score): why for score, why in slips if score != drawn.cheapest}
    return Question(
        f"{scored(cases)}{AT_OR_ABOVE} A miss costs {drawn.miss_cost} and a false alarm costs 1. "
        "Which of these scores is the cheapest threshold?",
        f"{float(drawn.cheapest)}",
        list(mistakes.items()),
        hint="Only a positive's score can be the cheapest. Work out the cost at each of those.",
        why=f"It costs {drawn.miss_cost} × {there.fn} for misses and {there.fp} for false alarms, "
        "and every other threshold costs more.",
    )


def total_cost(dice: Dice) -> Question:
    story, c = setting(dice), Counts.draw(dice)
    miss, alarm = 5 * between(dice, 2, 10), between(dice, 2, 5)
    return Question(
        f"{in_words(story, c)} A miss costs £{miss} and a false alarm £{alarm}. How many pounds "
        "do its errors cost in all?",
        f"{miss} * {c.fn} + {alarm} * {c.fp}",
        [
            (
                miss * c.fp + alarm * c.fn,
                "The prices are swapped. A miss is a positive let through.",
            ),
            (miss * c.fn, "That is the cost of the misses. The false alarms cost something too."),
            (miss * c.fn + alarm * (c.fp + c.tp), "You charged for the true alarms too."),
        ],
        hint="Two of the four counts are errors. Which is the misses?",
        why="The cost is each kind of error times its own price.",
    )


def cases_needed(dice: Dice) -> Question:
    total, positives, times = 500 * between(dice, 2, 12), between(dice, 40, 95), between(dice, 3, 6)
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


def difference(dice: Dice) -> Question:
    # Their own intervals always overlap, and the paired one may or may not leave out 0.
    a, gap, own = between(dice, 76, 86), between(dice, 2, 4) * int(dice.choice([-1, 1])), 5
    is_clear = bool(dice.randint(2))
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
        dice,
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


def threshold_from_costs(dice: Dice) -> Question:
    story, alarm = setting(dice), between(dice, 2, 9)
    miss = between(dice, alarm + 2, 5 * alarm)
    return Question(
        f"{story.detector} gives calibrated probabilities that {story.things} are "
        f"{story.positive}. A miss costs £{miss} and a false alarm £{alarm}. From what "
        f"probability is it cheaper to raise the alarm? {AS_A_SHARE}",
        f"{alarm} / ({alarm} + {miss})",
        [
            (miss / (alarm + miss), "The costs are swapped. Dear misses call for a low threshold."),
            (alarm / miss, "That is the odds. Divide by the sum of the two costs."),
            (0.5, "A half is right only when the two errors cost the same."),
        ],
        hint="At a probability p, saying no costs p misses, and saying yes 1 − p false alarms.",
        why="At that probability, saying yes and saying no cost the same on average.",
        tolerance=SHARE,
    )


def brier(dice: Dice) -> Question:
    chances = [between(dice, 1, 9) / 10 for _ in range(4)]
    labels = dice.permutation([0, 1, 1, between(dice, 0, 1)]).tolist()
    gaps = [abs(p - y) for p, y in zip(chances, labels, strict=True)]
    squares = sum(gap**2 for gap in gaps)
    return Question(
        "A model gives four cases these probabilities of being positive. A label of 1 is a "
        "positive."
        + block(
            [
                "probability " + " ".join(map(str, chances)),
                "label       " + " ".join(f"{label:3d}" for label in labels),
            ]
        )
        + "What is its Brier score? Give two decimal places or more.",
        "({}) / 4".format(" + ".join(f"{gap:.1f} ** 2" for gap in gaps)),
        [
            (sum(gaps) / 4, "That is the mean gap. Square each gap first."),
            (squares, "That is the sum of the squares. Take their mean."),
            (
                sum((1 - gap) ** 2 for gap in gaps) / 4,
                "You measured from the wrong label. A perfect forecast scores 0.",
            ),
        ],
        hint="Start from the gap between each probability and its label.",
        why="The Brier score is the mean squared gap between probability and label.",
        tolerance=SHARE,
    )


def best_of_many(dice: Dice) -> Question:
    tried, training, best = 10 * between(dice, 4, 30), between(dice, 96, 100), between(dice, 80, 92)
    fresh, usual = best - between(dice, 7, 12), best - between(dice, 4, 18)
    marks = [
        f"The winner scores {training}% on its training rows.",
        f"The winner scores {fresh}% on many new rows that played no part in the search.",
        f"The winner scored {best}% in the search.",
        f"The average setting scored {usual}% in the search.",
    ]
    told = " ".join(marks[place] for place in dice.permutation(4))
    return Question(
        f"You cross-validate {tried} settings of a model on a small table, and keep the most "
        f"accurate. {told} What accuracy should you report? {AS_A_SHARE}",
        f"{fresh / 100}",
        [
            (best / 100, "That mark chose the winner, so it includes the winner's luck."),
            (training / 100, "That is its mark on what it learned from."),
            (usual / 100, "That describes the other settings, and not the one that you kept."),
        ],
        hint="Which rows had no say in the model, or in the choice of it?",
        why="The best of many marks flatters. Mark the winner on fresh cases.",
        tolerance=SHARE,
    )


def leaked_rows(dice: Dice) -> Question:
    training, held = (sorted(dice.randint(1, 10, size=size).tolist()) for size in (7, 8))
    leaked = sum(patient in training for patient in held)
    return Question(
        "Each row is a scan, and the rows were split at random. Here is each row's patient."
        + block([f"training {training}", f"held out {held}"])
        + "What share of the held-out rows are from a patient whom the model has met? "
        + AS_A_SHARE,
        f"{leaked} / {len(held)}",
        [
            (
                len(set(held) & set(training)) / len(set(held)),
                "That is the share of the patients. Each row counts towards the mark.",
            ),
            (1 - leaked / len(held), "Those are the rows from patients whom it has not met."),
        ],
        hint="Go through the held-out rows one by one, repeats included.",
        why="Those rows flatter the model. `GroupKFold` keeps each patient's rows on one side.",
        tolerance=SHARE,
    )


def saving(dice: Dice) -> Question:
    story, miss = setting(dice), between(dice, 3, 12)
    c = Counts(*(between(dice, *ends) for ends in [(150, 300), (10, 40), (2, 9), (30, 60)]))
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


def cost_to_report(dice: Dice) -> Question:
    fixed, other = (each / 100 for each in dice.choice(range(10, 40), 2, replace=False).tolist())
    cost = between(dice, 60, 140)
    hindsight, validation = cost - between(dice, 4, 20), cost + between(dice, -25, 10)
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


BY_LESSON: dict[int, list[Kind]] = {
    10: [cheapest_threshold, total_cost],
    11: [cases_needed, difference],
    12: [threshold_from_costs, brier],
    13: [best_of_many, leaked_rows],
    14: [saving, cost_to_report],
}
