"""Exercises of the primer: the check at its head, and one for each section."""

import itertools
from collections.abc import Mapping
from typing import Any, Unpack

import numpy as np

from never5.exercises.checking.base import Exercise, Help, is_placeholder
from never5.exercises.checking.cases import Cases, labels_and_scores
from never5.exercises.checking.functions import WriteFunction
from never5.exercises.checking.questions import Calculate, Choose
from never5.exercises.checking.values import agree, brief

Value = int | str


class ReadCode(Exercise):
    """`lines` maps a section to the value of its line of code, and to known misreadings of it."""

    def __init__(
        self,
        name: str,
        *,
        lines: Mapping[str, tuple[Value, Mapping[Value, str]]],
        **help: Unpack[Help],
    ) -> None:
        super().__init__(name, **help)
        self._lines = lines

    def solution_code(self) -> str:
        rows = "".join(f"    {key!r}: {right!r},\n" for key, (right, _) in self._lines.items())
        return f"answer = {{\n{rows}}}".replace("'", '"')

    def _find_mistake(self, answer: Any) -> str | None:
        if not isinstance(answer, Mapping) or set(answer) != set(self._lines):
            return f"The answer is a dictionary with the keys `{brief(list(self._lines))}`."
        advice = []
        for section, (right, misreadings) in self._lines.items():
            given = answer[section]
            if is_placeholder(given):
                advice.append(f"Read “{section}”. You left it blank.")
            elif not _same(given, right):
                known = (why for value, why in misreadings.items() if _same(given, value))
                advice.append(f"Read “{section}”. {next(known, f'It is not `{brief(given)}`.')}")
        score = f"{len(self._lines) - len(advice)} of {len(self._lines)} right."
        return "\n".join([f"{score} You need only these sections:", *advice]) if advice else None


def _same(given: Any, value: Value) -> bool:
    return given.strip() == str(value) if isinstance(given, str) else agree(given, value)


def _bands() -> Cases:
    yield np.array([1, 4, 5, 7, 9]), 4, 7
    for (_, scores), (low, high) in itertools.product(labels_and_scores(), [(0, 1), (-1.5, 0.5)]):
        yield scores, low, high
    yield np.array([1, 4, 5, 7, 9]) / 1e6, 4e-6, 7e-6
    yield np.array([1, 4, 5, 7, 9]) * 1000, 4000, 7000


def _labelled_with_numbers() -> Cases:
    yield np.array([1, 0, 0, 1, 0]), np.array([9, 2, 6, 4, 7])
    for y, scores in labels_and_scores():
        yield y.astype(int), scores
        yield y, scores


def _grids() -> Cases:
    """Square ones first, on which the wrong axis raises no error. No two items are equal."""
    yield (np.array([[1, 3], [10, 20]]),)
    yield (np.array([[2, 7, 1], [3, 4, 9], [5, 8, 6]]),)
    generator = np.random.default_rng(0)
    for rows, columns in [(3, 3), (2, 3), (3, 2), (1, 3), (3, 1), (4, 4), (7, 10)]:
        grid = generator.permutation(rows * columns).reshape(rows, columns)
        yield from [(grid,), (grid / 997,), (grid / 1e6,), (-grid - 1,)]


def _rankings() -> Cases:
    """No two scores are equal, so there is one right order."""
    yield np.array([1, 0, 0, 1, 1]), np.array([9, 2, 8, 4, 7]), 2
    generator = np.random.default_rng(0)
    for size, step in itertools.product((3, 4, 6, 12, 30), (1, 1e-6, -50)):
        y, scores = generator.integers(2, size=size), step * generator.permutation(size)
        yield from ((y, scores, k) for k in (1, 2, size))


def _thresholds() -> Cases:
    yield np.array([9, 2, 6, 4, 7]), [3, 6, 10]
    for _, scores in labels_and_scores():
        yield scores, [0.5, -1, float(scores[0]), 2]


