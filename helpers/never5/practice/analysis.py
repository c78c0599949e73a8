"""The sound analysis of a case, as the code that its reveal shows."""

from collections.abc import Sequence

from never5.practice.flaws.base import BUDGET, INDEPENDENT_ROWS, Flaw
from never5.practice.world import World

Z = 1.96

_ANALYSIS = """\
import numpy as np

def cost(alarm, label):
    return {miss_cost} * label * (1 - alarm) + {alarm_cost} * (1 - label) * alarm

t = file.table
rows = {rows}
{gain}
{estimate}
saving = (estimate - {z} * error, estimate + {z} * error)"""

_BY_THE_LABELS = """\
alarm, today, label = t["{alarm}"][rows], t["today"][rows], t["label"][rows]
gain = 1000 * (cost(today, label) - cost(alarm, label))"""

_BY_AN_AUDIT = """\
differ = rows[t["{alarm}"][rows] != t["today"][rows]]  # no other row gains or loses
audit = np.random.RandomState(0).permutation(differ)[:{budget}]
alarm, today, label = t["{alarm}"][audit], t["today"][audit], file.label(audit)
gain = 1000 * (cost(today, label) - cost(alarm, label)) * len(differ) / len(rows)"""

_OF_AN_AUDIT = """\
estimate = gain.mean()
# Luck has two ways in: which rows were audited, and what share of the rows differ.
error = np.sqrt(gain.var(ddof=1) / len(gain) + estimate**2 * (1 / len(differ) - 1 / len(rows)))"""


def sound_analysis(world: World, flaws: Sequence[Flaw]) -> str:
    """It needs only `file`, and leaves `estimate`, its standard `error` and `saving`."""
    conditions = [flaw.keep for flaw in flaws if flaw.keep]
    keep = " & ".join(f"({each})" if len(conditions) > 1 else each for each in conditions)
    alarm = next((flaw.alarm for flaw in flaws if flaw.alarm != Flaw.alarm), Flaw.alarm)
    estimate = next((f.estimate for f in flaws if "estimate" in f.touches), INDEPENDENT_ROWS)
    audits = any(flaw.audits for flaw in flaws)
    return _ANALYSIS.format(
        miss_cost=world.miss_cost,
        alarm_cost=world.alarm_cost,
        rows=f"np.flatnonzero({keep})" if keep else 'np.arange(len(t["id"]))  # all of them',
        gain=(_BY_AN_AUDIT if audits else _BY_THE_LABELS).format(alarm=alarm, budget=BUDGET),
        estimate=_OF_AN_AUDIT if audits else estimate,
        z=Z,
    )
