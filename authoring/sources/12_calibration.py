# %% [markdown] slideshow={"slide_type": "slide"}
# # {{title}}
#
# **The forest gives a digit a score of 0.6<!--given-->. Is there a 60%<!--given--> chance that it is a five?**
#
# So far we have used only the order of the scores. In this lesson you will:
#
# - check whether a model's probabilities mean what they say, with a reliability diagram;
# - mark probabilities with the Brier score and log loss;
# - turn scores into probabilities, and see when that does harm;
# - get a threshold straight from the costs, with no search.
#
# *About {{minutes}} minutes.*

# %% slideshow={"slide_type": "skip"}
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.special import logit
from sklearn import metrics
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from never5 import fit_then_predict, load_mnist, plots
from never5.exercises import exercise

plots.use_style()
X, y = load_mnist()
X_train, y_train_5 = X[:60000], y[:60000] == 5

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Ten days of weather
#
# You cannot check one forecast of "80%<!--given--> chance of rain", since either kind of day might follow. You can check many. It should rain on about 80%<!--given--> of the days that got that forecast. When that holds for every forecast, the forecaster is **calibrated**.
#
# Here are ten imaginary days. It rains on four<!--later = rain[:5].sum() --> of the first five, and on one<!--later = rain[5:].sum() --> of the last five. Careful forecasts 80%<!--later = forecasts["Careful"][0] --> for each of the first five and 20%<!--later = forecasts["Careful"][5] --> for the rest. Cocky says 99%<!--later = forecasts["Cocky"][0] --> and 1%<!--later = forecasts["Cocky"][5] -->. Lazy says 50%<!--later = forecasts["Lazy"][0] --> every day.
#
# > **Predict.** Which of the three are calibrated on these days? There may be more than one.

# %% slideshow={"slide_type": "slide"}
rain = np.array([1, 1, 1, 1, 0, 1, 0, 0, 0, 0])
forecasts = {
    "Careful": np.array([0.8] * 5 + [0.2] * 5),  # on lists, * repeats and + joins
    "Cocky": np.array([0.99] * 5 + [0.01] * 5),
    "Lazy": np.array([0.5] * 10),
}

# %% tags=["reveal"]
for name, forecast in forecasts.items():
    for said in np.unique(forecast):
        share = rain[forecast == said].mean()
        print(f"When {name} said {said:.0%}, it rained on {share:.0%} of days")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# All but Cocky, who ranks the days exactly as Careful does, so they have the same AUC<!--true metrics.roc_auc_score(rain, forecasts["Cocky"]) == metrics.roc_auc_score(rain, forecasts["Careful"]) -->, but claims to be far surer. Lazy is perfectly calibrated and no use at all. **Ranking well and being calibrated are separate virtues.**

# %% [markdown] slideshow={"slide_type": "slide"}
# Two measures reward both at once. Each gives a penalty for every case, and takes the mean, so lower is better.
#
# - The **Brier score** squares the gap between the forecast and what happened, 1 or 0. Say 0.8<!--given--> when it rains, and you pay $0.2 \times 0.2 = 0.04$.
# - **Log loss** looks at the probability that was given to what happened. Giving it 0.8<!--given--> costs 0.22<!--= -np.log(0.8) -->, a half costs 0.69<!--= -np.log(0.5) -->, and 0.01<!--given--> costs 4.6<!--= -np.log(0.01) -->. The penalty is minus the logarithm, `-np.log(p)`, which has no ceiling.

# %% slideshow={"slide_type": "slide"}
marks = pd.DataFrame(columns=["Brier score", "log loss"], dtype=float)
for name, forecast in forecasts.items():
    given_to_truth = np.where(rain == 1, forecast, 1 - forecast)  # if it rained, and if not
    marks.loc[name] = np.mean((forecast - rain) ** 2), np.mean(-np.log(given_to_truth))
marks.round(3)


