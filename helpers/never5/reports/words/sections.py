"""The sections of a report, in order."""

import math
from collections.abc import Callable, Iterable, Iterator

from never5.core.text import escaped, flag, listed, printable, quoted
from never5.reports.blocks import (
    Aside,
    Block,
    Bullets,
    Curve,
    Curves,
    Document,
    Estimate,
    Heading,
    Reliability,
    Section,
    Table,
)
from never5.reports.judging.comparing import Pair
from never5.reports.judging.costs import Costed
from never5.reports.judging.findings import Findings
from never5.reports.judging.results import Result
from never5.reports.judging.thresholds import FOLDS
from never5.reports.words import conclusion, matrices, slices
from never5.reports.words.conclusion import BASES, NAMES, PLANS, asked
from never5.reports.words.numbers import amount, counted, estimate, exact, p_text, percent, share

_ROLES = {"score": "predictions", "by": "slices", "where": "rows kept"}
_GAPS = NAMES | {
    "matched": "recall, at the same false alarms",
    "cost": "total cost",
    "at_implied": "total cost, at the implied threshold",
}


def document(found: Findings, warnings: list[str], made: str) -> Document:
    verdict: list[Block] = [*conclusion.paragraphs(found, len(warnings)), conclusion.table(found)]
    by = listed(found.columns.get("by", []))
    matrix_lessons = ["03", "04", "06", "11"] if found.is_binary else ["08"]
    sections = [
        Section("Columns", [], [_columns(found)]),
        Section("Conclusion", ["14"], verdict, "conclusion"),
        Section("Look out", ["09", "13"], [Bullets(warnings)] if warnings else [], "warning"),
        *(
            Section(title, lessons, list(blocks(found)))
            for title, lessons, blocks in [
                ("How the threshold was chosen", ["10", "13", "18"], _thresholds),
                ("Requirements", ["10", "11", "18"], _requirements),
                ("Costs", ["10", "19"], _costs),
                ("Is the difference real?", ["11", "18"], _pairs),
                ("The baseline", ["02"], _baseline),
                ("The confusion matrix and its measures", matrix_lessons, _matrices),
                ("Over all thresholds", ["05", "07"], _areas),
                ("Calibration", ["12", "19"], _calibration),
                (f"By {by}", ["15", "16"], _slices),
                ("The most confident errors", ["03", "17"], _errors),
            ]
        ),
        Section("What was read", [], [Bullets([*_read(found), escaped(made)])]),
    ]
    title = "Never5 report" + (f" on {printable(found.path.name)}" if found.path else "")
    filled, names = [each for each in sections if each.blocks], [m.name for m in found.models]
    return Document(title, filled, names, found.classes, _curves(found))


def _for_each(found: Findings, blocks: Callable[[Result], Iterable[Block]]) -> Iterator[Block]:
    for model in found.models:
        if (own := list(blocks(model))) and len(found.models) > 1:
            yield Heading(printable(model.name))
        yield from own


def _columns(found: Findings) -> str:
    columns = found.columns
    if found.place == "position":  # an array's name is its model's
        columns = columns | {"score": [each.name for each in found.models]}
    used = [f"{_ROLES.get(role, role).capitalize()}: {listed(c)}." for role, c in columns.items()]
    if found.is_binary:
        used[0] = f"{used[0][:-1]}, where {quoted(found.classes[1])} is positive."
    return " ".join([*used, f"Left out: {listed(found.left_out, 30) or 'none'}."])


def _read(found: Findings) -> Iterator[str]:
    yield f"There are {counted(found.total, 'case')} of {len(found.classes):,} classes."
    if "weight" in found.columns:
        yield (
            f"They come from {counted(found.rows, 'row')}. Every count is weighted, and the "
            "intervals go by the rows that were seen."
        )
    if found.groups:
        yield f"They come in {found.groups:,} groups, which every interval and test allows for."
    yield from found.notes
    if found.tuning and found.tuning.notes:
        yield f"In the tuning cases: {' '.join(found.tuning.notes)}"


