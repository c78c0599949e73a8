"""What `report` returns: the findings, ready to be shown as text, JSON or a page."""

import functools
import os
from importlib.metadata import version
from typing import Any

from never5.core.saving import at_home, write_whole
from never5.core.text import flag
from never5.reports.as_json import as_json
from never5.reports.blocks import Document
from never5.reports.judging.concerns import concerns
from never5.reports.judging.findings import Findings
from never5.reports.text import as_text
from never5.reports.words import conclusion, sections
from never5.reports.words.warnings import warning

MOST_CELLS = 20_000_000
_OUR_PAGE = b'<meta name="generator" content="never5 report">'
_VERSION = version("never5")


class Report:
    """Shows itself in a notebook, and prints as a short summary."""

    def __init__(self, found: Findings, command: str) -> None:
        self._found, self._command = found, command
        self._warnings = [warning(each, found) for each in concerns(found)]

    @functools.cached_property
    def _document(self) -> Document:
        made = f"Made by Never5 {_VERSION}, with: {self._command}"
        return sections.document(self._found, self._warnings, made)

    def to_dict(self) -> dict[str, Any]:
        """Give the numbers and the verdicts, as `never5 report --json` prints them.

        Returns
        -------
        dict
            Its "models" has the counts, measures and intervals of each. An undefined value is None.

        Examples
        --------
        >>> from never5 import report
        >>> result = report([0, 0, 1, 1], [0.1, 0.6, 0.7, 0.9], threshold=0.5)
        >>> result.to_dict()["models"][0]["matrix"]
        [[1, 1], [0, 2]]
        """
        models, classes = len(self._found.models), len(self._found.classes)
        if (cells := models * classes**2) > MOST_CELLS:
            raise ValueError(
                f"The JSON would hold {models} matrices of {classes:,} classes. That is {cells:,} "
                f"cells, and the limit is {MOST_CELLS:,}. Choose fewer models at a time with "
                f"{flag('score')}."
            )
        return {
            "conclusion": " ".join(conclusion.paragraphs(self._found, len(self._warnings))),
            **as_json(self._found),
            "warnings": list(self._warnings),
            "version": _VERSION,
            "command": self._command,
        }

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

        path, source = at_home(path), self._found.path
        if path.is_file() and path.stat().st_size:
            if source and source.exists() and path.samefile(source):
                raise FileExistsError(f"{path} is the input. Choose another name for the page.")
            with path.open("rb") as file:
                if _OUR_PAGE not in file.read(200):
                    raise FileExistsError(f"{path} exists and is no report. Choose another name.")
        write_whole(path, page.as_page(self._document, path.parent).encode())

    def __repr__(self) -> str:
        return as_text(self._document)

    def _repr_html_(self) -> str:
        from never5.reports import page

        return page.as_fragment(self._document)
