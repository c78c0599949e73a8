"""Whether scores from 0 to 1 can be taken at their word."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from never5.core.ranking import are_probabilities
from never5.core.text import printable
from never5.reports.blocks import Aside, Block, Picture, Table, share
from never5.reports.trial import Judged, Topic, Trial
from never5.uncertainty.calibration import Bin, reliability_bins

if TYPE_CHECKING:
    from never5.reports.figures import Panels


class Calibrated(NamedTuple):
    brier: float
    mean_probability: float
    bins: list[Bin]


class Calibration(Topic):
    title, lessons = "Calibration", ("12",)

    def __init__(self, trial: Trial) -> None:
        self.prevalence, self.found = trial.prevalence, {}
        for model in trial.rankings:
            if are_probabilities(chances := model.answers):
                brier = float(np.mean((chances - trial.target) ** 2))
                bins = reliability_bins(trial.target, chances)
                self.found[model] = Calibrated(brier, float(chances.mean()), bins)

    def of(self, model: Judged) -> dict[str, object]:
        return {"calibration": self.found.get(model)}

    def blocks(self) -> Iterator[Block]:
        if not self.found:
            return
        rows = [
            [printable(m.name), share(mean), share(brier)]
            for m, (brier, mean, _) in self.found.items()
        ]
        constant = self.prevalence
        rows.append(["always the prevalence", share(constant), share(constant * (1 - constant))])
        yield Table(["", "mean probability", "Brier score (lower is better)"], rows)
        alt = "The share of positives against the probability given, in ten bins, and their sizes."
        yield Picture(self.draw, alt)
        yield Aside(
            "The scores lie from 0 to 1, so they were taken for probabilities. If they are good "
            "ones, the bars (95% intervals) mostly cross the diagonal."
        )

    def draw(self, panels: "Panels") -> None:
        from never5.plots.estimates import draw_bins  # here, since text needs no matplotlib

        diagram, sizes = panels.axes
        for model, (_, _, bins) in self.found.items():
            style = panels.styles[model]
            panels.keys.append((model.name, draw_bins(diagram, bins, **style)))
            said, cases = [each.probability for each in bins], [each.cases for each in bins]
            sizes.plot(said, cases, marker="o", ms=5, **style)
        panels.diagonal("calibrated")
        across = {"xlabel": "Probability given", "xlim": (-0.03, 1.03)}
        diagram.set(title="Reliability diagram", **across)
        sizes.set(title="The cases behind each point", ylabel="Cases", ylim=(0, None), **across)
        sizes.locator_params(axis="y", integer=True)
        sizes.yaxis.set_major_formatter("{x:,.0f}")