EXERCISES = [
    ReadCode(
        "primer_check",
        lines={
            "Masks": (17, {3: "That counts the items. In square brackets, a mask picks them out."}),
            "Zeros and ones": (
                24,
                {20: "That takes `y` for a mask. NumPy reads whole numbers as positions."},
            ),
            "Rows and columns": (
                7,
                {
                    15: "That adds along a row. `axis=0` runs down the columns.",
                    5: "That is the first column. Positions start at 0.",
                },
            ),
            "Broadcasting": (
                400,
                {
                    40: "The column is stretched sideways, so each row has its own multiplier.",
                    20: "In `[1, 0]` the row comes first.",
                },
            ),
            "Sorting": (
                4,
                {
                    7: "That is the score. `argsort` gives its position.",
                    3: "`[::-1]` reverses the order first.",
                },
            ),
            "F-strings": (
                "26%",
                {
                    "25%": "A format rounds. It does not cut digits off.",
                    "25.6%": "`.0` asks for no decimal places.",
                    "0%": "`%` multiplies by 100 first.",
                    26: "The result is text, with a per cent sign. Type it in quotes.",
                },
            ),
            "Zip and comprehensions": (
                8,
                {
                    20: "The `if` keeps the items that pass its test.",
                    28: "The `if` leaves some items out.",
                },
            ),
            "Functions": (
                11,
                {
                    21: "`price=5` takes the place of the default.",
                    25: "A named argument goes to its name, wherever it stands.",
                },
            ),
            "Tables": (
                20,
                {
                    0: "`.iloc[0]` and `.loc[0]` are different rows here.",
                    -20: "`.iloc` goes by position and `.loc` by name, not the other way round.",
                },
            ),
        },
        hints=[
            "Work from the inside out, and write down each array as you go.",
            "If a line means nothing to you, leave its `...`. The verdict names its section.",
        ],
        explanation="You can read all that the lessons use. Skip the primer, and go to lesson 01.",
    ),
    WriteFunction(
        "primer_mask",
        solution="""
            def share_between(scores, low, high):
                return ((scores >= low) & (scores < high)).mean()
        """,
        cases=_bands,
        mistakes=[
            (
                lambda s, low, high: ((s >= low) & (s < high)).sum(),
                "That is the count. The `.mean()` of a mask is the share.",
            ),
            (
                lambda s, low, high: s[(s >= low) & (s < high)].mean(),
                "That is the average of those scores. Take the mean of the mask itself.",
            ),
            (
                lambda s, low, high: ((s >= low) | (s < high)).mean(),
                "`|` means or, and every score passes one test or the other. You need `&`.",
            ),
            (
                lambda s, low, high: ((s > low) & (s < high)).mean(),
                "A score equal to `low` counts, so compare with `>=`.",
            ),
            (
                lambda s, low, high: ((s >= low) & (s <= high)).mean(),
                "A score equal to `high` does not count, so compare with `<`.",
            ),
        ],
        hints=[
            "Make one mask for each limit. A score must pass both.",
            "Join them as `(…) & (…)`. Put brackets round the whole, and take its `.mean()`.",
        ],
        explanation="Most measures in this course are the mean of a mask.",
    ),
    WriteFunction(
        "primer_zeros",
        solution="""
            def mean_of_negatives(y, scores):
                return scores[y == 0].mean()
        """,
        cases=_labelled_with_numbers,
        mistakes=[
            (
                lambda y, s: s[~y].mean(),
                "`~` turns 0 and 1 into −1 and −2, which pick the last two scores. Use `y == 0`.",
            ),
            (
                lambda y, s: s[1 - y].mean(),
                "`1 - y` is still made of whole numbers, so it picks by position. Use `y == 0`.",
            ),
            (lambda y, s: s[y == 1].mean(), "Those are the positives. The negatives are `y == 0`."),
            (
                lambda y, s: s[y].mean(),
                "On 0 and 1, `scores[y]` picks the first two scores over and over. Use `y == 0`.",
            ),
            (
                lambda y, s: (y == 0).mean(),
                "That is the share of negatives. Use that mask to pick from `scores`.",
            ),
            (
                lambda y, s: (s * (y == 0)).mean(),
                "Multiplying leaves a 0 for each positive, and the mean counts those too.",
            ),
        ],
        hints=[
            "First turn the labels into a mask, with a comparison.",
            "`y == 0` is True at the negatives. Put it in square brackets after `scores`.",
        ],
        explanation="A comparison always gives a mask, whichever way the labels were written.",
    ),
    WriteFunction(
        "primer_axis",
        solution="""
            def best_columns(grid):
                return grid.argmax(axis=1)
        """,
        cases=_grids,
        mistakes=[
            (
                lambda grid: grid.argmax(axis=0),
                "That gives an answer for each column. To get one for each row, use up `axis=1`.",
            ),
            (
                lambda grid: grid.max(axis=1),
                "Those are the highest scores. `argmax` says where they are.",
            ),
            (
                lambda grid: grid.argmax(),
                "With no `axis`, you get one answer for the whole table.",
            ),
        ],
        hints=[
            "You want one answer for each row. Which axis has to disappear?",
            "`argmax` takes `axis=` just as `sum` does. The columns are axis 1.",
        ],
        explanation="That is how a model with a score for each of ten digits chooses one.",
    ),
    WriteFunction(
        "primer_broadcast",
        solution="""
            def centre_rows(grid):
                return grid - grid.mean(axis=1, keepdims=True)
        """,
        cases=_grids,
        mistakes=[
            (
                lambda grid: grid - grid.mean(axis=1),
                "The means are right, but a flat array lies along the rows, so each column lost "
                "one of them. Stand them upright with `keepdims=True`.",
            ),
            (
                lambda grid: grid - grid.mean(axis=0),
                "Those are the columns' means. A row's mean runs along `axis=1`.",
            ),
            (
                lambda grid: grid - grid.mean(),
                "That is one mean for the whole table. Each row has its own.",
            ),
        ],
        hints=[
            "You need a mean for each row, in the shape of a column.",
            "`grid.mean(axis=1, keepdims=True)` is that column. Take it away from `grid`.",
        ],
        explanation="Lesson 08 divides the rows of a table by their totals in the same way.",
    ),
    WriteFunction(
        "primer_sort",
        solution="""
            def top_labels(y, scores, k):
                order = np.argsort(scores)[::-1]
                return np.asarray(y)[order][:k]
        """,
        cases=_rankings,
        mistakes=[
            (
                lambda y, s, k: y[np.argsort(s)][:k],
                "`argsort` puts the lowest first. Reverse it with `[::-1]`.",
            ),
            (
                lambda y, s, k: y[np.argsort(s)][-k:],
                "Those are the right cases, but the highest score should come first.",
            ),
            (
                lambda y, s, k: np.argsort(s)[::-1][:k],
                "Those are the positions. Use them to pick from `y`.",
            ),
            (
                lambda y, s, k: np.sort(s)[::-1][:k],
                "Those are the scores. Return the labels that go with them.",
            ),
            (
                lambda y, s, k: np.sort(y)[::-1][:k],
                "You sorted the labels by themselves, which parts them from their scores.",
            ),
        ],
        hints=[
            "Find the positions that put the scores in order, from the highest down.",
            "With `order = np.argsort(scores)[::-1]`, `y[order]` is every label. Keep `k` of them.",
        ],
        explanation="Their mean is the share of a model's surest alarms that are right. On an "
        "array, `y[order]` is enough. `np.asarray(y)[order]` is safe on a pandas column too.",
    ),
    Choose(
        "primer_format",
        right="c",
        wrong={
            "a": "With no `f` before the quotes, Python prints the curly brackets as they are.",
            "b": "`%` already multiplies by 100, so that prints 3488.3%.",
            "d": "`.1f` does not multiply by 100, so that prints 0.3%.",
        },
        hints=[
            "First find the strings that Python fills in at all.",
            "The format `%` multiplies by 100 and adds the sign. How often should that happen?",
        ],
        explanation="Keep a share between 0 and 1, and let the format make it a percentage.",
    ),
    WriteFunction(
        "primer_comprehension",
        solution="""
            def alarm_counts(scores, thresholds):
                return [(scores >= threshold).sum() for threshold in thresholds]
        """,
        cases=_thresholds,
        mistakes=[
            (
                lambda s, limits: [(s > each).sum() for each in limits],
                "A score equal to the threshold counts, so compare with `>=`.",
            ),
            (
                lambda s, limits: [(s >= each).mean() for each in limits],
                "Those are shares. Count with `.sum()`.",
            ),
            (
                lambda s, limits: [s[s >= each].sum() for each in limits],
                "That adds up the scores. To count them, add up the mask itself.",
            ),
            (
                lambda s, limits: [s >= each for each in limits],
                "Those are the masks. Count each one with `.sum()`.",
            ),
        ],
        hints=[
            "Write the count for one threshold first.",
            "That is `(scores >= threshold).sum()`. Put it in `[… for threshold in thresholds]`.",
        ],
        explanation="Every curve in the lessons is one sum, done again at each threshold.",
    ),
    Calculate(
        "primer_key",
        solution="5",
        tolerance=0.01,
        mistakes=[
            (1, "That is the lowest value of the key. `min` returns the item that has it."),
            (2, "That is the lowest item. With `key=`, they are compared by what the key gives."),
            (9, "That item is 3 away from 6, and another is nearer."),
        ],
        hints=[
            "Work out `abs(t - 6)` for each of the three items.",
            "That gives 4, 1 and 3. Which item gave the lowest?",
        ],
        explanation="With a cost as its key, the same line finds the cheapest threshold.",
    ),
    Choose(
        "primer_table",
        right="b",
        wrong={
            "a": "On a pandas column, `[0]` asks for the row named 0, wherever it now stands.",
            "c": "`.loc` goes by name, so that is the row that was first before the shuffle.",
            "d": "On a whole table, `[0]` asks for a column named 0, and there is none.",
        },
        hints=[
            "After a shuffle, each row keeps its name and changes its position.",
            "Only one of the four goes by position.",
        ],
        explanation="Splitting a table shuffles it, so use `.iloc` whenever you mean a position.",
    ),
]
