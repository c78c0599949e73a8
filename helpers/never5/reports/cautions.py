"""What is suspicious in a set of results, in plain words."""

import math
from collections.abc import Iterator

from never5.reading.words import flag, listed, quoted
from never5.reports.analysis import Analysis, Facts
from never5.reports.blocks import amount, counted, exact, share, span

# A rule of thumb: with 30 cases, a share's interval can still reach 17 points either way.
FEW_CASES = 30


def cautions(analysis: Analysis) -> list[str]:
    facts = analysis.facts
    found = list(_too_few(facts))
    for model in facts["models"]:
        about = [*_ranking(model), *_against_baseline(facts, model), *_undefined(facts, model)]
        whose = f"{quoted(model['name'])}: " if len(facts["models"]) > 1 else ""
        found += [whose + each for each in about]
    if analysis.threshold_was_given and not analysis.rankings:
        found.append("The threshold was not used, because the predictions are labels already.")
    return found


def _too_few(facts: Facts) -> Iterator[str]:
    classes = facts["models"][0]["per_class"]
    if facts["positive_label"] is None:
        if small := [each["label"] for each in classes if 0 < each["cases"] < FEW_CASES]:
            yield f"Too few cases to tell much (under {FEW_CASES}) in {listed(small, most=5)}."
        return
    for name, each in zip(["negative", "positive"], classes, strict=True):
        if each["cases"] < FEW_CASES:
            yield (
                f"Too few {name}s to tell much: only {each['cases']}. The intervals are wide, and "
                "any on an AUC or a cost may still be too narrow."
            )


def _ranking(model: Facts) -> Iterator[str]:
    auc, interval = model["auc"], model["intervals"].get("auc")
    if auc is None:
        if model["accuracy"] == 1:
            yield "Not one error. Check that the predictions are not a copy of the truth."
    elif auc < 0.5:
        yield (
            f"The AUC is {share(auc)}, below 0.5: positives tend to score lower than negatives. "
            f"Is it the wrong column, or the wrong positive class? See {flag('score')} and "
            f"{flag('positive')}."
            + (" Or it is guessing, and was unlucky." if interval and interval[1] >= 0.5 else "")
        )
    elif auc == 1:
        yield (
            "The AUC is a perfect 1, and its interval means nothing. Check that the answer has "
            "not leaked into the model, and that these cases were not trained on."
        )
    elif auc == 0.5 or (interval and interval[0] <= 0.5):
        yield f"An AUC of {share(auc)} on these cases cannot be told from guessing, which gets 0.5."


def _against_baseline(facts: Facts, model: Facts) -> Iterator[str]:
    baselines = facts["baselines"]
    if facts["costs"]:  # then accuracy is not what the model is for
        saving = model["saving"]
        if saving["amount"] <= 0:
            yield (
                f"It is no better than the baseline: its errors cost {amount(model['cost'])}, and "
                f"those of {saving['over']} cost {amount(model['cost'] + saving['amount'])}."
            )
        elif saving["interval"] and saving["interval"][0] <= 0:
            yield f"It is not clearly cheaper than {saving['over']}: the saving could be luck."
        return
    baseline, interval = baselines["largest_class_accuracy"], model["intervals"]["accuracy"]
    always = f"always answering {quoted(baselines['largest_class'])} gets {share(baseline)}"
    if model["accuracy"] <= baseline:
        ranks_well = (model["intervals"].get("auc") or [0])[0] > 0.5
        yield (
            f"It is no better than the baseline: its accuracy is {share(model['accuracy'])}, and "
            f"{always}."
            + (" Its ranking beats guessing, so give costs, or try another threshold." * ranks_well)
        )
    elif interval[0] <= baseline:
        yield (
            f"It is not clearly above the baseline: its accuracy could be {span(interval)}, and "
            f"{always}."
        )


def _undefined(facts: Facts, model: Facts) -> Iterator[str]:
    if facts["positive_label"] is None:
        for measure, why in [("precision", "never predicted"), ("recall", "never the truth")]:
            labels = [each["label"] for each in model["per_class"] if math.isnan(each[measure])]
            if labels:
                yield (
                    f"{measure.capitalize()} is undefined for "
                    f"{counted(len(labels), 'class that is', 'classes that are')} {why}: "
                    f"{listed(labels, most=5)}."
                )
        return
    at = "" if model["threshold"] is None else f" at the threshold of {exact(model['threshold'])}"
    if model["tp"] + model["fp"] == 0:
        yield f"Precision is undefined, because no case is called positive{at}."
    elif model["tn"] + model["fn"] == 0:
        yield f"Every case is called positive{at}."
    if model["auc"] is not None and model["intervals"]["auc"] is None:
        yield "The AUC's interval is undefined, because it needs two cases of each class."
