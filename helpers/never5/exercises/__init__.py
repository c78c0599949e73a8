"""Exercises that check an answer and name the mistake in a wrong one."""

from difflib import get_close_matches

from never5.exercises import (
    lesson00,
    lesson01,
    lesson02,
    lesson03,
    lesson04,
    lesson05,
    lesson06,
    lesson07,
    lesson08,
    lesson09,
    lesson10,
    lesson11,
    lesson12,
    lesson13,
    lesson14,
)
from never5.exercises.base import Exercise, Verdict

__all__ = ["Exercise", "Verdict", "exercise"]

_LESSONS = (
    lesson00, lesson01, lesson02, lesson03, lesson04, lesson05, lesson06, lesson07, lesson08,
    lesson09, lesson10, lesson11, lesson12, lesson13, lesson14,
)  # fmt: skip
_BY_NAME: dict[str, Exercise] = {
    each.name: each for lesson in _LESSONS for each in lesson.EXERCISES
}


def exercise(name: str) -> Exercise:
    """The exercise of that name, with its `check(answer)`, `hint()` and `solution()`."""
    if name not in _BY_NAME:
        known = get_close_matches(str(name), _BY_NAME) or sorted(_BY_NAME)
        raise ValueError(f"There is no exercise named {name!r}. Try one of: {', '.join(known)}.")
    return _BY_NAME[name]
