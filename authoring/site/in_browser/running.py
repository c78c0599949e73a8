"""What a visitor's code printed, or why it failed."""

import io
import traceback
from typing import Any

FILE = "<your answer>"
_MOST_PRINTED = 4000


class Printed(io.StringIO):
    """It stops listening, so that a print in an endless loop cannot fill the memory."""

    def write(self, text: str) -> int:
        if (room := _MOST_PRINTED - self.tell()) > 0:
            super().write(text if len(text) < room else f"{text[:room]}\n… and more")
        return len(text)


def failure(message: str, line: int | None = None) -> dict[str, Any]:
    return {"status": "error", "message": message, "line": line}


def lacking(name: str) -> dict[str, Any]:
    """It is no verdict, so the page does not keep it."""
    message = (
        f"This page has NumPy and Python's own modules, but not `{name}`. That is no mistake of "
        "yours: do without it here, or use it in the notebook."
    )
    return {"status": "unchecked", "message": message}


def explained(error: BaseException) -> dict[str, Any]:
    if isinstance(error, SyntaxError) and error.filename == FILE and error.lineno:
        pointer = " " * ((error.offset or 1) - 1) + "^"
        shown = f"```python\n{(error.text or '').rstrip()}\n{pointer}\n```"
        kind = type(error).__name__
        return failure(f"{kind} on line {error.lineno}: {error.msg}.\n{shown}", error.lineno)
    frames = traceback.extract_tb(error.__traceback__)
    line = next((frame.lineno for frame in reversed(frames) if frame.filename == FILE), None)
    message = f"{type(error).__name__}{f' on line {line}' if line else ''}: {error}"
    if isinstance(error, ModuleNotFoundError):
        return lacking(str(error.name))
    return failure(message, line)
