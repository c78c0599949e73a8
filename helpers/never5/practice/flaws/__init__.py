"""The flaws that a case can have. docs/case-files.md says how to add one."""

from never5.practice.flaws.base import Flaw
from never5.practice.flaws.baseline import Baseline
from never5.practice.flaws.best_of_many import BestOfMany
from never5.practice.flaws.drift import Drift
from never5.practice.flaws.judge import Judge
from never5.practice.flaws.leak import Leak
from never5.practice.flaws.repeated import Repeated
from never5.practice.flaws.sampled import Sampled
from never5.practice.flaws.selective_labels import SelectiveLabels
from never5.practice.flaws.site import Site
from never5.practice.flaws.threshold import Threshold
from never5.practice.flaws.too_few import TooFew
from never5.practice.flaws.training_rows import TrainingRows
from never5.practice.flaws.unfinished import Unfinished

# In the order in which they act on a draft.
FLAWS: list[type[Flaw]] = [
    # Which rows there are
    TooFew,
    Sampled,
    Repeated,
    # What the model says of them
    Threshold,
    BestOfMany,
    TrainingRows,
    Drift,
    Site,
    Leak,
    # Their labels
    Unfinished,
    SelectiveLabels,
    Judge,
    # The colleague's sums
    Baseline,
]
