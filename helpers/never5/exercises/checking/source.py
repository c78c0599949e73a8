"""What a learner's function does, read from its source.

A notebook keeps the source of each cell. Where there is none, nothing is found and nothing said.
"""

import ast
import inspect
import linecache
import warnings
from collections.abc import Callable, Sequence
from functools import lru_cache
from types import CodeType
from typing import Any

Function = Callable[..., Any]


def compile_with_source(code: str, filename: str) -> CodeType:
    """Compile `code` and keep its text under that name, as a notebook does with a cell."""
    linecache.cache[filename] = (len(code), None, code.splitlines(keepends=True), filename)
    return compile(code, filename, "exec")


def arguments(function: Function) -> list[str]:
    return inspect.getargs(function.__code__).args if inspect.isfunction(function) else []


def unused_arguments(function: Function) -> list[str]:
    if _definition(function) is None:
        return []
    used = {node.id for node in _nodes(function) if isinstance(node, ast.Name)}
    return [name for name in arguments(function) if name not in used]


def global_names(function: Function) -> list[str]:
    """The names that it reads and never defines, in the order in which they are written."""
    if not inspect.isfunction(function):
        return []
    code = function.__code__
    read, defined = [], {*code.co_varnames, *code.co_cellvars, *code.co_freevars}
    for node in _nodes(function):
        match node:
            case ast.Name(ctx=ast.Load()):
                read.append(node)
            case ast.Name(id=name) | ast.arg(arg=name):  # also in a comprehension or a lambda
                defined.add(name)
    read.sort(key=lambda node: (node.lineno, node.col_offset))
    return list(dict.fromkeys(node.id for node in read if node.id not in defined))


def imported_modules(function: Function) -> list[str]:
    modules = []
    for node in _nodes(function):
        match node:
            case ast.Import(aliases):
                modules += [alias.name for alias in aliases]
            case ast.ImportFrom(str(module)):
                modules.append(module)
    return modules


def attribute_names(function: Function) -> list[str]:
    names = [node.attr for node in _nodes(function) if isinstance(node, ast.Attribute)]
    return list(dict.fromkeys(names))


def has_placeholder(function: Function) -> bool:
    return any(isinstance(node, ast.Constant) and node.value is ... for node in _nodes(function))


def does_nothing(function: Function) -> bool:
    """Whether its body has only `pass`, constants and `return`."""
    idle = ast.Pass | ast.Expr | ast.Constant | ast.Return
    nodes = _nodes(function)
    return bool(nodes) and all(isinstance(node, idle) for node in nodes)


def has_caret_for_power(function: Function) -> bool:
    """Whether `^` is followed by a number. `y ^ 1` does not count: it swaps 0/1 labels."""
    for node in _nodes(function):
        match node:
            case (
                ast.BinOp(op=ast.BitXor(), right=ast.Constant(exponent))
                | ast.AugAssign(op=ast.BitXor(), value=ast.Constant(exponent))
            ) if exponent not in (0, 1):
                return True
    return False


def compares_after_combining(function: Function) -> bool:
    """Whether the result of `&` or `|` is one side of a comparison."""
    return any(
        isinstance(side, ast.BinOp) and isinstance(side.op, ast.BitAnd | ast.BitOr)
        for node in _nodes(function)
        if isinstance(node, ast.Compare)
        for side in (node.left, *node.comparators)
    )


def has_loop_of_one_turn(function: Function) -> bool:
    """Whether a `for` has no way back to its top."""
    return any(
        _always_leaves(loop.body) and not _contains(loop.body, ast.Continue)
        for loop in _loops(function)
    )


def returns_in_loop(function: Function) -> bool:
    return any(_contains(loop.body, ast.Return) for loop in _loops(function))


def _loops(function: Function) -> list[ast.For]:
    return [node for node in _nodes(function) if isinstance(node, ast.For)]


def _always_leaves(statements: Sequence[ast.stmt]) -> bool:
    for statement in statements:
        match statement:
            case ast.Return() | ast.Break():
                return True
            case ast.If(_, body, otherwise) if _always_leaves(body) and _always_leaves(otherwise):
                return True
    return False


def _contains(statements: Sequence[ast.stmt], kind: type[ast.stmt]) -> bool:
    return any(isinstance(node, kind) for each in statements for node in ast.walk(each))


def _nodes(function: Function) -> list[ast.AST]:
    """Every part of its body."""
    definition = _definition(function)
    if definition is None:
        return []
    body = [definition.body] if isinstance(definition, ast.Lambda) else definition.body
    return [node for part in body for node in ast.walk(part)]


def _definition(function: Function) -> ast.FunctionDef | ast.Lambda | None:
    if not inspect.isfunction(function):
        return None
    code = function.__code__
    found = [
        node
        for node in _definitions_in("".join(linecache.getlines(code.co_filename)))
        if (node.lineno, getattr(node, "name", "<lambda>")) == (code.co_firstlineno, code.co_name)
    ]
    return found[0] if len(found) == 1 else None  # two lambdas on a line cannot be told apart


@lru_cache
def _definitions_in(text: str) -> list[ast.FunctionDef | ast.Lambda]:
    try:
        with warnings.catch_warnings(action="ignore"):  # running the cell has already shown them
            tree = ast.parse(text)
    except SyntaxError:
        return []
    return [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.Lambda)]
