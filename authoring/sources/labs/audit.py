# %% [markdown]
# # {{title}}
#
# **The code runs, the result is superb, and it is about to be acted on. Would you sign it?**
#
# Below is an analysis that we wrote to be wrong. It has three faults, of kinds that you met in lesson 13. In this lab you will:
#
# - find them, by reading and by experiment;
# - repair them, and see what is left of the result;
# - write a paired bootstrap, and use it to say what can be claimed.
#
# *About {{minutes}} minutes.*

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.metrics import precision_score, recall_score
from sklearn.model_selection import cross_val_predict, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from never5 import data_path, plots
from never5.exercises import exercise

plots.use_style()

# %% [markdown]
# ## The brief
#
# A health service wants to find people who have diabetes and do not know it. A nurse will take a few measurements, and a model will say **who should have a blood test**. Missing someone costs as much as five<!--later = miss_cost --> needless tests. Today's rule is to test everyone aged 50<!--given--> or more.
#
# The service is made up, and the people are real: 5,018<!--later = len(people) --> adults who were examined for a health survey of the United States, NHANES.
#
# | Column | Holds |
# |:--|:--|
# | `age`, `sex` | Age in years, up to "80<!--later = people["age"].max() --> or more", and sex |
# | `bmi`, `waist_cm` | Body mass index, and the measure round the waist |
# | `systolic` | The upper figure of the blood pressure |
# | `smoked` | Whether they have smoked a hundred cigarettes in their life |
# | `pills` | Whether they take pills to lower their blood sugar |
# | `sport` | Whether they do vigorous sport or exercise |
# | `diabetes` | 1 if a doctor has told them that they have it, or the survey's blood test showed it |

# %%
people = pd.read_csv(data_path("checkups.csv"))
miss_cost = 5


def costs(y_true, y_pred):
    """What each person's outcome costs, in needless tests."""
    missed = (y_true == 1) & (y_pred == 0)
    false_alarm = (y_true == 0) & (y_pred == 1)
    return np.array(miss_cost * missed + false_alarm)


people.head()

# %% [markdown]
# ## The analysis
#
# Read it as a reviewer would. The words in italics are its own account of itself.
#
# **a.** *We use all eight<!--later = len(numbers + texts) --> columns that describe a person.*

# %%
numbers = ["age", "bmi", "waist_cm", "systolic"]
texts = ["sex", "smoked", "pills", "sport"]

# %% [markdown]
# **b.** *Only 20%<!--= people["diabetes"].mean() --> have diabetes, so we balance the classes.*

# %%
without, with_it = people[people["diabetes"] == 0], people[people["diabetes"] == 1]
balanced = pd.concat([without, with_it.sample(len(without), replace=True, random_state=42)])

# %% [markdown]
# **c.** *We hold out 30%<!--given--> for testing.*

# %%
X, y = balanced[numbers + texts], balanced["diabetes"]
X_train, X_test, y_train, y_test = train_test_split(
    X, y, test_size=0.3, stratify=y, random_state=42
)

# %% [markdown]
# **d.** *We fill gaps with medians, and encode the text.* (`make_column_transformer` is a `ColumnTransformer` that names its own entries.)

# %%
prepare = make_column_transformer(
    (SimpleImputer(strategy="median"), numbers), (OneHotEncoder(), texts)
)

# %% [markdown]
# **e.** *We fit a random forest, and take its probabilities.*

# %%
model = make_pipeline(prepare, RandomForestClassifier(50, random_state=42))
model.fit(X_train, y_train)
chances = model.predict_proba(X_test)[:, 1]

# %% [markdown]
# **f.** *We take the threshold with the lowest cost.*

# %%
candidates = np.arange(1, 100) / 100
mean_costs = [costs(y_test, chances >= t).mean() for t in candidates]
threshold = candidates[np.argmin(mean_costs)]

# %% [markdown]
# **g.** *We compare the model with today's rule.*

# %%
alarms = chances >= threshold
claimed = costs(y_test, alarms).mean()
by_age = costs(y_test, X_test["age"] >= 50).mean()
print(f"Recall {recall_score(y_test, alarms):.1%}, precision {precision_score(y_test, alarms):.1%}")

# %% tags=["drawing"]
# Draw the two costs.
figure, ax = plt.subplots(figsize=(7.5, 2))
bars = ax.barh(["The model", "Today's rule"], [claimed, by_age], color=["black", "darkgrey"])
ax.bar_label(bars, fmt="%.2f", padding=4)
ax.set(title="What the analysis claims", xlabel="Cost for each person, in needless tests")
ax.margins(x=0.1)
plots.show("Two bars. The model's cost is a small fraction of the cost of today's rule.")

