# %% [markdown] slideshow={"slide_type": "slide"}
# # {{title}}
#
# **One extra argument lifts a model's recall from 12%<!--later = (plain >= 0.5)[truth].mean() --> to 71%<!--later = (weighted >= 0.5)[truth].mean() -->. Is it a better model? And does either beat using no model at all?**
#
# A model earns its place when acting on it does more good than harm. In this lesson you will:
#
# - see what a class weight really changes, and undo it;
# - put two numbers on calibration;
# - count the good that acting does, less the harm;
# - draw and read a decision curve.
#
# *About {{minutes}} minutes.*

# %% slideshow={"slide_type": "skip"}
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.stats import binomtest
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from never5 import data_path, plots, report
from never5.exercises import exercise

plots.use_style()
plain_colour, weighted_colour = plots.COLOURS["SGD"], plots.COLOURS["precision"]

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Who is offered a blood test?
#
# We return to the 5,018<!--later = len(survey) --> adults of lesson 15's health survey, NHANES. One in five<!--later = 1 / survey["diabetes"].mean() --> had diabetes. Imagine a clinic that goes by age, body mass index, waist and blood pressure to decide whom to offer a blood test. A person's probability of having diabetes is their **risk**.
#
# The people are real, and the clinic is made up. The survey takes more people from some groups than others, and we leave out its correction for that, so our figures describe this sample and not the country. Those who already knew of their diabetes count as positives too. None of this is medical advice.

# %% [markdown] slideshow={"slide_type": "slide"}
# Labels come in many codings. So that you can reuse this lesson's functions, they first turn labels into True and False.


# %%
def is_positive(labels):
    labels = np.asarray(labels)
    seen = set(pd.unique(labels))
    if not (seen <= {0, 1} or seen <= {-1, 1}):  # <= asks whether one set lies within the other
        raise ValueError('Say which label is positive, as in y == "yes". None may be missing.')
    return labels == 1


# %% [markdown] slideshow={"slide_type": "slide"}
# The models learn from half of the people, and we check them on the other half. Some measurements are missing, so `SimpleImputer` fills each gap with its column's median.

# %%
survey = pd.read_csv(data_path("survey.csv"))
X = survey[["age", "bmi", "waist_cm", "systolic"]].to_numpy()
y = is_positive(survey["diabetes"])
halves = train_test_split(X, y, test_size=0.5, stratify=y, random_state=42)
X_learn, X_check, y_learn, truth = halves


def chances_from(model, X_learn, y_learn, X_new):
    pipeline = make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), model)
    return pipeline.fit(X_learn, is_positive(y_learn)).predict_proba(X_new)[:, 1]


# %% [markdown] slideshow={"slide_type": "slide"}
# ## A weight, or a threshold?
#
# When positives are few, the usual advice is to give them a **class weight**, so that training counts each of them several times. We count each four times, which about evens up the classes. Oversampling does the same by copying each positive's row.

# %%
copied = np.repeat(np.arange(len(y_learn)), np.where(y_learn, 4, 1))  # each positive's row 4 times

plain = chances_from(LogisticRegression(), X_learn, y_learn, X_check)
weighted = chances_from(LogisticRegression(class_weight={0: 1, 1: 4}), X_learn, y_learn, X_check)
oversampled = chances_from(LogisticRegression(), X_learn[copied], y_learn[copied], X_check)

# %% [markdown] slideshow={"slide_type": "slide"}
# At the default threshold of 0.5<!--given-->, the plain model finds 12%<!--= (plain >= 0.5)[truth].mean() --> of the people with diabetes, and the weighted one finds 71%<!--= (weighted >= 0.5)[truth].mean() -->. But we could have kept the plain model, and lowered its threshold.
#
# > **Predict.** The weighted model at 0.5<!--given--> and the plain model at 0.2<!--given--> each flag about a thousand<!--true abs((plain >= 0.2).sum() - 1000) < 20 and abs((weighted >= 0.5).sum() - 1000) < 20 --> people. Only one was trained to care more about diabetes. Which finds more of it? And do they disagree about ten people, a hundred or five hundred?

# %% slideshow={"slide_type": "slide"} tags=["reveal"]
rules = [("plain", plain, 0.5), ("weighted", weighted, 0.5), ("oversampled", oversampled, 0.5)]
table = pd.DataFrame(columns=["flagged", "found", "AUC"], dtype=float)
for name, chances, t in [*rules, ("plain", plain, 0.2)]:  # * unpacks those three into this list
    alarms, auc = chances >= t, roc_auc_score(truth, chances)
    table.loc[f"{name} at {t}"] = alarms.sum(), (alarms & truth).sum(), auc
