"""Intervals and the truth on one line, in plain HTML, so that its labels fit any screen."""

from never5.core.colours import COLOURS
from never5.practice.case import Interval
from never5.practice.page import Block, between, pounds

_BARS = ["#999999", COLOURS["precision"], COLOURS["recall"]]


def number_line(intervals: dict[str, Interval], truth: float) -> Block:
    values = [0, truth, *(end for interval in intervals.values() for end in interval)]
    lowest, span = min(values), max(values) - min(values)

    def place(value: float) -> float:
        return 2 + 96 * (value - lowest) / span

    def box(style: str, text: str = "") -> str:
        return f'<div style="position: absolute; {style}">{text}</div>'

    def label(value: float, text: str) -> str:
        """It slides along itself, so that it stays beside its mark and inside the picture."""
        shift = f"left: {place(value):.1f}%; transform: translateX(-{place(value):.1f}%)"
        return box(f"{shift}; white-space: nowrap", text)

    def row(name: str, marks: str) -> str:
        return (
            f'<div style="display: flex"><div style="width: 11em; flex: none">{name}</div>'
            f'<div style="position: relative; flex: 1; min-height: 1.5em">{marks}</div></div>'
        )

    lines = "".join(
        box(f"left: {place(value):.1f}%; top: 0; bottom: 0; border-left: {stroke}")
        for value, stroke in [(0, "1px dashed #888888"), (truth, "2px solid")]
    )
    rows = [row("", label(truth, f"<strong>Truth: {pounds(truth)}</strong>"))]
    for (name, (low, high)), colour in zip(intervals.items(), _BARS, strict=True):
        across = f"left: {place(low):.1f}%; width: {place(high) - place(low):.1f}%; min-width: 3px"
        bar = box(f"{across}; top: 1em; height: 1em; background: {colour}")
        rows.append(row(f"<strong>{name}</strong><br>{between(low, high)}", bar + lines))
    rows.append(row("", label(0, "No saving")))

    texts = [f"{name:16}{between(*interval)}" for name, interval in intervals.items()]
    markup = f'<div class="n5-line" style="margin: 1em 0; font-size: 90%">{"".join(rows)}</div>'
    return Block("\n".join([*texts, f"{'Truth':16}{pounds(truth)}"]), markup)
