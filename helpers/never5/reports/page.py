"""A report as HTML: a piece for a notebook, or a page that needs no other file."""

import base64
import re
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import matplotlib.style
import numpy as np

from never5.core.ranking import natural_threshold
from never5.core.text import printable
from never5.explorers.base import pack_ranking, script, styles, threshold_text
from never5.plots.style import STYLE, png_of
from never5.reports.blocks import Curve, Document, Picture
from never5.reports.figures import Key, draw, short_names
from never5.reports.words.numbers import exact
from never5.teaching.course import lessons_near
from never5.teaching.templates import templates

# Shared among the models. At 16 bytes each, or 24 with weights, they come to 2.6 MB as text.
MOST_THRESHOLDS, MOST_WITH_WEIGHTS = 120_000, 80_000

# Flags and numbers that a browser would break at a hyphen. Splitting puts them at the odd places.
_HYPHENATED = re.compile(r"((?<![\w.-])(?:--[a-z][a-z-]{0,20}|-?\d[\d.]{0,24}e-\d+)(?![\w-]))")

_TEMPLATES = templates(Path(__file__).with_name("web"))


def as_fragment(document: Document) -> str:
    return _render("report.html.jinja", document, Path.cwd()).strip()


def as_page(document: Document, folder: Path) -> str:
    """`folder` is where the page will be saved."""
    explorer, starts = _explorer(document)
    return _render(
        "page.html.jinja",
        document,
        folder,
        explorer=explorer,
        starts=starts,
        explorer_module=_base64(script("alone.js").encode()),
        explorer_css=styles("threshold.css"),
    )


def _render(template: str, document: Document, folder: Path, **more: Any) -> str:
    def drawn(picture: Picture) -> tuple[list[tuple[str, str, int]], Sequence[Key], str]:
        # No pyplot, and the settings are put back: the reader's own figures are left alone.
        style: list[Any] = ["default", STYLE, {"font.size": 10}]
        with matplotlib.style.context(style), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
            panels, keys, note = draw(picture, document.models)
            return [(alt, *png_of(figure)) for alt, figure in panels.items()], keys, note

    return _TEMPLATES.get_template(template).render(
        more,
        title=document.title,
        sections=document.sections,
        drawn=drawn,
        is_large=_is_large,
        around_hyphens=_HYPHENATED.split,
        lessons=lessons_near(folder),
    )


def _is_large(matrix: Sequence[Sequence[str]]) -> bool:
    """Too large for paper, by its classes or by the digits in its counts."""
    digits = max(len(count) for row in matrix for count in row[1:])
    return len(matrix) > 10 or len(matrix) * digits > 50


def _explorer(document: Document) -> tuple[dict[str, Any], dict[str, list[str]]]:
    """Its data, and the models by the words for where they start."""
    names, models, thresholds = short_names(document.models), [], {}
    starts: dict[str, list[str]] = {}
    for curve in document.curves:
        name, ranking, (cut, where) = names[curve.name], curve.ranking, _start(curve)
        most = MOST_WITH_WEIGHTS if ranking.positives_below.dtype.kind == "f" else MOST_THRESHOLDS
        few = ranking.thinned(most // len(document.curves), keep=cut)
        packed = pack_ranking(name, few) | {"order": b"", "isThinned": few is not ranking}
        models.append({k: _base64(v) if isinstance(v, bytes) else v for k, v in packed.items()})
        thresholds[name] = threshold_text(cut)
        starts.setdefault(where, []).append(f'"{name}"')
    classes = [printable(name) for name in document.classes]
    return {"classes": classes, "models": models, "thresholds": thresholds}, starts


def _start(curve: Curve) -> tuple[float, str]:
    _, ranking, threshold, cells = curve
    if not cells:
        return natural_threshold(ranking.levels), "at a place that nobody chose"
    if threshold is not None:
        return threshold, f"at the verdict's threshold of {exact(threshold)}"
    tn, _, fn, _ = cells
    gaps = np.abs(ranking.negatives_below - tn) + np.abs(ranking.positives_below - fn)
    where = "at a threshold that gives the same counts as the file's own labels"
    if gaps.min() > 1e-9 * sum(cells):
        where = "as near as a threshold gets to the counts of the file's own labels"
    return ranking.threshold_at(int(gaps.argmin())), where


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
