"""Lesson 13: leakage."""

import numpy as np
from numpy.random import RandomState

from never5.exercises.checking import cases
from never5.exercises.checking.functions import WriteFunction
from never5.exercises.checking.questions import Match, SelectAll
from never5.exercises.problems.question import AS_A_SHARE, SHARE, Question, between, block


def _groups() -> cases.Cases:
    yield np.array([1, 1, 2, 4, 4]), np.array([2, 2, 2, 3])
    yield np.array([1, 2]), np.array([3, 4])
    yield np.array([7, 0, 3]), np.array([0, 7, 0])
    yield np.array([1, 9]), np.array([5])
    generator = np.random.default_rng(0)
    for size in (3, 5, 8, 12, 30, 100):
        yield generator.integers(size, size=size), generator.integers(size, size=size // 2 + 3)


_NO_COPIES = "Nothing is being copied here."
_NO_SEARCH = "Nothing here is picked as the best of many tries."

EXERCISES = [
    WriteFunction(
        "share_leaked",
        solution="""
            def share_leaked(train_groups, held_groups):
                return np.isin(held_groups, train_groups).mean()
        """,
        cases=_groups,
        mistakes=[
            (
                lambda train, held: np.isin(train, held).mean(),
                "That is the share of training rows. It is the held-out rows that get marked.",
            ),
            (
                lambda train, held: np.isin(np.unique(held), train).mean(),
                "That is the share of groups. A group with many rows should count many times.",
            ),
            (
                lambda train, held: len(set(held) & set(train)) / len(held),
                "You counted the shared groups but divided by rows. Count rows on top too.",
            ),
            (
                lambda train, held: np.isin(held, train).sum(),
                "That is the number of rows. Divide by how many are held out.",
            ),
            (
                lambda train, held: 1 - np.isin(held, train).mean(),
                "That is the share of rows that are really new.",
            ),
        ],
        hints=[
            "For each held-out row, ask `group in train_groups`.",
            "`np.isin(held_groups, train_groups)` asks for all of them at once. Take the mean.",
        ],
        explanation="After a split by group, this is 0. It is worth checking on any real project.",
    ),
    Match(
        "choose_the_fix",
        items={
            "voices": (
                "b",
                {
                    "a": "A pipeline would still meet the same voices on both sides.",
                    "c": "Nested folds, split at random, would still share speakers.",
                    "d": "The recordings are alike, but nobody copied them.",
                },
            ),
            "words": (
                "a",
                {
                    "b": "However you split, the words were already picked from every email.",
                    "c": "Nesting helps only if picking the words happens inside it.",
                    "d": _NO_COPIES,
                },
            ),
            "settings": (
                "c",
                {
                    "a": "Each score may be fair already. It is taking the best that flatters.",
                    "b": "The best of many flatters however the folds are made.",
                    "d": _NO_COPIES,
                },
            ),
            "frauds": (
                "d",
                {
                    "a": "A scikit-learn pipeline cannot add rows. (The imbalanced-learn "
                    "library's can, and what it does is one of the other options.)",
                    "b": "That keeps twins together, but leaves the held-out part with far too "
                    "many frauds, which flatters precision.",
                    "c": _NO_SEARCH,
                },
            ),
        },
        spelled_out={
            "put the step in a pipeline": "a",
            "pipeline": "a",
            "split by group": "b",
            "groupkfold": "b",
            "nested validation": "c",
            "nested cross-validation": "c",
            "oversample only the training part": "d",
        },
        hints=[
            "For each, ask how news of the held-out cases gets to the model or to its choice.",
            "Two are about copies or relatives of a row. Two are about a choice that was made.",
        ],
        explanation="All four fixes do one thing: they keep the held-out cases truly new.",
    ),
    SelectAll(
        "find_the_leaks",
        right={
            "b": "In one of them, the leak passes through the person doing the work.",
            "d": "One of them uses something that would not be known in time.",
            "f": "One of them is the winner's curse.",
        },
        wrong={
            "a": "That is what validation data is for. The test set plays no part.",
            "c": "Dividing by a fixed number learns nothing from the data.",
            "e": "The test set is still unseen. Lesson 09 did just this.",
        },
        hints=[
            "For each, ask whether it uses something that would not be known in real use.",
            "A leak can come through a choice, or through a feature, as well as through `fit`.",
        ],
        explanation="Ask of every step: could I have done this before the answers were known?",
    ),
]


def best_of_many(rng: RandomState) -> Question:
    tried, training, best = 10 * between(rng, 4, 30), between(rng, 96, 100), between(rng, 80, 92)
    fresh, usual = best - between(rng, 7, 12), best - between(rng, 4, 18)
    marks = [
        f"The winner scores {training}% on its training rows.",
        f"The winner scores {fresh}% on many new rows that played no part in the search.",
        f"The winner scored {best}% in the search.",
        f"The average setting scored {usual}% in the search.",
    ]
    told = " ".join(marks[place] for place in rng.permutation(4))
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


def leaked_rows(rng: RandomState) -> Question:
    training, held = (sorted(rng.randint(1, 10, size=size).tolist()) for size in (7, 8))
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


REVIEW = [best_of_many, leaked_rows]