# %% [markdown]
# > *The model finds 98%<!--= recall_score(y_test, alarms) --> of the people with diabetes, and 97%<!--= precision_score(y_test, alarms) --> of the tests that it asks for are needed. It cuts the cost of today's rule by 88%<!--= 1 - claimed / by_age -->. We recommend that it be used at once.*
#
# ## Find the faults
#
# If a tape measure and a few questions could do that, nobody would need blood tests. Disbelief is where an audit starts, but it is not a finding. Add cells and get evidence: count things, and ask of each choice which rows made it. Two tools will help. `pd.crosstab(people["sex"], people["diabetes"])` counts each pair of values, and a table's `.duplicated().sum()` counts the rows that repeat an earlier one.
#
# **Exercise.** Which three of the steps **a** to **g** are at fault? Give a list of letters.

# %% tags=["exercise"]
answer = ...

exercise("audit_faults").check(answer)

# %% [markdown]
# ## Repair them
#
# Leave the analysis above as it is, as the record of what was claimed, and write yours here. Reusing a name overwrites it, and `X`, `y` and `prepare` still hold the old analysis until you make them again. Before you start, write down the cost that you expect to end with.
#
# **Exercise.** Make a split that can be trusted. You may drop columns, but leave the rest as the file has them.

# %% tags=["exercise"]
X_train, X_test, y_train, y_test = ..., ..., ..., ...

exercise("audit_split").check(X_train, X_test, y_train, y_test)

# %% [markdown]
# **Exercise.** Fit a model that the nurse could use. Keep the same forest, so that any change in the result comes from your repairs.

# %% tags=["exercise"]
model = ...

exercise("audit_model").check(model, X_train, X_test, y_train, y_test)

# %% [markdown]
# **Exercise.** Choose its threshold, in a way that you could defend. A bare number shows an auditor nothing, so say where it came from.
#
# - If you search for it, put in `search` the scores that you searched, the folds that made them (your `cv=`), and the thresholds that you tried.
# - If you take it from the costs, write it as a fraction, and leave `search` as it is.
# - Or let `threshold` be a fitted `TunedThresholdClassifierCV`, which keeps its own record.

# %% tags=["exercise"]
search = {"scores": ..., "folds": 5, "candidates": candidates}
threshold = ...

exercise("audit_threshold").check(threshold, model, X_train, X_test, y_train, y_test, search)


# %% [markdown]
# ## What is left?
#
# The analysis gave no interval either. With a gap that wide it hardly seemed to need one, but yours will. The model and the rule are judged on the same people, so their luck is shared, and the bootstrap must be paired (lesson 11).
#
# **Exercise.** Write a paired bootstrap. `ours` and `theirs` are NumPy arrays of the same length: what each person cost under our plan, and under theirs. Return the two ends of a 95%<!--given--> interval on the mean saving for one person, which is positive when ours is cheaper.


# %% tags=["exercise"]
def paired_interval(ours, theirs):
    return ...


exercise("paired_interval").check(paired_interval)

# %% [markdown]
# **Exercise.** Open the test set. Let `ours` be what each test person costs under your repaired model, and give the interval on what it saves over today's rule.

# %% tags=["exercise"]
ours = ...
saving = ...

exercise("audit_saving").check(
    saving, threshold, model, X_train, X_test, y_train, y_test, search, ours
)

# %% [markdown]
# An audit ends with a reply that its author can act on. Name each fault and its repair, give the corrected result with its interval, and say what you recommend. Double-click the next cell to write.

# %% [markdown] tags=["essay"]
# > **The faults.** …
# >
# > **The corrected result.** …
# >
# > **My recommendation.** …

# %% [markdown]
# When you have written it, the [worked solution](solutions/audit_solution.ipynb) shows how much of the result each fault was worth.
#
# ## Key points
#
# - A result that is too good is a reason to look, and code that runs is no evidence.
# - Ask of every column whether it is known when the decision is made.
# - Ask of every test row whether it, or a copy of it, has been used before: to fit, or to choose.
# - Repair, run again, and put a paired interval on what is left.
#
# ## Check yourself
#
# <details><summary>Would cross-validation have exposed these faults?</summary>
#
# No. A leaking column is in every fold, and copies fall on both sides of every fold. Each would have confirmed the flattering result.
#
# </details>
#
# <details><summary>After all three repairs, are these the right people to test on?</summary>
#
# Not quite. Most of the positives in this table already know that they have diabetes, and the service wants those who do not. Those are rarer, and may look different. The survey also takes more people from some groups than from others, so its figures describe the sample and not the country. Leaving out those on pills cures a part of that, and the worked solution shows how much it changes. The rest belongs in your reply, as a limit.
#
# </details>
#
# ## Sources
#
# - The people: National Center for Health Statistics, *National Health and Nutrition Examination Survey*, 2017<!--given-->–2018<!--given-->.
#
# ---
#
# {{onward}}

# %% tags=["answers"]
RIGHT = {"audit_faults": [["f", "a", "b"]]}
