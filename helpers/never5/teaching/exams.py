"""Put an exam's variants together, and write their sheets and keys."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from numpy.random import RandomState

from never5.core.saving import write_missing
from never5.exercises.problems.numbers import Counts, Roc, Threshold, seeded_rng, two_places
from never5.exercises.problems.stories import MEASURES, SETTINGS, Measure, Setting
from never5.teaching.templates import templates

MOST_VARIANTS = 500

_TEMPLATES = templates(Path(__file__).with_name("web"))
_TEMPLATES.filters["two_places"] = two_places
_TEMPLATES.globals.update(measures=MEASURES)


@dataclass(frozen=True)
class Variant:
    number: int
    code: str  # pairs a sheet with its key, since the seed would give the key away
    settings: list[Setting]
    to_fill: Counts
    to_measure: Counts
    threshold: Threshold
    roc: Roc
    jobs: list[tuple[str, Measure]]

    @classmethod
    def draw(cls, seed: int, number: int) -> Self:
        rng = seeded_rng(seed, number)
        return cls(
            number=number,
            code="".join(rng.choice(list("CDFHJKMNPRTVWX"), 4)),
            settings=[SETTINGS[place] for place in rng.permutation(len(SETTINGS))[:2]],
            to_fill=Counts.draw(rng),
            to_measure=Counts.draw(rng),
            threshold=Threshold.draw(rng),
            roc=Roc.draw(rng),
            jobs=[(measure.draw_job(rng), measure) for measure in _three_measures(rng)],
        )


def _three_measures(rng: RandomState) -> list[Measure]:
    """Exactly one has a fixed limit: those two are the hardest to tell apart."""
    hard = [measure for measure in MEASURES if "fixed" in measure.name]
    others = [measure for measure in MEASURES if measure not in hard]
    del others[rng.randint(len(others))]
    three = [hard[rng.randint(len(hard))], *others]
    return [three[place] for place in rng.permutation(3)]


def pages(seed: int, variants: int) -> dict[str, str]:
    """The HTML of all the sheets and of all the keys, by file name."""
    if seed < 0:
        raise ValueError(f"the seed must be 0 or more, not {seed}")
    if not 1 <= variants <= MOST_VARIANTS:
        raise ValueError(f"the number of variants must be 1 to {MOST_VARIANTS}, not {variants}")
    drawn = [Variant.draw(seed, number) for number in range(1, variants + 1)]
    return {
        "sheets.html": _TEMPLATES.get_template("sheets.html.jinja").render(variants=drawn),
        "keys.html": _TEMPLATES.get_template("keys.html.jinja").render(variants=drawn, seed=seed),
    }


def write_exam(folder: Path, seed: int, variants: int) -> list[Path]:
    """Write both files, or neither if that would replace one or pair it with another exam's."""
    files = {name: page.encode() for name, page in pages(seed, variants).items()}
    for name, content in files.items():
        path = folder / name
        if path.is_symlink() or (path.exists() and path.read_bytes() != content):
            raise ValueError(f"{path} is already there, and differs: choose another folder")
    write_missing(folder, files)
    return [folder / name for name in files]
