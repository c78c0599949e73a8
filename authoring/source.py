"""Read a lesson's source: a Jupytext file in the percent format."""

import re
from dataclasses import dataclass
from pathlib import Path

import jupytext
from nbformat import NotebookNode

from authoring.prose import Claim, Passage, Place

_FOR_AUTHORS = {"vote", "answers"}  # the tags of cells that stay out of the notebook


@dataclass(frozen=True)
class Cell:
    node: NotebookNode
    passage: Passage

    @property
    def tags(self) -> set[str]:
        return set(self.node.metadata.get("tags", []))


class Source:
    def __init__(self, path: Path) -> None:
        self.path = path
        text = path.read_text(encoding="utf-8")
        nodes = jupytext.reads(text, fmt="py:percent").cells
        # Jupytext does not say where in the file it found each cell.
        spans = list(re.finditer(r"^# %%(?: .*)?\n((?:(?!# %%\s).*\n?)*)", text, re.MULTILINE))
        if len(spans) != len(nodes):
            raise ValueError(f"{path.name}: each cell must begin with a line `# %%`.")
        self._cells = []
        for node, span in zip(nodes, spans, strict=True):
            start = Place(path, text.count("\n", 0, span.start(1)) + 1, span.start(1))
            self._cells.append(Cell(node, Passage(start, re.sub(r"(?m)^#", " ", span[1]))))

    @property
    def cells(self) -> list[Cell]:
        """Those that learners see."""
        return [cell for cell in self._cells if not cell.tags & _FOR_AUTHORS]

    @property
    def passages(self) -> list[Passage]:
        return [cell.passage for cell in self.cells if cell.node.cell_type == "markdown"]

    def tagged(self, tag: str) -> Cell:
        found = [cell for cell in self._cells if tag in cell.tags]
        if len(found) != 1:
            raise ValueError(f"{self.path.name} has {len(found)} cells tagged {tag}, not one.")
        return found[0]

    def claims_by_step(self) -> list[list[Claim]]:
        """Item n has the claims that are due when n code cells have run."""
        steps: list[list[Claim]] = [[]]
        later = []
        for cell in self.cells:
            if cell.node.cell_type == "code":
                steps.append([])
            elif cell.node.cell_type == "markdown":
                claims = cell.passage.claims()
                steps[-1] += [claim for claim in claims if not claim.later]
                later += [claim for claim in claims if claim.later]
        steps[-1] += later
        return steps
