"""The folder figures/: a PNG from each cell tagged `figure:NAME`, and an index of them."""

import base64
from dataclasses import dataclass

from authoring import lessons
from authoring.contents import Contents, Entry

INDEX = lessons.FIGURES / "README.md"
_TAG = "figure:"
_OPENING = """\
# Figures

You may reuse these figures from the lessons, in slides or anywhere else. They are under the
[MIT licence](../LICENSE), except for those that show handwritten digits. The digits are from MNIST,
whose copyright Yann LeCun and Corinna Cortes hold, so credit MNIST and share those figures under
CC BY-SA 3.0. The [notice](../helpers/never5/data/NOTICE.md) gives the terms of all the data.

Under each picture are its file name and its alt text. This page and the pictures are written from
the notebooks by `python -m authoring --text`. To change a figure,
[change its lesson](../docs/writing-lessons.md)."""


@dataclass(frozen=True)
class Figure:
    file_name: str
    png: bytes
    alt: str


def tagged_figures(lesson: Entry) -> list[Figure]:
    """The figures that a lesson's built notebook exports, in the order that it shows them."""
    figures = []
    for cell in lessons.read(lesson.notebook).cells:
        for tag in cell.metadata.get("tags", []):
            if not tag.startswith(_TAG):
                continue
            images = [output for output in cell.outputs if "image/png" in output.get("data", {})]
            if len(images) != 1:
                raise ValueError(f"The cell tagged {tag} shows {len(images)} images, not one.")
            alt = images[0].metadata.get("image/png", {}).get("alt")
            if not alt:
                raise ValueError(f"The cell tagged {tag} has no alt text. End it with plots.show.")
            png = base64.b64decode(images[0].data["image/png"])
            figures.append(Figure(f"{tag.removeprefix(_TAG)}.png", png, alt))
    return figures


def index(contents: Contents) -> str:
    """The text of figures/README.md, with a section for each lesson that exports a figure."""
    paragraphs = [_OPENING]
    for lesson in contents.notebooks:
        figures = tagged_figures(lesson)
        if figures:
            paragraphs.append(f"## {lesson.label}")
            paragraphs.append(f"[Open the lesson]({lesson.address('../figures')}).")
        for figure in figures:
            name = figure.file_name
            paragraphs.append(f"![{figure.alt}]({name})")
            paragraphs.append(f"[`{name}`]({name}): {figure.alt}")
    return "\n\n".join(paragraphs) + "\n"


def export_figures(contents: Contents) -> None:
    """Replace the pictures in figures/, and their index."""
    figures = [figure for lesson in contents.notebooks for figure in tagged_figures(lesson)]
    for stale in lessons.FIGURES.glob("*.png"):
        stale.unlink()
    for figure in figures:
        (lessons.FIGURES / figure.file_name).write_bytes(figure.png)
    INDEX.write_bytes(index(contents).encode())
