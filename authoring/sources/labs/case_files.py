# %% [markdown]
# # {{title}}
#
# **A colleague says what a model would save. Nobody tells you which lesson applies. Do you believe it?**
#
# At work you would never find out for sure. Here you will, because each case comes from a made-up world, in which we can put the model to work. In this lab you will:
#
# - test each thing that a memo says against its table;
# - hand in an interval, advice and a diagnosis, and see them beside the truth;
# - find out how often your own 95%<!--given--> holds.
#
# *About {{minutes}} minutes for the worked case and two of your own. Come back after the last lesson for the rest.*

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from never5 import plots
from never5.practice import case_file, record

plots.use_style()

# %% [markdown]
# ## One case, worked through
#
# Any whole number opens a case. `up_to=14` keeps to the flaws that you have met by lesson 14, and `counts=False` keeps this one off your record, since we are doing it together.

# %%
file = case_file(549, up_to=14, counts=False)
file

# %%
table = pd.DataFrame(file.table)
table.head()

# %% [markdown]
# ### First, do their sums
#
# A row's **gain** is what today's practice cost on it, less what the model cost. Most rows gain nothing, since the two agree. The saving is the mean gain, and its 95%<!--given--> interval reaches about two standard errors each way (lesson 11). A mean's standard error is the standard deviation, divided by the square root of the number of rows. The bootstrap would give nearly the same.


# %%
def saving(table, miss_cost, alarm_cost):
    def cost(alarm):
        label = table["label"]
        return miss_cost * label * (1 - alarm) + alarm_cost * (1 - label) * alarm

    gain = 1000 * (cost(table["today"]) - cost(table["alarm"]))
    margin = 1.96 * gain.std() / np.sqrt(len(gain))
    return round(gain.mean() - margin), round(gain.mean() + margin)


# %%
print("Ours:  ", saving(table, miss_cost=10, alarm_cost=2))
print("Theirs:", file.claim)

# %% [markdown]
# They agree<!--true saving(table, 10, 2) == file.claim -->, so the arithmetic is right, and so is the baseline. That says nothing yet about the rows.
#
# ### Then test each thing that the memo says
#
# A memo never owns up. It uses the same words whether or not anything is amiss, and most of its details are harmless. So turn each into a question that the table can answer.

# %%
logged = table.dropna(subset="live_alarm")

print("Positives:", table["label"].sum())
print("Lowest id:", table["id"].min())
print("First day:", table["day"].min())
print("Alarms that differ from the live ones:", (logged["alarm"] != logged["live_alarm"]).sum())

# %% [markdown] choices=["The positives", "The ids", "The days", "The live alarms"]
# > **Predict.** Read the memo again, with these four numbers beside it. Which is the trouble: the positives, the ids, the days, or the live alarms?

# %% tags=["reveal"]
trained_on = table["id"] <= 440_000
print(f"The model was trained on {trained_on.mean():.0%} of the test rows.")

bands = [rows for _, rows in table.groupby(pd.qcut(table["id"], 10), observed=True)]
intervals = np.array([saving(rows, 10, 2) for rows in bands])
middles = np.array([rows["id"].median() for rows in bands])

# %% tags=["figure:saving_by_id", "drawing", "reveal"]
# Draw the saving in each tenth of the ids.
figure, ax = plt.subplots(figsize=(7.5, 3.4))
ax.axvspan(table["id"].min(), 440_000, color="lightgrey", alpha=0.5, linewidth=0)
ax.axhline(0, color="grey", linestyle="--", linewidth=1.2)
ax.vlines(middles, *intervals.T, color=plots.COLOURS["SGD"], linewidth=2)
ax.plot(middles, intervals.mean(axis=1), "o", color=plots.COLOURS["SGD"])
ax.text(table["id"].min() + 500, intervals.min(), "trained on these", color="dimgrey")
ax.set(title="It saves money only on the posts that it was trained on")
ax.set(xlabel="Each tenth of the rows, by id", ylabel="Saving on 1,000 posts, £")
ax.xaxis.set_major_formatter("{x:,.0f}")
plots.show("Ten intervals by id. Five among the training rows are above 0. The rest centre below.")

