"""Colours, matplotlib settings, and showing a figure with its alt text."""

import base64
import html
import io
from typing import Any

import matplotlib.pyplot as plt
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from PIL import Image

from never5.core.colours import COLOURS, INK, MUTED

_SCREEN_DPI = 96
_SHARPNESS = 2  # image pixels for each screen pixel, for projectors and dense displays
_DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")

STYLE: dict[Any, Any] = {
    "figure.figsize": (7.5, 4),
    "figure.constrained_layout.use": True,
    "font.size": 11,
    "text.color": INK,
    "axes.edgecolor": MUTED,
    "axes.prop_cycle": cycler(
        color=[COLOURS[name] for name in ("SGD", "forest", "precision", "recall")]
    ),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlepad": 10,
    "axes.titlesize": 12,
    "axes.titleweight": "bold",
    "legend.frameon": False,
    "lines.linewidth": 2.2,
}


def use_style() -> None:
    """Give every later matplotlib and seaborn figure the course's look.

    Returns
    -------
    None
        It changes matplotlib's `rcParams`.

    Examples
    --------
    >>> import matplotlib.pyplot as plt
    >>> from never5 import plots
    >>> plots.use_style()
    >>> plt.rcParams["axes.spines.top"]
    False
    """
    plt.rcParams.update(STYLE)


def axes(ax: Axes | None, width: float, height: float) -> Axes:
    """The axes to draw on: those given, or else a new figure's."""
    return ax or plt.subplots(figsize=(width, height))[1]


def hide_spines_and_ticks(ax: Axes) -> None:
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


def score_label(score: float) -> str:
    if 0 < abs(score) < 0.005:  # which would be written as 0.00
        return f"{score:.2g}".replace("-", "−")
    places = 0 if abs(score) >= 100 or score == 0 else 2
    return f"{score:,.{places}f}".replace("-", "−")


def digit_words(digit: int) -> tuple[str, str]:
    """Name a digit, for a title or a label.

    Parameters
    ----------
    digit : int
        From 0 to 9.

    Returns
    -------
    tuple of str
        What to call one such digit, and several.

    Examples
    --------
    >>> from never5 import plots
    >>> plots.digit_words(6)
    ('six', 'sixes')
    """
    if digit not in range(10):
        raise ValueError(f"digit must be a whole number from 0 to 9, not {digit!r}.")
    word = _DIGITS[int(digit)]
    plural = "sixes" if word == "six" else f"{word}s"
    return word, plural


def literal(text: object) -> str:
    """Someone else's text, in which matplotlib must not take dollar signs for mathematics."""
    return str(text).replace("$", r"\$")


def show(alt: str) -> None:
    """Show the current figure, like `plt.show()`, with text for screen readers.

    Parameters
    ----------
    alt : str
        What the figure shows, for someone who cannot see it.

    Returns
    -------
    None
        The figure appears under the cell, and is closed.

    Examples
    --------
    >>> from never5 import plots
    >>> ax = plots.fold_diagram(3)
    >>> plots.show("Each of three models predicts one fold.")
    {...Figure: Each of three models predicts one fold...}
    """
    bundle, metadata = picture(alt)
    display(bundle, metadata=metadata, raw=True)


def png_of(figure: Figure) -> tuple[str, int]:
    """The figure as a PNG in base 64, and the width at which to show it."""
    # Drawn once, where `savefig` would go through the whole figure twice.
    figure.set(dpi=_SCREEN_DPI * _SHARPNESS, facecolor="white")
    pixels, size = FigureCanvasAgg(figure).print_to_buffer()  # type: ignore[no-untyped-call]
    drawn = Image.frombuffer("RGBA", size, pixels)
    # A palette makes the file a third of the size, and a notebook holds it twice.
    image = drawn.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE)
    png = io.BytesIO()
    image.save(png, format="png")
    return base64.b64encode(png.getvalue()).decode(), image.width // _SHARPNESS


def picture(alt: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """Close the current figure, and return it as a notebook output's data and metadata."""
    figure = plt.gcf()
    png, width = png_of(figure)
    plt.close(figure)
    # JupyterLab drops a PNG output's alt text but keeps an <img>'s. Other readers use the PNG.
    tag = f'<img alt="{html.escape(alt)}" width="{width}" src="data:image/png;base64,{png}">'
    return (
        {"text/html": tag, "image/png": png, "text/plain": f"Figure: {alt}"},
        {"image/png": {"width": width, "alt": alt}},
    )
