"""Turn a lesson's source into the notebook that learners open."""

import copy
import hashlib
from collections import Counter
from collections.abc import Callable

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from authoring.contents import Contents, Entry
from authoring.folding import folded
from authoring.lessons import METADATA
from authoring.prose import as_read
from authoring.source import Source

_NEW_CELL: dict[str, Callable[..., NotebookNode]] = {
    "code": new_code_cell,
    "markdown": new_markdown_cell,
}


def unexecuted(source: Source, lesson: Entry, contents: Contents) -> NotebookNode:
    cells = []
    seen: Counter[str] = Counter()
    for node in (cell.node for cell in source.cells):
        if node.cell_type not in _NEW_CELL:
            raise ValueError(f"{source.path.name} has a raw cell that is not tagged vote.")
        is_code = node.cell_type == "code"
        text = node.source if is_code else _filled_in(node.source, lesson, contents)
        # From the text, so that adding a cell renames no other.
        seen[text] += 1
        name = hashlib.sha256(f"{seen[text]} {text}".encode()).hexdigest()[:8]
        metadata = copy.deepcopy(node.metadata)
        metadata.pop("lines_to_next_cell", None)  # Jupytext's note of the blank lines
        cells.append(_NEW_CELL[node.cell_type](text, id=name, metadata=metadata))
    notebook: NotebookNode = new_notebook(cells=list(folded(cells)), metadata=METADATA)
    return notebook


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def keep_outputs(notebook: NotebookNode, executed: NotebookNode) -> bool:
    """Give `notebook` the outputs of `executed`, if their code is the same. Say whether it was."""
    ours, theirs = code_cells(notebook), code_cells(executed)
    if [cell.source for cell in ours] != [cell.source for cell in theirs]:
        return False
    for cell, twin in zip(ours, theirs, strict=True):
        cell.outputs, cell.execution_count = twin.outputs, twin.execution_count
    return True


def _filled_in(text: str, lesson: Entry, contents: Contents) -> str:
    fields = {
        "title": lesson.heading,
        "minutes": str(lesson.minutes),
        "onward": contents.onward(lesson),
    }
    for name, value in fields.items():
        text = text.replace("{{" + name + "}}", value)
    return as_read(text)
