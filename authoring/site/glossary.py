"""The glossary on the site: its terms, and links to them from later lessons."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from authoring.kit.handouts import Term
from authoring.site.links import relative


def anchor_of(term: Term) -> str:
    return f"term-{nodes.make_id(term.name)}"


def write_terms(terms: Sequence[Term], steps: Mapping[str, str], static: Path) -> None:
    """For the search and `link_terms`. `steps` has each page's number, in the course's order."""
    numbers, pages = list(steps.values()), list(steps)
    listed = [
        {"name": term.name, "anchor": anchor_of(term), "means": term.means, "also": term.also}
        for term in terms
        if not term.means.startswith("See ")
    ]
    (static / "glossary.json").write_text(json.dumps(listed), encoding="utf-8")
    known = {
        page: {
            term.name: [anchor_of(term), term.means]
            for term in terms
            if term.link and term.lesson in numbers[:place]
        }
        for place, page in enumerate(pages)
    }
    (static.parent / "known_terms.json").write_text(json.dumps(known), encoding="utf-8")


@cache
def _known(sources: Path) -> Any:
    return json.loads((sources / "known_terms.json").read_bytes())


def link_terms(app: Sphinx, tree: nodes.document, page: str) -> None:
    """Link a page's first mention of each term that an earlier lesson introduced."""
    known = {name.lower(): term for name, term in _known(Path(app.srcdir)).get(page, {}).items()}
    if not known:
        return
    # The longest first, or "false positive" would be found inside "false positive rate".
    names = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
    pattern = re.compile(rf"(?i)(?<![\w-])({names})(s?)(?![\w-])")
    for text in list(tree.findall(nodes.Text)):
        if not isinstance(text.parent, nodes.paragraph):  # not code, a link, a heading or bold
            continue
        parts, done = [], 0
        for found in pattern.finditer(text):
            if term := known.pop(found[1].lower(), None):
                anchor, means = term
                address = f"{relative('glossary.html', page)}#{anchor}"
                link = nodes.reference(
                    "", found[0], refuri=address, reftitle=means, classes=["n5-term"]
                )
                parts += [nodes.Text(text[done : found.start()]), link]
                done = found.end()
        if parts:
            text.parent.replace(text, [*parts, nodes.Text(text[done:])])
