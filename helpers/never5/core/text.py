"""Other people's text, tidied and quoted back."""

from collections.abc import Iterable
from typing import Any

_LONGEST = 60


def tidy(value: Any) -> str:
    text = value.decode(errors="replace") if isinstance(value, bytes) else str(value)
    return " ".join(text.split())


def printable(text: str) -> str:
    """Someone else's text, cut short, and with no control code left for a terminal to obey."""
    half = _LONGEST // 2  # long names often differ only at the end
    return escaped(text if len(text) <= _LONGEST else f"{text[:half]}…{text[1 - half :]}")


def escaped(text: str) -> str:
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def quoted(text: str) -> str:
    return f'"{printable(text)}"'


def listed(texts: Iterable[str], most: int = 10, last: str = "and") -> str:
    items = list(texts)
    shown = [quoted(text) for text in items[:most]]
    if len(items) > most:
        shown.append(f"{len(items) - most:,} more")
    if len(shown) < 2:
        return "".join(shown)
    return f"{', '.join(shown[:-1])} {last} {shown[-1]}"


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')} ({name}= in Python)"