# %% [markdown] tags=["reveal"]
# The ids. There are hundreds of positives<!--true 300 < table["label"].sum() < 1000 -->, the table starts after the days on which the model was chosen<!--true table["day"].min() > 197 -->, and the live alarms match<!--true (logged["alarm"] == logged["live_alarm"]).all() -->. But 49%<!--= trained_on.mean() --> of the rows are ones that the model was trained on.
#
# A flaw is not yet a verdict. The other rows are still a fair test, so ask them.

# %% tags=["reveal"]
interval = saving(table[~trained_on], miss_cost=10, alarm_cost=2)
file.hand_in(saving=interval, advice="drop", flaw="training rows")

# %% [markdown]
# ### What to hand in
#
# - **Your interval** is scored by Winkler's rule: you pay a little for its width, and forty times as much for any distance by which it misses. Neither a bold guess nor a huge range does as well, in the long run, as the interval that you believe. One bad miss can cost hundreds of points.
# - **Your advice** is `"use"` if your interval is above 0, `"drop"` if it is below, and otherwise `"cannot tell"`. It is marked by what a sound analysis could show, so a lucky guess earns nothing.
# - **The flaw** is one from the brief's list, or `"none"`. About one case in four has nothing amiss. Cut any table enough ways and some part will look odd, so ask whether a gap is more than luck.
#
# Leaving rows out does not mend everything. If a table has too many positives, take the mean gain in each class, and mix the two in their real shares, as lesson 10 did with costs. To get an interval, bootstrap that whole sum.
#
# ## Your turn
#
# Only your first hand-in counts. An answer in the wrong form reveals nothing, so you can mend it. Mind that the costs change from case to case.

# %%
first = case_file(4, up_to=14)
first

# %% tags=["work"]
table = pd.DataFrame(first.table)
# Your code.

# %% tags=["work"]
first.hand_in(saving=(..., ...), advice=..., flaw=...)

# %% [markdown]
# Here is another, from another desk.

# %%
second = case_file(10, up_to=14)
second

# %% tags=["work"]
table = pd.DataFrame(second.table)
# Your code.

# %% tags=["work"]
second.hand_in(saving=(..., ...), advice=..., flaw=...)

# %% [markdown]
# ## After the last lesson
#
# Without `up_to`, Part III is in play too: drift, sites, rows that belong together, and labels that are wrong or not yet known.
#
# Some briefs offer a few true outcomes, through `label(rows)`, where `rows` are places in the table. They are too few for every row, so spend them as in lesson 21's audit: at random, among the rows that matter. Only a row on which the model and today's practice disagree can gain or lose. If those are few enough, check them all.

# %%
third = case_file(8)
third

# %% tags=["work"]
table = pd.DataFrame(third.table)
# Your code.

# %% tags=["work"]
third.hand_in(saving=(..., ...), advice=..., flaw=...)

# %% [markdown]
# When one flaw has become easy, add `hard=True`. A case that is not sound then has two, and `flaw` takes a list of both.
#
# ## Your record
#
# One interval says little about you, but twenty say a good deal. The record lasts from one kernel to the next.

# %%
record()

# %% [markdown]
# There is no last case. With no number, `case_file` picks one that you have not done, and leans towards the flaws that you miss. It picks afresh after each hand-in.

# %%
print("Next, try case", case_file(up_to=14).seed, "with up_to=14, or case", case_file().seed)

# %% [markdown]
# For each new case, add three cells like those above, and write its number in the first. **Run All** then opens the same case again, and cannot hand in an old answer to a new one.
#
# ## Sources
#
# - The score for an interval: Robert Winkler, "A decision-theoretic approach to interval estimation" (1972<!--given-->).
# - The nearest idea that we know of is Michael Bulmer's *The Islands*, a simulated population for students of statistics.
#
# ---
#
# {{onward}}

# %% tags=["answers"]
RIGHT = {}
