"""Interactive figures, computed and drawn in the browser."""

from never5.explorers.four_counts import FourCounts
from never5.explorers.matrix import MatrixExplorer
from never5.explorers.threshold import ThresholdExplorer

__all__ = ["FourCounts", "MatrixExplorer", "ThresholdExplorer"]