table.round(2).astype({"flagged": int, "found": int})

# %% slideshow={"slide_type": "slide"} tags=["figure:weight_or_threshold", "drawing", "reveal"]
# Draw each person's two probabilities.
differ = (weighted >= 0.5) != (plain >= 0.2)
figure, ax = plt.subplots(figsize=(7.5, 4.2))
ax.fill([0, 0.2, 0.2, 1, 1, 0], [1, 1, 0, 0, 0.5, 0.5], fc="whitesmoke", ec="darkgrey")
ax.plot(plain, weighted, ".", color=weighted_colour, alpha=0.3, markersize=4)
ax.text(0.1, 0.72, "only weighted\nflags these", ha="center")
ax.text(0.6, 0.25, "only plain flags these", ha="center")
ax.text(0.6, 0.62, "both flag these", ha="center")
ax.set(title=f"The two rules disagree about {differ.sum()} of {len(truth):,} people", xlim=(0, 1))
ax.set(xlabel="Plain model's probability", ylabel="Weighted model's probability", ylim=(0, 1))
plots.show("A dot for each person. They form one thin curve, through where the thresholds cross.")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# Neither is better: they find 353<!--= table.loc["weighted at 0.5", "found"] --> and 354<!--= table.loc["plain at 0.2", "found"] -->, and disagree about ten<!--= differ.sum() --> people. **The weight taught this model nothing new. It moved the threshold, by changing every probability.**

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Undo the weight
#
# Take ten people who look alike, of whom two have diabetes. Then count each of those two four times.
#
# | | With diabetes | Without | Odds | Probability |
# |:--|--:|--:|--:|--:|
# | As they are | 2<!--given--> | 8<!--given--> | 0.25<!--= 2 / 8 --> | 0.2<!--= 2 / 10 --> |
# | As training counts them | 8<!--= 2 * 4 --> | 8<!--given--> | 1 | 0.5<!--= 8 / 16 --> |
#
# So the weighted model says 0.5<!--given--> where the risk is 0.2<!--given-->. **A weight multiplies the odds.** To undo it, divide the odds by the weight. Counting the *negatives* four times as well does just that, and still works at a probability of 1, whose odds are infinite.


# %% slideshow={"slide_type": "slide"}
def undo(chances, weight):
    chances = np.asarray(chances)
    return chances / (chances + weight * (1 - chances))


undone = undo(weighted, 4)
print(f"Mean gap from the plain model: {abs(undone - plain).mean():.2f}")

# %% [markdown] slideshow={"slide_type": "fragment"}
# That is down from 0.23<!--= abs(weighted - plain).mean() -->, so we nearly have the plain model back, as is usual for logistic regression. With a flexible model, such as a forest, the ranking can change and the formula can overshoot. So check on held-out cases.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** A model was trained with a class weight, which multiplied its odds by `weight`. You cannot change its output, but you can choose where to cut it. You want to act on every case whose real probability is `risk` or more. Return the threshold to use on the model's output.


# %% tags=["exercise"]
def cut_for(risk, weight):
    return ...


exercise("cut_for_a_weighted_model").check(cut_for)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Calibration in two numbers
#
# Lesson 12 judged calibration by eye. A report needs numbers, with intervals. First we check the input.


# %%
def checked(y_true, chances):
    y_true, chances = is_positive(y_true), np.asarray(chances)
    if chances.shape != y_true.shape or not np.all((chances >= 0) & (chances <= 1)):
        raise ValueError("Give one probability, from 0 to 1, for each label.")
    return y_true, chances


# %% [markdown] slideshow={"slide_type": "slide"}
# Add up a model's probabilities, and you have the number of positives that it expects. Ten people at 0.3<!--given--> should include three. The **O/E ratio** is the number *observed* divided by the number *expected*. It should be 1. Below 1, the probabilities are too high on the whole.
#
# We put lesson 11's Wilson interval on the share observed. For the ratio, that errs on the wide side.


# %%
def ratio_with_interval(y_true, chances):
    y_true, chances = checked(y_true, chances)
    observed, expected = y_true.mean(), chances.mean()  # both as shares of the cases
    if expected == 0:
        raise ValueError("The model expects no positives, so there is no ratio.")
    low, high = binomtest(y_true.sum(), len(y_true)).proportion_ci(method="wilson")
    return observed / expected, low / expected, high / expected


# %% [markdown] slideshow={"slide_type": "slide"}
# We will try a third model too. *Boosting* builds a hundred small trees, each correcting those before it. With its default settings it overfits a table of this size.

