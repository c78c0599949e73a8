"""A report as plain text."""

import textwrap
from collections.abc import Iterator

from never5.reports.blocks import Block, Bullets, Document, Heading, Table

_WIDTH = 88


def as_text(document: Document) -> str:
    lines = [document.title]
    for section in document.sections:
        word = "lesson" if len(section.lessons) == 1 else "lessons"
        lessons = f"  [{word} {', '.join(section.lessons)}]" if section.lessons else ""
        lines += ["", section.title.upper() + lessons]
        shown = [list(_lines(block)) for block in section.blocks]
        for place, block in enumerate(filter(None, shown)):
            if place > 0:
                lines.append("")
            lines += [f"  {line}".rstrip() for line in block]
    return "\n".join(lines)


def _lines(block: Block) -> Iterator[str]:
    if isinstance(block, str):
        yield from _wrapped(block)
    elif isinstance(block, Heading):
        yield f"== {block.text} =="
    elif isinstance(block, Bullets):
        for item in block.items:
            yield from _wrapped(item, "- ")
    elif isinstance(block, Table):
        rows = [list(map(str, row)) for row in [block.head, *block.rows]]
        first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        for name, *cells in rows:
            yield "  ".join([name.ljust(first), *map(str.rjust, cells, widths)])


def _wrapped(text: str, mark: str = "") -> list[str]:
    return textwrap.wrap(
        text,
        _WIDTH - 2,
        initial_indent=mark,
        subsequent_indent=" " * len(mark),
        break_on_hyphens=False,
    )
