"""Exercises whose answer is a number, a table of numbers, or a choice among options."""

import contextlib
import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any, Unpack

from never5.exercises.checking.base import Exercise, Help, is_placeholder
from never5.exercises.checking.miswritten import miswritten
from never5.exercises.checking.values import agree, as_numbers, brief

_COMMAS = (
    "In Python a comma separates two values, so write numbers as `5000` or `5_000`, and decimals "
    "with a point."
)


class Calculate(Exercise):
    """`solution` is the arithmetic as a learner would type it. Its value is the right answer."""

    def __init__(
        self,
        name: str,
        *,
        solution: str,
        tolerance: float,
        mistakes: Sequence[tuple[Any, str]],
        **help: Unpack[Help],
    ) -> None:
        super().__init__(name, **help)
        self._arithmetic = solution
        self._tolerance = tolerance
        self._mistakes = mistakes

    def solution_code(self) -> str:
        return f"answer = {self._arithmetic}"

    def _find_mistake(self, answer: Any) -> str | None:
        expected = as_numbers(eval(self._arithmetic, {}))
        assert expected is not None
        given = as_numbers(answer)
        if "Ellipsis" in brief(answer):
            return "There is still a `...` to fill in."
        if expected.ndim == 0 and isinstance(answer, tuple) and given is not None:
            return self._judge_commas(answer)
        if given is None or given.shape != expected.shape:
            wanted = "one number" if expected.ndim == 0 else "two rows of two numbers"
            return f"The answer is {wanted}, without quotes. You gave `{brief(answer)}`."
        if agree(given, expected, self._tolerance):
            return None
        # The nearest is named. A slip of typing gives its value exactly, so it gets no tolerance.
        near = [each for each in self._mistakes if agree(given, each[0], self._tolerance)]
        near += [each for each in self._miswritten() if agree(given, each[0], 1e-9)]
        if near:
            return min(near, key=lambda mistake: abs(given - mistake[0]).max())[1]
        if (expected <= 1).all() and agree(given / 100, expected, self._tolerance):
            return "That is the percentage. Give it as a share from 0 to 1."
        if expected.ndim:
            off = [pair for pair in zip(given.flat, expected.flat, strict=True) if not agree(*pair)]
            return f"{4 - len(off)} of 4 right. Look again at your `{brief(off[0][0])}`."
        side = "high" if given > expected else "low"
        return f"`{brief(given)}` is too {side}. A hint will give you the first step."

    def _judge_commas(self, parts: tuple[Any, ...]) -> str | None:
        """Python reads `45,000` as `(45, 0)`."""
        # A group such as 050 is a syntax error, so it never gets here.
        text = ",".join(map(brief, parts))
        if not re.fullmatch(r"-?[1-9]\d{0,2}(,(0|[1-9]\d\d))+(\.\d+)?", text):
            return f"The answer is one number, and you gave `{brief(parts)}`. {_COMMAS}"
        number = float(re.sub(r",0", "000", text).replace(",", ""))
        mistake = self._find_mistake(number)
        return mistake and f"{mistake}\nYour answer was read as `{brief(number)}`. {_COMMAS}"

    def _miswritten(self) -> list[tuple[Any, str]]:
        found = []
        for arithmetic, message in miswritten(self._arithmetic.strip()).items():
            with contextlib.suppress(ArithmeticError, TypeError):  # as the learner's cell would
                found.append((eval(arithmetic, {}), message))
        return found


class Choose(Exercise):
    """One right option. `wrong` says, for each other option, what picking it gets wrong."""

    def __init__(
        self,
        name: str,
        *,
        right: str,
        wrong: Mapping[str, str],
        spelled_out: Mapping[str, str] | None = None,
        **help: Unpack[Help],
    ) -> None:
        super().__init__(name, **help)
        self._right, self._wrong, self._spelled_out = right, wrong, spelled_out or {}

    def solution_code(self) -> str:
        return f'answer = "{self._right}"'

    def _find_mistake(self, answer: Any) -> str | None:
        return _judge_choice(answer, self._right, self._wrong, self._spelled_out)


