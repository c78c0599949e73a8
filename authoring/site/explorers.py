"""Run a lesson as far as its explorers, and keep what each would send to the browser."""

import contextlib
import io
import json
import zlib
from functools import cache
from pathlib import Path
from typing import Any
from unittest import mock

import matplotlib.pyplot as plt
import numpy as np
from anywidget import AnyWidget
from nbformat import NotebookNode

from authoring.executing import execute
from authoring.folding import has_tag
from authoring.notebook import code_cells
from authoring.outline import makes_explorer
from authoring.site.stored import store
from never5 import load_mnist, plots
from never5.explorers.base import pack_images

_BYTES = 28 * 28 // 4


def explorers_of(notebook: NotebookNode, static: Path) -> dict[str, str]:
    """The address of each explorer's state, by its cell's id."""
    cells = [cell for cell in code_cells(notebook) if not has_tag(cell, "exercise")]
    wanted = [cell.id for cell in cells if makes_explorer(cell.source)]
    found: dict[str, str] = {}
    names = {"__name__": "__main__"}
    plt.switch_backend("agg")
    with (
        mock.patch.object(plots, "show", lambda alt: plt.close()),
        contextlib.redirect_stdout(io.StringIO()),
        plt.rc_context(),
    ):
        for cell in cells:
            if len(found) == len(wanted):
                break
            value = execute(cell.source, cell.id, names)
            if cell.id in wanted:
                found[cell.id] = _stored(value, static)
    return found


def _stored(explorer: Any, static: Path) -> str:
    state = explorer.get_state(set(explorer.keys) - {*AnyWidget().keys, "_css", "_esm"})
    data = state["_data"] = dict(state["_data"])
    digits, rows = _digits()
    if data.get("images") and data["images"] != digits:
        # A few of the digits: name them, and the page takes them from the file of all.
        data["imageRows"] = [rows[image] for image in _each_image(data["images"])]
        data["images"] = digits
    described = {"kind": type(explorer).__name__, "state": state}
    text = json.dumps(described, sort_keys=True, default=lambda part: _as_file(part, static))
    return store(text.encode(), ".json", static)


def _as_file(content: bytes, static: Path) -> dict[str, str]:
    return {"file": store(content, ".bin", static)}


@cache
def _digits() -> tuple[bytes, dict[bytes, int]]:
    packed = pack_images(np.asarray(load_mnist()[0][:60000]))
    return packed, {image: row for row, image in enumerate(_each_image(packed))}


def _each_image(packed: bytes) -> list[bytes]:
    pixels = zlib.decompress(packed)
    return [pixels[start : start + _BYTES] for start in range(0, len(pixels), _BYTES)]
