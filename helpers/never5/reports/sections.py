"""What a report says, section by section, whether in a terminal or on a page."""

from collections.abc import Iterator, Sequence
from typing import Any

from never5.reading.words import printable, quoted
from never5.reports.analysis import Analysis, Facts
from never5.reports.blocks import (
    Aside,
    Block,
    Bullets,
    Heading,
    Picture,
    Section,
    Table,
    amount,
    counted,
    exact,
    rough,
    share,
    span,
)
from never5.reports.cautions import FEW_CASES
from never5.reports.classes import class_blocks


def sections(analysis: Analysis, cautions: Sequence[str]) -> list[Section]:
    facts = analysis.facts
    scored = [model for model in facts["models"] if model["auc"] is not None]
    matrix_lessons = ["08"] if facts["positive_label"] is None else ["03", "04", "06", "11"]
    parts: list[tuple[str, list[str], Iterator[Block]]] = [
        ("What was read", [], _reading(analysis)),
        ("Look out", ["09", "13"], iter([Bullets(cautions)] if cautions else [])),
        ("The baseline", ["02"], _baseline(facts)),
        ("The confusion matrix and its measures", matrix_lessons, _matrices(facts)),
        ("Over all thresholds", ["05", "07"], _curves(facts, scored)),
        ("Is the difference real?", ["11"], _comparisons(facts)),
        ("Calibration", ["12"], _calibration(facts, scored)),
        ("Costs", ["10"], _costs(facts)),
        ("The most confident errors", ["03"], _errors(analysis, scored)),
    ]
    made = [Section(title, lessons, list(blocks)) for title, lessons, blocks in parts]
    return [section for section in made if section.blocks]


def _reading(analysis: Analysis) -> Iterator[Block]:
    data = analysis.predictions
    positive = f"There are {len(data.classes):,} classes, and none is singled out as positive."
    if data.positive is not None:
        positive = f"The positive class is {quoted(data.positive)}."
    items = [f"{counted(len(data.truth), 'case')}, with the truth in {quoted(data.truth_name)}."]
    items[0] += f" {positive}"
    for model in analysis.facts["models"]:
        name, cut = quoted(model["name"]), model["threshold"]
        if cut is None:
            items.append(f"{name} gives labels, so it has no threshold and no curves.")
            continue
        why = "the threshold that you gave"
        if not analysis.threshold_was_given:
            usual = "probabilities" if model["calibration"] else "scores of both signs"
            why = f"the default threshold for {usual}"
            if not model["calibration"] and cut != 0:
                why = "just the median score: choose a threshold of your own"
        items.append(f"A case is called positive if {name} >= {exact(cut)} ({why}).")
    yield Bullets([*items, *data.notes])


def _baseline(facts: Facts) -> Iterator[Block]:
    baselines = facts["baselines"]
    largest = (
        f"Always answering {quoted(baselines['largest_class'])} has an accuracy of "
        f"{share(baselines['largest_class_accuracy'])}."
    )
    if facts["positive_label"] is None:
        yield largest
        return
    yield (
        f"The prevalence is {share(facts['prevalence'])}: {counted(facts['positives'], 'positive')}"
        f" in {facts['n']:,}. Always answering no ({quoted(facts['classes'][0])}) has an "
        f"accuracy of {share(baselines['always_no_accuracy'])}, and finds none of them."
        + (f" {largest}" if facts["prevalence"] > 0.5 else "")
    )


def _matrices(facts: Facts) -> Iterator[Block]:
    for model in facts["models"]:
        if len(facts["models"]) > 1:
            yield Heading(printable(model["name"]))
        yield from class_blocks(facts, model)
    yield Aside(
        "The intervals allow for luck in the sample, if the cases are independent. They cannot "
        "tell whether the model, or its threshold, was chosen on these same cases."
    )


def _curves(facts: Facts, scored: list[Facts]) -> Iterator[Block]:
    if not scored:
        return
    rows = [
        [
            printable(model["name"]),
            share(model["auc"]),
            span(model["intervals"]["auc"]),
            share(model["average_precision"]),
        ]
        for model in scored
    ]
    guessing = ["guessing", share(0.5), "", share(facts["prevalence"])]
    yield Table(["", "ROC AUC", "95% interval", "average precision"], [*rows, guessing])
    yield Picture("curves")


