"""Whether a column holds predicted classes, and which class each of its values is."""

import re
from collections.abc import Sequence

from never5.core.labels import PAIRS, pair_of
from never5.core.numerals import is_fraction, is_number
from never5.core.text import listed, quoted
from never5.reading import names
from never5.reading.cells import Cells

_YES_AND_NO = [*PAIRS, ("1", "2")]  # R numbers a factor's levels from 1
_MOST_CODES, _MOST_STRAYS = 50, 2  # beside two classes: all the values, and other numbers


def is_code_for_none(key: str) -> bool:
    """Such as programs and surveys write in place of a class."""
    return bool(re.fullmatch(r"-\d+|9+|255", key))


def holds_labels(column: Cells, truth: Cells) -> bool:
    if column.has_fractions and not truth.has_fractions:
        return False
    classes, seen = truth.labels.keys, set(column.sample)
    if not seen or (len(classes) == 2 and len(seen) > _MOST_CODES and column.is_numeric):
        return False
    if column.is_numeric:  # the odd scores of a column that is mostly 0 may be out of the sample
        seen = {key for key in map(column.text.key, column.text.distinct()[0]) if key}
    strays = [key for key in in_truths_words(list(seen), classes) if key not in classes]
    if not column.is_numeric:
        return len(strays) < len(seen)
    if len(classes) > 2:
        return 2 * len(strays) <= len(seen) or seen <= {"0", "1"}
    numbers = list(filter(is_number, strays))
    if len(strays) == len(seen) or len(numbers) > _MOST_STRAYS or any(map(is_fraction, numbers)):
        return False
    # 0, 1 and 2 are points on a score, unless the column's name says that they are answers.
    is_an_answer = names.starts_with(column.name, names.ANSWERS) and len(seen) == len(strays) + 2
    return is_an_answer or all(map(is_code_for_none, numbers))


def in_truths_words(keys: Sequence[str], classes: Sequence[str]) -> list[str]:
    """LABEL_2 is 2, and True is 1. Of two classes that are no such pair, the positive goes last."""
    keys = [key if key in classes else re.sub(r"^label_(?=\d+$)", "", key) for key in keys]
    found, ours = set(keys), pair_of(classes) or classes
    if len(classes) == 2 and not (found <= set(classes) or found >= set(classes)):
        for pair in _YES_AND_NO:
            if found >= set(pair) or found <= set(pair):
                return [ours[pair.index(key)] if key in pair else key for key in keys]
    return keys


def places_among(column: Cells, classes: Sequence[str], notes: list[str]) -> list[int]:
    """For each of the column's labels, its place among the classes, or -1 if it is none of them."""
    labels = column.complete_labels()
    keys = in_truths_words(labels.keys, classes)
    if changed := [
        f"{quoted(name)} as {quoted(key)}"
        for name, old, key in zip(labels.names, labels.keys, keys, strict=True)
        if key != old
    ]:
        notes.append(f"Read in {quoted(column.name)}: {', '.join(changed[:5])}.")
    if "-1" in labels.keys and "-1" not in keys:
        notes.append("An outlier detector writes -1 for an anomaly. If that is meant, recode it.")
    places, bare = {key: place for place, key in enumerate(classes)}, set(map(_letters, classes))
    strays = [name for name, key in zip(labels.names, keys, strict=True) if key not in places]
    misspelt = [name for name in strays if _letters(name) in bare and re.search(r"[^\W\d]", name)]
    if misspelt or len(strays) == len(keys):
        raise ValueError(
            f"{quoted(column.name)} holds {listed(misspelt or strays)}, but the classes are "
            f"{listed(classes)}. Write each answer as its class is written in the truth."
        )
    return [places.get(key, -1) for key in keys]


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())
