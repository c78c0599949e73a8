"""How far a measure might move on another sample of cases, for a model that stays fixed."""

from never5.uncertainty.intervals import auc_interval, bootstrap, compare_aucs, proportion_interval

__all__ = ["auc_interval", "bootstrap", "compare_aucs", "proportion_interval"]
