"""The frame of a report's figure, on which a topic draws."""

import itertools
from collections.abc import Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.figure import Figure

from never5.core.colours import COLOURS, INK
from never5.core.text import printable
from never5.plots.estimates import GUESSING
from never5.plots.style import literal
from never5.reports.blocks import Picture
from never5.reports.trial import Judged

# These avoid the colours of the four cells, precision and recall.
_COLOURS = [COLOURS["SGD"], COLOURS["forest"], "#882255", "#999933", INK]


class Panels:
    """A finished figure of two axes, with a style for each model and a legend of `keys`."""

    dashed = GUESSING

    def __init__(self, picture: Picture, models: Sequence[Judged]) -> None:
        self.figure = Figure()
        self.axes = self.figure.subplots(1, 2)
        self.keys: list[tuple[str, Artist]] = []
        looks = itertools.product(["-", "--", ":", "-."], _COLOURS)
        self.styles: dict[Judged, dict[str, Any]] = {
            model: {"color": colour, "linestyle": dashes, "linewidth": 1.8}
            for model, (dashes, colour) in zip(models, looks, strict=False)
        }
        picture.draw(self)
        names, handles = [printable(name) for name, _ in self.keys], [key for _, key in self.keys]
        columns = max(1, min(4, 80 // (max(map(len, names)) + 6)))
        self.figure.set_size_inches(8.6, 3.9 + 0.25 * -(-len(names) // columns))
        self.figure.legend(handles, map(literal, names), loc="outside lower center", ncols=columns)

    def diagonal(self, name: str) -> None:
        self.keys.append((name, self.axes[0].plot([0, 1], [0, 1], **GUESSING)[0]))
