"""Work through a lab as a learner would, with the solutions pasted into its cells."""

import contextlib
import io
import re
import warnings
from functools import cache

import matplotlib.pyplot as plt

from authoring.contents import SOURCES
from authoring.source import Source
from never5.exercises import exercise
from never5.exercises.labs import LAB_OF

MORE_TOOLS = """
import numpy as np
import pandas as pd
from sklearn import metrics
from sklearn.base import clone
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LinearRegression, LogisticRegression, SGDClassifier
from sklearn.model_selection import FixedThresholdClassifier, GridSearchCV
from sklearn.model_selection import TunedThresholdClassifierCV
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler, OrdinalEncoder
from sklearn.preprocessing import QuantileTransformer, StandardScaler
from sklearn.svm import LinearSVC
"""


def run(code, names):
    with contextlib.redirect_stdout(io.StringIO()), plt.rc_context():
        exec(code, names)
    plt.close("all")


@cache
def worked(lab):
    """For each step: the variables once its solution has run, and the line that checks it."""
    names, steps = {}, {}
    for cell in Source(SOURCES / "labs" / f"{lab}.py").cells:
        if "exercise" in cell.tags:
            check = cell.node.source[cell.node.source.rindex('exercise("') :]
            name = re.match(r'exercise\("(\w+)"', check)[1]
            with warnings.catch_warnings(action="error"):
                run(exercise(name).solution_code(), names)
            steps[name] = dict(names), check
        elif cell.node.cell_type == "code":
            run(cell.node.source, names)
    return steps


def verdict(step, code=""):
    """On the step's answer, once `code` has changed it. The code must not refit a shared model."""
    names, check = worked(LAB_OF[step])[step]
    names = dict(names)
    with warnings.catch_warnings(action="ignore"):
        run(MORE_TOOLS + code, names)
    return eval(check, names)


def assert_correct(step, code):
    found = verdict(step, code)
    assert found.status == "correct", found.message


def assert_named(step, code, words):
    found = verdict(step, code)
    assert found.status == "wrong"
    assert words in found.message
