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
    """Return `X`, 70,000 rows of 784 pixels from 0 to 255, and `y`, the digit each row shows.

    The first 60,000 rows are the training set and the last 10,000 the test set. Pixels stay
    bytes because the same table as floats would not fit in Binder's guaranteed memory.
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
    for pixels, bits in zip(X.reshape(500, -1), inked.reshape(500, -1), strict=True):
        (places,) = np.unpackbits(bits).view(bool).nonzero()
        pixels[places], ink = ink[: len(places)], ink[len(places) :]
    return X, y
