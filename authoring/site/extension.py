"""Sphinx's settings, and formulas set by KaTeX while building, so that they need no script."""

import re
import subprocess
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.search.en import SearchEnglish

from authoring.site import HERE
from authoring.site.glossary import link_terms

_ACCENT = {"light": "#332288", "dark": "#b9aeff"}
SETTINGS = {
    "project": "Never5",
    "language": "en",
    "extensions": ["myst_parser", __name__],
    "myst_enable_extensions": ["deflist", "dollarmath"],
    "myst_all_links_external": True,  # `Links` has resolved them
    "suppress_warnings": ["myst.header", "misc.highlighting_failure"],
    "smartquotes": False,
    "exclude_patterns": ["_static"],
    "html_theme": "furo",
    "html_title": "Never5",
    "html_favicon": "_static/icon.svg",
    "html_static_path": ["_static"],
    "html_css_files": ["katex/katex.min.css", "explorers.css", "site.css"],
    "html_js_files": [("app/site.js", {"type": "module"})],
    "html_math_renderer": "katex",
    "html_copy_source": False,
    "html_show_copyright": False,
    "html_use_index": False,
    "pygments_style": "github-light-high-contrast",
    "pygments_dark_style": "github-dark-high-contrast",
    "html_theme_options": {
        "top_of_page_buttons": [],
        **{
            f"{mode}_css_variables": dict.fromkeys(
                [f"color-brand-{use}" for use in ("primary", "content", "visited")], colour
            )
            for mode, colour in _ACCENT.items()
        },
    },
}
# Before the first paint, so that no answer is ever in sight while the scripts load.
_MARK_SCRIPTED = '<script>document.documentElement.classList.add("n5-scripted")</script>'


class _WithHyphens(SearchEnglish):
    """Otherwise a search for "p-value" finds every page that has a p and a value."""

    js_splitter_code = r"var splitQuery = (text) => text.match(/[\p{L}\w]+(-[\p{L}\w]+)*/gu) ?? [];"

    def split(self, input: str) -> list[str]:
        return [*super().split(input), *re.findall(r"\w+(?:-\w+)+", input)]


def setup(app: Sphinx) -> dict[str, Any]:
    katex = subprocess.Popen(
        ["node", HERE / "web" / "formulas.js"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    )

    def visit(writer: Any, node: nodes.Element) -> None:
        assert katex.stdin and katex.stdout
        is_block = isinstance(node, nodes.math_block)
        print(int(is_block), *node.astext().split(), file=katex.stdin, flush=True)
        if not (markup := katex.stdout.readline().rstrip()):
            raise ValueError(f"KaTeX cannot set {node.astext()!r}.")
        writer.body.append(markup)
        raise nodes.SkipNode

    def mark(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
        context["metatags"] = context.get("metatags", "") + _MARK_SCRIPTED

    app.add_search_language(_WithHyphens)
    app.connect("doctree-resolved", link_terms)
    app.add_html_math_renderer("katex", (visit, None), (visit, None))
    app.connect("html-page-context", mark)
    app.connect("build-finished", lambda *_: katex.communicate())
    return {}
