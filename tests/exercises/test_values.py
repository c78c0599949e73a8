"""When a learner's value counts as the expected one."""

import math
from fractions import Fraction

import numpy as np
import pytest

from never5.exercises.checking.values import agree


@pytest.mark.parametrize(
    ("given", "expected", "is_same"),
    [
        ([True, False], np.array([1.0, 0.0]), True),
        (Fraction(1, 3), 0.3333333, True),
        ([math.nan, math.inf], [math.nan, math.inf], True),
        ([1, 2], [1, 2.001], False),
        ([0.5], 0.5, False),
        ([[1], [1]], [1, 1], False),
        ("1", 1, False),
        (1 + 0j, 1, False),
    ],
)
def test_only_the_same_numbers_in_the_same_shape_agree(given, expected, is_same):
    assert agree(given, expected) is is_same
