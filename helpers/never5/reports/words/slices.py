"""The slices' tables and picture."""

from collections.abc import Iterator

from never5.core.text import escaped, listed, printable
from never5.reports.blocks import Block, Estimate, Estimates, Table
from never5.reports.judging.findings import Findings
from never5.reports.judging.results import Result
from never5.reports.judging.slicing import Slice
from never5.reports.words.conclusion import NAMES
from never5.reports.words.matrices import decision
from never5.reports.words.numbers import amount, counted, estimate


def of_model(model: Result, found: Findings) -> Iterator[Block]:
    """In narrow tables, so that each fits a terminal."""
    slices = model.slices or []
    if model.judged:
        yield decision(model)
    rows = [_cells(each, model) for each in slices]
    for head in [
        ["positives", "recall", "precision"],
        ["cases", "accuracy", "specificity", "AUC"],
        ["cost a case", "saving a case", "requirements"],
    ]:
        head = [name for name in head if name in rows[0]]
        if set(head) - {"positives", "cases"}:
            named = zip(_labels(slices), rows, strict=True)
            cells = [[label, *(row[name] for name in head)] for label, row in named]
            yield Table([printable(found.columns["by"][0]), *head], cells)
    if blind := [each.label for each in slices if each.is_blind]:
        few = "groups" if found.groups else "cases"
        yield f"A test could not see even a large gap in {listed(blind, 5)}, for want of {few}."
    if model.looks and len(blind) < len(slices):
        is_starred = any(each.stands_out for each in slices)
        gaps = "A star marks a gap that is" if is_starred else "No gap is"
        yield (
            f"Each slice was set against the rest, in {counted(model.looks, 'comparison')}. {gaps} "
            "too large for luck among that many. A smaller one may still be real: see how wide the "
            "95% intervals are."
        )


def _labels(slices: list[Slice]) -> list[str]:
    """Cut short, unless two would then look alike."""
    short = [printable(each.label) for each in slices]
    return short if len(set(short)) == len(short) else [escaped(each.label) for each in slices]


def _shown(model: Result) -> list[str]:
    if model.judged:
        return ["recall", "specificity", "precision", *(["auc"] if model.ranking else [])]
    return ["auc" if model.ranking else "accuracy"]


def _cells(part: Slice, model: Result) -> dict[str, str | Estimate]:
    row: dict[str, str | Estimate] = {"cases": amount(sum(part.sizes))}
    row["positives"] = amount(part.sizes[1])
    for measure in _shown(model):
        cell = estimate(part.measures[measure])
        if measure in part.stands_out and isinstance(cell, Estimate):
            cell = cell._replace(value=f"* {cell.value}")
        row[NAMES.get(measure, measure)] = cell
    if part.costs:
        row["cost a case"], row["saving a case"] = (estimate(x, amount) for x in part.costs[:2])
    return row | ({"requirements": part.requirements.verdict} if part.requirements else {})


def picture(found: Findings) -> Estimates:
    slices = found.models[0].slices or []
    drawn = Estimates(_labels(slices), [sum(each.sizes) for each in slices], {}, set())
    for model in found.models:
        for measure in _shown(model):
            name, parts = NAMES.get(measure, measure.capitalize()), model.slices or []
            drawn.measures.setdefault(name, {})[model.name] = [p.measures[measure] for p in parts]
            starred = (row for row, each in enumerate(parts) if measure in each.stands_out)
            drawn.stars.update((name, model.name, row) for row in starred)
    return drawn
