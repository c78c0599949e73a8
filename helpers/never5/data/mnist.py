"""The copy of MNIST that ships with the course."""

import io
import zlib
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

_FILE = Path(__file__).with_name("mnist.npz")
_FILE_CRC = 0xDCA25257
_REMEDY = "Install never5 again or, in a git checkout, restore the file with `git restore`."


def load_mnist() -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """Load the 70,000 handwritten digits that ship with the course.

    The first 60,000 are the training set, and the last 10,000 the test set.

    Returns
    -------
    X : numpy.ndarray of uint8, shape (70000, 784)
        A row of 28 by 28 pixels for each image, from 0 (blank) to 255. They stay bytes because
        floats would not fit in Binder's guaranteed memory.
    y : numpy.ndarray of uint8, shape (70000,)
        The digit that each image shows.

    Examples
    --------
    >>> from never5 import load_mnist
    >>> X, y = load_mnist()
    >>> X.shape
    (70000, 784)
    >>> y[:5].tolist()
    [5, 0, 4, 1, 9]
    """
    if not _FILE.is_file():
        raise FileNotFoundError(f"{_FILE} is missing. {_REMEDY}")
    content = _FILE.read_bytes()
    if zlib.crc32(content) != _FILE_CRC:
        raise OSError(f"{_FILE} is damaged: its checksum is wrong. {_REMEDY}")
    with np.load(io.BytesIO(content)) as arrays:
        inked, ink, y = arrays["inked"], arrays["ink"], arrays["labels"]
    # Most pixels are blank: placing the others is quicker than inflating all.
    X = np.zeros((len(y), 28 * 28), np.uint8)
    X[np.unpackbits(inked, axis=1).view(bool)] = ink
    return X, y
