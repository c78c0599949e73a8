# %% [markdown]
# # {{title}}
#
# **How much of the result was each fault worth?**
#
# This gives away [the audit](../audit.ipynb), so do that first.
#
# *About {{minutes}} minutes.*

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.model_selection import cross_val_predict, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from never5 import data_path, plots

plots.use_style()
people = pd.read_csv(data_path("checkups.csv"))


def costs(y_true, y_pred):
    missed = (y_true == 1) & (y_pred == 0)
    false_alarm = (y_true == 0) & (y_pred == 1)
    return np.array(5 * missed + false_alarm)


# %% [markdown]
# ## The evidence
#
# **Step a has a leaking column.** One table shows it.

# %%
pd.crosstab(people["pills"], people["diabetes"])

# %% [markdown]
# Of those who take the pills, 94%<!--= people.loc[people["pills"] == "yes", "diabetes"].mean() --> have diabetes. A strong column is not always a leak. This one is, because the pills come *after* the blood test that the model is meant to ask for.
#
# **Step b puts copies on both sides.** pandas keeps each row's number as it is copied, so we can count them.

# %%
without, with_it = people[people["diabetes"] == 0], people[people["diabetes"] == 1]
balanced = pd.concat([without, with_it.sample(len(without), replace=True, random_state=42)])

train, test = train_test_split(
    balanced, test_size=0.3, stratify=balanced["diabetes"], random_state=42
)
seen = test[test["diabetes"] == 1].index.isin(train.index)
print(f"Test rows with diabetes that are also training rows: {seen.mean():.0%}")

# %% [markdown]
# It does a second harm: half of that test set has diabetes, so its precision and its costs belong to no real clinic.
#
# **Step f tunes the threshold on the test set.** That needs no experiment. `y_test` is in the line that chooses it.
#
# ## One repair at a time
#
# Here is the whole analysis as a function, with each fault as an argument. It returns what each test person cost under the model, and under today's rule.


# %%
def analyse(table, texts, tune_on_test):
    numbers = ["age", "bmi", "waist_cm", "systolic"]
    X, y = table[numbers + texts], table["diabetes"]
    X_train, X_test, y_train, y_test = train_test_split(
        X, y, test_size=0.3, stratify=y, random_state=42
    )
    prepare = make_column_transformer(
        (SimpleImputer(strategy="median"), numbers), (OneHotEncoder(), texts)
    )
    model = make_pipeline(prepare, RandomForestClassifier(50, random_state=42))
    chances = model.fit(X_train, y_train).predict_proba(X_test)[:, 1]

    if tune_on_test:
        truth, scores = y_test, chances
    else:
        out_of_fold = cross_val_predict(model, X_train, y_train, cv=5, method="predict_proba")
        truth, scores = y_train, out_of_fold[:, 1]
    threshold = min(np.arange(1, 100) / 100, key=lambda t: costs(truth, scores >= t).mean())
    return costs(y_test, chances >= threshold), costs(y_test, X_test["age"] >= 50)


# %%
known = ["sex", "smoked", "sport"]
stages = {
    "As claimed": analyse(balanced, ["sex", "smoked", "pills", "sport"], tune_on_test=True),
    "Each person once": analyse(people, ["sex", "smoked", "pills", "sport"], tune_on_test=True),
    "And no pills": analyse(people, known, tune_on_test=True),
}

# %%
stages["And an honest threshold"] = analyse(people, known, tune_on_test=False)


# %% [markdown]
# The paired bootstrap draws the people once, and costs both plans on them.


# %%
def paired_interval(ours, theirs):
    dice = np.random.default_rng(42)
    savings = []
    for _ in range(2000):
        rows = dice.integers(len(ours), size=len(ours))
        savings.append(theirs[rows].mean() - ours[rows].mean())
    return np.quantile(savings, [0.025, 0.975])


found = pd.DataFrame(columns=["model", "rule", "saving", "low", "high"], dtype=float)
for name, (ours, theirs) in stages.items():
    saving = theirs.mean() - ours.mean()
    found.loc[name] = ours.mean(), theirs.mean(), saving, *paired_interval(ours, theirs)
found.round(2)

# %% tags=["drawing"]
# Draw each saving with its interval.
figure, ax = plt.subplots(figsize=(7.5, 3))
ax.hlines(found.index, found["low"], found["high"], color="black")
ax.plot(found["saving"], found.index, "o", color="black")
ax.axvline(0, color="grey", linestyle="--")
ax.invert_yaxis()
ax.margins(y=0.15)
ax.set(title="Three repairs, and the saving is gone")
ax.set(xlabel="Saving over today's rule for each person, with its 95% interval")
plots.show("Four intervals. The saving falls with each repair, and the last two take in zero.")

# %% [markdown]
# The copies were worth 0.4<!--= found["saving"].iloc[0] - found["saving"].iloc[1] --> of the saving, the pills 0.2<!--= found["saving"].iloc[1] - found["saving"].iloc[2] -->, and the threshold 0.01<!--= found["saving"].iloc[2] - found["saving"].iloc[3] -->. Those shares depend on the order of the repairs, since one fault can hide another. The threshold did little harm because it is one number, chosen on 1,506<!--= len(ours) --> people. On a small test set it does more.
#
# Notice too that the first interval is narrow and far from the truth. **An interval measures luck, and knows nothing of leaks.**
#
# ## Are these the right people?
#
# The code is sound now. But the service wants people who do *not* know that they have diabetes, and 62%<!--= (people.loc[people["diabetes"] == 1, "pills"] == "yes").mean() --> of our positives take pills for it. Dropping the column left them in the table. Without them we are nearer the nurse's queue, and there we should try a plan that nobody has costed: testing no one.

# %%
no_pills = people[people["pills"] == "no"]
by_age = costs(no_pills["diabetes"], no_pills["age"] >= 50)
nobody = costs(no_pills["diabetes"], False)
low, high = paired_interval(nobody, by_age)

print(f"With diabetes:  {no_pills['diabetes'].mean():.1%}")
print(f"Today's rule:   {by_age.mean():.2f} a person")
print(f"Testing no one: {nobody.mean():.2f} a person, a saving of {low:.2f} to {high:.2f}")

# %% [markdown]
# With diabetes this much rarer, and at the brief's costs, today's rule is worse than no rule<!--true low > 0 -->. So a tie with it is no praise, and the tie itself may not hold for these people. (The costs are made up. This is no advice on real screening.)
#
# ## A reply
#
# > **The faults.** The column `pills` is known only after a diagnosis, so I dropped it. The classes were balanced before the split, which put 94%<!--= seen.mean() --> of the positive test rows in the training set too, so I split the people as they are. The threshold was chosen on the test set, so I chose it on out-of-fold scores.
# >
# > **The corrected result.** On 1,506<!--= len(ours) --> test people the forest costs 0.55<!--= ours.mean() --> a person, and today's rule 0.54<!--= theirs.mean() -->. The saving is −0.01<!--= saving -->, with a paired 95%<!--given--> interval from −0.06<!--= found["low"].iloc[-1] --> to 0.04<!--= found["high"].iloc[-1] -->.
# >
# > **My recommendation.** Do not adopt the model on this evidence: we cannot tell it from today's rule<!--true found["low"].iloc[-1] < 0 < found["high"].iloc[-1] -->. But most of these positives are already diagnosed, and without those on pills the rule itself costs more than testing no one. Compare all three plans on people who have no diagnosis yet.
#
# ---
#
# {{onward}}

# %% tags=["answers"]
RIGHT = {}