def _thresholds(found: Findings) -> Iterator[Block]:
    if not (tuned := [(each.name, each.tuning) for each in found.models if each.tuning]):
        return
    aim = "the cheapest" if found.aim.prices else "the best"
    aim += " that keeps to the requirements" if found.aim.limits else ""
    aim += ", with a margin for luck" if found.aim.limits.keys() - {"alarms"} else ""
    if tuning := found.tuning:
        where = quoted(tuning.path.name) if tuning.path else "the tuning cases"
        yield (
            f"It was chosen on {where} ({counted(sum(tuning.sizes), 'case')}), as {aim}. This "
            "report is a fair test of it if the two sets share no case."
        )
    else:
        units = "groups" if found.groups else "cases"
        yield (
            f"You gave none, so this is {aim}. The cases that chose it would flatter it. So for "
            f"the verdict the {units} were dealt into {FOLDS} folds, and each was judged at the "
            f"threshold that the others chose. To test your own, give it to {flag('threshold')}."
        )
    rows = [[printable(n), exact(t.threshold), *map(amount, [t.tp, t.fn, t.fp])] for n, t in tuned]
    yield Table(["where it was chosen", "threshold", "found", "misses", "false alarms"], rows)


def _requirements(found: Findings) -> Iterator[Block]:
    def blocks(model: Result) -> Iterator[Block]:
        if not (required := model.requirements):
            return
        rows = [
            [asked(c), estimate(c.found, amount if c.measure == "alarms" else None), c.verdict]
            for c in required.checks
        ]
        yield Table(["asked for", "found (95%)", "verdict"], rows)
        if model.source == "found" or required.verdict == "met" or not model.ranking:
            return
        if required.bare_threshold is None:
            yield "No threshold does what you ask on these cases."
        elif required.threshold is None:
            yield f"A threshold of {exact(required.bare_threshold)} would just do, with no margin."
        else:
            yield f"A threshold of {exact(required.threshold)} would do. Test it on new cases."

    yield from _for_each(found, blocks)
    sources = {each.source == "found" for each in found.models if each.requirements}
    if True in sources:
        yield (
            "Reachable: the threshold keeps to the limit, and so did the held out alarms. A "
            "requirement is met only once that threshold is in use, and passes a test."
        )
    if False in sources and set(found.aim.limits) != {"alarms"}:
        yield "Met: the whole interval reaches the limit. Not met: none of it does."


def _costs(found: Findings) -> Iterator[Block]:
    if not (prices := found.aim.prices):
        return
    over = min(found.plans, key=found.plans.__getitem__)
    yield (
        f"A miss costs {exact(prices.miss)}, and a false alarm {exact(prices.alarm)}. "
        f"The savings are over {PLANS[over]}, with 95% intervals."
    )

    def row(name: str, fn: float, fp: float, costs: Costed | None = None) -> list[str | Estimate]:
        saving = estimate(costs.saving, lambda each: amount(each * found.total)) if costs else ""
        return [name, *map(amount, [fn, fp, prices.of(fn, fp)]), saving]

    rows = [row("always no", found.sizes[1], 0), row("always yes", 0, found.sizes[0])]
    for model in found.models:
        name = printable(model.name)
        if model.judged:
            shown = f"{name}, held out" if model.source == "found" else name
            rows.append(row(shown, model.judged.fn, model.judged.fp, model.costs))
        if model.implied:
            threshold, cells, costs = model.implied
            rows.append(row(f"{name} at {threshold:.3g}", cells.fn, cells.fp, costs))
    yield Table(["", "misses", "false alarms", "cost", "saving"], rows)
    if any(each.implied for each in found.models):
        yield (
            f"The costs imply a threshold of {prices.threshold:.3g} for probabilities that are "
            "calibrated. It is shown for comparison, and decides nothing."
        )
    for model in found.models:
        if model.cheapest and model.source != "found":
            cut = model.cheapest.threshold
            where = "raising no alarm" if cut is None else f"a threshold of {exact(cut)}"
            yield (
                f"In hindsight, {where} would have cost {quoted(model.name)} "
                f"{amount(model.cheapest.cost)}. That was chosen on this same data, which flatters "
                "it. If these are your test cases, do not switch to it or quote it."
            )


def _pairs(found: Findings) -> Iterator[Block]:
    pairs, closest = list(found.pairs), found.closest
    if closest and not any({each.a, each.b} == {closest.a, closest.b} for each in pairs):
        pairs.insert(0, closest)
    for pair in pairs:
        yield from _pair(pair)
    if len(pairs) > 1:
        yield "Each pair is tested alone. Among many pairs, expect a few to look real by luck."


