"""The table of contents, and the tables and links that are made from it."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

from authoring.lessons import NOTEBOOKS, ROOT

CONTENTS = ROOT / "authoring" / "contents.toml"
SOURCES = ROOT / "authoring" / "sources"
README = ROOT / "README.md"
_README_HEAD = "| Lesson | What it covers | Minutes |\n|:--|:--|--:|\n"
_ROAD_HEAD = "| Lesson | The question it answers |\n|:--|:--|\n"


@dataclass(frozen=True)
class Entry:
    name: str
    title: str
    minutes: int
    covers: str
    question: str = ""

    @property
    def number(self) -> str:
        return self.name[:2]

    @property
    def source(self) -> Path:
        return SOURCES / f"{self.name}.py"

    @property
    def notebook(self) -> Path:
        return NOTEBOOKS / f"{self.name}.ipynb"

    def link(self, folder: str = "") -> str:
        return f"[{self.number} {self.title}]({folder}{self.notebook.name})"


@dataclass(frozen=True)
class Part:
    title: str
    ending: str
    lessons: list[Entry]


@dataclass(frozen=True)
class Contents:
    parts: list[Part]

    @property
    def lessons(self) -> list[Entry]:
        return [lesson for part in self.parts for lesson in part.lessons]

    def onward(self, lesson: Entry) -> str:
        """The last lines of a lesson."""
        endings = [part.ending for part in self.parts if part.lessons[-1] == lesson]
        if lesson == self.lessons[-1]:
            return " ".join([*endings, f"[Back to the start]({self.lessons[0].notebook.name})"])
        following = self.lessons[self.lessons.index(lesson) + 1]
        return "\n\n".join([*endings, f"**Next:** {following.link()}"])

    def road_ahead(self, lesson: Entry) -> list[str]:
        """A table for each part, of every lesson but this one."""
        return [
            f"**{part.title}**\n\n{_ROAD_HEAD}"
            + "\n".join(f"| {e.link()} | {e.question} |" for e in part.lessons if e != lesson)
            for part in self.parts
        ]

    def in_readme(self, readme: str) -> str:
        """The README, with the rows of its table of lessons written afresh."""
        before, head, after = readme.partition(_README_HEAD)
        if not head:
            raise ValueError(f"The README has no table that begins:\n{_README_HEAD}")
        rows = [f"| {e.link('notebooks/')} | {e.covers} | {e.minutes} |\n" for e in self.lessons]
        return "".join([before, head, *rows, re.sub(r"\A(\|.*\n)*", "", after)])


def read_contents() -> Contents:
    parts = tomllib.loads(CONTENTS.read_text(encoding="utf-8"))["part"]
    return Contents(
        [Part(p["title"], p["ending"], [Entry(**each) for each in p["lesson"]]) for p in parts]
    )