# %% [markdown] slideshow={"slide_type": "fragment"}
# Careful wins on both<!--true set(marks.idxmin()) == {"Careful"} -->. They disagree about second place: log loss punishes Cocky's two bold blunders so hard that even Lazy does better<!--true marks["log loss"].idxmax() == "Cocky" and marks["Brier score"].idxmax() == "Lazy" -->. Under either one, your best policy in the long run is to say what you really believe, which is why they are called **proper** scores.
#
# It rained on half the days, so Lazy is just saying the prevalence. Lazy's marks are the baseline to beat.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Write the Brier score. `y_true` is an array of `True` and `False`, and `chances` an array of probabilities.


# %% tags=["exercise"]
def brier(y_true, chances):
    return ...


exercise("brier").check(brier)

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** In a dry town it rains on one day in five. A forecaster there says 20%<!--given--> every day. What is her Brier score in the long run? It is the baseline for any other forecaster in that town.

# %% tags=["exercise"]
answer = ...

exercise("brier_baseline").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A score is not a probability
#
# For this lesson we cut the training set into three piles of 20,000<!--later = len(check_truth) --> digits. The models *learn* from the first. We will use the second to *tune* their scores, and the third to *check* the results.

# %% slideshow={"slide_type": "notes"}
sgd = SGDClassifier(max_iter=1000, tol=1e-3, random_state=42)
forest = RandomForestClassifier(random_state=42)
X_learn, y_learn, X_rest = X_train[:20000], y_train_5[:20000], X_train[20000:]

sgd_scores = fit_then_predict(sgd, X_learn, y_learn, X_rest, method="decision_function")
forest_scores = fit_then_predict(forest, X_learn, y_learn, X_rest, method="predict_proba")[:, 1]

tune_truth, check_truth = np.split(y_train_5[20000:], 2)  # two equal halves
sgd_tune, sgd_check = np.split(sgd_scores, 2)
forest_tune, forest_check = np.split(forest_scores, 2)

# %% [markdown] slideshow={"slide_type": "fragment"} choices=["About 60%", "Far more", "Far fewer"]
# The forest's scores come from a method named `predict_proba`, and they lie between 0 and 1. Let us treat it as we did the forecasters.
#
# > **Predict.** Of the digits that it scores from 0.55<!--given--> to 0.65<!--given-->, are about 60%<!--given--> fives, or far more, or far fewer?

# %% slideshow={"slide_type": "fragment"} tags=["reveal"]
near = (forest_check >= 0.55) & (forest_check <= 0.65)
print(f"{check_truth[near].sum()} of {near.sum()} are fives: {check_truth[near].mean():.0%}")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# Not 60%<!--given-->, but 96%<!--= check_truth[near].mean() -->. The forest is far too modest. Each tree sees only some of the digits and asks about only some of the pixels, so even on a clear five a good many trees vote no.

# %% [markdown] slideshow={"slide_type": "slide"}
# A **reliability diagram** makes our check for all the scores at once. It sorts the cases into bins by score, and plots each bin's share of positives against its mean score. A calibrated model follows the diagonal, so unlike on a ROC plot, that is the place to be. scikit-learn draws one in a single call.

# %% slideshow={"slide_type": "slide"}
from sklearn.calibration import CalibrationDisplay

shown = CalibrationDisplay.from_predictions(
    check_truth, forest_check, n_bins=10, name="forest", color=plots.COLOURS["forest"]
)
shown.ax_.set(xlabel="Probability given", ylabel="Share that are positive")
plots.show("The forest's reliability diagram: an S that starts below the diagonal and ends above.")

# %% [markdown] slideshow={"slide_type": "slide"}
# Some bins hold few digits, and that figure does not say which. From here we use `plots.reliability`, which adds a Wilson interval to each point.
#
# SGD's scores run into the thousands, so they are plainly not probabilities. A tempting fix is to stretch them to fit between 0 and 1. Let us test that too. (`.clip(0, 1)` moves anything outside that range to its nearer end.)

# %%
stretched = ((sgd_check - sgd_tune.min()) / (sgd_tune.max() - sgd_tune.min())).clip(0, 1)