class Match(Exercise):
    """A dictionary of choices. `items` maps each key to its right option and its wrong ones."""

    def __init__(
        self,
        name: str,
        *,
        items: Mapping[str, tuple[str, Mapping[str, str]]],
        spelled_out: Mapping[str, str],
        **help: Unpack[Help],
    ) -> None:
        super().__init__(name, **help)
        self._items, self._spelled_out = items, spelled_out

    def solution_code(self) -> str:
        lines = "".join(f'    "{key}": "{right}",\n' for key, (right, _) in self._items.items())
        return f"answer = {{\n{lines}}}"

    def _find_mistake(self, answer: Any) -> str | None:
        if not isinstance(answer, Mapping) or set(answer) != set(self._items):
            return f"The answer is a dictionary with the keys `{brief(list(self._items))}`."
        mistakes = {
            key: "Still to answer."
            if is_placeholder(answer[key])
            else _judge_choice(answer[key], *item, self._spelled_out)
            for key, item in self._items.items()
        }
        lines = [f"`{key}`: {mistake}" for key, mistake in mistakes.items() if mistake]
        right = len(self._items) - len(lines)
        return "\n".join([f"{right} of {len(self._items)} right.", *lines]) if lines else None


class SelectAll(Exercise):
    """Every right option. Both mappings hold what to tell a learner who misjudges that option."""

    def __init__(
        self,
        name: str,
        *,
        right: Mapping[str, str],
        wrong: Mapping[str, str],
        spelled_out: Mapping[str, str] | None = None,
        **help: Unpack[Help],
    ) -> None:
        super().__init__(name, **help)
        self._right, self._wrong, self._spelled_out = right, wrong, spelled_out or {}

    def solution_code(self) -> str:
        return "answer = [{}]".format(", ".join(f'"{letter}"' for letter in self._right))

    def _find_mistake(self, answer: Any) -> str | None:
        options = sorted([*self._right, *self._wrong])
        is_list = isinstance(answer, Collection) and getattr(answer, "ndim", 1) == 1
        items = [answer] if isinstance(answer, str) else answer if is_list else []
        text = ", ".join(map(_plain, items))
        # The longest first, or "average precision" would be read as "precision".
        for words in sorted(self._spelled_out, key=len, reverse=True):
            text = re.sub(rf"\b{re.escape(_plain(words))}\b", self._spelled_out[words], text)
        picked = set(re.findall(r"\w", re.sub(r"\band\b", "", text)))
        if not picked or not picked <= set(options):
            return f"The answer is a list of letters from `{brief(options)}`, each in quotes."
        lines = [f"`{letter}`: {why}" for letter, why in self._wrong.items() if letter in picked]
        missed = [why for letter, why in self._right.items() if letter not in picked]
        if missed:
            lines.append(f"You have {len(missed)} more to find. {missed[0]}")
        return "\n".join(lines) or None


def _plain(option: Any) -> str:
    """The option without its capitals, hyphens, brackets, full stops or "the"."""
    return " ".join(re.sub(r"[-_().]|\bthe\b", " ", str(option).casefold()).split())


def _judge_choice(
    answer: Any, right: str, wrong: Mapping[str, str], spelled_out: Mapping[str, str]
) -> str | None:
    if isinstance(answer, list | tuple | set) and len(answer) == 1:
        (answer,) = answer
    replies = {_plain(right): None} | {_plain(option): why for option, why in wrong.items()}
    for words, option in spelled_out.items():
        for spelling in (words, f"{option} {words}"):
            replies[_plain(spelling)] = replies[_plain(option)]
    unknown = f"`{brief(answer)}` is not one of `{brief(sorted([right, *wrong]))}`."
    if not isinstance(answer, str):
        unknown += " Put your choice in quotes: without them, Python reads a name as a variable."
    return replies.get(_plain(answer), unknown)
