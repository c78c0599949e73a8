"""Inputs to try a learner's function on: the same on every run, and the smallest first."""

import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Cases = Iterator[tuple[Any, ...]]
Labels = NDArray[np.bool_]
_SIZES = [size for size in (3, 4, 5, 6, 8, 12, 30, 300) for _ in range(5)]
# Rounding, clipping or squashing these makes ties. Each still prints in full in a verdict.
_AWKWARD_SCORES = [
    [0.504, 0.496, 0.9, 0.1],
    [0.123457, 0.123454, 0.123451, 0.123448],
    [3e-9, 2e-9, 4e-9, 1e-9],
    [2164.22, 1500.5, 45000.0, -9000.0],
    [-2.0, -3.0, -1.0, -4.0],
    [1.0, 1.0, 1.0, 1.0],
]


def counts() -> Iterator[tuple[int, ...]]:
    """(tn, fp, fn, tp) for which accuracy, precision, recall and false positive rate all exist."""
    small = sorted(itertools.product(range(4), repeat=4), key=sum)
    # Zeros hide which cell went where, so an example without them explains a mistake better.
    yield (4, 2, 3, 1)
    for tn, fp, fn, tp in small:
        if tp + fp and tp + fn and tn + fp:
            yield tn, fp, fn, tp
    yield from [(89, 1, 9, 1), (53892, 687, 1891, 3530)]


def counts_with(*cells: str) -> Iterator[tuple[int, ...]]:
    """`counts`, then those with an empty row or column, if one of these cells has a case."""
    yield from counts()
    for each in [*itertools.product((0, 3), repeat=4), (54579, 0, 5421, 0)]:
        named = dict(zip(("tn", "fp", "fn", "tp"), each, strict=True))
        if any(named[cell] for cell in cells):
            yield each


def labels() -> Iterator[tuple[Labels]]:
    """True and False in every balance, with one class alone among them."""
    yield from ((np.array(each),) for each in ([True, False, False], [True, True, False]))
    yield from ((np.array([only] * 3),) for only in (False, True))
    yield from ((np.array(each),) for each in ([False, True], [True], [False]))
    generator = np.random.default_rng(0)
    for size in _SIZES:
        yield (generator.random(size) < generator.random(),)
    yield (np.arange(997) == 500,)


def labels_and_predictions() -> Iterator[tuple[Labels, Labels]]:
    for size in (2, 3):
        patterns = [np.array(each) for each in itertools.product([False, True], repeat=size)]
        yield from itertools.product(patterns, repeat=2)
    generator = np.random.default_rng(0)
    for size in _SIZES:
        yield generator.random(size) < 0.4, generator.random(size) < 0.5


def labels_and_scores() -> Iterator[tuple[Labels, NDArray[np.float64]]]:
    """Both classes, in no order, with scores that are tied, close, tiny, huge or all negative."""
    for scores in ([0.2, 0.7], [0.7, 0.2], [0.5, 0.5]):
        yield np.array([False, True]), np.array(scores)
    for scores in _AWKWARD_SCORES:
        yield np.array([True, False, True, False]), np.array(scores)
    generator = np.random.default_rng(0)
    for size, places in itertools.product(_SIZES, (0, 2)):
        y_true = generator.permutation(np.arange(size) < generator.integers(1, size))
        yield y_true, np.round(generator.normal(y_true, 1.5), places) + 0.0  # no -0.0


def matrices() -> Iterator[tuple[NDArray[Any]]]:
    """Confusion matrices of two to ten classes of unequal size, none of them empty.

    A class may be mostly missed, never found, never predicted, or always right.
    """
    for rows in (
        [[8, 2], [1, 1]],
        [[8, 2], [3, 1]],
        [[9, 0], [1, 0]],
        [[0, 4], [3, 0]],
        [[5, 0], [0, 2]],
        [[6, 1, 0], [2, 0, 5], [1, 3, 2]],
    ):
        yield (np.array(rows),)
    generator = np.random.default_rng(0)
    for classes in (2, 2, 3, 3, 3, 3, 4, 4, 5, 10, 10):
        errors = generator.permutation(classes**2).reshape(classes, classes)
        yield (errors + np.diag(generator.integers(classes**2, 9 * classes**2, classes)),)
        yield (errors,)
