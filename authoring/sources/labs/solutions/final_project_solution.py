# %% [markdown]
# # {{title}}
#
# **One way from the brief to a claim that holds.**
#
# This gives away [the final project](../final_project.ipynb), so hand that in first. Many other ways are as sound.
#
# *About {{minutes}} minutes.*

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.stats import binomtest
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import StratifiedKFold, cross_val_predict, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from never5 import data_path, plots

plots.use_style()

# %% [markdown]
# ## Look at both files

# %%
past = pd.read_csv(data_path("past_flights.csv"))
new = pd.read_csv(data_path("new_flights.csv"))

gaps = pd.DataFrame({"past": past.isna().mean(), "new": new.isna().mean()})
gaps[gaps["past"] > 0].round(3)

# %% [markdown]
# There is the leak. `pushback` is a gap for every new flight<!--true new["pushback"].isna().all() -->, because two hours beforehand no plane has left its gate. The brief alone could have told us. A pipeline would fill those gaps without a murmur, and the end of this page shows what comes of that.
#
# We drop it, and seal a test set.

# %%
X, y = past.drop(columns=["late", "pushback"]), past["late"]
X_train, X_test, y_train, y_test = train_test_split(
    X, y, test_size=0.3, stratify=y, random_state=42
)
X_train.describe().loc[["min", "50%", "max"]]

# %% [markdown]
# A wind of 1,048<!--= X_train["wind"].max() --> miles an hour is a slip in the weather records. Real tables have these. Trees look only at the order of the values, so one wild value cannot upset them.
#
# ## Costs and the baseline


# %%
def costs(y_true, y_pred):
    missed = (y_true == 1) & (y_pred == 0)
    false_alarm = (y_true == 0) & (y_pred == 1)
    return np.array(6 * missed + false_alarm)


print(f"Never hold seats:  {costs(y_train, False).mean():.3f}")
print(f"Always hold seats: {costs(y_train, True).mean():.3f}")

# %% [markdown]
# Never holding seats is the plan to beat.
#
# ## Choose, on the training rows
#
# We try a logistic regression, and boosted trees, which often do well on tables. Both get the same folds.

# %%
texts = ["weekday", "airline", "origin", "destination"]
prepare = make_column_transformer(
    (OneHotEncoder(handle_unknown="ignore", sparse_output=False), texts),
    remainder=make_pipeline(SimpleImputer(strategy="median"), StandardScaler()),
)
trees = HistGradientBoostingClassifier(max_depth=3, max_iter=60, random_state=42)
candidates = {
    "logistic regression": make_pipeline(prepare, LogisticRegression()),
    "boosted trees": make_pipeline(prepare, trees),
}

folds = StratifiedKFold(3, shuffle=True, random_state=42)
thresholds = np.arange(1, 61) / 100
chances, valleys = {}, {}
for name, model in candidates.items():
    both = cross_val_predict(model, X_train, y_train, cv=folds, method="predict_proba")
    chances[name] = both[:, 1]
    valleys[name] = [costs(y_train, chances[name] >= t).mean() for t in thresholds]

# %% tags=["drawing"]
# Draw each candidate's cost at every threshold.
figure, ax = plt.subplots()
for name, colour in zip(valleys, ["rosybrown", "black"]):
    ax.plot(thresholds, valleys[name], color=colour, label=name)
ax.axhline(costs(y_train, False).mean(), color="grey", linestyle="--", label="never hold seats")
ax.axvline(1 / 7, color="grey", linestyle=":")
ax.text(1 / 7 + 0.005, 0.04, "1 / (1 + 6)", color="dimgrey")
ax.set(title="The cost on validation folds", xlim=(0, 0.6), ylim=(0, None))
ax.set(xlabel="Threshold", ylabel="Mean cost of a flight")
ax.legend(loc="lower right")
plots.show("Cost against threshold. The trees' valley is lower, with its floor near one seventh.")

# %% [markdown]
# The trees are cheaper, at 0.43<!--= min(valleys["boosted trees"]) --> against 0.47<!--= min(valleys["logistic regression"]) -->. We take the threshold at the floor of their valley.

# %%
threshold = thresholds[np.argmin(valleys["boosted trees"])]
print(f"Threshold: {threshold:.2f}")

# %% [markdown]
# Lesson 12's rule, 1 / (1 + 6<!--given-->), would have saved us the search. But it holds only for calibrated probabilities, so it needs a check of its own. Here are the same out-of-fold scores, in bands.

# %%
flights = pd.DataFrame({"said": chances["boosted trees"], "late": y_train})
bands = flights.groupby(pd.cut(flights["said"], [0, 0.05, 0.1, 0.2, 0.4, 1]), observed=True)
bands.mean().assign(flights=bands.size()).round(2)

# %% [markdown]
# In each band, the share that were late is within four points of what the trees said<!--true (bands.mean()["said"] - bands.mean()["late"]).abs().max() < 0.04 -->. That is why the rule and the search nearly agree<!--true abs(threshold - 1 / 7) < 0.03 -->. With a class weight they would not, and the search would be the one to trust. From here, nothing may change.
#
# ## The test set, once

