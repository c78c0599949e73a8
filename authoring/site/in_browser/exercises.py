"""Check an exercise, and ask a review question."""

import builtins
import contextlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from never5.exercises import exercise
from never5.exercises.checking.source import compile_with_source

from .running import FILE, Printed, explained, failure

_BLANK = "Put your answer in place of `...`, and check it again."


def check(name: str, variable: str, code: str, earlier: Sequence[str]) -> dict[str, Any]:
    """Run the earlier answers and then this one, as a notebook would, and judge its `variable`."""
    printed = Printed()
    tools = dict(vars(builtins))
    names: dict[str, Any] = {"__name__": "__main__", "__builtins__": tools, "np": np}
    for each in earlier:
        with contextlib.suppress(BaseException), contextlib.redirect_stdout(Printed()):
            exec(each, names)
    if variable in names:  # it can still be used, but will not pass for this answer
        tools[variable] = names.pop(variable)
    # The checkers hide what a function prints, but here there is no other cell to try it in.
    tools["print"] = lambda *values, **options: print(*values, **{"file": printed, **options})

    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
        try:
            exec(compile_with_source(code, FILE), names)
        except BaseException as error:
            return {**explained(error, code), "printed": printed.getvalue()}
        if variable not in names:
            outcome = failure(f"The check looks for `{variable}`, which your code does not define.")
        else:
            verdict = exercise(name).check(names[variable])
            message = _BLANK if verdict.status == "unattempted" else verdict.message
            outcome = {"status": verdict.status, "message": message}
    return {**outcome, "printed": printed.getvalue()}


def ask(name: str) -> dict[str, Any]:
    """A review question."""
    question: Any = exercise(name)
    return {"text": question.text, "hint": question.hints[0], "solution": question.solution()}


def answer(name: str, typed: str) -> dict[str, Any]:
    """Judge a letter, a number or some arithmetic."""
    value = typed.strip().replace("−", "-").replace("×", "*")
    is_a_letter = len(value) == 1 and value.isalpha()
    if is_a_letter:
        value = repr(value)
    return check(name, "answer", f"answer = {value or '...'}", [])
