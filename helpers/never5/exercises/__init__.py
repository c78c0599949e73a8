"""Exercises that check an answer and name the mistake in a wrong one."""

from importlib import import_module
from pathlib import Path

from never5.exercises.base import Exercise, Verdict

__all__ = ["Exercise", "Verdict", "exercise"]

_BY_NAME: dict[str, Exercise] = {
    each.name: each
    for path in sorted(Path(__file__).parent.glob("lesson*.py"))
    for each in import_module(f"{__name__}.{path.stem}").EXERCISES
}


def exercise(name: str) -> Exercise:
    """The exercise of that name, with its `check(answer)`, `hint()` and `solution()`."""
    if name not in _BY_NAME:
        from difflib import get_close_matches

        known = get_close_matches(str(name), _BY_NAME) or sorted(_BY_NAME)
        raise ValueError(f"There is no exercise named {name!r}. Try one of: {', '.join(known)}.")
    return _BY_NAME[name]
