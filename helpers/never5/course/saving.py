"""Add files to someone's folder without touching what is there."""

import errno
from collections.abc import Mapping
from pathlib import Path


def write_missing(folder: Path, files: Mapping[str, bytes]) -> tuple[list[str], list[str]]:
    """Write each file that `folder` lacks. Return the names written and the names left alone."""
    if folder.exists() and not folder.is_dir():
        raise OSError(errno.ENOTDIR, "it is a file, not a folder")
    written, kept = [], []
    for name, content in files.items():
        target = folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            file = target.open("xb")
        except FileExistsError:
            kept.append(name)
            continue
        try:
            with file:
                file.write(content)
        except BaseException:
            target.unlink()  # the next run would take half a file for someone's work
            raise
        written.append(name)
    return written, kept
