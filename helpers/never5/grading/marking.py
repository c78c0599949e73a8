"""Mark an assignment with the practice checkers, while keeping their solutions out of reach.

A submission runs in the same process as its marking. So this stops it from calling for a solution,
but not from rewriting the marker or pasting a solution in.
"""

import ast
import builtins
import contextlib
import importlib
import io
import sys
from collections.abc import Callable
from functools import cache
from types import ModuleType
from typing import TYPE_CHECKING, Any, NoReturn

from never5.core.box import box

if TYPE_CHECKING:
    from never5.exercises import Exercise

_PRACTICE = "never5.exercises"


class NoMark(AssertionError):
    _is_shown = False

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback, which would bury the message."""
        if not self._is_shown:  # IPython asks again, for its history
            self._is_shown = True
            _show(str(self))
        return ["No mark."]


def not_defined(variable: str) -> NoMark:
    return NoMark(
        f"Your answer's cell did not define `{variable}`. If that cell shows an error, mend it. "
        "Keep the names as they were given."
    )


def _show(advice: str) -> None:
    """As HTML, since printed text does not wrap in nbgrader's feedback."""
    from IPython import get_ipython
    from IPython.display import display

    if get_ipython() is None:
        print(advice)
        return
    page = f'<div style="margin: 6px 0; overflow-wrap: anywhere">{box(advice, "grey")}</div>'
    display({"text/plain": advice, "text/html": page}, raw=True)


class SetExercise:
    """Stands in for an exercise, so that a cell pasted from the lesson still runs."""

    def __init__(self, name: str) -> None:
        self.name = _exercise(name).name

    def hint(self) -> str:
        return _exercise(self.name).next_hint("That is the last hint.")

    def check(self, *answer: Any) -> None:
        print("An assignment is marked after you hand it in.")

    def solution(self) -> NoReturn:
        raise RuntimeError("An assignment has no solutions to show. Try `.hint()`.")


_STAND_IN = ModuleType(_PRACTICE)
vars(_STAND_IN)["exercise"] = SetExercise


def begin() -> Callable[[str], SetExercise]:
    """Put the practice solutions out of reach, for the life of this kernel.

    An assignment's first cell calls it. It raises a RuntimeError if the kernel has already
    imported `never5.exercises`.

    Returns
    -------
    function
        An `exercise(name)` that gives hints, and no verdicts or solutions.

    Examples
    --------
    >>> from never5 import grading
    >>> exercise = grading.begin()
    >>> exercise("fewest_found").check(30)
    An assignment is marked after you hand it in.
    """
    _look_up()
    return SetExercise


def require_answer(name: str, answer: Any) -> None:
    """Check that an answer has been filled in, without saying whether it is right.

    Parameters
    ----------
    name : str
        The exercise's name.
    answer : function, number, str, list or dict
        What the learner wrote. For a step of a lab, it is a tuple of the step's objects.

    Returns
    -------
    None
        A blank answer raises an AssertionError.

    Examples
    --------
    >>> from never5 import grading
    >>> grading.require_answer("fewest_found", 80)
    Answer found.
    """
    # An older assignment has no `variables.require`, and gets here with an earlier answer.
    variable, caller = _variable_of(_exercise(name)), sys._getframe(1).f_globals
    is_kept = getattr(builtins, variable, object()) is answer
    if is_kept and "get_ipython" in caller and variable not in caller:
        raise not_defined(variable)
    with _without_stderr():
        blank = _exercise(name).is_blank(answer)
    if blank:
        raise NoMark("Not attempted. Put your answer in place of `...` and run both cells.")
    print("Answer found.")


def mark(name: str, answer: Any) -> None:
    """Mark an answer, as an assignment's hidden test does.

    Parameters
    ----------
    name : str
        The exercise's name.
    answer : function, number, str, list or dict
        What the learner wrote. For a step of a lab, it is a tuple of the step's objects.

    Returns
    -------
    None
        A wrong or blank answer raises an AssertionError that names the mistake.

    Examples
    --------
    >>> from never5 import grading
    >>> grading.mark("fewest_found", 30)
    ✓ Correct. The same 95% fits a screen that finds all 80 tumours and one that finds 30...
    """
    with _without_stderr():
        exercise = _exercise(name)
        _keep_within_reach(exercise, answer)
        # The final project's `check` counts its openings, and marking a class is none.
        verdict = getattr(exercise, "mark", exercise.check)(answer)
    if verdict.status != "correct":
        raise NoMark(verdict.message)
    _show(str(verdict))


def _keep_within_reach(exercise: "Exercise", answer: Any) -> None:
    """The marking cell has taken the answer's variable away, but later answers may use it.

    Python looks among the built-in names last. So they find it there, and a later marking cell,
    which looks in the notebook alone, cannot take it for an answer to its own question.
    """
    if variable := _variable_of(exercise):
        setattr(builtins, variable, answer)


def _variable_of(exercise: "Exercise") -> str:
    match ast.parse(exercise.solution_code()).body[-1]:
        case ast.FunctionDef(name=variable) | ast.Assign(targets=[ast.Name(id=variable)]):
            return variable
    return ""


def _without_stderr() -> contextlib.AbstractContextManager[io.StringIO]:
    """nbgrader gives nothing for a cell that writes to stderr, as a right answer might."""
    return contextlib.redirect_stderr(io.StringIO())


def _exercise(name: str) -> "Exercise":
    return _look_up()(name)


def _look_up() -> Callable[[str], "Exercise"]:
    look_up = _put_away()
    if look_up is None or sys.modules.get(_PRACTICE) is not _STAND_IN:
        raise RuntimeError(
            "This kernel has loaded the practice solutions, so its answers earn nothing. Remove "
            f"any import of {_PRACTICE}, restart the kernel, and run the notebook from the top."
        )
    return look_up


@cache
def _put_away() -> Callable[[str], "Exercise"] | None:
    """The real `exercise`, which no import reaches afterwards. None if one already has."""
    if _PRACTICE in sys.modules:
        return None
    real = importlib.import_module(_PRACTICE)
    modules = _swap_in({_PRACTICE: _STAND_IN})

    def look_up(name: str) -> "Exercise":
        # A lab's checkers are imported when first asked for, which takes the real package.
        _swap_in(modules)
        try:
            found: Exercise = real.exercise(name)
            return found
        finally:
            modules.update(_swap_in({_PRACTICE: _STAND_IN}))

    return look_up


def _swap_in(modules: dict[str, ModuleType]) -> dict[str, ModuleType]:
    """Make these the practice modules that an import finds. Return those that it found before."""
    before = {name: sys.modules.pop(name) for name in [*sys.modules] if name.startswith(_PRACTICE)}
    sys.modules.update(modules)
    vars(sys.modules["never5"])["exercises"] = modules[_PRACTICE]
    return before
