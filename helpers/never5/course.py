"""Find the lessons and copy them to a learner's folder."""

import errno
from pathlib import Path

FIRST_LESSON = "00_start_here.ipynb"

_IN_A_WHEEL = Path(__file__).parent / "lessons"
_IN_A_CHECKOUT = Path(__file__).parents[2] / "notebooks"


def copy_lessons(folder: Path) -> tuple[list[str], list[str]]:
    """Copy each lesson that `folder` lacks. Return the names copied and the names left alone."""
    source = _IN_A_WHEEL if _IN_A_WHEEL.is_dir() else _IN_A_CHECKOUT
    if not (source / FIRST_LESSON).is_file():
        raise OSError(errno.ENOENT, "this installation has no lessons; install never5 again")
    if folder.exists() and not folder.is_dir():
        raise OSError(errno.ENOTDIR, "it is a file, not a folder")
    folder.mkdir(parents=True, exist_ok=True)
    copied, kept = [], []
    for lesson in sorted(source.glob("[0-9][0-9]_*.ipynb")):
        target = folder / lesson.name
        try:
            file = target.open("xb")
        except FileExistsError:
            kept.append(lesson.name)
            continue
        try:
            with file:
                file.write(lesson.read_bytes())
        except BaseException:
            target.unlink()  # the next run would take half a lesson for the learner's work
            raise
        copied.append(lesson.name)
    return copied, kept
