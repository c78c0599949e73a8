"""What was read, and how."""

from collections.abc import Iterator
from importlib.metadata import version

import numpy as np

from never5.core.text import escaped, flag, listed, quoted
from never5.reports.blocks import Block, Bullets, counted, exact
from never5.reports.trial import FEW_CASES, Judged, Topic, Trial

_VERSION = version("never5")
_CELLS = ("tn", "fp", "fn", "tp")


class Inputs(Topic):
    title = "What was read"

    def __init__(self, trial: Trial, command: str) -> None:
        self.trial, self.data, self.command = trial, trial.data, command
        self.own = [Judged(each, self.data) for each in self.data.own if trial.is_binary]
        settled = trial.grouping and trial.grouping.name
        self.doubts = {name: text for name, text in self.data.doubts.items() if name != settled}

    def overall(self) -> dict[str, object]:
        trial, group = self.trial, None
        if trial.grouping:
            column, groups, _ = trial.grouping
            positives = groups.count_with_class(1) if trial.is_binary else None
            group = {"column": column, "groups": groups.count, "positive_groups": positives}
        return {
            "n": trial.n,
            "positives": trial.sizes[1] if trial.is_binary else None,
            "positive_label": self.data.positive,
            "prevalence": trial.prevalence if trial.is_binary else None,
            "truth_column": self.data.truth_name,
            "classes": self.data.classes,
            "group": group,
            "own_predictions": [
                {"name": each.name, **dict(zip(_CELLS, each.cells, strict=True))}
                for each in self.own
            ],
            "version": _VERSION,
            "command": self.command,
        }

    def of(self, model: Judged) -> dict[str, object]:
        return {"name": model.name, "threshold": model.threshold, "threshold_from": model.source}

    def warnings(self) -> Iterator[str]:
        yield from self.doubts.values()
        yield from self._too_few()
        if unused := [
            m.name for m in self.trial.models if not m.ranking and m.name in self.trial.thresholds
        ]:
            yield (
                "The threshold was not used, because the predictions are labels already: "
                f"{listed(unused)}."
            )
        if any(model.source == "default" for model in self.trial.models):
            yield from self._own_predictions()

    def _too_few(self) -> Iterator[str]:
        sizes, groups = self.trial.sizes, self.trial.groups
        if groups:
            sizes = [
                groups.count_with_class(label) if size else 0 for label, size in enumerate(sizes)
            ]
        if self.trial.is_binary:
            for name, size in zip(["negative", "positive"], sizes, strict=True):
                if size < FEW_CASES:
                    what = f"groups with a {name}" if groups else f"{name}s"
                    yield f"Too few {what} to tell much: only {size}. The intervals are wide."
        elif small := [
            c for c, n in zip(self.data.classes, sizes, strict=True) if 0 < n < FEW_CASES
        ]:
            what = "groups" if groups else "cases"
            yield f"Too few {what} to tell much (under {FEW_CASES}) in {listed(small, most=5)}."

    def _own_predictions(self) -> Iterator[str]:
        for own in self.own:
            differing = min(
                int(np.count_nonzero(own.predicted != model.predicted))
                for model in self.trial.models
            )
            if differing:
                tn, fp, fn, tp = own.cells
                never_low = any(
                    m.has_probabilities and m.answers.min() >= 0.5 for m in self.trial.models
                )
                hint = f" If the score is the confidence in them, give it to {flag('confidence')}."
                yield (
                    f"The file's own predictions, in {quoted(own.name)}, differ from those judged "
                    f"here in {counted(differing, 'case')}. They give TN {tn:,}, FP {fp:,}, "
                    f"FN {fn:,} and TP {tp:,}. To judge them, name that column with "
                    f"{flag('score')}, or give the threshold that made them.{hint * never_low}"
                )

    def blocks(self) -> Iterator[Block]:
        data = self.data
        positive = f"There are {len(data.classes):,} classes, and none is singled out as positive."
        if data.positive is not None:
            positive = f"The positive class is {quoted(data.positive)}."
        cases = f"{counted(self.trial.n, 'case')}, with the truth in {quoted(data.truth_name)}."
        items = [f"{cases} {positive}", *map(self._rule, self.trial.models)]
        if grouping := self.trial.grouping:
            items.append(
                f"The rows come in {grouping.groups.count:,} groups, by {quoted(grouping.name)}. "
                "Every row counts once, and the intervals and tests allow for the groups."
            )
        if not any(model.source == "default" for model in self.trial.models):
            items += self._own_predictions()
        made = f"Made by Never5 {_VERSION}, with: {escaped(self.command)}"
        yield Bullets([*items, *data.notes, made])

    def _rule(self, model: Judged) -> str:
        name, cut = quoted(model.name), model.threshold
        if model.model.chances is not None:
            return f"{name} gives a probability for each class, so it has no threshold."
        if cut is None:
            return f"{name} gives labels, so it has no threshold and no curves."
        why = "the default threshold for scores of both signs"
        if model.source != "default":
            why = "the threshold that you gave" if model.source == "given" else "tuned elsewhere"
        elif model.has_probabilities:
            why = "the default threshold for probabilities"
        elif cut != 0:
            why = "just the median score: give the threshold that you will use"
        return f"A case is called positive if {name} >= {exact(cut)} ({why})."
