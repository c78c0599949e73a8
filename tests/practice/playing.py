"""Ways to play a case that see only what a learner sees."""

import itertools
import re
from types import SimpleNamespace

import numpy as np

from never5.practice import case_file
from never5.practice.case import LAST_LESSON, Key, plan
from never5.practice.flaws import FLAWS

NAMES = ["none", *(flaw.name for flaw in FLAWS)]


def flaws_of(seed, up_to=LAST_LESSON, hard=False):
    return sorted(flaw.name for flaw in plan(Key(seed, up_to, hard))[1]) or ["none"]


def seeds_with(name, count, **options):
    seeds = (seed for seed in itertools.count() if name in flaws_of(seed, **options))
    return list(itertools.islice(seeds, count))


def opened(seed, **options):
    return case_file(seed, counts=False, **options)


def run_shown_analysis(file):
    """Before any hand-in, so that the budget is in force. Return its variables."""
    names = {"file": SimpleNamespace(table=file.table, label=file.label)}
    exec(file._case.analysis, names)
    return names


def advice_for(low, high):
    return "use" if low > 0 else "drop" if high < 0 else "cannot tell"


def memo_of(file):
    return " ".join(repr(file).partition("The flaws to choose from")[0].split())


def numbers(pattern, memo):
    """Those that stand where the pattern has a #, or None if the memo does not say that."""
    found = re.search(pattern.replace("#", r"([\d,]*\d)"), memo)
    return found and [int(each.replace(",", "")) for each in found.groups()]


def diagnose(file):
    """A checklist, written from the briefs and apart from the flaws' own code."""
    memo, t = memo_of(file), file.table
    label, alarm, day = t["label"], t["alarm"], t["day"]
    person = list(t)[1]
    miss, false_alarm = numbers("A miss costs us £#, and a false alarm £#", memo)
    (before,) = numbers("errors cost £#", memo)
    todays = 1000 * np.where(label, miss * (1 - t["today"]), false_alarm * t["today"]).mean()

    def is_unlike_the_rest(rows):
        right = alarm == label
        error = np.sqrt(sum(right[part].var() / part.sum() for part in (rows, ~rows)))
        return abs(right[rows].mean() - right[~rows].mean()) > 3.3 * error

    if label.sum() < 30:
        return "too few"
    if len(np.unique(t[person])) < len(label) / 2:
        return "repeated"
    if abs(todays - before) > 1:
        return "baseline"
    if (last := numbers("`id` up to #", memo)) and t["id"].min() <= last[0]:
        return "training rows"
    for name, words in {"threshold": "its cases of", "best of many": "cheapest there on"}.items():
        if (days := numbers(f"{words} days # to #", memo)) and day.min() <= days[1]:
            return name
    if "live_alarm" in t and np.nansum(abs(t["live_alarm"] - alarm)):
        return "leak"
    if (wait := numbers("up to # days .* on day #", memo)) and day.max() + wait[0] > wait[1]:
        return "unfinished"
    if "followed_up" in t and not label[t["followed_up"] == 0].any():
        return "selective labels"
    if file.budget and (file.label(range(file.budget)) != label[:400]).any():
        return "judge"
    if (share := numbers("#% of our", memo)) and 100 * label.mean() > 1.5 * share[0]:
        return "sampled"
    if (change := numbers("On day # we moved", memo)) and is_unlike_the_rest(day >= change[0]):
        return "drift"
    if (site := re.search(r"only at the (\w+)", memo)) and is_unlike_the_rest(t["site"] == site[1]):
        return "site"
    return "none"