# %%
boosted = chances_from(HistGradientBoostingClassifier(random_state=42), X_learn, y_learn, X_check)
models = {"plain": plain, "weighted": weighted, "boosted": boosted}
ratios = {name: ratio_with_interval(truth, chances) for name, chances in models.items()}
for name, chances in models.items():
    print(f"{name:8}  {truth.sum()} / {chances.sum():4.0f} = {ratios[name][0]:.2f}")

# %% [markdown] slideshow={"slide_type": "fragment"}
# The weighted model expects over twice<!--true ratios["weighted"][0] < 0.5 --> the real number. The boosted one looks nearly right, but its errors partly cancel. Those whom it puts under 2%<!--given--> have a real risk of 4%<!--= truth[boosted < 0.02].mean() -->, and those over 60%<!--given--> only 38%<!--= truth[boosted > 0.6].mean() -->.

# %% [markdown] slideshow={"slide_type": "slide"}
# The second number catches this. Fit a logistic regression to the model's log-odds, as Platt scaling did in lesson 12. The number by which it multiplies them is the **calibration slope**.
#
# It should be 1. Below 1, the log-odds need shrinking: the model is *overconfident*. Above 1, the model is too timid.

# %% [markdown] slideshow={"slide_type": "slide"}
# Two things leave no slope to find. A probability of exactly 0 or 1 has infinite log-odds, and nudging it inwards makes the slope depend on the nudge. And if a threshold separates the classes perfectly, a steeper slope always fits better.


# %%
def log_odds_to_fit(y_true, chances):
    if np.any((chances == 0) | (chances == 1)):
        raise ValueError("Exactly 0 or 1 has no log-odds. never5.report allows for rounding.")
    yes, no = chances[y_true], chances[~y_true]
    if len(yes) == 0 or len(no) == 0 or yes.min() >= no.max() or no.min() >= yes.max():
        raise ValueError("A slope needs both classes, with probabilities that overlap.")
    return np.log(chances / (1 - chances))


# %% [markdown] slideshow={"slide_type": "slide"}
# The slope's standard error comes from logistic regression's usual formula, which you can take on trust.


# %%
def slope_with_interval(y_true, chances):
    y_true, chances = checked(y_true, chances)
    log_odds = log_odds_to_fit(y_true, chances)
    column = log_odds.reshape(-1, 1)
    curve = LogisticRegression(C=1e9, tol=1e-9).fit(column, y_true)  # a huge C: no pull towards 0
    slope = curve.coef_[0, 0]
    variances = curve.predict_proba(column).prod(axis=1)  # the formula starts here
    centre = np.average(log_odds, weights=variances)
    standard_error = 1 / np.sqrt(np.sum(variances * (log_odds - centre) ** 2))
    return slope, slope - 1.96 * standard_error, slope + 1.96 * standard_error


slopes = {name: slope_with_interval(truth, chances) for name, chances in models.items()}

# %% slideshow={"slide_type": "slide"} tags=["figure:ratio_and_slope", "drawing"]
# Draw the ratios above the slopes.
figure, (top, bottom) = plt.subplots(2, figsize=(7.5, 4.2), gridspec_kw={"hspace": 0.12})
for ax, estimates in [(top, ratios), (bottom, slopes)]:
    plots.intervals(estimates, places=2, ax=ax)
    ax.axvline(1, color="grey", linestyle="--", linewidth=1.2, zorder=0)
    ax.set_xlim(0.3, 1.3)
top.set(title="A weight spoils the ratio", xlabel="Observed / expected, with 95% interval")
bottom.set(title="Overfitting spoils the slope", xlabel="Slope, with 95% interval")
plots.show("The weighted model's O/E ratio and the boosted model's slope are each about a half.")

# %% [markdown] slideshow={"slide_type": "fragment"}
# Each number catches a fault<!--true ratios["weighted"][2] < 1 and slopes["boosted"][2] < 1 --> that the other hardly shows<!--true slopes["weighted"][1] < 1 < slopes["weighted"][2] and 1 < ratios["boosted"][0] < 1.15 -->. The plain model passes both<!--true ratios["plain"][1] < 1 < ratios["plain"][2] and slopes["plain"][1] < 1 < slopes["plain"][2] -->, helped by halves of equal prevalence. Both can miss a bend, so draw the reliability diagram too.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Four made-up models are checked on held-out cases. Here are their O/E ratios (observed / expected) and slopes, with 95%<!--given--> intervals. What can you say of each one's probabilities?
#
# | Model | O/E ratio | Slope |
# |:--|:--|:--|
# | `ash` | `1.02 (0.95 to 1.09)` | `0.55 (0.47 to 0.63)` |
# | `elm` | `0.60 (0.55 to 0.65)` | `0.98 (0.88 to 1.08)` |
# | `fir` | `1.01 (0.50 to 1.60)` | `1.00 (0.35 to 1.65)` |
# | `oak` | `1.50 (1.38 to 1.62)` | `1.03 (0.92 to 1.14)` |
#
# Use each option once: **a.** too high on the whole, **b.** too low on the whole, **c.** overconfident, and **d.** too few cases to tell.

