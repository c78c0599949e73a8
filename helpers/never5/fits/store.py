"""Read and write what a fitted model answered, as one npz file for each fit."""

import contextlib
import os
import uuid
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import platformdirs
from numpy.typing import NDArray

from never5.fits.fingerprint import digest

Answers = dict[str, NDArray[Any]]

SHIPPED = Path(__file__).with_name("shipped")


def cache_folder() -> Path:
    """Where the fits that a learner trains are kept."""
    return Path(os.environ.get("NEVER5_CACHE") or platformdirs.user_cache_dir("never5"))


def load(key: str) -> Answers | None:
    """The answers stored under `key`, or None if no intact file holds them."""
    ignore_shipped = os.environ.get("NEVER5_RETRAIN") == "1"
    for folder in [cache_folder()] if ignore_shipped else [SHIPPED, cache_folder()]:
        path = folder / f"{key}.npz"
        try:
            return _read(path, key)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except Exception as error:  # zipfile, zlib and NumPy each raise their own on damage
            warnings.warn(f"Ignoring the damaged stored fit {path}: {error}", stacklevel=2)
    return None


def save(key: str, answers: Answers) -> None:
    """Keep the answers for next time. Failing to do so costs time, so it is only a warning."""
    folder = cache_folder()
    # Another kernel may be reading or writing this key: the file appears whole or not at all.
    partial = folder / f"{uuid.uuid4().hex}.partial"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as file:
            np.savez_compressed(file, allow_pickle=False, seal=_seal(key, answers), **answers)
        partial.replace(folder / f"{key}.npz")
    except OSError as error:
        warnings.warn(
            f"The result is right, but it could not be stored in {folder} ({error.strerror}), so "
            "it will be trained again next time. Set NEVER5_CACHE to a folder you can write to.",
            stacklevel=2,
        )
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()


def _read(path: Path, key: str) -> Answers:
    with path.open("rb") as file, np.load(file) as arrays:
        answers = dict(arrays)
    if str(answers.pop("seal", "")) != _seal(key, answers):
        raise ValueError("its checksum is wrong")
    return answers


def _seal(key: str, answers: Answers) -> str:
    """A checksum over the key too, so that a file under the wrong name is refused."""
    return " ".join([key, *(f"{name}:{digest(answers[name])}" for name in sorted(answers))])
