"""The chores of the Never5 course. The ideas are in the notebooks."""

from never5.mnist import load_mnist
from never5.reading.predictions import read_predictions
from never5.reports.report import report
from never5.validation import cross_val_predict, cross_val_score, fit_then_predict

__all__ = [
    "cross_val_predict",
    "cross_val_score",
    "fit_then_predict",
    "load_mnist",
    "read_predictions",
    "report",
]
