"""Tell an answer from a variable of the same name that an earlier cell left."""

import builtins
from collections.abc import Sequence
from typing import Any

from never5.grading.marking import NoMark, not_defined


def set_aside(notebook: dict[str, Any], *names: str) -> None:
    """Among the built-in names, an answer can still read these, but they do not pass for it."""
    for name in notebook.keys() & names:
        setattr(builtins, name, notebook.pop(name))


def require(notebook: dict[str, Any], *answers: str, earlier: Sequence[str] = ()) -> None:
    for name in answers:
        if name not in notebook:
            raise not_defined(name)
    for name in earlier:
        if name not in notebook and not hasattr(builtins, name):
            raise NoMark(f"This needs `{name}`, which an earlier cell did not define.")
