"""A report as HTML: a piece for a notebook, or a page that needs no other file."""

import base64
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jinja2
import matplotlib
from matplotlib.figure import Figure

from never5.course import lessons as course
from never5.explorers.base import pack_ranking, script, styles, threshold_text
from never5.plots.style import COLOURS, STYLE, TEXT_ON, png_of
from never5.reading.words import printable
from never5.reports import figures
from never5.reports.analysis import Analysis
from never5.reports.blocks import Section

# Shared among the models. At 16 bytes each, and a third more as text, they come to 2.6 MB.
MOST_THRESHOLDS = 120_000

_WEB = Path(__file__).parent / "web"
_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(_WEB), autoescape=True, undefined=jinja2.StrictUndefined,
    trim_blocks=True, lstrip_blocks=True,
)  # fmt: skip


def as_fragment(title: str, sections: Sequence[Section], analysis: Analysis) -> str:
    return _render("report.html.jinja", title, sections, analysis, Path.cwd(), explorer=None)


def as_page(title: str, sections: Sequence[Section], analysis: Analysis, folder: Path) -> str:
    """`folder` is where the page will be saved."""
    return _render(
        "page.html.jinja", title, sections, analysis, folder,
        explorer=_explorer_data(analysis) if analysis.rankings else None,
        explorer_module=_base64(script("alone.js").encode()),
        explorer_css=styles("threshold.css"),
    )  # fmt: skip


def _render(
    template: str, title: str, sections: Sequence[Section], analysis: Analysis, folder: Path,
    **more: Any,
) -> str:  # fmt: skip
    def picture(name: str) -> dict[str, Any]:
        # No pyplot, and the settings are put back: the reader's own figures are left alone.
        with matplotlib.rc_context(STYLE), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
            figure = Figure()
            alt = getattr(figures, name)(figure, analysis)
            png, width = png_of(figure)
        return {"png": png, "width": width, "alt": alt}

    return _TEMPLATES.get_template(template).render(
        title=title, sections=sections, picture=picture, lessons=course.lessons_near(folder),
        colours=COLOURS, text_on=TEXT_ON, **more,
    )  # fmt: skip


def _explorer_data(analysis: Analysis) -> dict[str, Any]:
    cuts = {model["name"]: model["threshold"] for model in analysis.facts["models"]}
    models, thresholds = [], {}
    for number, (name, ranking) in enumerate(analysis.rankings.items(), 1):
        few = ranking.thinned(MOST_THRESHOLDS // len(analysis.rankings), keep=cuts[name])
        shown = printable(name) if printable(name) == name else f"{number}. {printable(name)}"
        packed = pack_ranking(shown, few) | {"order": b"", "isThinned": few is not ranking}
        models.append({k: _base64(v) if isinstance(v, bytes) else v for k, v in packed.items()})
        thresholds[shown] = threshold_text(cuts[name])
    classes = [printable(name) for name in analysis.predictions.classes]
    return {"classes": classes, "models": models, "thresholds": thresholds}


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
