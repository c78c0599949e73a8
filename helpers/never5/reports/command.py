"""`never5 report`: its flags, and what it prints. Nothing heavy is imported until it runs."""

import argparse
import itertools
import json
import shlex
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from never5.core.text import escaped

_NOT_KEYWORDS = ("command", "file", "json", "html")


def add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path)
    add = parser.add_argument_group("what the columns are").add_argument
    add("--truth", metavar="COL", help="the column of true labels, by name or by number from 1")
    add(
        "--score",
        metavar="COL",
        nargs="+",
        action="extend",
        help="the column of scores or of predicted labels; give several to compare models",
    )
    add("--positive", metavar="LABEL", help="the class that a high score stands for")
    add("--confidence", metavar="COL", help="the confidence in the predicted label")
    add("--group", metavar="COL", help="marks rows that belong together, such as a patient's")
    add("--by", metavar="COL", help="also give the measures for each value, such as each site")
    add("--weight", metavar="COL", help="how many cases a sampled row stands for")
    add("--count", metavar="COL", help="how many identical cases a row is")
    add("--ignore", metavar="COL", action="append", help="a column that means nothing here")
    add("--spelling", choices=["exact", "loose"], help="whether a and A are different classes")

    add = parser.add_argument_group("which rows").add_argument
    add(
        "--where",
        metavar="COL=VALUE",
        action="append",
        help="keep only these rows, or with COL!=VALUE all the others; may be repeated",
    )
    add("--truth-file", metavar="FILE", type=Path, help="another file, which has the true labels")
    add("--on", metavar="COL", help="the column that names the case in both files")
    add("--sheet", metavar="NAME", help="the sheet, if a workbook has several tables")

    add = parser.add_argument_group("the decision").add_argument
    add(
        "--threshold",
        metavar="T",
        type=_numbers,
        action="extend",
        help="call a score >= T positive; give one, or one for each model "
        "(default: find it from the costs or requirements, or else judge the ranking)",
    )
    add("--miss-cost", metavar="C", type=float, help="with a cost, the verdict is about cost")
    add("--alarm-cost", metavar="C", type=float, help="a false alarm's; either defaults to 1")
    add("--min-recall", metavar="R", type=float, help="say whether recall is at least R")
    add("--min-precision", metavar="P", type=float, help="say whether precision is at least P")
    add("--max-alarms", metavar="N", type=int, help="say whether there are at most N alarms")
    add(
        "--tune-on",
        metavar="FILE",
        type=Path,
        help="choose each threshold on this other file, by the costs or requirements",
    )

    add = parser.add_argument_group("the output").add_argument
    add("--json", action="store_true", help="print only JSON")
    add("--html", metavar="OUT", type=Path, help="also write a page with plots and an explorer")


def _numbers(text: str) -> list[float]:
    try:
        return [float(each) for each in text.split(" ")]
    except ValueError:
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a number. Use a decimal point, and a space between thresholds."
        ) from None


def _is_number(text: str) -> bool:
    try:
        float(text)
    except ValueError:
        return False
    return True


def with_thresholds_joined(arguments: Sequence[str]) -> list[str]:
    """Left to argparse, a list of thresholds would swallow FILE, and -1e-3 would be a flag."""
    joined, rest = [], list(arguments)
    while rest:
        word = rest.pop(0)
        if word == "--threshold" and (numbers := list(itertools.takewhile(_is_number, rest))):
            word, rest = f"{word}={' '.join(numbers)}", rest[len(numbers) :]
        joined.append(word)
    return joined


def run(options: argparse.Namespace, arguments: Sequence[str]) -> int:
    from never5.reading.told import Question
    from never5.reports.report import answer

    keywords = {name: value for name, value in vars(options).items() if name not in _NOT_KEYWORDS}
    command = shlex.join(["never5", *arguments])
    try:
        result = answer(options.file, None, keywords, command)
        text = json.dumps(result.to_dict(), allow_nan=False) if options.json else str(result)
        if options.html:
            result.save_html(options.html)
            text += "" if options.json else f"\n\nThe page is in {escaped(str(options.html))}."
    except Question as question:
        return _fail(f"{question} For example: {command} {shlex.join(_as_flags(question.answer))}")
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except ValueError as error:
        return _fail(str(error))
    except MemoryError:
        return _fail("There is not enough memory for this file. Try it with fewer columns.")
    print(text)
    return 0


def _as_flags(keywords: dict[str, str | list[str]]) -> Iterator[str]:
    for name, given in keywords.items():
        for value in [given] if isinstance(given, str) else given:
            # Or a value such as -x would be taken for a flag.
            yield from [f"--{name}={value}"] if value.startswith("-") else [f"--{name}", value]


def _fail(cause: str) -> int:
    print(f"never5: {escaped(cause)}", file=sys.stderr)
    return 1
