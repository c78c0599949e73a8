"""A report as HTML: a piece for a notebook, or a page that needs no other file."""

import base64
import warnings
from pathlib import Path
from typing import Any

import matplotlib

from never5.core.text import printable
from never5.explorers.base import pack_ranking, script, styles, threshold_text
from never5.plots.style import STYLE, png_of
from never5.reports import layout
from never5.reports.blocks import Picture, Section
from never5.reports.figures import Panels
from never5.reports.trial import Trial
from never5.teaching.course import lessons_near
from never5.teaching.templates import templates

# Shared among the models. At 16 bytes each, and a third more as text, they come to 2.6 MB.
MOST_THRESHOLDS = 120_000

# The width of A4 in ems of a table's text. A notebook has larger text, and prompts beside it.
_PAPER, _PAPER_IN_A_NOTEBOOK = 56, 44

_TEMPLATES = templates(Path(__file__).with_name("web"))


def as_fragment(title: str, sections: list[Section], trial: Trial) -> str:
    html = _render(
        "report.html.jinja", title, sections, trial, Path.cwd(), paper=_PAPER_IN_A_NOTEBOOK
    )
    return html.strip()


def as_page(title: str, sections: list[Section], trial: Trial, folder: Path) -> str:
    """`folder` is where the page will be saved."""
    return _render(
        "page.html.jinja",
        title,
        sections,
        trial,
        folder,
        paper=_PAPER,
        explorer=_explorer_data(trial) if trial.rankings else None,
        explorer_module=_base64(script("alone.js").encode()),
        explorer_css=styles("threshold.css"),
    )


def _render(
    template: str, title: str, sections: list[Section], trial: Trial, folder: Path, **more: Any
) -> str:
    def drawn(picture: Picture) -> tuple[str, int]:
        # No pyplot, and the settings are put back: the reader's own figures are left alone.
        with matplotlib.rc_context(STYLE), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
            return png_of(Panels(picture, trial.models).figure)

    return _TEMPLATES.get_template(template).render(
        more,
        title=title,
        sections=sections,
        drawn=drawn,
        layout=layout,
        lessons=lessons_near(folder),
    )


def _explorer_data(trial: Trial) -> dict[str, Any]:
    models, thresholds = [], {}
    for number, (model, ranking) in enumerate(trial.rankings.items(), 1):
        name, cut = model.name, model.threshold or 0.0
        few = ranking.thinned(MOST_THRESHOLDS // len(trial.rankings), keep=cut)
        shown = name if printable(name) == name else f"{number}. {printable(name)}"
        packed = pack_ranking(shown, few) | {"order": b"", "isThinned": few is not ranking}
        models.append({k: _base64(v) if isinstance(v, bytes) else v for k, v in packed.items()})
        thresholds[shown] = threshold_text(cut)
    classes = [printable(name) for name in trial.data.classes]
    return {"classes": classes, "models": models, "thresholds": thresholds}


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
