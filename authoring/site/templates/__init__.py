"""The site's own words: its front page, and the notes that it puts into the lessons."""

from pathlib import Path

from never5.teaching.templates import templates

_TEMPLATES = templates(Path(__file__).parent)


def render(template: str, **facts: object) -> str:
    return _TEMPLATES.get_template(template).render(facts)
