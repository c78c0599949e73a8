"""Inputs to try a learner's function on: the same on every run, and the smallest first."""

import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Cases = Iterator[tuple[Any, ...]]
Labels = NDArray[np.bool_]
_SIZES = [size for size in (3, 4, 5, 6, 8, 12, 30, 300) for _ in range(5)]


def counts() -> Iterator[tuple[int, ...]]:
    """(tn, fp, fn, tp) for which accuracy, precision, recall and false positive rate all exist."""
    small = sorted(itertools.product(range(4), repeat=4), key=sum)
    # Zeros hide which cell went where, so an example without them explains a mistake better.
    yield (4, 2, 3, 1)
    for tn, fp, fn, tp in small:
        if tp + fp and tp + fn and tn + fp:
            yield tn, fp, fn, tp
    yield from [(89, 1, 9, 1), (53892, 687, 1891, 3530)]


def labels() -> Iterator[tuple[Labels]]:
    """True and False in every balance, with one class alone among them."""
    yield from ((np.array(each),) for each in ([True, False, False], [True, True, False]))
    yield from ((np.array([only] * 3),) for only in (False, True))
    generator = np.random.default_rng(0)
    for size in _SIZES:
        yield (generator.random(size) < generator.random(),)


def labels_and_predictions() -> Iterator[tuple[Labels, Labels]]:
    for size in (2, 3):
        patterns = [np.array(each) for each in itertools.product([False, True], repeat=size)]
        yield from itertools.product(patterns, repeat=2)
    generator = np.random.default_rng(0)
    for size in _SIZES:
        yield generator.random(size) < 0.4, generator.random(size) < 0.5


def labels_and_scores() -> Iterator[tuple[Labels, NDArray[np.float64]]]:
    """Both classes, in no order, with and without tied scores."""
    for scores in ([0.2, 0.7], [0.7, 0.2], [0.5, 0.5]):
        yield np.array([False, True]), np.array(scores)
    generator = np.random.default_rng(0)
    for size, places in itertools.product(_SIZES, (0, 2)):
        y_true = generator.permutation(np.arange(size) < generator.integers(1, size))
        yield y_true, np.round(generator.normal(y_true, 1.5), places) + 0.0  # no -0.0


def matrices() -> Iterator[tuple[NDArray[Any]]]:
    """Confusion matrices of two to ten classes of unequal size, none of them empty."""
    yield (np.array([[8, 2], [1, 1]]),)
    generator = np.random.default_rng(0)
    for classes in (2, 2, 3, 3, 3, 3, 4, 4, 5, 10, 10):
        errors = generator.permutation(classes**2).reshape(classes, classes)
        yield (errors + np.diag(generator.integers(classes**2, 9 * classes**2, classes)),)
