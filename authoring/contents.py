"""The table of contents, and the tables and links that are made from it."""

import posixpath
import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from authoring.lessons import NOTEBOOKS, ROOT

CONTENTS = ROOT / "authoring" / "contents.toml"
SOURCES = ROOT / "authoring" / "sources"
README = ROOT / "README.md"
PATHS_PAGE = ROOT / "docs" / "paths.md"
_README_HEAD = "| Lesson | What it covers | Minutes |\n|:--|:--|--:|\n"
_PATH_HEAD = "| Lesson | The sections to read | Minutes |\n|:--|:--|--:|\n"
_ROAD_HEAD = "| Lesson | The question it answers |\n|:--|:--|\n"


@dataclass(frozen=True)
class Entry:
    name: str
    title: str
    minutes: int
    covers: str = ""
    question: str = ""
    folder: str = "."

    @property
    def number(self) -> str:
        """What the command line calls it."""
        return self.name[:2]

    @property
    def heading(self) -> str:
        return f"{self.number} · {self.title}"

    @property
    def label(self) -> str:
        return f"{self.number} {self.title}"

    @property
    def source(self) -> Path:
        return SOURCES / self.folder / f"{self.name}.py"

    @property
    def notebook(self) -> Path:
        return NOTEBOOKS / self.folder / f"{self.name}.ipynb"

    def address(self, start: str = ".") -> str:
        """From a folder, which is given relative to the notebooks."""
        place = f"/notebooks/{self.folder}/{self.name}.ipynb"
        return posixpath.relpath(place, f"/notebooks/{start}")

    def link(self, start: str = ".") -> str:
        return f"[{self.label}]({self.address(start)})"


@dataclass(frozen=True)
class Lab(Entry):
    """`after` is the number of the lesson that it follows. Without one, it suits any time.

    `again` is the number of a later lesson that sends the learner back to it.
    """

    folder: str = "labs"
    after: str = ""
    again: str = ""
    optional: bool = False

    @property
    def number(self) -> str:
        return self.name

    @property
    def heading(self) -> str:
        return f"Lab · {self.title}"

    @property
    def label(self) -> str:
        return f"Lab: {self.title}"


@dataclass(frozen=True)
class Solution(Lab):
    """A lab worked through. Only that lab links to it."""

    folder: str = "labs/solutions"

    @property
    def heading(self) -> str:
        return f"Worked solution · {self.title}"


@dataclass(frozen=True)
class Part:
    title: str
    ending: str
    lessons: list[Entry]


@dataclass(frozen=True)
class Stop:
    """What the short path takes from the lesson with this number."""

    lesson: str
    minutes: int
    sections: list[str]


@dataclass(frozen=True)
class Contents:
    parts: list[Part]
    labs: list[Lab] = field(default_factory=list)
    solutions: list[Solution] = field(default_factory=list)
    stops: list[Stop] = field(default_factory=list)

    @property
    def lessons(self) -> list[Entry]:
        return [lesson for part in self.parts for lesson in part.lessons]

    @property
    def notebooks(self) -> list[Entry]:
        return [*self.lessons, *self.labs, *self.solutions]

    def steps(self, part: Part) -> list[Entry]:
        """Its lessons, with the labs at their places."""
        steps: list[Entry] = []
        for lesson in part.lessons:
            steps += [lesson, *self._labs_after(lesson.number)]
        if part == self.parts[-1]:
            steps += self._labs_after("")
        return steps

    def onward(self, entry: Entry) -> str:
        """The last lines of a lesson or a lab."""
        here = entry.folder
        number = entry.after if isinstance(entry, Lab) else entry.number
        later = [lesson for lesson in self.lessons if number and lesson.number > number]
        ahead = [later[0].link(here)] if later else []
        lines = [part.ending for part in self.parts if part.lessons[-1] == entry]
        lines += [
            f"Now go back to {lab.link(here)}, where all that you have learned since is in play."
            for lab in self.labs
            if lab.again == entry.number
        ]
        if lines or isinstance(entry, Lab):
            lines += [
                f"To see what has stayed with you, try {lab.link(here)} on another day."
                for lab in self._labs_after("")
                if lab != entry and not (isinstance(entry, Lab) and entry.optional)
            ]
        labs = self._labs_after(number)
        if isinstance(entry, Lab):
            labs = labs[labs.index(entry) + 1 :] if entry in labs else []
        lines += [f"**Optional:** {x.link(here)}. {x.question}" for x in labs if x.optional]
        ahead = [*(lab.link(here) for lab in labs if not lab.optional), *ahead]
        if ahead:
            lines.append(f"**Next:** {', and then '.join(ahead)}")
        if not later:
            lines.append(f"[Back to the start]({self.lessons[0].address(here)})")
        return "\n\n".join(lines)

    def lesson_of(self, stop: Stop) -> Entry:
        return next(lesson for lesson in self.lessons if lesson.number == stop.lesson)

    @property
    def short_minutes(self) -> int:
        return sum(stop.minutes for stop in self.stops)

    def in_readme(self, readme: str) -> str:
        """The README, with the rows of its table of lessons written afresh."""
        steps = [step for part in self.parts for step in self.steps(part)]
        rows = [f"| {e.link('..')} | {e.covers} | {e.minutes} |" for e in steps]
        return _with_rows(readme, _README_HEAD, rows)

    def in_paths_page(self, page: str) -> str:
        """docs/paths.md, with the rows of the short path and of the whole course written afresh."""
        links = {lesson.number: lesson.link("../docs") for lesson in self.lessons}
        stops = [
            f"| {links[stop.lesson]} | {' · '.join(stop.sections)} | {stop.minutes} |"
            for stop in self.stops
        ]
        road = []
        for part in self.parts:
            road.append(f"| **{part.title}** | |")
            road += [
                f"| {e.link('../docs')} | {e.question} |" for e in self.steps(part) if e.question
            ]
        return _with_rows(_with_rows(page, _PATH_HEAD, stops), _ROAD_HEAD, road)

    def _labs_after(self, number: str) -> list[Lab]:
        return [lab for lab in self.labs if lab.after == number]


def _with_rows(page: str, head: str, rows: list[str]) -> str:
    before, found, after = page.partition(head)
    if not found:
        raise ValueError(f"The page has no table that begins:\n{head}")
    table = head + "".join(f"{row}\n" for row in rows)
    return before + table + re.sub(r"\A(\|.*\n)*", "", after)


def read_contents() -> Contents:
    listed = tomllib.loads(CONTENTS.read_text(encoding="utf-8"))
    parts = [
        Part(part["title"], part["ending"], [Entry(**each) for each in part["lesson"]])
        for part in listed["part"]
    ]
    return Contents(
        parts,
        [Lab(**each) for each in listed["lab"]],
        [Solution(**each) for each in listed["solution"]],
        [Stop(**each) for each in listed["stop"]],
    )
