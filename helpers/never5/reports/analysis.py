"""The topics put together, as text, JSON or a page."""

import functools
import math
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from never5.core.saving import write_whole
from never5.core.text import flag, printable, quoted
from never5.reports.blocks import Bullets, Section
from never5.reports.text import as_text
from never5.reports.topics.baseline import Baseline
from never5.reports.topics.calibration import Calibration
from never5.reports.topics.comparisons import Comparisons
from never5.reports.topics.conclusion import Conclusion, Findings
from never5.reports.topics.costs import Costs
from never5.reports.topics.curves import Curves
from never5.reports.topics.errors import Errors
from never5.reports.topics.inputs import Inputs
from never5.reports.topics.matrix import Matrix
from never5.reports.topics.requirements import Requirements
from never5.reports.topics.slices import Slices
from never5.reports.trial import Topic, Trial

MOST_CELLS = 20_000_000
_OUR_PAGE = b'<meta name="generator" content="never5 report">'


def check_size_of_json(trial: Trial) -> None:
    if (cells := len(trial.models) * len(trial.sizes) ** 2) > MOST_CELLS:
        raise ValueError(
            f"The JSON would hold {len(trial.models)} matrices of {len(trial.sizes):,} "
            f"classes. That is {cells:,} cells, and the limit is {MOST_CELLS:,}. Choose fewer "
            f"models at a time with {flag('score')}."
        )


class Report:
    """Shows itself in a notebook, and prints as a short summary."""

    def __init__(self, trial: Trial, tuning: Topic, command: str) -> None:
        self._trial, path = trial, trial.data.path
        self._title = "Never5 report" + (f" on {printable(path.name)}" if path else "")
        read, counted, ranked = Inputs(trial, command), Matrix(trial), Curves(trial)
        to_beat, costed, compared = (
            Baseline(trial, counted, ranked),
            Costs(trial),
            Comparisons(trial),
        )
        required, sliced = Requirements(trial), Slices(trial)
        topics = [
            read,
            tuning,
            required,
            to_beat,
            counted,
            ranked,
            compared,
            Calibration(trial),
            costed,
            sliced,
            Errors(trial),
        ]
        self._warnings = [warning for topic in topics for warning in topic.warnings()]
        # A fault in the ranking comes first, since it may explain the rest.
        warners = dict.fromkeys([ranked, to_beat, costed, *topics])
        for model in trial.models:
            whose = f"{quoted(model.name)}: " if len(trial.models) > 1 else ""
            self._warnings += [
                whose + each for topic in warners for each in topic.warnings_of(model)
            ]
        speakers = [counted, to_beat, required, costed, ranked, sliced]
        findings = Findings(speakers, counted, ranked, compared, required)
        conclusion = Conclusion(trial, findings, list(read.doubts), len(self._warnings))
        self._topics = [conclusion, *topics]

    @functools.cached_property
    def _sections(self) -> list[Section]:
        sections = [Section(each.title, each.lessons, list(each.blocks())) for each in self._topics]
        if self._warnings:
            sections.insert(1, Section("Look out", ["09", "13"], [Bullets(self._warnings)]))
        return [section for section in sections if section.blocks]

    def to_dict(self) -> dict[str, Any]:
        """Give the numbers and the verdicts, as `never5 report --json` prints them.

        Returns
        -------
        dict
            Its "models" has the counts, measures and intervals of each. An undefined value is None.

        Examples
        --------
        >>> from never5 import report
        >>> result = report([0, 0, 1, 1], [0.1, 0.6, 0.7, 0.9])
        >>> result.to_dict()["models"][0]["matrix"]
        [[1, 1], [0, 2]]
        """
        trial = self._trial
        check_size_of_json(trial)
        models = [_merged(topic.of(model) for topic in self._topics) for model in trial.models]
        words = {"warnings": list(self._warnings), "notes": list(trial.data.notes)}
        return _merged(topic.overall() for topic in self._topics) | {"models": models} | words

    def save_html(self, path: str | os.PathLike[str]) -> None:
        """Write the report as one page that works offline, with its plots and an explorer.

        Parameters
        ----------
        path : str or path
            It may replace an earlier report. Any other file there raises a FileExistsError.

        Returns
        -------
        None
            Open the file in a browser.

        Examples
        --------
        >>> from never5 import report
        >>> result = report([0, 0, 1, 1], [0.1, 0.6, 0.7, 0.9])
        >>> result.save_html("report.html")
        """
        from never5.reports import page  # here, since matplotlib takes a second to import

        path, source = Path(path).expanduser(), self._trial.data.path
        if path.is_file() and path.stat().st_size:
            if source and source.exists() and path.samefile(source):
                raise FileExistsError(f"{path} is the input. Choose another name for the page.")
            with path.open("rb") as file:
                if _OUR_PAGE not in file.read(200):
                    raise FileExistsError(f"{path} exists and is no report. Choose another name.")
        html = page.as_page(self._title, self._sections, self._trial, path.parent)
        write_whole(path, html.encode())

    def __repr__(self) -> str:
        return as_text(self._title, self._sections)

    def _repr_html_(self) -> str:
        from never5.reports import page

        return page.as_fragment(self._title, self._sections, self._trial)


def _merged(parts: Iterable[dict[str, object]]) -> dict[str, Any]:
    """Topics may share a key, as they do `intervals`."""
    whole: dict[str, Any] = {}
    for part in parts:
        for key, value in _plain(part).items():
            whole[key] = whole[key] | value if key in whole else value
    return whole


def _plain(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    return None if isinstance(value, float) and math.isnan(value) else value
