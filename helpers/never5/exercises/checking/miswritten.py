"""A solution as it would read with brackets left out, or with `^` for a power."""

import ast
import contextlib
import copy
import itertools
from collections.abc import Iterator, Sequence
from functools import lru_cache

BRACKETS = "Python divides before it adds. Put brackets round the denominator."
CARET = "In Python, `^` is not a power. Write `**`, as in `3 ** 2`."
_BOTH = "Python divides before it adds. Put brackets round both the numerator and the denominator."
_NUMERATOR = "Python divides before it adds or subtracts. Put brackets round the numerator."
_PRODUCT = "Python multiplies and divides from left to right. Put brackets round the denominator."
_SUM = "Python multiplies before it adds or subtracts. Put brackets round the sum or difference."
# On labels `y ** 2` is `y`, so this must also suit an answer that has no power at all.
_POWER = "Raise the whole sum or difference to the power, in brackets, as in `(a - b) ** 2`."
_COMPARISON = (
    "A method such as `.mean()` applies only to what is just before it. Put brackets round the "
    "whole comparison, as in `(a == b).mean()`."
)


@lru_cache
def miswritten(source: str) -> dict[str, str]:
    """Each faulty source, with what to tell a learner whose answer behaves like it."""
    found: dict[str, str] = {}
    for tree in (ast.parse(source), _in_one_line(ast.parse(source))):
        for node in ast.walk(tree):
            for parts, message in _slips(node):
                # A name is printed as it is, so text passed off as one gets no brackets.
                bare = {id(part): ast.Name(text) for part, text in parts}
                with contextlib.suppress(SyntaxError):  # Python names that one itself.
                    faulty = ast.parse(ast.unparse(copy.deepcopy(tree, bare)))
                    found.setdefault(ast.unparse(faulty), message)
    return found


def _slips(node: ast.AST) -> Iterator[tuple[Sequence[tuple[ast.AST, str]], str]]:
    match node:
        case ast.BinOp(top, ast.Div(), bottom):
            tops = [(top, text) for text in _orders(top) if _is_sum(top)]
            bottoms = [(bottom, text) for text in _orders(bottom) if isinstance(bottom, ast.BinOp)]
            yield from (([each], BRACKETS if _is_sum(bottom) else _PRODUCT) for each in bottoms)
            yield from (([each], _NUMERATOR) for each in tops)
            yield from ((list(pair), _BOTH) for pair in itertools.product(tops, bottoms))
        case ast.BinOp(left, ast.Mult() | ast.Pow(), right):
            message = _POWER if isinstance(node.op, ast.Pow) else _SUM
            for side in filter(_is_sum, (left, right)):
                yield from (([(side, text)], message) for text in _orders(side))
            if "**" in ast.unparse(node):
                yield from (([(node, text.replace("**", "^"))], CARET) for text in _orders(node))
        case ast.Attribute(ast.Compare(ast.Name() as left, [ast.Eq()], [ast.Name() as right])):
            for sides in ((left, right), (right, left)):
                yield [(node.value, " == ".join(map(ast.unparse, sides)))], _COMPARISON


def _is_sum(node: ast.AST) -> bool:
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub)


def _orders(node: ast.expr) -> Iterator[str]:
    """Ways to write a sum or product, so that each of its parts comes first once and last once."""
    if not isinstance(node, ast.BinOp) or not isinstance(node.op, ast.Add | ast.Mult):
        yield ast.unparse(node)
        return
    parts = _parts(node, type(node.op))
    for turn in range(len(parts)):
        first, *rest = parts[turn:] + parts[:turn]
        texts = [f"({ast.unparse(each)})" if _is_sum(each) else ast.unparse(each) for each in rest]
        # The first part may stay whole, as it does if the learner has worked it out beforehand.
        for text in [f"({ast.unparse(first)})", *([] if _is_sum(first) else _orders(first))]:
            yield (" + " if _is_sum(node) else " * ").join([text, *texts])


def _parts(node: ast.expr, operator: type[ast.operator]) -> list[ast.expr]:
    if isinstance(node, ast.BinOp) and isinstance(node.op, operator):
        return _parts(node.left, operator) + _parts(node.right, operator)
    return [node]


def _in_one_line(tree: ast.Module) -> ast.Module:
    """The function with its working written into the `return`, if it has no branch or loop."""
    function = tree.body[-1]
    if not isinstance(function, ast.FunctionDef):
        return tree
    working: dict[str, ast.expr] = {}

    class WriteIn(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> ast.expr:
            return copy.deepcopy(working.get(node.id, node))

    for line in copy.deepcopy(function.body):
        match line:
            case ast.Assign([ast.Name(name)], value):
                working[name] = WriteIn().visit(value)
            case ast.Return():
                function.body = [WriteIn().visit(line)]
            case _:
                break
    return tree
