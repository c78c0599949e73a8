"""How often the report's intervals, tests, warnings and margins are right: the docs' tables."""

import itertools
import sys

from tests.reports import simulations as sim

RUNS = 2000
AUCS = [0.75, 0.9, 0.98]


def table(head, rows):
    print("", f"| {' | '.join(head)} |", "|" + "--:|" * len(head), sep="\n")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def spread(values):
    low, high = f"{100 * min(values):.0f}", f"{max(values):.0%}"
    return high if high == f"{low}%" else f"{low}–{high}"


def intervals():
    """Each range is over three shapes of scores. The two hardest stand alone."""
    names = ["auc_delong", "auc", "average_precision", "saving"]

    def rows():
        for auc in AUCS:
            worlds = [sim.independent(auc, shape) for shape in sim.SHAPES]
            for positives in (10, 30, 100):
                rates = [world.rates(positives, RUNS) for world in worlds]
                wider = rates[0]["auc width"] / rates[0]["auc_delong width"]
                covers = [spread([each[name] for each in rates[:3]]) for name in names]
                hardest = [spread([each[name] for name in names[1:]]) for each in rates[3:]]
                yield [auc, positives, *covers, *hardest, f"{wider:.2f}"]

    head = ["DeLong's", "Cautious", "Average precision", "Saving", "Some hidden", "On top", "Width"]
    table(["AUC", "Positives", *head], rows())


def groups():
    """Each range is over the three AUCs, and for groups over pure and mixed ones too."""
    grouped = [sim.in_groups(auc, mixed=mixed) for auc in AUCS for mixed in (False, True)]
    columns = {
        "30 positive groups, ignored": (grouped, 30, False),
        "With `--group`": (grouped, 30, True),
    }
    rates = [
        [world.rates(positives, RUNS // 2, pairs=True, grouped=is_grouped) for world in worlds]
        for worlds, positives, is_grouped in columns.values()
    ]
    names = [*sim.MEASURES, "auc", "average_precision", "mean cost", "saving"]
    names += map(" ".join, itertools.product(["auc", "cost", "accuracy"], ["gap", "test"]))
    rows = ([name, *(spread([r[name] for r in each]) for each in rates)] for name in names)
    table(["", *columns], rows)


def designs():
    """Each range is over all the intervals, or over the three tests."""

    def row(name, rates):
        held = [v for k, v in rates.items() if not k.endswith(("test", "width", "delong"))]
        fired = [v for k, v in rates.items() if k.endswith("test")]
        return [name, *(f"{rates[k]:.0%}" for k in ("recall", "auc")), spread(held), spread(fired)]

    def rows():
        for sizes in sim.SIZES:
            yield row(sizes, sim.unequal_group_rates(sizes, 0.85, RUNS // 2))
        world = sim.independent(0.9)
        for (name, keep), positives in itertools.product(sim.SAMPLINGS.items(), (30, 150)):
            yield row(f"{name}, {positives}", world.rates(positives, RUNS, pairs=True, keep=keep))

    table(["", "Recall", "AUC", "Every interval", "The tests fire"], rows())


def found():
    """Each range is over AUCs of 0.75 and 0.9, and without groups over two shapes of scores."""
    shapes = itertools.product(AUCS[:2], ["normal", "exponential"])
    alone, grouped = [sim.independent(*each) for each in shapes], [*map(sim.in_groups, AUCS[:2])]
    names = ["mean_cost", "saving", "wrongly reachable", "best by cost", "best by recall", "rule"]

    def rows():
        for worlds, positives in [(alone, 15), (alone, 100), (grouped, 30)]:
            rates = [
                sim.found_threshold_rates(each, positives, RUNS // 2, worlds is grouped)
                | {"rule": sim.rule_rate(each, positives, RUNS // 2)}
                for each in worlds
            ]
            yield [positives, *(spread([each[name] for each in rates]) for name in names)]

    table(["Positives, or groups of them", *names], rows())


def warnings():
    """Each range is over the three AUCs. Healthy models are also judged with costs."""

    def rows():
        for n, prevalence in [(80, 0.4), (1000, 0.3), (1000, 0.1), (1000, 0.03), (12_000, 0.003)]:
            cells = []
            for fault in sim.FAULTS:
                extras = [{}, {"miss_cost": 10}] if fault == "healthy" else [{}]
                cells.append(
                    spread(
                        [
                            sim.warning_rate(fault, n, prevalence, auc, RUNS // 4, **extra)
                            for auc in AUCS
                            for extra in extras
                        ]
                    )
                )
            yield [f"{n:,}", f"{100 * prevalence:g}%", *cells]
        rates = (sim.many_class_warning_rate(f, 1000, RUNS // 4) for f in list(sim.FAULTS)[:3])
        yield ["1,000", "Four classes", *(f"{rate:.0%}" for rate in rates)]

    table(["Cases", "Prevalence", *sim.FAULTS], rows())


def decisions():
    rows = []
    for slices in (2, 5, 20):
        alike = sum(sim.stand_out_rates(slices, 500 * slices, RUNS // 4))
        found, wrongly = sim.stand_out_rates(slices, 500 * slices, RUNS // 4, 0.5)
        rows.append([slices, *(f"{rate:.0%}" for rate in (alike, found, wrongly))])
    table(["Slices", "Any, if all are alike", "The weak one", "Another beside it"], rows)
    limits = [{"min_recall": 0.9}, {"min_precision": 0.5}]
    table(
        ["Positives", "Recall 0.9", "Precision 0.5", "Alarms on 15% of cases"],
        (
            [
                n,
                *(
                    f"{sim.tuned_rate(n, RUNS, **each):.0%}"
                    for each in [*limits, {"max_alarms": n * 3 // 2}]
                ),
            ]
            for n in (50, 200, 1000)
        ),
    )
    world = sim.in_groups(0.9)
    limits = [{"min_recall": 0.8}, {"min_precision": 0.5}, {"max_alarms": 450}]
    rates = [f"{sim.grouped_tuned_rate(world, 30, RUNS // 2, **each):.0%}" for each in limits]
    table(["30 groups", *map(str, limits)], [["", *rates]])


if __name__ == "__main__":
    for part in sys.argv[1:] or [
        "intervals",
        "groups",
        "designs",
        "found",
        "warnings",
        "decisions",
    ]:
        globals()[part]()