def _comparison(facts: Facts, pair: Facts) -> str:
    a, b, measure, p = quoted(pair["a"]), quoted(pair["b"]), pair["measure"], pair["p_value"]
    write = rough if measure == "cost" else share
    verdict = "That could be luck."
    if p < 0.05:
        ahead = a if (pair["difference"] > 0) != (measure == "cost") else b
        verdict = f"{ahead} is ahead by more than luck explains."
        fewest = min(each["cases"] for each in facts["models"][0]["per_class"])
        if measure != "accuracy" and fewest < FEW_CASES:
            verdict = (
                f"{ahead} looks ahead, but with so few cases the test is too easily impressed."
            )
    evidence = "p < 0.001" if p < 0.001 else f"p = {p:.3f}"
    if measure == "accuracy":
        evidence += ", by McNemar's test on the cases that just one of them gets right"
    elif pair["interval"]:
        evidence = f"95% interval {' to '.join(map(write, pair['interval']))}, {evidence}"
    else:
        evidence, verdict = "no interval", "These cases cannot show how much of that is luck."
    name = "AUC" if measure == "auc" else measure.capitalize()
    return f"{name} of {a} minus {b}: {write(pair['difference'])} ({evidence}). {verdict}"


def _comparisons(facts: Facts) -> Iterator[Block]:
    found = [_comparison(facts, pair) for pair in facts["comparisons"]]
    if found:
        yield Bullets(found)
    if len(found) > 1:
        yield "Each pair is tested alone. Among many pairs, expect a few to look real by luck."


def _calibration(facts: Facts, scored: list[Facts]) -> Iterator[Block]:
    rows = [
        [printable(model["name"]), share(found["mean_probability"]), share(found["brier"])]
        for model in scored
        if (found := model["calibration"])
    ]
    if rows:
        prevalence = facts["prevalence"]
        rows.append(
            ["always the prevalence", share(prevalence), share(prevalence * (1 - prevalence))]
        )
        yield Table(["", "mean probability", "Brier score (lower is better)"], rows)
        yield Picture("reliability")
        yield Aside(
            "The scores lie from 0 to 1, so they were taken for probabilities. If they are good "
            "ones, the bars (95% intervals) mostly cross the diagonal."
        )


def _costs(facts: Facts) -> Iterator[Block]:
    if not (costs := facts["costs"]):
        return
    yield f"A miss costs {amount(costs['miss'])}, and a false alarm {amount(costs['alarm'])}."
    positives, baselines = facts["positives"], facts["baselines"]
    rows: list[list[Any]] = [
        ["always no", "", positives, 0, baselines["always_no_cost"]],
        ["always yes", "", 0, facts["n"] - positives, baselines["always_yes_cost"]],
    ]
    for model in facts["models"]:
        name = printable(model["name"])
        cut = "" if model["threshold"] is None else exact(model["threshold"])
        rows.append([name, cut, model["fn"], model["fp"], model["cost"]])
        if best := model["cheapest"]:
            cut = "above all" if best["threshold"] is None else exact(best["threshold"])
            rows.append([f"{name}, cheapest", cut, best["fn"], best["fp"], best["cost"]])
    written = [[name, cut, *map(amount, numbers)] for name, cut, *numbers in rows]
    yield Table(["", "threshold", "misses", "false alarms", "cost"], written)
    savings = [
        f"{quoted(model['name'])}"
        + ("" if model["threshold"] is None else f" at {exact(model['threshold'])}")
        + f" saves {amount(saving['amount'])} over {saving['over']} (95% interval "
        + f"{' to '.join(map(rough, saving['interval']))})."
        for model in facts["models"]
        if (saving := model["saving"])["amount"] > 0 and saving["interval"]
    ]
    if savings:
        yield Bullets(savings)
    if any(model["cheapest"] for model in facts["models"]):
        yield (
            "The cheapest threshold was chosen on this same data, so its cost flatters it. "
            "Try it on other cases before you quote it."
        )


def _errors(analysis: Analysis, scored: list[Facts]) -> Iterator[Block]:
    place = analysis.predictions.place
    erring = [model for model in scored if any(model["confident_errors"].values())]
    for model in erring:
        if len(analysis.facts["models"]) > 1:
            yield Heading(printable(model["name"]))
        for kind, errors in model["confident_errors"].items():
            if errors:
                places = [printable(str(each["row"])) for each in errors]
                scores = [f"{each['score']:.4g}" for each in errors]
                title = f"{kind.replace('_', ' ')}: {place}"
                yield Table([title, *places], [["score", *scores]])
    if erring and place == "row":
        yield "Rows are counted from the top of the file, with any header."
    if erring:
        yield Aside("Look these cases up. Some may be mistakes in the labels.")
