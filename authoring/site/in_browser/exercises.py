"""Check an exercise, and ask a review question."""

import ast
import builtins
import contextlib
import re
from collections.abc import Sequence
from importlib.util import find_spec
from typing import Any

import numpy as np

from never5.exercises import exercise
from never5.exercises.checking.questions import Choose, Match, SelectAll
from never5.exercises.checking.source import compile_with_source

from .running import FILE, Printed, explained, failure, lacking

_BLANK = "Put your answer in place of `...`, and check it again."
_QUOTES = 'Put quotes round an option, as in `"x"`, or Python takes it for code.'
_SIGNS = str.maketrans({"−": "-", "×": "*", "÷": "/", "^": "**"})
_UNREAD = {
    "status": "unchecked",
    "message": "Give just a letter, a number such as 0.375 or 37.5%, or arithmetic such as 3 / 8.",
}


def check(
    name: str, variable: str, code: str, earlier: Sequence[str], lacks: Sequence[str] = ()
) -> dict[str, Any]:
    """Run the earlier answers and then this one, as a notebook would, and judge its `variable`.

    `lacks` has the names that the lesson's own cells import or define.
    """
    printed = Printed()
    tools = dict(vars(builtins))
    names: dict[str, Any] = {"__name__": "__main__", "__builtins__": tools, "np": np}
    for each in earlier:
        with contextlib.suppress(BaseException), contextlib.redirect_stdout(Printed()):
            exec(each, names)
    if missing := _missing(code, set(lacks) - set(names)):
        return {**lacking(missing), "printed": ""}
    if variable in names:  # it can still be used, but will not pass for this answer
        tools[variable] = names.pop(variable)
    # The checkers hide what a function prints, but here there is no other cell to try it in.
    tools["print"] = lambda *values, **options: print(*values, **{"file": printed, **options})

    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
        try:
            exec(compile_with_source(code, FILE), names)
        except BaseException as error:
            outcome = explained(error)
            is_a_choice = isinstance(exercise(name), Choose | Match | SelectAll)
            if is_a_choice and isinstance(error, NameError | SyntaxError):
                outcome["message"] += f"\n{_QUOTES}"
            return {**outcome, "printed": printed.getvalue()}
        if variable not in names:
            outcome = failure(f"The check looks for `{variable}`, which your code does not define.")
        else:
            verdict = exercise(name).check(names[variable])
            message = _BLANK if verdict.status == "unattempted" else verdict.message
            outcome = {"status": verdict.status, "message": message}
    return {**outcome, "printed": printed.getvalue()}


def _missing(code: str, lessons_tools: set[str]) -> str | None:
    """A library or a function that the code could use in the notebook, but not here."""
    try:
        nodes = list(ast.walk(ast.parse(code)))
    except SyntaxError:
        return None
    modules, used, own = [], [], set()
    for node in nodes:
        match node:
            case ast.Import(names=names):
                modules += [each.name for each in names]
            case ast.ImportFrom(module=str(module)):
                modules.append(module)
            case ast.Name(id=name, ctx=ast.Load()):
                used.append(name)
            case ast.Name(id=name) | ast.FunctionDef(name=name) | ast.arg(arg=name):
                own.add(name)
            case ast.alias(name=name, asname=other):
                own.add(other or name)
    libraries = [module.partition(".")[0] for module in modules]
    missing = [library for library in libraries if not find_spec(library)]
    return next(iter(missing + [name for name in used if name in lessons_tools - own]), None)


def ask(name: str) -> dict[str, Any]:
    """A review question."""
    question: Any = exercise(name)
    return {"text": question.text, "hint": question.hints[0], "solution": question.solution()}


def answer(name: str, typed: str) -> dict[str, Any]:
    """Judge a letter, a number or some arithmetic."""
    value = typed.strip().translate(_SIGNS)
    if not value:
        return {"status": "unattempted", "message": "Type your answer in the box first."}
    if len(value) == 1 and value.isalpha():
        value = repr(value)
    value = re.sub(r"([\d.]+) ?%", r"(\1 / 100)", value)
    outcome = check(name, "answer", f"answer = {value}", [])
    return _UNREAD if outcome["status"] == "error" else outcome
