"""A notebook as the slides that it becomes."""

import re
from dataclasses import dataclass

from nbformat import NotebookNode


@dataclass
class Slide:
    number: int
    section: str  # the heading above it, or "" for the title
    text: str = ""  # its prose and its code

    @property
    def has_explorer(self) -> bool:
        return makes_explorer(self.text)


def makes_explorer(source: str) -> bool:
    return bool(re.search(r"(Explorer|FourCounts)\(", source))


def role(cell: NotebookNode) -> str:
    return str(cell.metadata.get("slideshow", {}).get("slide_type", ""))


def slides_of(notebook: NotebookNode) -> list[Slide]:
    slides: list[Slide] = []
    section = ""
    for cell in notebook.cells:
        if role(cell) in ("notes", "skip"):
            continue
        if cell.cell_type == "markdown" and (heading := re.match(r"## (.*)", cell.source)):
            section = heading[1]
        if role(cell) == "slide":
            slides.append(Slide(len(slides) + 1, section))
        slides[-1].text += cell.source + "\n"
    return slides
