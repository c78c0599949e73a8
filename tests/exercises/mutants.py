"""Copies of a solution with one small fault each."""

import ast
import copy

import numpy as np

OPERATORS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add, ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd, ast.BitXor],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}
COMPARISONS = [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq]
FUNCTIONS = {
    "min": ["max"],
    "max": ["min"],
    "argmin": ["argmax"],
    "argmax": ["argmin"],
    "minimum": ["maximum"],
    "maximum": ["minimum"],
    "any": ["all"],
    "all": ["any"],
    "sum": ["mean", "max", "any"],
    "mean": ["sum", "max", "min"],
    "cumsum": ["sum"],
    "quantile": ["percentile"],
    "sort": ["argsort"],
}
# What stands in for a call. `{}` is what it was called on.
STAND_INS = {
    "diagonal": ["{}.max(axis=1)", "{}.max(axis=0)", "{}[:, 0]"],
    "diag": ["{}.max(axis=1)", "{}.max(axis=0)", "{}[:, 0]"],
    "mean": ["np.median({})"],
}
CONVERSIONS = {"array", "asarray", "astype", "float", "list", "tuple", "to_numpy"}
ANY_ORDER = {"min", "max", "minimum", "maximum"}


def mutants(source, cases, results):
    """Each mutant's source, under the lines in which it differs from the solution."""
    function = ast.parse(source).body[0]
    original = ast.unparse(function).splitlines()
    found = {}
    for changed in [*_edited(function), *_spoiled(function, cases, results)]:
        text = ast.unparse(ast.fix_missing_locations(changed))
        if lines := [line.strip() for line in text.splitlines() if line not in original]:
            found.setdefault("; ".join(lines), text)
    return found


def _edited(function):
    """One part of the body replaced."""
    nodes = list(ast.walk(function))
    names = {node.arg for node in nodes if isinstance(node, ast.arg)}
    names |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    guarding = {part for node in nodes if _is_guard(node) for part in ast.walk(node)}
    for node in nodes:
        if node not in guarding:
            for other in _replacements(node, sorted(names)):
                yield copy.deepcopy(function, {id(node): other})


def _is_guard(node):
    """It refuses input that the question rules out, so no case can try it."""
    return isinstance(node.body[0] if isinstance(node, ast.If) else node, ast.Raise)


def _replacements(node, names):
    match node:
        case ast.BinOp(left, op, right):
            yield from (ast.BinOp(left, new(), right) for new in OPERATORS.get(type(op), []))
            yield from (left, right)
            if isinstance(op, ast.Sub | ast.Div | ast.FloorDiv):
                yield ast.BinOp(right, op, left)
        case ast.AugAssign(target, op, value):
            yield from (ast.AugAssign(target, new(), value) for new in OPERATORS.get(type(op), []))
            yield ast.Assign([target], value)
        case ast.BoolOp(op, values):
            yield from (ast.BoolOp(new(), values) for new in OPERATORS[type(op)])
            yield from values
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.Compare(left, [ast.Eq() | ast.NotEq() as op], [ast.Constant(0 | 1) as label]):
            # On labels, `>= 1` is only another way to write `== 1`.
            yield ast.Compare(left, [ast.Eq() if type(op) is ast.NotEq else ast.NotEq()], [label])
        case ast.Compare(left, [op], right):
            others = COMPARISONS if type(op) in COMPARISONS else OPERATORS.get(type(op), [])
            yield from (ast.Compare(left, [new()], right) for new in others)
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value) | float(value)):
            yield from map(ast.Constant, [value + 1, abs(value - 1), value / 2 or 0])
        case ast.Name(name, ast.Load()) if name in names:
            yield from (ast.Name(other, ast.Load()) for other in names)
        case ast.Tuple([first, second, *rest], ast.Load()) | ast.List([first, second, *rest]):
            yield type(node)([second, first, *rest], ast.Load())
        case ast.Call():
            yield from _other_calls(node)


def _other_calls(call):
    function, arguments, options = call.func, call.args, call.keywords
    name = getattr(function, "attr", None) or getattr(function, "id", None)
    is_method = isinstance(function, ast.Attribute) and ast.unparse(function.value) != "np"
    subjects = [function.value] if is_method else arguments
    if name not in CONVERSIONS:
        yield from subjects
    for other in FUNCTIONS.get(name, []):
        yield ast.Call(_parse(ast.unparse(function).removesuffix(name) + other), arguments, options)
    for pattern in STAND_INS.get(name, []):
        yield _parse(pattern.format(f"({ast.unparse(subjects[0])})"))
    for option in options:
        yield ast.Call(function, arguments, [each for each in options if each is not option])
    if len(arguments) > 1 and name not in ANY_ORDER:
        yield ast.Call(function, [arguments[1], arguments[0], *arguments[2:]], options)


def _spoiled(function, cases, results):
    """An argument or the result rounded, cut short or the like, where that changes its values."""
    names = [each.arg for each in function.args.args]
    for name, values in zip(names, zip(*cases, strict=True), strict=True):
        patterns = [f"np.round({{}}, {places})" for places in range(5) if _has_fractions(values)]
        if all(np.ndim(value) == 1 for value in values):
            patterns += ["{}[1:]", "{}[:-1]"]
        if all(np.ndim(value) == 2 for value in values):
            patterns += ["{}.T"]
        for pattern in patterns:
            changed = copy.deepcopy(function)
            changed.body.insert(0, ast.parse(f"{name} = {pattern.format(name)}").body[0])
            yield changed
    for node in ast.walk(function):
        if isinstance(node, ast.Return) and _has_fractions(results):
            rounded = _parse(f"np.round({ast.unparse(node.value)}, 3)")
            yield copy.deepcopy(function, {id(node.value): rounded})


def _has_fractions(values):
    return any(each.dtype.kind == "f" and (each % 1).any() for each in map(np.asarray, values))


def _parse(expression):
    return ast.parse(expression, mode="eval").body
