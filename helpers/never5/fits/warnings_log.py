"""Write down a model's warnings, and issue them again whenever its answers are used."""

import pkgutil
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from never5.fits.handing_over import HandOver

# Its category, message, module and line. A file's path would be wrong on another computer.
LoggedWarning = tuple[str, str, str, int]


@contextmanager
def logging_warnings() -> Iterator[list[LoggedWarning]]:
    """A list that will hold every warning, even one that the user's filters hide today."""
    log: list[LoggedWarning] = []
    with warnings.catch_warnings(record=True, action="always") as caught:
        yield log
    if caught:
        modules = {_file_of(name): name for name in list(sys.modules)}
        for each in caught:
            category = f"{each.category.__module__}:{each.category.__qualname__}"
            module = modules.get(each.filename, "sklearn")
            log.append((category, str(each.message), module, each.lineno))


def warn_again(log: Iterable[LoggedWarning]) -> None:
    shown: dict[Any, Any] = {}  # so that by default a call's repeats show once, as they would live
    for category, message, module, line in log:
        try:
            kind = pkgutil.resolve_name(category)
        except (ImportError, AttributeError):  # another version of its library has moved it
            raise HandOver from None
        try:
            warnings.warn_explicit(message, kind, _file_of(module), line, module, shown)
        except Warning:
            # The user made it an error, which a search would catch and so choose another model.
            raise HandOver from None


def _file_of(module: str) -> str:
    return getattr(sys.modules.get(module), "__file__", None) or module
