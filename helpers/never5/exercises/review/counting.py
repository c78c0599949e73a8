"""Kinds of question on lessons 01 to 04: held-out data, baselines and the four counts."""

from never5.exercises.review.question import (
    AS_A_SHARE,
    SHARE,
    Kind,
    Question,
    between,
    block,
    in_words,
    setting,
)
from never5.problems.sums import Counts, Dice


def held_out(dice: Dice) -> Question:
    story = setting(dice)
    learned, new = 100 * between(dice, 4, 9), 50 * between(dice, 2, 6)
    old_right, new_right = learned - between(dice, 2, 20), new * between(dice, 62, 85) // 100
    return Question(
        f"{story.detector} learned from {learned} {story.things}, and is right about {old_right} "
        f"of them. Of {new} others, set aside at random beforehand, it is right about {new_right}. "
        f"How often should you expect it to be right about new ones? {AS_A_SHARE}",
        f"{new_right} / {new}",
        [
            (old_right / learned, "That is its mark on what it learned from, which flatters it."),
            (
                (old_right + new_right) / (learned + new),
                "You pooled the two. The cases that it learned from flatter it, so leave them out.",
            ),
            (1 - new_right / new, "That is how often it will be wrong."),
        ],
        hint="Which of the two groups is like the cases that it will meet in use?",
        why="Only cases that a model has not learned from show how it will do on new ones.",
        tolerance=SHARE,
    )


def prevalence(dice: Dice) -> Question:
    story, positives, negatives = setting(dice), between(dice, 30, 120), between(dice, 150, 300)
    total = positives + negatives
    return Question(
        f"{story.detector} is to find {story.positive} {story.things}. Its data has {negatives} "
        f"{story.negative} ones and {positives} {story.positive} ones. What is the prevalence? "
        f"{AS_A_SHARE}",
        f"{positives} / ({positives} + {negatives})",
        [
            (positives / negatives, "You divided by the negatives. A share divides by every case."),
            (
                negatives / total,
                "The positive class is the one that you look for, even if it is the bad news.",
            ),
        ],
        hint="Which class is being looked for?",
        why="The prevalence is the positive class's share of all the cases.",
        tolerance=SHARE,
    )


def baseline(dice: Dice) -> Question:
    story, total = setting(dice), 50 * between(dice, 4, 16)
    positives = total * between(dice, 4, 80) // 100
    larger = max(positives, total - positives)
    return Question(
        f"Of {total} {story.things}, {positives} are {story.positive} and the rest are "
        f"{story.negative}. What is the highest accuracy that a rule can count on without looking "
        f"at any of them? {AS_A_SHARE}",
        f"{larger} / {total}",
        [
            (1 - larger / total, "That rule names the smaller class. Try the other answer."),
            (0.5, "That is a coin toss. A rule that always gives the same answer does better."),
        ],
        hint="Try a rule that gives the same answer every time. There are two such rules.",
        why="Always naming the larger class scores that class's share. Any model must beat it.",
        tolerance=SHARE,
    )


def errors_saved(dice: Dice) -> Question:
    story, hundreds = setting(dice), 5 * between(dice, 2, 10)
    rate = between(dice, 1, 6)
    errors = rate * hundreds
    positives = errors + between(dice, 5, 90)
    return Question(
        f"Of {100 * hundreds:,} {story.things}, {positives} are {story.positive}. "
        f"{story.detector} is {100 - rate}% accurate on them. How many fewer errors does it make "
        f"than a rule that calls every one {story.negative}?",
        f"{positives} - {100 * hundreds} * {rate} / 100",
        [
            (errors, "Those are its own errors. Take them from the rule's."),
            (positives, "Those are the rule's errors. Take away the ones that remain."),
        ],
        hint="Count the errors of each. The rule is wrong about every positive.",
        why="Beside a baseline, a count of errors says more than an accuracy does.",
    )


def folds(dice: Dice) -> Question:
    story, count, size = setting(dice), between(dice, 3, 10), 50 * between(dice, 2, 18)
    total = count * size
    return Question(
        f"You cross-validate on {total:,} {story.things}, with {count} folds. How many of them "
        "does each of the models learn from?",
        f"{total} - {total} / {count}",
        [
            (size, "That is one fold, on which a model is marked. It learns from the others."),
            (total, "Then no case would be new to it. Each model has one fold held out."),
        ],
        hint="Each model is marked on one fold.",
        why="Each model learns from all the folds but one, and predicts that one.",
    )


def true_negatives(dice: Dice) -> Question:
    story, counts = setting(dice), Counts.draw(dice)
    total, real, flagged = counts.total, counts.tp + counts.fn, counts.tp + counts.fp
    return Question(
        f"{story.detector} sees {total} {story.things}, of which {real} are {story.positive}. "
        f"It flags {flagged}, and {counts.tp} of those really are {story.positive}. How many true "
        "negatives are there?",
        f"({total} - {real}) - ({flagged} - {counts.tp})",
        [
            (total - real, "Those are all the real negatives. Some of them were flagged."),
            (total - flagged, "Those are all that it let through. Some of them were misses."),
            (total - real - flagged, "You took the true positives away twice."),
            (counts.fp, "Those are the false positives: negatives that were flagged."),
            (counts.fn, "Those are the false negatives: positives that were let through."),
        ],
        hint="Draw the four cells. Fill in TP, then FP and FN.",
        why="The true negatives are the real negatives, less the false alarms.",
    )


def read_matrix(dice: Dice) -> Question:
    story, c = setting(dice), Counts.draw(dice)
    return Question(
        f"{story.detector} looks for {story.positive} {story.things}, which have the label 1. "
        "scikit-learn prints its confusion matrix:"
        + block([f"[[{c.tn:3d} {c.fp:3d}]", f" [{c.fn:3d} {c.tp:3d}]]"])
        + f"How many of the {story.things} really are {story.positive}?",
        f"{c.fn} + {c.tp}",
        [
            (c.tp, "Those are the ones that it found. A miss is a real positive too."),
            (c.tp + c.fp, "That column holds the alarms. The truth is in the rows."),
            (c.tn + c.fp, "The top row is the negatives. TP is at the bottom right."),
        ],
        hint="The layout is `[[TN, FP], [FN, TP]]`.",
        why="The real positives are the bottom row: those missed and those found.",
    )


def precision(dice: Dice) -> Question:
    story, c = setting(dice), Counts.draw(dice)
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


def recall(dice: Dice) -> Question:
    story, c = setting(dice), Counts.draw(dice)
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


BY_LESSON: dict[int, list[Kind]] = {
    1: [held_out, prevalence],
    2: [baseline, errors_saved, folds],
    3: [true_negatives, read_matrix],
    4: [precision, recall],
}
