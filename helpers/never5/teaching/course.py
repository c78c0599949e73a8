"""Find the lessons, quote them, and copy them to a learner's folder."""

import errno
import json
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from never5.core.saving import write_missing

FIRST_LESSON = "00_start_here.ipynb"
SLIDE_STYLE = "rise.css"

_IN_A_WHEEL = Path(__file__).parents[1] / "lessons"
_IN_A_CHECKOUT = Path(__file__).parents[3] / "notebooks"


@dataclass(frozen=True)
class Lesson:
    """`link` leads to a copy of it from some folder, if one is near."""

    path: Path
    link: str | None

    @property
    def file(self) -> str:
        return self.path.name

    @property
    def title(self) -> str:
        return self._prose.partition("\n")[0].removeprefix("# ").replace(" ·", "")

    def key_points(self) -> list[str]:
        """As plain text."""
        section = self._prose.partition("## Key points")[2].partition("\n## ")[0]
        points = re.findall(r"^(?:-|\d\.) (.*)", section, re.MULTILINE)
        return [re.sub(r"[*`$]", "", point) for point in points]

    @cached_property
    def _prose(self) -> str:
        cells = json.loads(self.path.read_bytes())["cells"]
        return "\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown")


def lesson_paths() -> list[Path]:
    source = _IN_A_WHEEL if _IN_A_WHEEL.is_dir() else _IN_A_CHECKOUT
    if not (source / FIRST_LESSON).is_file():
        raise OSError(errno.ENOENT, "this installation has no lessons; install never5 again")
    return sorted(source.glob("[0-9][0-9]_*.ipynb"))


def lab_paths() -> list[Path]:
    return sorted(lesson_paths()[0].parent.glob("labs/*.ipynb"))


def notebook_paths() -> list[Path]:
    """The lessons, the labs, and the labs' worked solutions."""
    solutions = sorted(lesson_paths()[0].parent.glob("labs/solutions/*.ipynb"))
    return [*lesson_paths(), *lab_paths(), *solutions]


def notebook_called(name: str) -> str:
    """Its place in a copy of the course, from a lesson's number or a file's name."""
    paths = notebook_paths()
    for path in paths:
        is_its_number = name.isdigit() and path.name.startswith(f"{name:0>2}_")
        if is_its_number or name in (path.name, path.stem):
            return path.relative_to(paths[0].parent).as_posix()
    labs = ", ".join(path.stem for path in lab_paths())
    last = lesson_paths()[-1].name[:2]
    raise ValueError(
        f"there is no lesson {name!r}: they run from 00 to {last}, and the labs are {labs}"
    )


def lessons_near(folder: Path) -> dict[str, Lesson]:
    """The lessons by number, with links from `folder`."""
    lessons = {}
    for path in lesson_paths():
        links = (f"{place}{path.name}" for place in ("", "notebooks/", "../"))
        link = next((link for link in links if (folder / link).is_file()), None)
        lessons[path.name[:2]] = Lesson(path, link)
    return lessons


def copy_lessons(folder: Path) -> tuple[list[str], list[str]]:
    """Copy each notebook that `folder` lacks. Return the names copied and those left alone."""
    paths = notebook_paths()
    files = {path.relative_to(paths[0].parent).as_posix(): path.read_bytes() for path in paths}
    outcome = write_missing(folder, files)
    # jupyterlab-rise looks for the style only beside the notebook, and one lab has slides.
    style = paths[0].with_name(SLIDE_STYLE).read_bytes()
    write_missing(folder, {SLIDE_STYLE: style, f"labs/{SLIDE_STYLE}": style})
    return outcome
