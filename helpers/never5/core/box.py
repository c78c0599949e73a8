"""A message to the learner as HTML, for the exercises and for the marker."""

import html
import re


def box(text: str, edge: str, heading: str = "") -> str:
    body = re.sub(r"`([^`\n]+)`", r"<code>\1</code>", html.escape(text))
    body = re.sub(r"```python\n(.*?)\n```\n*", r"<pre>\1</pre>\n", body, flags=re.DOTALL)
    lead = f"<strong>{heading}.</strong> " if heading else ""
    # The class stops MathJax from typesetting dollar signs in a learner's value or error.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore" style="border-left: 4px solid {edge}; '
        f'padding: 6px 12px; white-space: pre-wrap">{lead}{body}</div>'
    )
