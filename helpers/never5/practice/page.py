"""A few blocks of text, which show as HTML in a notebook or on the site, and as text elsewhere."""

import html
import re
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Block:
    text: str
    html: str


class Page(ABC):
    @abstractmethod
    def _blocks(self) -> Iterator[Block]: ...

    def __repr__(self) -> str:
        return "\n\n".join(block.text for block in self._blocks())

    def _repr_html_(self) -> str:
        body = "\n".join(block.html for block in self._blocks())
        return f'<div class="n5-case" style="max-width: 46em; line-height: 1.5">\n{body}\n</div>'


def signed(number: float, unit: str = "") -> str:
    return f"{'−' if round(number) < 0 else ''}{unit}{abs(number):,.0f}"


def pounds(amount: float) -> str:
    return signed(amount, "£")


def between(low: float, high: float) -> str:
    return f"{pounds(low)} to {pounds(high)}"


def _marked_up(text: str) -> str:
    text = re.sub(r"`(.+?)`", r"<code>\1</code>", html.escape(text, quote=False))
    return re.sub(r"\*\*(.+?)\*\*", r"<strong>\1</strong>", text)


def _plain(text: str, indent: str = "") -> str:
    return textwrap.fill(text.replace("**", ""), 96, subsequent_indent=indent)


def paragraph(text: str) -> Block:
    return Block(_plain(text), f'<p style="margin: 0.7em 0">{_marked_up(text)}</p>')


def pointer(lesson: int, section: str) -> Block:
    """The site makes a link of it. A notebook cannot tell where the lessons are."""
    text = f"Lesson {lesson:02} teaches this, in “{section}”."
    where = f'data-lesson="{lesson:02}" data-section="{html.escape(section)}"'
    return Block(text, f'<p style="margin: 0.7em 0" {where}>{_marked_up(text)}</p>')


def bullets(items: list[str]) -> Block:
    markup = "".join(f"<li>{_marked_up(item)}</li>" for item in items)
    return Block("\n".join(_plain(f"- {item}", "  ") for item in items), f"<ul>{markup}</ul>")


def code(source: str) -> Block:
    style = "white-space: pre-wrap; overflow-wrap: anywhere; padding: 0.6em; background: #8882"
    markup = f'<pre style="{style}">{html.escape(source)}</pre>'
    return Block(textwrap.indent(source, "    "), markup)


def quote(*blocks: Block) -> Block:
    style = "border-left: 4px solid #888888; padding: 0.1em 1em; margin: 0.7em 0"
    markup = "".join(block.html for block in blocks)
    return Block("\n\n".join(b.text for b in blocks), f'<div style="{style}">{markup}</div>')


def folded(summary: str, block: Block) -> Block:
    markup = f"<details><summary>{summary}</summary>{block.html}</details>"
    return Block(f"{summary}:\n{block.text}", markup)
