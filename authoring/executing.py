"""Run a lesson's cell in this process, which is far quicker than starting a kernel."""

import ast
from typing import Any


def execute(code: str, name: str, variables: dict[str, Any]) -> Any:
    """Run a cell, and return the value of its last line as Jupyter would."""
    tree = ast.parse(code)
    last = tree.body[-1] if tree.body else None
    if not isinstance(last, ast.Expr):
        return exec(compile(tree, name, "exec"), variables)
    exec(compile(ast.Module(tree.body[:-1], []), name, "exec"), variables)
    return eval(compile(ast.Expression(last.value), name, "eval"), variables)