# %% slideshow={"slide_type": "slide"} tags=["figure:reliability", "drawing"]
# Draw the two reliability diagrams.
figure, (left, right) = plt.subplots(1, 2, figsize=(8.6, 4.2))
plots.reliability(check_truth, stretched, colour=plots.COLOURS["SGD"], ax=left)
plots.reliability(check_truth, forest_check, colour=plots.COLOURS["forest"], ax=right)
left.set_title("SGD, stretched to fit from 0 to 1")
right.set_title("The forest's share of votes")
plots.show("Two reliability diagrams. Both are S-shaped, and far from the diagonal.")


# %% [markdown] slideshow={"slide_type": "fragment"}
# Below the diagonal, a model claims more than it delivers, and above it, less. Stretched SGD gives the average digit 0.64<!--= stretched.mean() -->, in a world where 9%<!--= check_truth.mean() --> are fives. **Lying between 0 and 1 does not make a number a probability.**
#
# But both curves climb, so the scores hold the information. They only need rescaling.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Rescale the scores
#
# We want a rule that turns each score into the share of fives found at that score. Both diagrams are S-shaped: flat near 0, steep in the middle, and flat near 1. That is just the curve along which logistic regression squeezes its total. So we train one with a single input, the score. This is **Platt scaling**. (A model wants a table, so `reshape(-1, 1)` turns the scores into [one column](labs/primer.ipynb#Rows-and-columns).)
#
# It must learn from digits that the model did not, because a model is surer of its own training data than it has any right to be of new data. That is what the second pile is for.

# %% [markdown] slideshow={"slide_type": "notes"}
# Other data may code its labels in other ways, so `is_positive` turns them into `True` and `False`. It refuses words, since it cannot know which is the positive one.


# %% slideshow={"slide_type": "notes"}
def is_positive(labels):
    labels = np.asarray(labels)
    seen = set(pd.unique(labels))
    if not (seen <= {0, 1} or seen <= {-1, 1}):  # <= asks whether one set lies within the other
        raise ValueError('Say which label is positive, as in y == "yes". None may be missing.')
    return labels == 1


# %% slideshow={"slide_type": "slide"}
def calibrate(tune_scores, tune_labels, new_scores):
    # A tiny tol keeps the fit from stopping early when positives are rare.
    curve = make_pipeline(StandardScaler(), LogisticRegression(tol=1e-10))
    curve.fit(np.array(tune_scores).reshape(-1, 1), is_positive(tune_labels))
    return curve.predict_proba(np.array(new_scores).reshape(-1, 1))[:, 1]


sgd_chances = calibrate(sgd_tune, tune_truth, sgd_check)


# %% [markdown] slideshow={"slide_type": "slide"}
# The S is made for scores like SGD's, which run without limit both ways. The forest's are already squeezed between 0 and 1, so we first undo that. The **log-odds** of a probability $p$ is the logarithm of its odds (lesson 10), $\log(p / (1 - p))$. SciPy calls it `logit`. It is 0 at a half, and runs without limit as $p$ nears 0 or 1. **Fit the curve to the log-odds, and not to the probabilities.** We will see below what goes wrong otherwise.
#
# A forest often says exactly 0, whose log-odds are infinite. A common fix is to raise every probability to at least 0.001<!--given-->. But when positives are rare, most cases lie below that, and they would all become one tie. So we take the limits from the data instead, just beyond the lowest and highest finite log-odds in the second pile.


# %% slideshow={"slide_type": "slide"}
def recalibrate(tune_chances, tune_labels, new_chances):
    tune, new = logit(np.array(tune_chances)), logit(np.array(new_chances))
    finite = tune[np.isfinite(tune)]
    if len(finite) == 0 or np.isnan(tune).any() or np.isnan(new).any():
        raise ValueError("Give probabilities from 0 to 1, and not only 0s and 1s.")
    low, high = finite.min() - 1, finite.max() + 1
    return calibrate(tune.clip(low, high), tune_labels, new.clip(low, high))


forest_chances = recalibrate(forest_tune, tune_truth, forest_check)

# %% slideshow={"slide_type": "slide"} tags=["drawing"]
# Draw the two diagrams again.
figure, (left, right) = plt.subplots(1, 2, figsize=(8.6, 4.2))
plots.reliability(check_truth, sgd_chances, colour=plots.COLOURS["SGD"], ax=left)
plots.reliability(check_truth, forest_chances, colour=plots.COLOURS["forest"], ax=right)
left.set_title("SGD, calibrated")
right.set_title("The forest, calibrated")
plots.show("The same two diagrams after calibration. Both now lie much closer to the diagonal.")