# %%
model = candidates["boosted trees"].fit(X_train, y_train)
alarms = model.predict_proba(X_test)[:, 1] >= threshold

tn, fp, fn, tp = confusion_matrix(y_test, alarms).ravel()
recall = binomtest(tp, tp + fn).proportion_ci(method="wilson")
precision = binomtest(tp, tp + fp).proportion_ci(method="wilson")
print(f"Found {tp} of {tp + fn} late flights: recall {recall.low:.0%} to {recall.high:.0%}")
print(f"Raised {fp} false alarms: precision {precision.low:.0%} to {precision.high:.0%}")


# %% [markdown]
# One bootstrap serves twice. On each flight's cost it gives the claim. On each flight's *saving* it gives the paired comparison with the baseline.


# %%
def interval(values):
    dice = np.random.default_rng(42)
    means = [dice.choice(values, len(values)).mean() for _ in range(2000)]
    return np.quantile(means, [0.025, 0.975])


ours, theirs = costs(y_test, alarms), costs(y_test, False)
claim, saving = interval(ours), interval(theirs - ours)
print(f"Cost:   {ours.mean():.3f}, from {claim[0]:.3f} to {claim[1]:.3f}")
print(f"Saving: {(theirs - ours).mean():.3f}, from {saving[0]:.3f} to {saving[1]:.3f}")

# %% [markdown]
# ## Five sentences
#
# > **The decision.** Two hours before departure we predict which flights will be late, so as to hold other seats, and we count a miss as six false alarms.
# >
# > **The method.** We chose boosted trees by three-fold cross-validation on 7,000<!--= len(y_train) --> flights, took the cheapest threshold on the same folds, 0.15<!--= threshold -->, and tested once on 3,000<!--= len(y_test) --> others.
# >
# > **The result.** The model found 205<!--= tp --> of the 331<!--= tp + fn --> late flights (recall 62%<!--= tp / (tp + fn) -->, 95%<!--given--> interval 57%<!--= recall.low --> to 67%<!--= recall.high -->) and raised 446<!--= fp --> false alarms (precision 31%<!--= tp / (tp + fp) -->, 28%<!--= precision.low --> to 35%<!--= precision.high -->); on the validation folds, its probabilities were close to the shares that were late.
# >
# > **The comparison.** It costs 0.40<!--= ours.mean() --> a flight (0.36<!--= claim[0] --> to 0.44<!--= claim[1] -->), which is clearly below the 0.66<!--= theirs.mean() --> of never holding seats (a saving of 0.21<!--= saving[0] --> to 0.32<!--= saving[1] -->).
# >
# > **The limits.** The test had 331<!--= tp + fn --> late flights, 11%<!--= y_test.mean() --> of a random sample from New York in 2013<!--given-->, and the model had learned from other flights on the same days, storms and all, so another year or another city calls for a new test.
#
# ## Hand in
#
# We predict with the very model that we tested. Fitting it again on all the past flights would be sound too, and would probably make it a little better than we claim.

# %%
predictions = model.predict_proba(new[X.columns])[:, 1] >= threshold
print(f"Hold seats for {predictions.sum():,} of the {len(predictions):,} new flights.")

# %% [markdown]
# Handed in, with `ours` as the `test_costs`, these predictions cost 0.41<!--= costs(np.unpackbits(np.load(data_path("new_flights.csv").parents[1] / "sealed.npy")), predictions).mean() --> a flight, which is inside the claim<!--true claim[0] < costs(np.unpackbits(np.load(data_path("new_flights.csv").parents[1] / "sealed.npy")), predictions).mean() < claim[1] -->. We do not run that check here, since it would use up your first opening.
#
# ## Had we kept the leak

# %%
with_leak = past.drop(columns="late")
model.fit(with_leak.loc[X_train.index], y_train)

leaky_alarms = model.predict_proba(with_leak.loc[X_test.index])[:, 1] >= threshold
leaky_predictions = model.predict_proba(new)[:, 1] >= threshold
print(f"Cost on our test flights: {costs(y_test, leaky_alarms).mean():.3f}")
print(f"Alarms on our test flights: {leaky_alarms.mean():.1%}")
print(f"Alarms on the new flights:  {leaky_predictions.mean():.1%}")

# %% [markdown]
# We would have claimed 0.13<!--= costs(y_test, leaky_alarms).mean() -->, and the desk would have paid 0.61<!--= costs(np.unpackbits(np.load(data_path("new_flights.csv").parents[1] / "sealed.npy")), leaky_predictions).mean() -->. The past flights with no `pushback` never left, so all were late<!--true past.loc[past["pushback"].isna(), "late"].all() -->. The pipeline gave them the median, the trees learned to take that value for a warning, and now every new flight has it.
#
# The test set could not warn us, because it had the leak too. But the last two lines could, and they need no labels. **Before you hand over any model, see that it raises alarms on new cases about as often as it did in your test.**
#
# ---
#
# {{onward}}

# %% tags=["answers"]
RIGHT = {}
