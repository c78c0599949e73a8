"""What a page asks of Python. This runs in Pyodide, beside NumPy and the package's checkers."""

import builtins
import contextlib
import io
import json
import traceback
from collections.abc import Sequence
from typing import Any

import numpy as np

from never5.exercises import exercise
from never5.exercises.checking.source import compile_with_source

_FILE = "<your answer>"
_MOST_PRINTED = 4000
_BLANK = "Put your answer in place of `...`, and check it again."


class _Printed(io.StringIO):
    """It stops listening, so that a print in an endless loop cannot fill the memory."""

    def write(self, text: str) -> int:
        if (room := _MOST_PRINTED - self.tell()) > 0:
            super().write(text if len(text) < room else f"{text[:room]}\n… and more")
        return len(text)


def check(name: str, variable: str, code: str, earlier: Sequence[str]) -> dict[str, Any]:
    """Run the earlier answers and then this one, as a notebook would, and judge its `variable`."""
    printed = _Printed()
    tools = dict(vars(builtins))
    names: dict[str, Any] = {"__name__": "__main__", "__builtins__": tools, "np": np}
    for each in earlier:
        with contextlib.suppress(BaseException), contextlib.redirect_stdout(_Printed()):
            exec(each, names)
    if variable in names:  # it can still be used, but will not pass for this answer
        tools[variable] = names.pop(variable)
    # The checkers hide what a function prints, but here there is no other cell to try it in.
    tools["print"] = lambda *values, **options: print(*values, **{"file": printed, **options})

    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
        try:
            exec(compile_with_source(code, _FILE), names)
        except BaseException as error:
            return {**_explained(error, code), "printed": printed.getvalue()}
        if variable not in names:
            outcome = _error(f"The check looks for `{variable}`, which your code does not define.")
        else:
            verdict = exercise(name).check(names[variable])
            message = _BLANK if verdict.status == "unattempted" else verdict.message
            outcome = {"status": verdict.status, "message": message}
    return {**outcome, "printed": printed.getvalue()}


def _error(message: str, line: int | None = None) -> dict[str, Any]:
    return {"status": "error", "message": message, "line": line}


def _explained(error: BaseException, code: str) -> dict[str, Any]:
    if isinstance(error, SyntaxError) and error.filename == _FILE and error.lineno:
        pointer = " " * ((error.offset or 1) - 1) + "^"
        shown = f"```python\n{(error.text or '').rstrip()}\n{pointer}\n```"
        kind = type(error).__name__
        return _error(f"{kind} on line {error.lineno}: {error.msg}.\n{shown}", error.lineno)
    frames = traceback.extract_tb(error.__traceback__)
    line = next((frame.lineno for frame in reversed(frames) if frame.filename == _FILE), None)
    message = f"{type(error).__name__}{f' on line {line}' if line else ''}: {error}"
    if isinstance(error, ImportError):
        message = (
            f"Line {line} imports what this page lacks. It has NumPy and Python's own modules."
        )
    elif isinstance(error, NameError) and len(error.name or "") == 1 and "def " not in code:
        message += f'. For an option, put its letter in quotes: `"{error.name}"`.'
    return _error(message, line)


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


def respond(request: str) -> str:
    function, *arguments = json.loads(request)
    calls: dict[str, Any] = {"check": check, "ask": ask, "answer": answer}
    return json.dumps(calls[function](*arguments))
