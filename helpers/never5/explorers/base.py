"""What the explorers share: their scripts and styles, their images, and a still picture."""

import base64
import re
import zlib
from collections.abc import Collection
from pathlib import Path
from typing import Any

import anywidget
import numpy as np
from IPython.display import display
from numpy.typing import ArrayLike, NDArray
from traitlets import Dict, TraitError

from never5.core.checking import require_length
from never5.core.colours import COLOURS, TEXT_ON
from never5.core.ranking import Ranking, as_threshold
from never5.plots.style import picture

_WEB = Path(__file__).parent / "web"
_PIXELS = 28 * 28

# The browser holds changes back until they pause, so an echo of an earlier one would undo them.
SYNCED = {"sync": True, "echo_update": False}

_HOW_TO_EXPLORE = "<p><b>This is a picture. To explore, choose Run ▸ Run All Cells.</b></p>"
# Saved with the picture, so it still applies when the kernel and the widget's own styles are gone.
_ONE_OF_THE_TWO = """<style>
.jp-OutputArea-child:has(+ * .n5-still):has(> .lm-Panel):not(:has(.n5)),
.jp-OutputArea-child:has(.n5) + * .n5-still > * { display: none !important; }
</style>"""


def script(name: str) -> str:
    """A module of web/, with the modules that it imports written into it as data URLs."""

    def embedded(match: re.Match[str]) -> str:
        content = base64.b64encode(script(match[1]).encode()).decode()
        return f'from "data:text/javascript;base64,{content}"'

    return re.sub(r'from "\./([\w.]+)"', embedded, (_WEB / name).read_text(encoding="utf-8"))


def styles(*names: str) -> str:
    colours = "".join(f"--{key}: {colour};" for key, colour in COLOURS.items())
    colours += "".join(f"--on-{key}: {colour};" for key, colour in TEXT_ON.items())
    sheets = ((_WEB / sheet).read_text(encoding="utf-8") for sheet in ("shared.css", *names))
    return "\n".join([f".n5 {{{colours}}}", *sheets])


def as_images(images: ArrayLike, cases: int) -> NDArray[np.uint8]:
    pixels = np.asarray(images)
    if pixels.shape[1:] not in ((_PIXELS,), (28, 28)):
        raise ValueError(f"images must each be 28 by 28 pixels, but the shape is {pixels.shape}.")
    require_length(cases, len(pixels), "images")
    if pixels.dtype.kind not in "iuf" or not (pixels.min() >= 0 and 1 < pixels.max() <= 255):
        raise ValueError("images must have pixels on the scale from 0 to 255.")
    return pixels.reshape(-1, _PIXELS).astype(np.uint8, copy=False)


def pack_images(images: NDArray[np.uint8]) -> bytes:
    """Four shades, four pixels to a byte, deflated: few enough bytes to send all of MNIST."""
    packed = np.zeros((len(images), _PIXELS // 4), np.uint8)
    for place in range(4):
        shades = images[:, place::4] >> 6  # the top two bits
        packed |= shades << (2 * place)
    return zlib.compress(packed.tobytes(), level=1)


def pack_ranking(name: str, ranking: Ranking) -> dict[str, Any]:
    is_weighted = ranking.positives_below.dtype.kind == "f"
    counts = "<f8" if is_weighted else "<u4"
    return {
        "name": name,
        "isWeighted": is_weighted,
        "order": ranking.order.astype("<u4").tobytes(),
        "levels": ranking.levels.astype("<f8").tobytes(),
        "negativesBelow": ranking.negatives_below.astype(counts).tobytes(),
        "positivesBelow": ranking.positives_below.astype(counts).tobytes(),
    }


def threshold_text(threshold: float) -> str:
    """Thresholds travel as text, since JSON has no infinity."""
    return repr(as_threshold(threshold)).replace("inf", "Infinity")


def one_of(value: Any, options: Collection[Any], name: str) -> Any:
    if value not in options:
        raise TraitError(f"{name} must be one of {list(options)}, not {value!r}.")
    return value


class Explorer(anywidget.AnyWidget):
    """A widget that also carries a picture of itself, which shows when it has no kernel."""

    _data = Dict().tag(**SYNCED)

    def _draw_still(self) -> str:
        """Draw the present state on a new matplotlib figure, and return its alt text."""
        raise NotImplementedError

    def _ipython_display_(self) -> None:
        # Two outputs, since JupyterLab would prefer a dead widget to a picture in the same one.
        live, _ = self._repr_mimebundle_() or ({}, {})
        display(live | {"text/plain": ""}, raw=True)
        still, metadata = picture(self._draw_still())
        inside = _ONE_OF_THE_TWO + _HOW_TO_EXPLORE + still["text/html"]
        still["text/html"] = f'<div class="n5-still">{inside}</div>'
        display(still, metadata=metadata, raw=True)
