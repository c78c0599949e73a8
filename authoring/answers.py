"""Right answers to the exercises, from the cell of each source that is tagged `answers`.

They are worked out by other means than the solutions, so they check the solutions too.
"""

from collections.abc import Callable
from typing import Any

from authoring.source import Source


def right_answers(source: Source) -> dict[str, list[object]]:
    """The cell's `RIGHT`. The cell runs alone, without the lesson's variables."""
    cell = source.tagged("answers")
    padding = "\n" * (cell.passage.start.line - 1)  # so that a traceback has the true line
    names: dict[str, Any] = {}
    exec(compile(padding + cell.node.source, source.path, "exec"), names)
    return dict(names["RIGHT"])


def by_sklearn(measure: Callable[..., Any], **options: object) -> Callable[..., Any]:
    """A function of the four counts, worked out by scikit-learn."""
    return lambda *counts: measure([0, 0, 1, 1], [0, 1, 0, 1], sample_weight=counts, **options)
