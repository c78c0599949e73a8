"""The record of cases handed in, and the choice of the next."""

import json
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from never5.practice.answer import NO_FLAW
from never5.practice.case import SOUND_SHARE, Key, plan
from never5.practice.page import Block, Page, bullets, paragraph, signed


@dataclass(frozen=True)
class Entry:
    """It holds its results, so that it stays true even if a later release changes the case."""

    seed: int
    up_to: int
    hard: bool
    saving: list[float]
    advice: str
    named: list[str]
    flaws: list[str]
    held: bool
    points: int

    @property
    def key(self) -> Key:
        return Key(self.seed, self.up_to, self.hard)


class Record(Page):
    """How your first hand-ins have gone. Get yours from `record()`.

    Parameters
    ----------
    entries : sequence of Entry
        In the order in which they were handed in.
    note : str
        Anything that the reader should know first.

    Attributes
    ----------
    cases, held : int
        How many cases you have handed in, and in how many your interval held the truth.
    met, missed : Counter
        For each flaw, and for "none", how many cases had it, and in how many you did not name it.

    Examples
    --------
    >>> from never5.practice import Record
    >>> Record([])
    You have not handed in a case yet.
    """

    def __init__(self, entries: Sequence[Entry], note: str = "") -> None:
        self.entries: dict[Key, Entry] = {}
        for entry in entries:
            self.entries.setdefault(entry.key, entry)
        firsts = self.entries.values()
        self._note = note
        self.cases, self.held = len(firsts), sum(entry.held for entry in firsts)
        self.met = Counter(flaw for entry in firsts for flaw in entry.flaws)
        self.missed = Counter(f for entry in firsts for f in entry.flaws if f not in entry.named)

    def next_after(self, like: Key) -> Key:
        """A new case with the same options. It stays the same until a case is handed in."""
        rng = replace(like, seed=self.cases).rng("next")
        names = [flaw.name for flaw in like.flaws]
        # Each flaw's chance of being missed, by Laplace's rule. Squaring leans on it harder.
        weights = np.array([(self.missed[n] + 1) / (self.met[n] + 2) for n in names]) ** 2
        wanted = names[rng.choice(len(names), p=weights / weights.sum())]
        is_sound = rng.rand() < SOUND_SHARE  # always, or "none" would stop being worth saying
        while True:
            key = replace(like, seed=int(rng.randint(100, 100_000)))
            amiss = [flaw.name for flaw in plan(key)[1]]
            if key not in self.entries and (not amiss if is_sound else wanted in amiss):
                return key

    def _blocks(self) -> Iterator[Block]:
        if self._note:
            yield paragraph(self._note)
        if not self.cases:
            yield paragraph("You have not handed in a case yet.")
            return
        points = sum(entry.points for entry in self.entries.values()) / self.cases
        yield paragraph(
            f"**Your 95% interval has held in {self.held} of {self.cases}**, which is "
            f"{self.held / self.cases:.0%}. An honest one holds about 19 times in 20, which takes "
            f"dozens of cases to judge. Your points average {signed(points)}."
        )
        lines = [
            f"{'Nothing amiss: doubted' if name == NO_FLAW else f'**{name}**: missed'} "
            f"{self.missed[name]} of {self.met[name]}"
            for name in sorted(self.met, key=lambda name: (-self.missed[name], name))
        ]
        yield bullets(lines)


def record_path() -> Path:
    return Path(os.getenv("NEVER5_CACHE") or Path.home() / ".never5") / "case-files.jsonl"


def record() -> Record:
    """Read how your first hand-ins have gone, in every kernel on this computer.

    Returns
    -------
    Record
        A notebook shows how often your intervals held, and which flaws you miss.

    Examples
    --------
    >>> from never5.practice import record
    >>> record().held <= record().cases
    True
    """
    path = record_path()
    try:
        lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    except FileNotFoundError:
        return Record([])
    except OSError as error:
        return Record([], f"Your record, {path}, cannot be read: {error.strerror}.")
    entries, damaged = [], []
    for number, line in enumerate(lines, 1):
        try:
            entries += [entry_from(json.loads(line))] if line.strip() else []
        except (ValueError, TypeError):
            damaged.append(str(number))
    note = f"These lines of {path} are damaged, and are not counted: {', '.join(damaged)}."
    return Record(entries, note if damaged else "")


def entry_from(fields: Any) -> Entry:
    entry = Entry(**fields)
    numbers = [entry.seed, entry.up_to, entry.hard, entry.held, entry.points]
    kinds = [*(isinstance(n, int) for n in numbers), isinstance(entry.flaws + entry.named, list)]
    if not all([*kinds, *(isinstance(name, str) for name in entry.flaws)]):
        raise TypeError("An entry has a value of the wrong kind.")
    return entry


def add(entry: Entry) -> None:
    """Only ever appends, and starts a new line in case the last was cut short."""
    record_path().parent.mkdir(parents=True, exist_ok=True)
    with record_path().open("a", encoding="utf-8") as file:
        file.write(f"\n{json.dumps(asdict(entry))}")
