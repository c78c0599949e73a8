"""Jinja, set up one way for the report, the exam and the teaching kit."""

from pathlib import Path

import jinja2

from never5.core.colours import COLOURS, TEXT_ON


def templates(folder: Path) -> jinja2.Environment:
    """HTML templates escape their values. A line of only a tag leaves nothing."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(folder),
        undefined=jinja2.StrictUndefined,
        autoescape=jinja2.select_autoescape(["html.jinja"]),
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals.update(colours=COLOURS, text_on=TEXT_ON)
    return environment
