"""Write whole files or nothing, and add them to someone's folder without touching what is there."""

import errno
import os
import shutil
import uuid
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path


def at_home(path: str | os.PathLike[str]) -> Path:
    """With ~ for the home folder. Path's own method refuses a mere name, such as ~scores.csv."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def write_whole(path: Path, content: bytes) -> None:
    """Whatever goes wrong, `path` holds all of `content` or is as it was. An error names `path`."""
    target = Path(os.path.realpath(path))
    partial = target.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
            path.write_bytes(content)
            return
        with partial.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            if not os.access(target, os.W_OK):
                raise OSError(errno.EACCES, os.strerror(errno.EACCES))
            shutil.copymode(target, partial)
        partial.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with suppress(OSError):
            partial.unlink()


def write_missing(folder: Path, files: Mapping[str, bytes]) -> tuple[list[str], list[str]]:
    """Write each file that `folder` lacks. Return the names written and the names left alone."""
    if folder.exists() and not folder.is_dir():
        raise OSError(errno.ENOTDIR, "it is a file, not a folder")
    written, kept = [], []
    for name, content in files.items():
        target = folder / name
        if os.path.lexists(target):
            kept.append(name)
        else:
            target.parent.mkdir(parents=True, exist_ok=True)
            write_whole(target, content)
            written.append(name)
    return written, kept
