"""The case files. The page keeps the record, and names a case by [seed, up_to, hard]."""

import ast
import contextlib
from dataclasses import asdict, astuple, fields
from functools import lru_cache
from typing import Any

import numpy as np

from never5.practice import CaseFile, Outcome, Record
from never5.practice.analysis import sound_analysis
from never5.practice.answer import ADVICE, Answer, checked, flaw_options
from never5.practice.case import Key, key_of
from never5.practice.file import entry_of
from never5.practice.keeping import Entry

from .running import FILE, Printed, explained, failure

_STARTER = """\
# These sums are right if nothing is amiss. Change them, or add your own.
{analysis}
np.round(saving)"""
_ROWS_SHOWN = 5


class _InThePage(CaseFile):
    def _take(self, answer: Answer) -> None:
        print("On this page, hand in with the form below, so that your record is kept.")


@lru_cache(maxsize=1)
def _session(key: Key) -> tuple[CaseFile, dict[str, Any]]:
    """The open case, and the visitor's variables."""
    file = _InThePage(key, counts=False)
    return file, {"__name__": "__main__", "np": np, "file": file}


def _record(entries: list[dict[str, Any]]) -> Record:
    return Record([Entry(*(each[field.name] for field in fields(Entry))) for each in entries])


def case_record(entries: list[dict[str, Any]]) -> dict[str, Any]:
    return {"html": _record(entries)._repr_html_()}


def case_open(named: list[Any], entries: list[dict[str, Any]]) -> dict[str, Any]:
    """With no seed, it opens the next case."""
    seed, up_to, hard = named
    try:
        key = key_of(seed or 0, up_to, hard)
    except (TypeError, ValueError) as error:
        return failure(str(error))
    if seed is None:
        key = _record(entries).next_after(key)
    file, _ = _session(key)
    case = file._case
    return {
        "key": astuple(key),
        "html": file._repr_html_(),
        "summary": [_summary(name, column) for name, column in case.table.items()],
        "rows": [[str(c[row]) for c in case.table.values()] for row in range(_ROWS_SHOWN)],
        "starter": _STARTER.format(analysis=sound_analysis(case.world, [])),
        "advice": ADVICE,
        "flaws": flaw_options(key),
    }


def _summary(name: str, column: Any) -> list[str]:
    if column.dtype.kind == "U":
        return [name, "", "", "", str(len(np.unique(column)))]
    known = column[~np.isnan(column)]
    figures = [known.min(), known.max(), known.mean(), len(np.unique(known))]
    return [name, *(f"{x:,.0f}" if abs(x) >= 100 else f"{x:.3g}" for x in figures)]


def case_run(named: list[Any], code: str) -> dict[str, Any]:
    """As a notebook's cell would: variables last, and the last line's value is shown."""
    _, names = _session(key_of(*named))
    printed = Printed()
    with (
        contextlib.redirect_stdout(printed),
        contextlib.redirect_stderr(printed),
        np.printoptions(legacy="1.25", suppress=True),  # 0.5, and not np.float64(0.5)
    ):
        try:
            body = ast.parse(code, FILE).body
            last = body.pop() if body and isinstance(body[-1], ast.Expr) else None
            exec(compile(ast.Module(body, []), FILE, "exec"), names)
            if isinstance(last, ast.Expr):
                value = eval(compile(ast.Expression(last.value), FILE, "eval"), names)
                if value is not None:
                    print(repr(value))
        except BaseException as error:
            return {**explained(error), "printed": printed.getvalue()}
    return {"printed": printed.getvalue()}


def case_hand_in(named: list[Any], saving: Any, advice: Any, flaw: Any) -> dict[str, Any]:
    key = key_of(*named)
    file, _ = _session(key)
    try:
        answer = checked(key, saving, advice, flaw)
    except (TypeError, ValueError) as error:
        return failure(str(error))
    file._outcome = outcome = Outcome(file._case, answer)
    return {"entry": asdict(entry_of(outcome)), "html": outcome._repr_html_()}
