import hashlib

import numpy as np
import pytest

from never5 import load_mnist
from never5.data import mnist


def test_the_digits_are_the_original_ones_in_the_original_order():
    X, y = load_mnist()
    assert (X.shape, X.dtype, y.shape, y.dtype) == ((70000, 784), np.uint8, (70000,), np.uint8)

    def md5_as_idx(magic, values, *sides):
        header = np.array([magic, len(values), *sides], ">u4").tobytes()
        return hashlib.md5(header + values.tobytes()).hexdigest()

    assert md5_as_idx(2051, X[:60000], 28, 28) == "6bbc9ace898e44ae57da46a324031adb"
    assert md5_as_idx(2049, y[:60000]) == "a25bea736e30d166cdddb491f175f624"
    assert md5_as_idx(2051, X[60000:], 28, 28) == "2646ac647ad5339dbf082846283269ea"
    assert md5_as_idx(2049, y[60000:]) == "27ae3e4e09519cfbb04c329615203637"


def test_changing_the_arrays_does_not_change_the_next_load():
    X, y = load_mnist()
    X[:], y[:] = 0, 0
    X, y = load_mnist()
    assert (X[0].max(), y[0]) == (255, 5)


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[: len(content) // 2],
        lambda content: content[:5000] + bytes([content[5000] ^ 1]) + content[5001:],
        lambda content: content.replace(b"\n", b"\r\n"),
    ],
    ids=["empty", "cut short", "one bit", "line endings"],
)
def test_a_damaged_file_is_called_damaged(damage, tmp_path, monkeypatch):
    copy = tmp_path / "mnist.npz"
    copy.write_bytes(damage(mnist._FILE.read_bytes()))
    monkeypatch.setattr(mnist, "_FILE", copy)
    with pytest.raises(OSError, match=r"mnist\.npz is damaged.*Install never5 again"):
        load_mnist()


def test_a_missing_file_is_called_missing(tmp_path, monkeypatch):
    monkeypatch.setattr(mnist, "_FILE", tmp_path / "mnist.npz")
    with pytest.raises(FileNotFoundError, match=r"mnist\.npz is missing"):
        load_mnist()