# %% [markdown] slideshow={"slide_type": "notes"}
# Both are much closer, on digits that neither the model nor the curve has seen. They are not perfect: where a bar misses the diagonal, our simple S is not quite the right shape. The forest's middle bars are long because it leaves so few digits in doubt.

# %% [markdown] slideshow={"slide_type": "slide"} choices=["Raise it", "Lower it", "Leave it as it is"]
# > **Predict.** Calibration will improve the Brier score and log loss. What will it do to AUC?


# %% slideshow={"slide_type": "slide"} tags=["reveal"]
def mark(chances):
    return [
        metrics.brier_score_loss(check_truth, chances),
        metrics.log_loss(check_truth, chances),
        metrics.roc_auc_score(check_truth, chances),
    ]


table = pd.DataFrame(columns=["Brier score", "log loss", "AUC"], dtype=float)
table.loc["always the prevalence"] = mark(np.full(len(check_truth), y_learn.mean()))
table.loc["SGD, stretched"] = mark(stretched)
table.loc["SGD, calibrated"] = mark(sgd_chances)
table.loc["forest"] = mark(forest_check)
table.loc["forest, calibrated"] = mark(forest_chances)
table.round(4)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["reveal"]
# Nothing at all<!--true np.isclose(table["AUC"].iloc[1], table["AUC"].iloc[2], atol=1e-6) and table["AUC"].iloc[3] == table["AUC"].iloc[4] -->. Both our curves rise, so if one digit outscored another before, it still does. Such a rescaling is called **monotone**. Every pair keeps its winner, so AUC is unchanged, and so are the ROC and PR curves. Calibration gives you no new operating points. It gives the old ones honest probabilities.

# %% [markdown] slideshow={"slide_type": "slide"}
# Stretched SGD was worse than the baseline<!--true table["Brier score"].idxmax() == "SGD, stretched" -->, for all its fine AUC. And notice that the raw forest beats calibrated SGD<!--true table["Brier score"].iloc[3] < table["Brier score"].iloc[2] -->, though it is badly calibrated. **A lower Brier score does not prove better calibration**, since it rewards ranking too. To judge calibration, draw the diagram.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** You replace every probability by its square, and keep the threshold at 0.5<!--given-->. Which of these can change? Choose all that can.
#
# - **a.** AUC.
# - **b.** The Brier score.
# - **c.** Recall.
# - **d.** Average precision.
# - **e.** The reliability diagram.

# %% tags=["exercise"]
answer = [...]

exercise("after_rescaling").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Let scikit-learn do it
#
# Setting a pile aside is wasteful. `CalibratedClassifierCV` cross-validates instead. For each fold, it trains a model on the other folds and fits that model's curve on this one. To predict, it averages the calibrated models. We give it the first two piles, and check on the third as before.

# %% slideshow={"slide_type": "slide"}
from sklearn.calibration import CalibratedClassifierCV

calibrated_sgd = CalibratedClassifierCV(sgd, method="sigmoid", cv=3)  # sigmoid: Platt's S
averaged = fit_then_predict(
    calibrated_sgd, X_train[:40000], y_train_5[:40000], X_train[40000:], method="predict_proba"
)[:, 1]

table.loc["SGD, CalibratedClassifierCV"] = mark(averaged)
table.loc[["SGD, calibrated", "SGD, CalibratedClassifierCV"]].round(4)


# %% [markdown] slideshow={"slide_type": "fragment"}
# This time the AUC does move, to 0.973<!--= table["AUC"].iloc[5] -->. That is no contradiction: an average of three new models is not a rescaling of our old one. Each of the three also gets a curve of its own, which cures the shifting scores of lesson 05.

# %% [markdown] slideshow={"slide_type": "notes"}
# With `method="isotonic"` it fits a rising staircase in place of the S. That can follow any rising shape, but it needs more data, about a thousand cases or more. It can also change AUC a little, because scores on the same step become ties.

