"""Exercises that check an answer and name the mistake in a wrong one."""

from difflib import get_close_matches

from never5.exercises import labs, lessons, review
from never5.exercises.checking import sandbox
from never5.exercises.checking.base import Exercise, Verdict

__all__ = ["Exercise", "Verdict", "exercise"]

# Not the labs', whose steps build on each other.
sandbox.install(lessons.EXERCISES)


def exercise(name: str) -> Exercise:
    """Look up an exercise of a lesson, a lab or the review.

    Parameters
    ----------
    name : str
        The name in the exercise's cell, such as "precision". An unknown name raises a
        ValueError that lists the nearest ones.

    Returns
    -------
    Exercise
        It offers `check(answer)`, `hint()` and `solution()`.

    Examples
    --------
    >>> from never5.exercises import exercise
    >>> exercise("recall").check(lambda tn, fp, fn, tp: tp / (tp + fn)).status
    'correct'
    """
    if name in lessons.EXERCISES:
        return lessons.EXERCISES[name]
    if name in labs.LAB_OF:
        return labs.lab_exercise(name)
    if question := review.named(str(name)):
        return question
    names = [*lessons.EXERCISES, *labs.LAB_OF]
    known = get_close_matches(str(name), names) or sorted(names)
    raise ValueError(f"There is no exercise named {name!r}. Try one of: {', '.join(known)}.")