def _pair(pair: Pair) -> Iterator[Block]:
    verdict = f"{quoted(pair.ahead)} is ahead" if pair.ahead else "neither is shown to be ahead"
    yield f"Of {quoted(pair.a)} and {quoted(pair.b)}, {verdict}, {BASES[pair.basis]}."
    rows = [
        [_GAPS.get(name, name), estimate(gap, amount if is_cost else None), p_text(gap.p_value)]
        for name, gap in pair.gaps.items()
        if (is_cost := name in ("cost", "at_implied")) or "cost" not in pair.gaps or name == "auc"
    ]
    yield Table(["the first minus the second", "difference (95%)", "p"], rows)


def _baseline(found: Findings) -> Iterator[Block]:
    size, largest = max(zip(found.sizes, found.classes, strict=True))
    said = f"Always answering {quoted(largest)} has an accuracy of {share(size / found.total)}."
    if found.is_binary:
        prevalence = found.sizes[1] / found.total
        said = (
            f"The prevalence is {share(prevalence)}: {counted(found.sizes[1], 'positive')} in "
            f"{amount(found.total)}. {said} Alarms raised at random would be right "
            f"{percent(prevalence)} of the time."
        )
    yield said


def _matrices(found: Findings) -> Iterator[Block]:
    def blocks(model: Result) -> Iterable[Block]:
        if not found.is_binary:
            return matrices.of_many(model, found)
        return matrices.of_two(model, model.cells, found) if model.cells else ()

    yield from _for_each(found, blocks)


def _curves(found: Findings) -> list[Curve]:
    return [
        Curve(
            each.name,
            each.ranking,
            each.threshold if each.judged else None,
            each.judged and each.cells,
        )
        for each in found.models
        if each.ranking
    ]


def _areas(found: Findings) -> Iterator[Block]:
    if rows := [
        [printable(each.name), *(estimate(each.measures[m]) for m in ("auc", "average_precision"))]
        for each in found.models
        if each.ranking
    ]:
        guessing = ["guessing", share(0.5), share(found.sizes[1] / found.total)]
        yield Table(["", "ROC AUC (95%)", "average precision (95%)"], [*rows, guessing])
        yield Curves(_curves(found))


def _calibration(found: Findings) -> Iterator[Block]:
    if not (models := {each.name: each.calibration for each in found.models if each.calibration}):
        return
    rows = [
        [
            printable(name),
            share(each.mean_probability),
            share(each.observed),
            "undefined" if math.isnan(each.slope) else f"{each.slope:.2f}",
            share(each.brier),
        ]
        for name, each in models.items()
    ]
    head = ["", "mean confidence", "share right"]
    if found.is_binary:
        head, constant = ["", "mean probability", "share positive"], found.sizes[1] / found.total
        brier = share(constant * (1 - constant))
        rows.append(["always the prevalence", share(constant), share(constant), "", brier])
    yield Table([*head, "slope", "Brier score"], rows)
    yield "A slope under 1 means overconfidence. A lower Brier score is better."
    is_crowded = any(each.is_crowded for each in models.values())
    yield Reliability(
        {name: each.bins for name, each in models.items()}, is_crowded, found.is_binary
    )
    stretched = " The axes are stretched near 0 and 1, and a share of exactly that is on the edge."
    yield Aside(
        "The scores lie from 0 to 1, so they were taken for probabilities. If they are good ones, "
        f"the bars (95% intervals) mostly cross the diagonal.{stretched if is_crowded else ''}"
    )


def _slices(found: Findings) -> Iterator[Block]:
    if "by" in found.columns:
        yield from _for_each(found, lambda model: slices.of_model(model, found))
        yield slices.picture(found)
        if any(each.judged for each in found.models):
            yield "Precision and cost move with the prevalence, so they are shown but not tested."
        elif not found.is_binary:
            yield "Accuracy also moves with the mix of classes."


def _errors(found: Findings) -> Iterator[Block]:
    def blocks(model: Result) -> Iterator[Block]:
        names = (
            ["false alarms", "misses"] if model.cells else ["highest negatives", "lowest positives"]
        )
        for name, errors in zip(names, (model.errors or {}).values(), strict=False):
            if rows := [[printable(str(row)), f"{score:.4g}"] for row, score in errors]:
                yield Table([f"{name}, by {found.place}", "score"], rows)

    if shown := list(_for_each(found, blocks)):
        yield from shown
        yield Aside("Look these cases up. Some may be mistakes in the labels.")