# %% [markdown] slideshow={"slide_type": "slide"} choices=["Yes", "No"]
# ## The threshold follows from the costs
#
# Here is what calibration buys. As in lesson 10, let a miss cost 10<!--given--> and a false alarm 1. A digit arrives with a probability $p$ of being a five.
#
# - Say no, and you pay 10<!--given--> if it is a five. On average that costs $10 \times p$.
# - Say yes, and you pay 1 if it is not. On average that costs $1 \times (1 - p)$.
#
# Say yes whenever that is the cheaper. The two are equal at $p = 1/11$, and in general at
#
# $$\text{threshold} = \frac{\text{cost of a false alarm}}{\text{cost of a false alarm} + \text{cost of a miss}}$$
#
# With equal costs this gives a half, which is all that lies behind the usual default.
#
# > **Predict.** Will a threshold of 1 in 11<!--given--> work as well on the forest's raw votes as on its calibrated probabilities?


# %% slideshow={"slide_type": "slide"}
def cost(y_true, y_pred, miss_cost=10):
    y_true, y_pred = is_positive(y_true), is_positive(y_pred)
    misses = (y_true & ~y_pred).sum()
    false_alarms = (~y_true & y_pred).sum()
    return miss_cost * misses + false_alarms


thresholds = np.arange(1, 71) / 100
raw_costs = [cost(check_truth, forest_check >= threshold) for threshold in thresholds]
calibrated_costs = [cost(check_truth, forest_chances >= threshold) for threshold in thresholds]

# %% slideshow={"slide_type": "slide"} tags=["figure:threshold_from_costs", "drawing", "reveal"]
# Draw the two costs at each threshold.
figure, ax = plt.subplots()
ax.step(thresholds, raw_costs, ":", color=plots.COLOURS["forest"], label="raw votes")
ax.step(thresholds, calibrated_costs, color=plots.COLOURS["forest"], label="calibrated")
ax.axvline(1 / 11, color="grey", linestyle="--", label="the formula: 1 / 11")
ax.set(title="The forest's cost at each threshold", xlim=(0, 0.7))
ax.set_ylim(0, 3.5 * min(calibrated_costs))  # zoom in on the valleys
ax.set(xlabel="Threshold", ylabel="Cost, in false alarms")
ax.legend(loc="lower right", handlelength=3)
plots.show("Two cost curves, for raw votes and calibrated probabilities, with 1 in 11 marked.")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# No. On calibrated probabilities the formula costs 885<!--= cost(check_truth, forest_chances >= 1 / 11) -->, and on the raw votes 1,391<!--= cost(check_truth, forest_check >= 1 / 11) -->. By peeking at the answers we could have had 881<!--= min(calibrated_costs) -->, which is hardly better. The two valleys are about equally deep<!--true abs(min(raw_costs) - min(calibrated_costs)) < 20 -->: calibration only tells you where to look.

# %% [markdown] slideshow={"slide_type": "notes"}
# If the costs change tomorrow, you need only redo the division. But the formula is only as good as the calibration near the threshold. A low threshold lies inside the diagram's first bin, which can hide a fault, so look closely at the range where you will decide. When positives are rare, nearly every case is in that bin. In `CalibrationDisplay`, `strategy="quantile"` gives bins of equal counts.

# %% [markdown] slideshow={"slide_type": "slide"}
# One warning. A calibrated probability has the prevalence built into it. Move the model to a place where fives are rarer, or calibrate it on data that you have balanced, and its probabilities will be too high.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Blocking an honest payment costs a bank £5<!--given-->. Letting a fraud through costs it £195<!--given-->. Its model is calibrated. From what probability of fraud should it block a payment?

# %% tags=["exercise"]
answer = ...

exercise("threshold_from_costs").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Blocking an honest payment costs a bank £5<!--given-->, and letting a fraud through costs it the amount of that payment. `chances` and `amounts` are arrays with an entry for each payment, and the chances are right. Return an array that is `True` where it is cheaper to block.


# %% tags=["exercise"]
def block(chances, amounts):
    return ...


exercise("threshold_per_case").check(block)

