"""The chores of the Never5 course. The ideas are in the notebooks."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from never5.data.mnist import load_mnist
    from never5.data.tables import data_path
    from never5.fits.validation import cross_val_predict, cross_val_score, fit_then_predict
    from never5.reading.predictions import read_predictions
    from never5.reports.report import report

__all__ = [
    "cross_val_predict",
    "cross_val_score",
    "data_path",
    "fit_then_predict",
    "load_mnist",
    "read_predictions",
    "report",
]

_MODULE_OF = {
    "cross_val_predict": "fits.validation",
    "cross_val_score": "fits.validation",
    "data_path": "data.tables",
    "fit_then_predict": "fits.validation",
    "load_mnist": "data.mnist",
    "read_predictions": "reading.predictions",
    "report": "reports.report",
}

if not TYPE_CHECKING:  # or a type checker would accept any name

    def __getattr__(name: str) -> object:
        """Import on first use, so that nothing waits for a library that it does not need."""
        if name in _MODULE_OF:
            return getattr(import_module(f"never5.{_MODULE_OF[name]}"), name)
        if name in ("exercises", "explorers", "plots", "practice", "uncertainty"):
            return import_module(f"never5.{name}")
        raise AttributeError(f"module 'never5' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*globals(), *__all__]
