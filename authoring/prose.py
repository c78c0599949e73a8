"""Read the claims in a passage of prose, and judge them against their values.

A comment, which readers do not see, ties the words before it to the notebook's variables:

    5,421<!--= y_train_5.sum() -->     the value, rounded as it is written (65%, 0.84, twelve)
    more errors<!--true fn > fp -->    a claim in words
    84%<!--later = precision -->       either of those, about a result that is still to come
    30%<!--given-->                    a premise of a made-up case, or a year
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

Value = float | str  # what an expression came to, or the exception that it raised

_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_NUMERAL = r"(?<![\w.])−?\d+(?:,\d{3})*(?:\.\d+)?%?"
_COMMENT = r"<!--(?s:.*?)-->"
_NUMBER_AND_COMMENT = re.compile(
    rf"(?P<number>{_NUMERAL}|\b(?i:{'|'.join(_WORDS)}))?<!--(?P<body>(?s:.*?))-->"
)
_BODY = re.compile(r"(?P<later>later )?(?P<kind>=|true )(?P<expression>.+)", re.DOTALL)
_ACCOUNTED_FOR = re.compile(
    "|".join(
        [
            rf"{_NUMERAL}(?=<!--(?:=|later =|given-->))",
            _COMMENT,
            r"```(?s:.*?)```|`[^`]*`",  # code
            r"\$\$(?s:.*?)\$\$|\$[^$\n]*\$",  # formulas
            r"\[\d\d\b(?=[^]]*\]\(\d\d_)|\]\([^)]*\)",  # links
            r"^[\s>]*\d+\. |\b[Ll]essons? \d\d(?: (?:and|to) \d\d)?",  # numbering
            r"\b5-detector",
        ]
    ),
    re.MULTILINE,
)


@dataclass(frozen=True, order=True)
class Place:
    path: Path
    line: int
    offset: int  # in characters, from the start of the file

    def __str__(self) -> str:
        here = Path.cwd()
        path = self.path.relative_to(here) if self.path.is_relative_to(here) else self.path
        return f"{path}:{self.line}"


@dataclass(frozen=True, order=True)
class Fault:
    place: Place
    message: str
    stale: str = ""  # the number that stands there, if `fresh` can simply take its place
    fresh: str = ""

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


@dataclass(frozen=True)
class Claim:
    place: Place
    written: str | None  # None for a claim in words
    expression: str
    later: bool

    def fault(self, value: Value) -> Fault | None:
        if isinstance(value, str):
            return Fault(self.place, f"`{self.expression}` raised {value}")
        if self.written is None:
            true = value and not math.isnan(value)
            return None if true else Fault(self.place, f"`{self.expression}` is false")
        if _agrees(self.written, value):
            return None
        message = f"the prose says {self.written}, but `{self.expression}` is {value:.10g}"
        if not math.isfinite(value):
            return Fault(self.place, message)
        return Fault(self.place, message, self.written, _in_the_style_of(self.written, value))


@dataclass(frozen=True)
class Passage:
    """A stretch of a file, character for character, so that a claim knows where it is."""

    start: Place
    text: str

    def claims(self) -> list[Claim]:
        found = []
        for match in _NUMBER_AND_COMMENT.finditer(self.text):
            body = _BODY.fullmatch(match["body"])
            if body and (match["number"] or body["kind"] != "="):
                written = match["number"] if body["kind"] == "=" else None
                expression = " ".join(line.strip() for line in body["expression"].splitlines())
                found.append(Claim(self._place(match), written, expression, bool(body["later"])))
        return found

    def faults_of_form(self) -> list[Fault]:
        """What is wrong whatever the code gives: a numeral with no comment, or a bad comment."""
        found = []
        for match in _NUMBER_AND_COMMENT.finditer(self.text):
            comment, body = f"<!--{match['body']}-->", _BODY.fullmatch(match["body"])
            if not body and match["body"] != "given":
                found.append(Fault(self._place(match), f"{comment} is not a kind of claim"))
            elif body and body["kind"] == "=" and not match["number"]:
                found.append(Fault(self._place(match), f"no number is directly before {comment}"))
        rest = _ACCOUNTED_FOR.sub(lambda match: " " * len(match[0]), self.text)
        for match in re.finditer(_NUMERAL, rest):
            if match[0] not in ("0", "1"):
                found.append(Fault(self._place(match), f"nothing holds {match[0]}"))
        return found

    def _place(self, match: re.Match[str]) -> Place:
        line = self.start.line + self.text.count("\n", 0, match.start())
        return Place(self.start.path, line, self.start.offset + match.start())


def as_read(prose: str) -> str:
    """Without the claims."""
    return re.sub(r"<!--(?:=|true|later|given)(?s:.*?)-->", "", prose)


def judge(passages: Iterable[Passage], values: Mapping[Claim, Value]) -> list[Fault]:
    """Every fault of the passages, in the order of reading."""
    found = []
    for passage in passages:
        found += passage.faults_of_form()
        found += filter(None, (claim.fault(values[claim]) for claim in passage.claims()))
    return sorted(found)


def fix(faults: Iterable[Fault]) -> list[Fault]:
    """Rewrite each stale number in its file. Return the faults that need an author."""
    left, by_file = [], defaultdict(list)
    for fault in sorted(faults):
        if fault.fresh:
            by_file[fault.place.path].append(fault)
        else:
            left.append(fault)
    for path, stale in by_file.items():
        text = path.read_text(encoding="utf-8")
        for fault in reversed(stale):  # so that the offsets still to come stay true
            before, rest = text[: fault.place.offset], text[fault.place.offset :]
            if not rest.startswith(f"{fault.stale}<!--"):
                raise ValueError(f"{path.name} changed while it was being checked. Run again.")
            text = before + fault.fresh + rest.removeprefix(fault.stale)
        path.write_bytes(text.encode())
    return left


def _decimals(written: str) -> int:
    return len(written.removesuffix("%").partition(".")[2])


def _agrees(written: str, value: float) -> bool:
    digits = written.replace(",", "").replace("−", "-").removesuffix("%").lower()
    stated = _WORDS.index(digits) if digits in _WORDS else float(digits)
    computed = 100 * value if written.endswith("%") else value
    return abs(computed - stated) <= 0.5 * 10.0 ** -_decimals(written) + 1e-9


def _in_the_style_of(written: str, value: float) -> str:
    if written.lower() in _WORDS and 0 <= round(value) < len(_WORDS):
        word = _WORDS[round(value)]
        return word.capitalize() if written[0].isupper() else word
    scale, sign = (100, "%") if written.endswith("%") else (1, "")
    commas = "" if re.match(r"−?\d{4}", written) else ","
    return f"{scale * value:z{commas}.{_decimals(written)}f}{sign}".replace("-", "−")