# %% [markdown] slideshow={"slide_type": "slide"}
# **Costs that differ by case need calibration in each band of costs.** Being calibrated overall is not enough. Suppose that a model gives all these payments 2%<!--= (90 + 110) / (9000 + 1000) -->, which is just the share that are frauds.
#
# | Amount | Payments | Frauds | Real chance |
# |--:|--:|--:|--:|
# | £10<!--given--> | 9,000<!--given--> | 90<!--given--> | 1%<!--= 90 / 9000 --> |
# | £100<!--given--> | 1,000<!--given--> | 110<!--given--> | 11%<!--= 110 / 1000 --> |
#
# The bank's threshold for the larger ones is 4.8%<!--= 5 / (5 + 100) -->, so it lets them through and loses £11,000<!--= 110 * 100 -->. Blocking them would have cost £4,450<!--= (1000 - 110) * 5 -->. Draw a reliability diagram for each band of amounts.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Recalibrating can hurt
#
# Here is a made-up model that needs no help. We invent a probability for each case, and then draw its label with just that chance, so the model is perfectly calibrated. Let a miss cost 49<!--given--> false alarms, which puts the threshold at 0.02<!--= 1 / (1 + 49) -->. We calibrate it anyway, once on the probabilities and once on their log-odds.
#
# > **Predict.** Left alone, the model flags 73%<!--later = harm.iloc[0, 1] --> of the cases. What share will it flag after each repair?

# %% slideshow={"slide_type": "notes"}
dice = np.random.default_rng(42)
good = 1 / (1 + np.exp(-dice.normal(-3, 1.5, size=40000)))  # from log-odds to probabilities
good_tune, good_check = np.split(good, 2)
labels_tune, labels_check = np.split(dice.random(40000) < good, 2)

# %% slideshow={"slide_type": "slide"} tags=["reveal"]
versions = {
    "left alone": good_check,
    "fitted to probabilities": calibrate(good_tune, labels_tune, good_check),
    "fitted to log-odds": recalibrate(good_tune, labels_tune, good_check),
}

harm = pd.DataFrame(columns=["lowest probability", "share flagged", "cost"], dtype=float)
for name, chances in versions.items():
    alarms = chances >= 0.02
    harm.loc[name] = chances.min(), alarms.mean(), cost(labels_check, alarms, miss_cost=49)
harm.round(3).astype({"cost": int})

# %% [markdown] slideshow={"slide_type": "slide"} tags=["reveal"]
# Fitted to the probabilities, the curve never goes below 0.036<!--= harm.iloc[1, 0] -->, so it flags every case<!--true harm.iloc[1, 1] == 1 and harm.iloc[1, 0] > 0.025 --> and costs 19%<!--= harm.iloc[1, 2] / harm.iloc[0, 2] - 1 --> more. An S cannot follow the straight diagonal down to 0. On the log-odds, "change nothing" is one of the curves on offer, and the fit all but finds it<!--true abs(harm.iloc[2, 2] / harm.iloc[0, 2] - 1) < 0.01 -->: it flags 72%<!--= harm.iloc[2, 1] -->.
#
# Given a model that has only `predict_proba`, such as a forest, `CalibratedClassifierCV` fits its sigmoid to the probabilities, and can have the same floor<!--true CalibratedClassifierCV(RandomForestClassifier(10, min_samples_leaf=200, random_state=0), cv=3).fit(good_tune[:, None], labels_tune).predict_proba(good_check[:, None])[:, 1].min() > 0.025 -->.

# %% [markdown] slideshow={"slide_type": "slide"}
# Even on the log-odds the curve is only an estimate, and a small pile makes it a noisy one. Let us fit it to the log-odds of only 200<!--given--> cases, a hundred times over. ([`zip`](labs/primer.ipynb#Zip-and-comprehensions) pairs each pile with its labels.)

# %%
small_costs = []
for pile, labels in zip(np.split(good_tune, 100), np.split(labels_tune, 100)):
    chances = recalibrate(pile, labels, good_check)
    small_costs.append(cost(labels_check, chances >= 0.02, miss_cost=49))

