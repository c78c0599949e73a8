"""Compare and print whatever a learner hands in."""

import numbers
from typing import Any

import numpy as np
from numpy.typing import NDArray


def as_numbers(value: Any) -> NDArray[np.float64] | None:
    """The value as an array of floats, or None if it is not made of numbers."""
    try:
        array = np.asarray(value)
        if array.dtype.kind in "biuf":  # booleans, integers and floats: no item needs a look
            return array.astype(float)
        if all(isinstance(item, numbers.Number | np.bool_) for item in array.flat):
            return None if array.dtype.kind == "c" else array.astype(float)
    except (TypeError, ValueError, OverflowError):
        pass
    return None


def agree(given: Any, expected: Any, tolerance: float = 1e-6) -> bool:
    """Whether two values are the same numbers in the same shape, whatever their types."""
    left, right = as_numbers(given), as_numbers(expected)
    if left is None or right is None or left.shape != right.shape:
        return False
    if (left == right).all():  # the usual case, and far quicker to see
        return True
    return bool(np.allclose(left, right, rtol=0, atol=tolerance, equal_nan=True))


def brief(value: Any) -> str:
    """The value as a learner would type it, cut short if it is long."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        items = ", ".join(brief(item) for item in value[:20]) + (", …" if len(value) > 20 else "")
        text = f"[{items}]" if isinstance(value, list) else f"({items})"
    else:
        text = f"{value:.6g}" if isinstance(value, float) else " ".join(repr(value).split())
    return text if len(text) <= 200 else f"{text[:200]}…"