# %% tags=["exercise"]
answer = {"ash": ..., "elm": ..., "fir": ..., "oak": ...}

exercise("read_level_and_slope").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Net benefit, by counting
#
# Ask the clinic: at what risk are offering the test and not offering it equally good? That risk is its threshold, $t$. Suppose that it says 0.2<!--given-->. Among five such people it would find one case and test four needlessly, and it calls that an even trade. A false alarm then cancels a quarter of a find, and a quarter is the threshold's odds, $t / (1 - t)$.
#
# $$\text{net benefit} = TP - FP \times \frac{t}{1 - t}$$
#
# The **net benefit** is the true positives, less the false ones at that rate. Divide it by the number of cases to compare samples of different sizes.

# %% [markdown] slideshow={"slide_type": "slide"}
# Two plans need no model: **treat all**, which acts on every case, and **treat none**, which acts on no case. ("Treat" stands for any action. Ours is offering the test.) Here are ten made-up people.
#
# | Probability | `0.6` | `0.45` | `0.3` | `0.25` | `0.15` | `0.12` | `0.08` | `0.05` | `0.04` | `0.02` |
# |:--|:-:|:-:|:-:|:-:|:-:|:-:|:-:|:-:|:-:|:-:|
# | Diabetes | yes | no | yes | no | no | no | yes | no | no | no |
#
# > **Predict.** Count the net benefit of the model and of both plans, at a threshold of 0.2<!--given-->. Which wins? Does it still win for a clinic whose threshold is 0.1<!--given-->?

# %% [markdown] slideshow={"slide_type": "slide"} tags=["reveal"]
# | Threshold | Its odds | Model | Treat all | Treat none |
# |--:|--:|--:|--:|--:|
# | 0.2<!--given--> | $1/4$ | $2 - 2/4$ = **1.50<!--later = 10 * net_benefit(np.array([1, 0, 1, 0, 0, 0, 1, 0, 0, 0]), np.array([60, 45, 30, 25, 15, 12, 8, 5, 4, 2]) / 100, 0.2) -->** | $3 - 7/4$ = 1.25<!--= 3 - 7 / 4 --> | 0 |
# | 0.1<!--given--> | $1/9$ | $2 - 4/9$ = 1.56<!--later = 10 * net_benefit(np.array([1, 0, 1, 0, 0, 0, 1, 0, 0, 0]), np.array([60, 45, 30, 25, 15, 12, 8, 5, 4, 2]) / 100, 0.1) --> | $3 - 7/9$ = **2.22<!--= 3 - 7 / 9 -->** | 0 |
#
# At 0.2<!--given--> the model wins. It does as much good as finding one and a half cases with no needless test. At 0.1<!--given--> false alarms are cheaper, and treating all wins. **The threshold does two jobs: it picks the cases, and it prices the false alarms.**

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The decision curve
#
# People differ about the threshold, so a **decision curve** plots the net benefit at each one that a sensible person might hold. Fix that range before you look, from what the action costs. Say that some at our clinic would test at a risk of 0.05<!--given-->, and the most sparing only at 0.35<!--given-->.


# %% slideshow={"slide_type": "slide"}
def odds_of(threshold):
    if not 0 < threshold < 1:
        raise ValueError("The threshold must be above 0, and below 1.")
    return threshold / (1 - threshold)


def net_benefit(y_true, chances, threshold):  # divided by the number of cases
    y_true, chances = checked(y_true, chances)
    alarms = chances >= threshold
    tp, fp = (alarms & y_true).sum(), (alarms & ~y_true).sum()
    return (tp - fp * odds_of(threshold)) / len(y_true)


# %% slideshow={"slide_type": "slide"}
thresholds = np.arange(5, 36) / 100
plans = {"treat all": np.ones(len(truth)), "treat none": np.zeros(len(truth))}  # as probabilities
curves = pd.DataFrame(index=thresholds)
for name, chances in [*plans.items(), *models.items(), ("undone", undone)]:
    curves[name] = [100 * net_benefit(truth, chances, t) for t in thresholds]  # for 100 people
