"""Exercises that check an answer and name the mistake in a wrong one."""

from importlib import import_module
from pathlib import Path

from never5.exercises.base import Exercise, Verdict

__all__ = ["Exercise", "Verdict", "exercise"]

_BY_NAME: dict[str, Exercise] = {
    each.name: each
    for pattern in ("lesson*.py", "primer.py")
    for path in sorted(Path(__file__).parent.glob(pattern))
    for each in import_module(f"{__name__}.{path.stem}").EXERCISES
}


def exercise(name: str) -> Exercise:
    """The exercise of that name, with its `check(answer)`, `hint()` and `solution()`."""
    if name in _BY_NAME:
        return _BY_NAME[name]
    from never5.exercises.review.sheets import named

    if drawn := named(str(name)):
        return drawn
    from never5.exercises.labs import LAB_OF, lab_exercise

    if name in LAB_OF:
        return lab_exercise(name)
    from difflib import get_close_matches

    names = [*_BY_NAME, *LAB_OF]
    known = get_close_matches(str(name), names) or sorted(names)
    raise ValueError(f"There is no exercise named {name!r}. Try one of: {', '.join(known)}.")
