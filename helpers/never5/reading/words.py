"""What people call their columns and classes, and how we quote them back."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from typing import Any


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


SURELY_TRUTH = _words("truth true actual gold observed obs gt groundtruth ytrue ytest")
MAYBE_TRUTH = _words("label labels target class y outcome response reference test")
PROBABILITY = _words("p prob probs proba probability probabilities chance")
SURELY_PREDICTED = PROBABILITY | _words(
    "score scores logit logits decision confidence pred preds predict predicted prediction "
    "predictions hat yhat ypred yscore yprob"
)
MAYBE_PREDICTED = _words("model output estimate risk margin")
IDENTIFIER = _words("id idx index row unnamed")
SUMMARY = _words("total totals sum mean average auc accuracy")
MISSING = _words("na nan n/a #n/a <na> null ? #value! #div/0! #ref! #num! #name?") | {""}

# Labels that say for themselves which class is positive: the second.
PAIRS = [
    ("0", "1"), ("-1", "1"), ("false", "true"), ("f", "t"), ("no", "yes"), ("n", "y"),
    ("negative", "positive"), ("neg", "pos"), ("-", "+"), ("label_0", "label_1"),
]  # fmt: skip

_INTEGER = re.compile(r"([+-]?\d{1,18})([.,]0*)?")
_SCIENTIFIC = re.compile(r"[+-]?\d[.,]?\d*e[+-]?\d\d?", re.IGNORECASE)
_LONGEST = 60


def tokens(name: str) -> set[str]:
    """The words of a column's name: `yTrue`, `y_true` and `Y true` all give y and true."""
    return set(re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold()))


def tidy(value: Any) -> str:
    text = value.decode(errors="replace") if isinstance(value, bytes) else str(value)
    return " ".join(text.split())


def key_of(value: Any) -> str:
    """What two spellings of one name or label have in common."""
    return spelling_of(unicodedata.normalize("NFKC", str(value))).casefold()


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
    denials = [
        (denial, key)
        for key in keys
        for denial in keys
        if len(keys) == 2 and re.fullmatch(rf"no[tn]?[ _-]?{re.escape(key)}", denial)
    ]
    return next((pair for pair in PAIRS + denials if set(keys) <= set(pair)), None)


def printable(text: str) -> str:
    """Someone else's text, cut short, and with no control code left for a terminal to obey."""
    text = text if len(text) <= _LONGEST else f"{text[: _LONGEST - 1]}…"
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def quoted(text: str) -> str:
    return f'"{printable(text)}"'


def listed(texts: Iterable[str], most: int = 10) -> str:
    items = list(texts)
    shown = [quoted(text) for text in items[:most]]
    if len(items) > most:
        shown.append(f"{len(items) - most:,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def flag(name: str) -> str:
    return f"--{name} ({name}= in Python)"
