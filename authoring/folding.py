"""Fold away the answer to each Predict, and the code that only draws.

An answer goes under a collapsed heading. A collapsed output would not do: JupyterLab shows its
first line, and opens it whenever the cell is run.
"""

import itertools
import re
from collections.abc import Iterator, Sequence

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

PREDICT = "**Predict.**"
COLLAPSED = "jp-MarkdownHeadingCollapsed"
# The class keeps these out of JupyterLab's table of contents.
_HEADING = '<h4 class="jp-toc-ignore">{}</h4>'
# GitHub folds nothing, so the words must suit an open answer too.
_FIRST, _FURTHER = "Make your prediction, then see the answer", "More of the answer"


def folded(cells: Sequence[NotebookNode]) -> Iterator[NotebookNode]:
    """The cells, with a heading before each run tagged `reveal`, and an empty one to end it."""
    title = _FIRST
    answer: list[NotebookNode] = []
    for hidden, group in itertools.groupby(cells, lambda cell: has_tag(cell, "reveal")):
        run = [_with_drawing_folded(cell) for cell in group]
        if hidden:
            answer = run
            _check(answer)
            yield _heading(title, f"{answer[0].id}-fold", **{COLLAPSED: True})
            title = _FURTHER
        elif answer:
            if has_tag(run[0], "exercise"):
                raise ValueError(f"An exercise's question is tagged reveal: {_start(answer[-1])}")
            if not re.match(r"#{1,4} ", run[0].source) or run[0].cell_type != "markdown":
                yield _heading("", f"{answer[0].id}-end")
        if any(PREDICT in cell.source for cell in run):
            title = _FIRST
        yield from run


def _check(answer: Sequence[NotebookNode]) -> None:
    for cell in answer:
        if has_tag(cell, "exercise"):
            raise ValueError(f"An exercise is tagged reveal, so it would be missed: {_start(cell)}")
        prose = re.sub(r"(?s)```.*?```", "", cell.source) if cell.cell_type == "markdown" else ""
        if re.search(r"(?m)^#{1,4} ", prose):
            raise ValueError(f"A heading is tagged reveal, and would end the fold: {_start(cell)}")


def _with_drawing_folded(cell: NotebookNode) -> NotebookNode:
    if has_tag(cell, "drawing"):
        cell.metadata.jupyter = {"source_hidden": True}
    return cell


def _heading(text: str, name: str, **metadata: bool) -> NotebookNode:
    off_the_slides = {"slideshow": {"slide_type": "skip"}}
    heading: NotebookNode = new_markdown_cell(
        _HEADING.format(text), id=name, metadata={**off_the_slides, **metadata}
    )
    return heading


def has_tag(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def _start(cell: NotebookNode) -> str:
    return repr(cell.source[:60])
