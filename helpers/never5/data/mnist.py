"""The copy of MNIST that ships with the course."""

import hashlib
import io
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

_FILE = Path(__file__).with_name("mnist.npz")
_FILE_SHA256 = "262c8fdbdd9350f0fee703f60e879e3ce749f8a9d7bb0d4c6a3d5490ac4aa0de"
_REMEDY = "Install never5 again or, in a git checkout, restore the file with `git restore`."


def load_mnist() -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """Return `X`, 70,000 rows of 784 pixels from 0 to 255, and `y`, the digit each row shows.

    The first 60,000 rows are the training set and the last 10,000 the test set. Pixels stay
    bytes because the same table as floats would not fit in Binder's guaranteed memory.
    """
    if not _FILE.is_file():
        raise FileNotFoundError(f"The MNIST data file {_FILE} is missing. {_REMEDY}")
    content = _FILE.read_bytes()
    if hashlib.sha256(content).hexdigest() != _FILE_SHA256:
        raise OSError(f"The MNIST data file {_FILE} is damaged: its checksum is wrong. {_REMEDY}")
    with np.load(io.BytesIO(content)) as arrays:
        return arrays["images"].reshape(-1, 28 * 28), arrays["labels"]
