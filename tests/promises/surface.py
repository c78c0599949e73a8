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


def reports():
    """The JSON of reports that between them fill every key."""
    rng = np.random.RandomState(0)
    truth = rng.rand(200) < 0.3
    scores = {"chance": (rng.rand(200) + 0.5 * truth) / 1.5, "margin": rng.normal(truth - 0.5)}
    scores["labels"] = scores["margin"] > 0.3
    return {
        "plain": report(truth, scores).to_dict(),
        "costs": report(truth, scores, threshold=0.4, miss_cost=5).to_dict(),
        "many classes": report(list("aabbcc"), list("abbbcd")).to_dict(),
    }
