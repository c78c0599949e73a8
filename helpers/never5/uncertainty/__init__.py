"""How far a measure might move on another sample of cases, for a model that stays fixed."""

from never5.uncertainty.areas import auc_interval, compare_aucs
from never5.uncertainty.intervals import proportion_interval
from never5.uncertainty.resampling import bootstrap

__all__ = ["auc_interval", "bootstrap", "compare_aucs", "proportion_interval"]