extra = np.array(small_costs) / harm.loc["left alone", "cost"] - 1
print(f"Dearer in {(extra > 0).sum()} of 100. Mean: {extra.mean():+.0%}. Worst: {extra.max():+.0%}")

# %% [markdown] slideshow={"slide_type": "fragment"}
# That adds 2%<!--= extra.mean() --> to the cost on average, and 25%<!--= extra.max() --> at worst. **Draw the diagram first, and recalibrate only if it shows a fault.** Then check on other cases that you have made things better.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Key points
#
# - A model is calibrated if, of the cases that it gives a probability $p$, a share $p$ are positive. `predict_proba` does not promise that.
# - A reliability diagram shows calibration. The Brier score and log loss mark calibration and ranking together.
# - Calibrate on data that the model did not learn from, and on the log-odds if the scores are probabilities. A strictly rising rescaling leaves AUC alone.
# - Recalibrating can hurt a model that was already good, so check before and after.
# - With calibrated probabilities, the costs give you the threshold. Costs that differ by case need calibration in each band of costs.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Check yourself
#
# <details><summary>Is a Brier score of 0.05<!--given--> good?</summary>
#
# It depends on the prevalence. If 1%<!--given--> of cases are positive, always saying "1%<!--given-->" scores 0.0099<!--= 0.01 * 0.99 -->, so 0.05<!--given--> is dreadful. As with accuracy, compare it with the baseline.
#
# </details>
#
# <details><summary>Can calibration rescue a model whose AUC is a half because its scores are random?</summary>
#
# It can make it honest, by turning every score into about the prevalence. It cannot make it useful.
#
# </details>
#
# <details><summary>When can you do without calibration?</summary>
#
# When only the order matters, as in "check the top hundred", or when you choose the threshold by a search on validation data, as in lesson 10. You need it when someone will read the number as a chance, or when you get the threshold from the costs.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Sources
#
# - Brier (1950<!--given-->), "Verification of forecasts expressed in terms of probability", *Monthly Weather Review*.
# - Platt (1999<!--given-->), "Probabilistic outputs for support vector machines and comparisons to regularized likelihood methods", *Advances in Large Margin Classifiers*.
# - Niculescu-Mizil and Caruana (2005<!--given-->), "Predicting good probabilities with supervised learning", *ICML*.
# - Elkan (2001<!--given-->), "The foundations of cost-sensitive learning", *IJCAI*.
#
# ---
#
# {{onward}}

# %% [raw] tags=["vote"]
# expect = "Whatever `predict_proba` returns is a probability."
# question = "A model's AUC is 0.99<!--given-->. Its `predict_proba` gives a thousand new cases a score of about 0.7<!--given-->. What share of them are positive?"
# why = "You could bend the scores until these cases had 0.1<!--given-->, and keep their order, so the AUC would not move. Only a count on held-out cases says what 0.7<!--given--> means."
# options = [
#   { text = "About 70%<!--= 0.7 -->.", reveals = "Assumes calibration, from the method's name or the high AUC." },
#   { text = "These facts do not say." },
#   { text = "About 99%<!--= 0.99 -->.", reveals = "Reads AUC as the chance that one alarm is right." },
#   { text = "Nearly all, since they are above a half.", reveals = "Reads a score as a verdict." },
# ]

# %% tags=["answers"]
from scipy import optimize
from sklearn import metrics

from authoring.answers import of_numbers

RIGHT = {
    "brier": [metrics.brier_score_loss],
    "brier_baseline": [metrics.brier_score_loss([1, 0, 0, 0, 0], [0.2] * 5)],
    "after_rescaling": [list("bce")],
    "threshold_from_costs": [0.025, 1 / 40],
    "threshold_per_case": [
        lambda chances, amounts: chances * amounts > (1 - chances) * 5,
        lambda chances, amounts: [p / (1 - p) >= 5 / loss for p, loss in zip(chances, amounts)],
    ],
}


REVIEW = {
    "threshold_from_costs": of_numbers(
        lambda miss, alarm: optimize.brentq(lambda p: p * miss - (1 - p) * alarm, 0, 1)
    ),
    "brier": of_numbers(lambda *n: metrics.brier_score_loss(n[4:], n[:4])),
}