no_model = curves[["treat all", "treat none"]].max(axis=1)  # the better of the two


# %% slideshow={"slide_type": "slide"} tags=["figure:decision_curve", "drawing"]
# Draw the plain model's curve, and the two plans.
def draw_decisions(curves, colour):
    _, ax = plt.subplots(figsize=(7.5, 4.2))
    ax.plot(curves["treat all"], "--", curves["treat none"], "-", color="grey", linewidth=1.5)
    ax.plot(curves["plain"], color=colour)
    ax.text(0.195, -5, "treat all", color="dimgrey")
    ax.text(0.05, 0.4, "treat none", color="dimgrey")
    ax.text(0.354, curves["plain"].iloc[-1], "plain", color=colour, weight="bold", va="center")
    ax.set(xlabel="Threshold: the risk at which you would act", xlim=(0.04, 0.39))
    ax.set(ylabel="Net benefit for 100 people", ylim=(-7, 18))  # zoom in
    return ax


ax = draw_decisions(curves, plain_colour)
ax.fill_between(thresholds, no_model, curves["plain"], color=plain_colour, alpha=0.12, lw=0)
ax.text(0.2, 4, "what the\nmodel adds", color=plain_colour, ha="center")
ax.set_title("The plain model beats both plans, across the clinic's range")
plots.show("Net benefit against threshold. The model's curve lies above treating all and none.")

# %% [markdown] slideshow={"slide_type": "fragment"}
# Find your threshold, and take the highest line. Here it is always the model's<!--true (curves["plain"] > no_model).all() -->, though at 0.05<!--given--> it adds little<!--true (curves["plain"] - no_model).iloc[0] < 1 -->. Treating all stops paying when the threshold passes the prevalence.

# %% [markdown] slideshow={"slide_type": "slide"} choices=["Yes", "No"]
# **Do not choose the threshold where the curve is highest.** That is nearly always the far left, where false alarms are priced lowest. Your costs choose the threshold, and the curve chooses the plan.
#
# Now hand the clinic the weighted model. Its staff take the probabilities at face value: whoever would test at a risk of 0.3<!--given--> does so when the screen says 0.3<!--given-->.
#
# > **Predict.** The weighted model has the plain one's AUC, 0.77<!--= table.loc["weighted at 0.5", "AUC"] --><!--true np.ptp(table["AUC"]) < 0.002 -->. Can acting on it have a lower net benefit than testing nobody?

# %% slideshow={"slide_type": "slide"} tags=["figure:weighted_decision_curve", "drawing", "reveal"]
# Add the weighted model, before and after undoing its weight.
ax = draw_decisions(curves, plain_colour)
colour, as_said = weighted_colour, curves["weighted"]
ax.plot(as_said, color=colour)
ax.plot(curves["undone"], "o", color=colour, markersize=4.5, markerfacecolor="white")
ax.fill_between(thresholds, as_said, 0, where=as_said < 0, interpolate=True, fc=colour, alpha=0.2)
ax.text(0.354, as_said.iloc[-1], "weighted", color=colour, weight="bold", va="center")
ax.text(0.17, 10.6, "circles: the weight undone", color=colour)
ax.set_title("The same ranking, taken at face value, can do harm")
plots.show("The weighted curve falls below zero on the right. Undone, it follows the plain one.")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# Yes. It flags people whose risk is far below the threshold. It trails the plain model throughout<!--true (as_said < curves["plain"]).all() -->, and at 0.35<!--given--> its net benefit is −3.8<!--= as_said.iloc[-1] --><!--later true gain_with_interval(truth, weighted, plans["treat none"], 0.35)[2] < 0 -->. **AUC cannot see this fault, and net benefit can.**

# %% [markdown] slideshow={"slide_type": "notes"} tags=["reveal"]
# A calibrated model cannot lose to either plan, except by luck: it acts just when acting pays on average.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Before seeing any results, a team agreed that its threshold lies between 0.05<!--given--> and 0.1<!--given-->. Here are the net benefits for 100<!--given--> cases, on a very large made-up test set. What should it do?
#
# | Threshold | `0.05` | `0.1` | `0.3` |
# |:--|--:|--:|--:|
# | Model | `24.0` | `21.0` | `12.0` |
# | Treat all | `26.3` | `22.2` | `0.0` |
#
# - **a.** Use the model at 0.05<!--given-->, where its net benefit is highest.
# - **b.** Use the model at 0.3<!--given-->, where its lead is largest.
# - **c.** Treat all.
# - **d.** Use the model anywhere, since it is always above 0.

