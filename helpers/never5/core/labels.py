"""When two spellings are one label, and which label is the positive one."""

import itertools
import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from never5.core.text import listed, tidy

# What Python makes of a gap, and then what people and spreadsheets put in one.
GAPS = {"", "nan", "<na>"}
MISSING = GAPS | {
    "na",
    "n/a",
    "#n/a",
    "null",
    "?",
    "#value!",
    "#div/0!",
    "#ref!",
    "#num!",
    "#name?",
}

# Labels that say for themselves which class is positive: the second.
PAIRS = [
    ("0", "1"),
    ("-1", "1"),
    ("false", "true"),
    ("f", "t"),
    ("no", "yes"),
    ("n", "y"),
    ("negative", "positive"),
    ("neg", "pos"),
    ("-", "+"),
    ("label_0", "label_1"),
]

_INTEGER = re.compile(r"([+-]?(?:0|[1-9]\d{0,17}))([.,]0*)?")  # 010 is a code, and not 10
_SCIENTIFIC = re.compile(r"[+-]?\d[.,]?\d*e[+-]?\d\d?", re.IGNORECASE)


@dataclass(frozen=True)
class Labels:
    """`codes` point into `keys`, or are -1 for none. A key's spellings come commonest first."""

    codes: NDArray[np.intp]
    spellings: dict[str, list[str]]

    @property
    def keys(self) -> list[str]:
        return list(self.spellings)

    @property
    def names(self) -> list[str]:
        return [each[0] for each in self.spellings.values()]

    def notes(self) -> list[str]:
        """What was assumed in reading them."""
        merged = [listed(each) for each in self.spellings.values() if len(each) > 1]
        odd = [each[0] for key, each in self.spellings.items() if key in MISSING]
        notes = []
        if merged:
            notes.append(f"Read as one label: {'; '.join(merged[:5])}.")
        if odd:
            notes.append(f"Read as a class, not as missing: {listed(odd)}.")
        return notes


def key_of(value: Any) -> str:
    """What two spellings of one name or label have in common."""
    return spelling_of(unicodedata.normalize("NFKC", tidy(value))).casefold()


def spelling_of(value: Any) -> str:
    """A label without stray spaces, and a whole number in its plainest form."""
    text = tidy(value)
    plain = text.replace("−", "-")
    if whole := _INTEGER.fullmatch(plain):
        return str(int(whole[1]))
    if _SCIENTIFIC.fullmatch(plain) and (number := float(plain.replace(",", "."))).is_integer():
        return str(int(number))
    return text


def pair_of(keys: Collection[str]) -> tuple[str, str] | None:
    """The negative and the positive label, if these labels leave no doubt."""
    if len(keys) > 2:
        return None
    numbered = {re.sub(r"^[12]:", "", key): key for key in keys}  # Weka writes 1:no and 2:yes
    if len(numbered) == 2 and not set(numbered) & set(keys) and (pair := pair_of(numbered)):
        return numbered[pair[0]], numbered[pair[1]]
    for pair in PAIRS:
        if set(keys) <= set(pair):
            return pair
    for negative, positive in itertools.permutations(keys, 2):  # such as "not spam" and "spam"
        if re.fullmatch(rf"no[tn]?[ _-]?{re.escape(positive)}", negative):
            return negative, positive
    return None


def are_codes(spellings: Collection[str]) -> bool:
    """Whether "NA" is among such codes as "EU" and "APAC", and so may be one."""
    others = [each for each in spellings if each != "NA"]
    return (
        len(others) < len(spellings)
        and all(re.fullmatch("[A-Z]{2,5}", each) for each in others)
        and any(len(each) == 2 for each in others)
        and not pair_of([each.casefold() for each in others])
    )


def translated(keys: Sequence[str], classes: Sequence[str]) -> Sequence[str]:
    """The keys in the classes' own words for yes and no, if both have such words."""
    ours, theirs = pair_of(classes), pair_of(keys)
    return [ours[theirs.index(key)] for key in keys] if ours and theirs else keys


def class_order(key: str) -> tuple[int, str]:
    """A sort key: whole numbers by their value, and then words."""
    is_whole = key.removeprefix("-").isdecimal() and len(key) < 20
    return (int(key), "") if is_whole else (10**20, key)
