"""Run a lesson as a learner would after changing its seed, and keep what it shows.

It runs in this process, from the source, and never touches a stored fit. To be quick, SGD and the
forest learn briefly from a sample of their digits, so their scores are unlike those in the prose.
"""

import contextlib
import functools
import io
import re
import warnings
from dataclasses import dataclass, field

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.text import Annotation
from sklearn import model_selection
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import SGDClassifier

from authoring.executing import execute
from authoring.lessons import ROOT
from authoring.source import Source
from never5 import plots
from never5.data import mnist
from never5.explorers.base import Explorer
from never5.fits import validation

SOURCES = ROOT / "authoring" / "sources"
SEED = re.compile(r"(?:(?<=random_state=)|(?<=default_rng\())42\b")

_MOST_ROWS, _TREES, _EPOCHS = 2000, 20, 40
_SLACK = 0.005  # of an axis's length
_load_mnist = functools.cache(mnist.load_mnist)


@dataclass
class Shown:
    """A figure, with its cell and the lesson's variables as they were when it was shown."""

    figure: Figure
    alt: str
    code: str
    tags: set
    variables: dict
    explorer: bool = False

    @property
    def ax(self):
        return self.figure.axes[0]

    def clipped(self):
        """What lies outside its axes. A cell whose comment says "zoom" may crop its curves."""
        zoom = bool(re.search(r"#.*\bzoom", self.code, re.IGNORECASE))
        faults = []
        for ax in self.figure.axes:
            ax.get_xlim()  # settles the automatic limits
            for artist, points in _drawn(ax):
                inside = _inside(ax, points)
                if len(inside) and not (inside.any() if zoom else inside.all()):
                    faults.append(f"{artist} in {self.alt!r}")
        return faults


@dataclass
class Run:
    variables: dict = field(default_factory=dict)
    printed: list = field(default_factory=list)
    figures: list = field(default_factory=list)

    def figure(self, key):
        """The one figure that is tagged `figure:KEY`, or whose cell's code contains `key`."""
        tagged = [each for each in self.figures if f"figure:{key}" in each.tags]
        (found,) = tagged or [each for each in self.figures if key in each.code]
        return found

    def clipped(self):
        return [fault for each in self.figures if not each.explorer for fault in each.clipped()]


def _drawn(ax):
    """Each line, bar, scatter and label, with its points in pixels."""
    for line in ax.lines:
        yield line, line.get_transform().transform(line.get_xydata())
    for patch in ax.patches:
        yield patch, patch.get_transform().transform(patch.get_path().vertices)
    for dots in ax.collections:
        if isinstance(dots, PathCollection):
            yield dots, dots.get_offset_transform().transform(np.ma.getdata(dots.get_offsets()))
    for text in ax.texts:
        if isinstance(text, Annotation):
            if text.xycoords == "data":
                yield text, ax.transData.transform([text.xy])
        elif text.get_transform() is ax.transData:
            yield text, ax.transData.transform([text.get_unitless_position()])


def _inside(ax, points):
    shares = ax.transAxes.inverted().transform(points[np.isfinite(points).all(axis=1)])
    logarithmic = np.array([ax.get_xscale(), ax.get_yscale()]) == "log"
    zero = logarithmic & (shares < -50)  # a logarithmic axis has no place for it
    return (zero | (abs(shares - 0.5) <= 0.5 + _SLACK)).all(axis=1)


def _on_a_sample(fit):
    @functools.wraps(fit)
    def quick(model, X, y, **options):
        if np.shape(X)[1] == 28 * 28:
            step = max(1, len(y) // _MOST_ROWS)
            X, y = X[::step], y[::step]
            options = {k: v[::step] if np.ndim(v) else v for k, v in options.items()}
            if isinstance(model, RandomForestClassifier):
                model.n_estimators = _TREES
            else:
                model.max_iter = min(model.max_iter, _EPOCHS)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            return fit(model, X, y, **options)

    return quick


def _fit_then_predict(model, X, y, X_new, *, method="predict"):
    return getattr(clone(model).fit(X, y), method)(X_new)


def _stand_in(patch):
    patch.setattr(mnist, "load_mnist", _load_mnist)
    patch.setattr(validation, "cross_val_predict", model_selection.cross_val_predict)
    patch.setattr(validation, "cross_val_score", model_selection.cross_val_score)
    patch.setattr(validation, "fit_then_predict", _fit_then_predict)
    for model in (SGDClassifier, RandomForestClassifier):
        patch.setattr(model, "fit", _on_a_sample(model.fit))


def run_changed(source):
    run = Run({"__name__": "__main__"})

    def keep(alt, explorer=False):
        run.figures.append(Shown(plt.gcf(), alt, code, cell.tags, dict(run.variables), explorer))
        plt.close()

    plt.switch_backend("agg")
    plt.close("all")
    with pytest.MonkeyPatch.context() as patch, plt.rc_context():
        _stand_in(patch)
        patch.setattr(plots, "show", keep)
        for cell in source.cells:
            if cell.node.cell_type != "code" or "exercise" in cell.tags:
                continue
            code = SEED.sub("1", cell.node.source)
            padding = "\n" * (cell.passage.start.line - 1)  # so that a traceback shows the line
            with contextlib.redirect_stdout(io.StringIO()) as output:
                value = execute(padding + code, str(source.path), run.variables)
            run.printed.append(output.getvalue())
            if isinstance(value, Explorer):
                keep(value._draw_still(), explorer=True)
            elif value is not None:
                run.printed.append(repr(value))
            while plt.get_fignums():
                keep("")
    return run


def shares_the_run_of(number):
    """A mark that has one worker take a lesson's tests in a row, so that its run is made once."""
    return pytest.mark.xdist_group(f"changed {number}")


@functools.lru_cache(maxsize=1)
def changed(number):
    """The run of lesson `number`, such as "07", with 1 for its seeds."""
    (path,) = SOURCES.glob(f"{number}_*.py")
    return run_changed(Source(path))
