"""A step of `nbgrader autograde`, which would otherwise fail on a pasted cell."""

from typing import Any

from nbformat import NotebookNode
from nbgrader.api import Gradebook
from nbgrader.preprocessors import NbGraderPreprocessor


class PastedCells(NbGraderPreprocessor):  # type: ignore[misc]
    """A copy, or a cell of another assignment, becomes an ordinary cell and runs where it is."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        where = resources["nbgrader"]
        with Gradebook(where["db_url"]) as gradebook:
            source = gradebook.find_notebook(where["notebook"], where["assignment"])
            unclaimed = {cell.name for cell in source.source_cells}
        named = [
            (cell, name)
            for cell in nb.cells
            if (name := cell.metadata.get("nbgrader", {}).get("grade_id"))
        ]
        # Pasting gives a cell a new id, so an original is known by its own, and goes first.
        for cell, name in sorted(named, key=lambda pair: pair[0].get("id") != pair[1]):
            if name in unclaimed:
                unclaimed.remove(name)
            else:
                self.log.warning("A pasted copy of '%s' will run as an ordinary cell.", name)
                del cell.metadata["nbgrader"]
        return nb, resources
