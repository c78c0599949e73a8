"""Read and write what a fitted model answered, as one npz file for each fit."""

import io
import os
import warnings
from pathlib import Path
from typing import Any

import numpy as np

from never5.core.saving import write_whole
from never5.data.cache import cache_folder
from never5.fits.fingerprint import digest

Answers = dict[str, Any]

SHIPPED = Path(__file__).with_name("shipped")


def load(key: str) -> Answers | None:
    """The answers stored under `key`, or None if no intact file holds them."""
    shipped = [] if os.getenv("NEVER5_RETRAIN") == "1" else [SHIPPED]
    for folder in [*shipped, cache_folder()]:
        path = folder / f"{key}.npz"
        try:
            with path.open("rb") as file, np.load(file) as arrays:
                answers = dict(arrays)
            if str(answers.pop("seal", "")) != _seal(key, answers):
                raise ValueError("its checksum is wrong")
            return answers
        except (FileNotFoundError, NotADirectoryError):
            continue
        except Exception as error:  # zipfile, zlib and NumPy each raise their own on damage
            warnings.warn(f"Ignoring the damaged stored fit {path}: {error}", stacklevel=2)
    return None


def save(key: str, answers: Answers) -> None:
    """Keep the answers. Failing to do so only costs time, so it is a warning."""
    folder, content = cache_folder(), io.BytesIO()
    np.savez_compressed(content, seal=_seal(key, answers), **answers)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        write_whole(folder / f"{key}.npz", content.getvalue())  # another kernel may be reading it
    except OSError as error:
        warnings.warn(
            f"The result is right, but it could not be stored in {folder} ({error.strerror}), so "
            "it will be trained again next time. Set NEVER5_CACHE to a folder you can write to.",
            stacklevel=2,
        )


def _seal(key: str, answers: Answers) -> str:
    """A checksum over the key too, so that a file under the wrong name is refused."""
    return " ".join([key, *(f"{name}:{digest(answers[name])}" for name in sorted(answers))])