# %% tags=["exercise"]
answer = ...

exercise("read_a_decision_curve").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### How sure?
#
# Suppose that the clinic's own threshold is 0.1<!--given-->, where the plan to beat is treating all. As in lesson 11, put the interval on the *difference*.
#
# A case on which the two plans agree adds nothing to it. Any other adds or takes away a find or a false alarm. The gain is the mean of these amounts, and we go 1.96<!--given--> standard errors either way. Four imaginary disagreements keep the interval wide enough when real ones are few.


# %% slideshow={"slide_type": "slide"}
def gain_with_interval(y_true, chances, rival, threshold):  # rival holds probabilities too
    y_true, chances = checked(y_true, chances)
    _, rival = checked(y_true, rival)
    odds = odds_of(threshold)
    extra = (chances >= threshold).astype(int) - (rival >= threshold)  # 1, 0 or -1 alarms more
    gains = extra * np.where(y_true, 1, -odds)
    padded = np.append(gains, [1, -1, odds, -odds])  # one disagreement of each kind
    gain, standard_error = gains.mean(), padded.std() / np.sqrt(len(gains))
    return gain, gain - 1.96 * standard_error, gain + 1.96 * standard_error


gain, low, high = 100 * np.array(gain_with_interval(truth, plain, plans["treat all"], 0.1))
print(f"The plain model gains {gain:.1f} for 100 people, from {low:.1f} to {high:.1f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# The interval is clear of 0<!--true low > 0 -->. But what is a gain of 2.6<!--= gain -->? No model finds more cases than testing everyone. Ours gains by sparing people the test.
#
# For each hundred people, it spares 35<!--= 100 * ((plain < 0.1) & ~truth).mean() --> a needless test and misses 1.3<!--= 100 * ((plain < 0.1) & truth).mean() --> cases. At nine needless tests to a find, that is worth **23<!--= 9 * gain --> fewer needless tests, with no case lost**.
#
# Net benefit assumes that the model costs nothing to use, and that the prevalence will be as it was here.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Each row of `loans.csv` is a past loan. Below, `bad` says which went bad, and `said` holds a scorecard's probabilities of that. The scorecard was fitted to the first half of the file with a **class weight of 3<!--given-->** on bad loans, and we judge it on the second half.
#
# A made-up lender would review a loan at a real risk of **0.2<!--given-->** or more. Undo the weight, and apply that threshold. By how much does the net benefit exceed that of the better plan without a model: reviewing all, or none?
#
# Count it in true positives over all these loans, and not for each loan.

# %% slideshow={"slide_type": "slide"} tags=["exercise"]
import numpy as np
import pandas as pd

from never5 import data_path

loans = pd.read_csv(data_path("loans.csv")).tail(2226)
bad = loans["status"] == "bad"
points = -1.8 - 0.08 * loans["seniority"] + 2.7 * loans["amount"] / loans["price"]
points += 1.8 * (loans["records"] == "yes") + 1.0 * (loans["job"] == "partime")
said = 1 / (1 + np.exp(-points))

answer = ...

exercise("worth_reviewing_loans").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## At work
#
# 1. Name the action. Ask those who take it for their threshold, or a range, before you look at results.
# 2. Train without weights or copies first, and move the threshold. If you inherit a weight, undo it or recalibrate.
# 3. On held-out cases with the real prevalence, give the O/E ratio and slope with intervals, and draw the diagram.
# 4. Draw the decision curve against treating all, treating none, and whatever is done now.
# 5. At the agreed threshold, give the gain over the best of those, with its interval.

# %% [markdown] slideshow={"slide_type": "slide"}
# The report does much of this in the language of costs. A threshold's odds are the ratio of the two costs, as in lesson 12:
#
# $$\frac{t}{1 - t} = \frac{\text{cost of a false alarm}}{\text{cost of a miss}}$$
#
# So our threshold of 0.1<!--given--> goes with `--miss-cost 9 --alarm-cost 1`. Divide the saving that the report gives by the cost of a miss, and you have the gain in net benefit, counted in true positives.

# %% slideshow={"slide_type": "slide"}
both = {"plain": plain, "weighted": weighted}
result = report(truth, both, threshold=0.1, miss_cost=9, alarm_cost=1).to_dict()
saving = result["models"][0]["saving"]  # the plain model's
print(f"It saves {saving['amount']:.0f} over {saving['over']}")
print(f"Gain for 100 people: {100 * saving['amount'] / 9 / len(truth):.1f}")
print(*result["warnings"], sep="\n")

# %% [markdown] slideshow={"slide_type": "fragment"}
# That is our 2.6<!--= gain --><!--true np.isclose(gain, 100 * saving["amount"] / 9 / len(truth)) --> again. The report also warns of poor calibration. It gives our slope, and in place of the O/E ratio an `intercept`: what must be added to all the log-odds to make that ratio 1. For the weighted model that is −1.39<!--= result["models"][1]["calibration"]["intercept"] -->, which divides the odds by 4.0<!--= np.exp(-result["models"][1]["calibration"]["intercept"]) -->. It has found our weight.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Key points
#
# - A class weight, or oversampling, multiplies a logistic regression's odds and hardly changes its ranking. Moving the threshold does the same job, and keeps the probabilities.
# - The O/E ratio (observed / expected) and the calibration slope should both be 1. A slope below 1 means that the probabilities are too extreme.
# - Net benefit is the true positives, less the false ones at the threshold's odds.
# - A model is worth acting on where it beats both treating all and treating none. A good AUC does not promise that.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Check yourself
#
# <details><summary>A weighted model is only ever cut at 0.5<!--given-->, and nobody sees its probabilities. Is any harm done?</summary>
#
# Not if the weight matches your costs. A weight of $w$, cut at a half, acts at a real risk of about $1 / (1 + w)$. But `class_weight="balanced"` takes $w$ from the prevalence, which knows nothing of your costs.
#
# </details>
#
# <details><summary>A model's O/E ratio and slope are both 1. Is it worth acting on?</summary>
#
# Not necessarily. If all its probabilities lie above your threshold, it only does what treating all does.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Sources
#
# - van den Goorbergh, van Smeden, Timmerman and Van Calster (2022<!--given-->), ["The harm of class imbalance corrections for risk prediction models"](https://pmc.ncbi.nlm.nih.gov/articles/PMC9382395), *Journal of the American Medical Informatics Association*: the abstract.
# - The calibration intercept and slope of Van Calster and others (2019<!--given-->), as described in the manual of R's [pmcalibration](https://rdrr.io/cran/pmcalibration/man/logistic_cal.html).
# - The expected calibration error, as described in the manual of R's [CalibratR](https://rdrr.io/cran/CalibratR/man/getECE.html).
# - The decision curves of Vickers and Elkin (2006<!--given-->), as described in R's [funcml](https://rdrr.io/cran/funcml/src/R/dca.R). The Python package [dcurves](https://pypi.org/project/dcurves/) draws them too.
# - The survey is the National Center for Health Statistics' NHANES. The loans are from Lluís A. Belanche Muñoz and Gaston Sanchez, by way of R's `modeldata`.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Optional: a number that misleads
#
# You will often meet the **expected calibration error**, or ECE. Sort the cases into bins, as for a reliability diagram. In each bin, take the gap between the positives observed and expected, ignoring its sign. Add up the gaps, and divide by the number of cases. Lower is meant to be better.


# %%
def ece(y_true, chances, bins):
    y_true, chances = checked(y_true, chances)
    edges = np.linspace(0, 1, bins + 1)[1:-1]  # where one bin meets the next
    places = np.searchsorted(edges, chances)  # each case's bin: 0, 1, 2 and so on
    gaps = np.bincount(places, weights=y_true - chances)  # observed - expected, summed in each bin
    return abs(gaps).sum() / len(y_true)


# %% [markdown] slideshow={"slide_type": "slide"}
# > **Predict.** A fourth model is lazy: it looks at nobody, and gives everyone the prevalence of the training set. Where will it come among the four, by ECE? And will the plain model's ECE be the same in five bins as in fifty?

# %% slideshow={"slide_type": "fragment"} tags=["reveal"]
lazy = np.full(len(truth), y_learn.mean())
errors = pd.DataFrame(columns=["5 bins", "10 bins", "50 bins"], dtype=float)
for name, chances in [*models.items(), ("lazy", lazy)]:
    errors.loc[name] = [ece(truth, chances, bins) for bins in [5, 10, 50]]
errors.round(3)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["reveal"]
# **The useless model wins<!--true set(errors.idxmin()) == {"lazy"} -->.** ECE asks only whether the probabilities are honest, and not whether they tell people apart. (It is all but exactly 0 because our split gave both halves the same prevalence.)
#
# **And the number depends on the bins.** The plain model's is 0.014<!--= errors.loc["plain", "5 bins"] --> or 0.050<!--= errors.loc["plain", "50 bins"] -->, as you please. Wide bins let errors cancel. Narrow ones hold few cases, so luck alone opens gaps.

# %% [markdown] slideshow={"slide_type": "slide"}
# How much is luck? Draw made-up labels with exactly the chances that the plain model gives. For those labels it is perfectly calibrated, so any ECE that it gets is luck.


# %%
def ece_by_luck(chances, bins):
    dice = np.random.default_rng(42)
    return [ece(dice.random(len(chances)) < chances, chances, bins) for _ in range(200)]


by_luck = pd.DataFrame(columns=["5 bins", "10 bins", "50 bins"], dtype=float)
for n in [200, len(truth)]:
    by_luck.loc[f"{n:,} cases"] = [np.mean(ece_by_luck(plain[:n], bins)) for bins in [5, 10, 50]]
by_luck.round(3)

# %% [markdown] slideshow={"slide_type": "slide"}
# On 200<!--given--> cases in ten bins, perfection averages 0.05<!--= by_luck.iloc[0, 1] -->. **Never compare ECEs from different bins or numbers of cases.** Compare with luck. On all our cases in ten bins, none of 200<!--= len(ece_by_luck(plain, 10)) --> tries reached the plain model's real 0.032<!--= errors.loc["plain", "10 bins"] --><!--true max(ece_by_luck(plain, 10)) < errors.loc["plain", "10 bins"] -->, so it has a fault that the ratio and slope both missed.

# %% slideshow={"slide_type": "slide"} tags=["drawing"]
# Draw the plain model's reliability diagram, where most of its cases are.
ax = plots.reliability(truth, plain, colour=plain_colour, ax=plt.subplots(figsize=(6, 3.4))[1])
ax.set(title="A bend that two numbers cannot show", xlim=(0, 0.6), ylim=(0, 0.62))  # zoom in
plots.show("The plain model's points start below the diagonal, rise above it, and fall back.")

# %% [markdown] slideshow={"slide_type": "fragment"}
# It says too much below 0.1<!--given--><!--true ratio_with_interval(truth[plain < 0.1], plain[plain < 0.1])[2] < 1 -->, and too little from there to 0.3<!--given--><!--true ratio_with_interval(truth[(plain >= 0.1) & (plain < 0.3)], plain[(plain >= 0.1) & (plain < 0.3)])[1] > 1 -->. Yet it beat both plans. A model need not be perfect to be worth acting on.

# %% [markdown] slideshow={"slide_type": "skip"}
# ---
#
# {{onward}}

# %% [raw] tags=["vote"]
# expect = "Class weights make a model better at finding rare cases."
# question = "You retrain a logistic regression, counting each positive nine times. Its recall at 0.5<!--given--> leaps. What has mainly changed?"
# why = "The weight multiplies the odds by about nine, so a case that had 0.1<!--given--> now has 0.5<!--= 9 * 0.1 / (9 * 0.1 + 0.9) -->. The old model, cut at 0.1<!--given-->, flags nearly the same cases."
# options = [
#   { text = "It tells positives from negatives better.", reveals = "Reads a higher recall as a better ranking." },
#   { text = "Its probabilities are nearer the truth.", reveals = "Thinks that unequal classes are a bias to correct." },
#   { text = "Its probabilities are all higher, in much the same order." },
#   { text = "Each probability is nine times what it was.", reveals = "Multiplies the probability, and not the odds." },
# ]

# %% tags=["answers"]
import numpy as np
from scipy import optimize, special
from scipy.special import expit, logit

from authoring.answers import cost_of_plan, of_numbers

RIGHT = {
    "cut_for_a_weighted_model": [
        lambda risk, weight: expit(logit(risk) + np.log(weight)),
        lambda risk, weight: weight * risk / (weight * risk + 1 - risk),
    ],
    "read_level_and_slope": [{"ash": "c", "elm": "a", "fir": "d", "oak": "b"}],
    "read_a_decision_curve": ["c"],
    "worth_reviewing_loans": [134, (1602 - 738) / 4 - (624 - 542)],
}


def net_benefit(*n):
    """What it saves over doing nothing, if a miss costs 1 and the threshold is the break-even."""
    *counts, percent = n
    alarm = optimize.brentq(lambda cost: percent - (100 - percent) * cost, 0, 10)
    return cost_of_plan([0] * 4, *counts, 1, alarm) - cost_of_plan([1, 1, 0, 0], *counts, 1, alarm)


REVIEW = {
    "net_benefit": of_numbers(net_benefit),
    "undo_a_weight": of_numbers(
        lambda weight, said: special.expit(special.logit(said) - np.log(weight))
    ),
}
