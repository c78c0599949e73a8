"""A question to vote on for each lesson, and the deck that shows them."""

import tomllib
from dataclasses import dataclass

import nbformat
from nbformat.v4 import new_markdown_cell, new_notebook

from authoring.contents import read_contents
from authoring.lessons import METADATA
from authoring.prose import as_read
from authoring.source import Source

_TITLE = """\
# Votes

1. Vote alone.
2. Find someone who chose otherwise, and try to persuade them.
3. Vote again."""


@dataclass(frozen=True)
class Option:
    letter: str
    text: str
    reveals: str = ""


@dataclass(frozen=True)
class Vote:
    slide: int
    expect: str
    question: str
    why: str
    options: list[Option]

    @property
    def right(self) -> Option:
        (option,) = [option for option in self.options if not option.reveals]
        return option


def votes() -> dict[str, Vote]:
    found = {}
    for place, lesson in enumerate(read_contents().lessons):
        vote = tomllib.loads(Source(lesson.source).tagged("vote").node.source)
        options = [Option(a, **each) for a, each in zip("ABCD", vote.pop("options"), strict=True)]
        found[lesson.number] = Vote(slide=2 * place + 2, options=options, **vote)
    return found


def deck() -> str:
    slides = {"title": _TITLE}
    for lesson, vote in votes().items():
        options = "\n".join(f"- **{each.letter}.** {each.text}" for each in vote.options)
        slides[f"vote-{lesson}"] = f"## Vote {lesson}\n\n{vote.question}\n\n{options}"
        right = f"**{vote.right.letter}.** {vote.right.text}"
        slides[f"answer-{lesson}"] = f"## Answer {lesson}\n\n> {right}\n\n{vote.why}"
    cells = [
        new_markdown_cell(as_read(text), id=name, metadata={"slideshow": {"slide_type": "slide"}})
        for name, text in slides.items()
    ]
    return f"{nbformat.writes(new_notebook(cells=cells, metadata=METADATA))}\n"
