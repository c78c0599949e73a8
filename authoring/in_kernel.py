"""What a probe runs inside a lesson's kernel. It is loaded by path, and leaves no name behind."""

import importlib
import json
import os
import sys
from pathlib import Path
from typing import Any

_MODULES = {
    "math": "math",
    "np": "numpy",
    "metrics": "sklearn.metrics",
    "model_selection": "sklearn.model_selection",
}


def value_of(expression: str, variables: dict[str, Any]) -> float | str:
    """What the expression comes to, or else the exception that it raises."""
    modules = {n: importlib.import_module(m) for n, m in _MODULES.items() if f"{n}." in expression}
    try:
        return float(eval(expression.strip(), modules | variables))
    except Exception as error:
        return f"{type(error).__name__}: {error}"


def evaluate(expressions: list[str], variables: dict[str, Any]) -> str:
    return json.dumps([value_of(expression, variables) for expression in expressions])


def isolate(cache: str, log: str) -> None:
    """Keep new fits in `cache`, and refuse the network."""

    def refuse(event: str, arguments: tuple[object, ...]) -> None:
        if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
            Path(log).touch()  # in case the lesson catches the exception
            raise RuntimeError("This lesson uses the network.")

    os.environ.update(NEVER5_CACHE=cache, NEVER5_RETRAIN="0")
    sys.addaudithook(refuse)
