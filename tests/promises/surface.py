"""Describe what the installed package offers, in a form that can be frozen and compared."""

import contextlib
import inspect
import io
import re

import numpy as np

from never5 import report
from never5.cli import main


def parameters(function):
    return [
        [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
        for each in inspect.signature(function).parameters.values()
    ]


def flags(command):
    with contextlib.redirect_stdout(io.StringIO()) as text, contextlib.suppress(SystemExit):
        main([command, "--help"])
    return sorted(set(re.findall(r"--[a-z][a-z-]+", text.getvalue())))


def report_keys():
    """The keys in the JSON of reports that between them fill every part."""
    rng = np.random.RandomState(0)
    truth = rng.rand(400) < 0.3
    chances = (rng.rand(400) + 0.5 * truth) / 1.5
    scores = {"chance": chances, "margin": rng.normal(truth - 0.5), "labels": chances > 0.4}
    rows = np.arange(400)
    reports = [
        report(truth, scores),
        report(truth, scores, threshold=0.4, miss_cost=5),
        report(truth, chances, min_recall=0.8, group=rows // 4, by=rows % 3),
        report(truth, chances, miss_cost=5, tune_on=(truth[:200], chances[:200])),
        report(list("aabbcc"), list("abbbcd")),
    ]
    return sorted({key for each in reports for key in _keys(each.to_dict())})


def _keys(value, path=""):
    if isinstance(value, list):
        for item in value:
            yield from _keys(item, path)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield path + key
            yield from _keys(item, f"{path}{key}.")
