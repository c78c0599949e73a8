# %% [markdown] slideshow={"slide_type": "slide"}
# # {{title}}
#
# **One model's AUC is 0.992<!--later = larger_auc.estimate --> and another's 0.989<!--later = smaller_auc.estimate -->. Is the first better, or was it lucky?**
#
# Every measure so far was counted from a sample, and another sample would give another number. In this lesson you will:
#
# - put a standard error and an interval on a share, and check by simulation what "95%<!--given-->" promises;
# - write a bootstrap, which gives an interval for nearly any measure;
# - compare two models on the same cases;
# - say what these intervals leave out.
#
# *About {{minutes}} minutes.*

# %% slideshow={"slide_type": "skip"}
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.stats import binomtest
from sklearn import metrics
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import SGDClassifier

from never5 import cross_val_predict, fit_then_predict, load_mnist, plots
from never5.exercises import exercise

plots.use_style()
X, y = load_mnist()
X_train, y_train_5 = X[:60000], y[:60000] == 5
X_check, truth = X_train[50000:53000], y_train_5[50000:53000]  # held out from the small models
sgd = SGDClassifier(max_iter=1000, tol=1e-3, random_state=42)


# %% [markdown] slideshow={"slide_type": "slide"}
# ## One out of two
#
# The tumour screen raised two alarms, and one was right. Lesson 04 put an interval on its precision, and here is where that comes from. The *measured* precision is a half. What we want is its *true* precision: the share that would be right if it ran for ever on people like these.
#
# Could that be as low as 0.2<!--given-->? Two alarms would then give one hit and one dud 32%<!--= 2 * 0.2 * 0.8 --> of the time ($2 \times 0.2 \times 0.8$), so our result would be no surprise. Could it be 0.001<!--given-->? Then even one hit would be astonishing. A **confidence interval** collects the true values that would not make our result too surprising. Wilson's method finds them with a formula, and SciPy has it.


# %% slideshow={"slide_type": "slide"}
def wilson(right, total):
    return binomtest(right, total).proportion_ci(method="wilson")  # its low end and its high end


# %% [markdown] slideshow={"slide_type": "fragment"} choices=["A hundred", "A thousand", "Ten thousand"]
# > **Predict.** How many alarms does it take to pin a precision near a half down to within three points either way: about a hundred, a thousand or ten thousand?


# %% slideshow={"slide_type": "slide"} tags=["reveal"]
ladder = {}
for right in [1, 5, 50, 500, 5000]:
    low, high = wilson(right, 2 * right)
    ladder[f"{right:,} of {2 * right:,}"] = 0.5, low, high

ax = plots.intervals(ladder, places=2)
ax.set(title="The same precision, from more and more alarms", xlabel="Precision, with 95% interval")
plots.show("Intervals around a half, which narrow as the alarms go from 2 to 10,000.")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# From two alarms the interval runs from 0.09<!--= wilson(1, 2).low --> to 0.91<!--= wilson(1, 2).high -->, and with so few even that is only a rough guide. It takes about a thousand to get within three<!--= 100 * (wilson(500, 1000).high - 0.5) --> points.

# %% [markdown] slideshow={"slide_type": "slide"}
# Why so many? Suppose that the true precision is a half, and that many people each check 100<!--given--> alarms. One measures 0.46<!--given-->, and another 0.55<!--given-->. The typical distance between a measured value and the true one is called the **standard error**. For a true share $p$, counted from $n$ cases,
#
# $$\text{standard error} = \sqrt{\frac{p \, (1 - p)}{n}}$$
#
# Here that is 0.05<!--= __import__("scipy.stats").stats.binom(100, 0.5).std() / 100 -->, and a 95%<!--given--> interval reaches about two<!--= np.ptp(wilson(50, 100)) / 2 / 0.05 --> standard errors each way. So the width shrinks with the *square root* of the count: a hundred times the alarms make it only ten<!--= np.ptp(wilson(50, 100)) / np.ptp(wilson(5000, 10000)) --> times as narrow.

# %% [markdown] slideshow={"slide_type": "fragment"}
# The count that matters is the one that you divide by: the alarms for precision, and the real positives for recall. A test set of a million cases with twenty positives tells you little about recall.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** A test set has 5,000<!--given--> cases, and 50<!--given--> of them are positive. Its interval for recall is three times as wide as you can accept. By the square root rule, how many cases do you need in all, at the same prevalence?

# %% tags=["exercise"]
answer = ...

exercise("cases_needed").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"} choices=["Above", "Below", "Both"]
# ## What 95%<!--given--> promises
#
# In real life you never learn the true value, so you cannot tell whether your interval caught it. In a simulation you can. Take a detector whose true precision is 0.9<!--given-->, and run a study of twenty alarms on it, again and again.
#
# `dice.binomial` plays out the studies, and gives the number of right alarms in each. (The primer explains [comprehensions](labs/primer.ipynb#Zip-and-comprehensions), and picking [rows and columns](labs/primer.ipynb#Rows-and-columns).)
#
# > **Predict.** A few studies will give an interval that leaves out 0.9<!--given-->. Will those lie above it, below it, or both?

# %% slideshow={"slide_type": "slide"}
dice = np.random.default_rng(42)
studies = dice.binomial(20, 0.9, size=2000)  # how many of the 20 alarms are right, in each study

possible = np.array([wilson(right, 20) for right in range(21)])  # an interval for each result
lows, highs = possible[studies, 0], possible[studies, 1]  # each study looks up its own row
caught = (lows <= 0.9) & (highs >= 0.9)

# %% slideshow={"slide_type": "slide"} tags=["figure:coverage", "drawing", "reveal"]
# Draw the first hundred intervals.
figure, ax = plt.subplots(figsize=(8, 3.4))
ax.vlines(range(100), lows[:100], highs[:100], np.where(caught[:100], "lightgrey", "black"))
ax.axhline(0.9, color=plots.COLOURS["precision"])
ax.text(101, 0.91, "truth", color=plots.COLOURS["precision"], weight="bold")
ax.set(title="The intervals move, and the truth does not", xlim=(-1, 109))
ax.set(xlabel="Study (black if its interval leaves out the truth)", ylabel="Precision")
plots.show("A hundred intervals side by side. All but a few cross the true precision of 0.9.")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# Here four<!--= (~caught[:100]).sum() --> of the first hundred leave it out. All lie below<!--true (lows <= 0.9).all() -->, since even twenty right out of twenty is no great surprise at 0.9<!--given-->.

# %% [markdown] slideshow={"slide_type": "fragment"}
# Here is the promise: **about 95%<!--= caught.mean() --> of intervals made this way contain the truth.** It describes the method. It does not say that yours is one of them. The promised share is called the **confidence level**.

# %% [markdown] slideshow={"slide_type": "slide"}
# The share of intervals that really contain the truth is called the **coverage**. Let us measure it over all 2,000<!--= len(studies) --> studies, for Wilson's interval and for the one in many textbooks. Theirs puts the *measured* share into the formula for the standard error. It then goes $1.96$ standard errors each way, which is meant to give 95%<!--= math.erf(1.96 / 2**0.5) -->.

# %%
p = studies / 20
standard_error = np.sqrt(p * (1 - p) / 20)
textbook_caught = abs(p - 0.9) <= 1.96 * standard_error

print(f"Wilson:   {caught.mean():.0%}")
print(f"Textbook: {textbook_caught.mean():.0%}")

# %% [markdown] slideshow={"slide_type": "fragment"}
# Wilson's coverage is 95%<!--= caught.mean() -->. (It is usually within a few points, but not always: at a true precision of 0.992<!--given--> it would be 85%<!--= 0.992**20 * (possible[19, 1] < 0.992) -->.) The textbook's "95%<!--given-->" interval delivers 88%<!--= textbook_caught.mean() -->. It fails near 0 and 1, which is where good classifiers live: after twenty right out of twenty, its standard error is 0, and it claims to be certain.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The bootstrap
#
# Wilson's method is for a share of cases. F1 and average precision are not simple shares, so we need something more general.
#
# We would like to draw many new test sets, and see how much the measure moves. We have only one, so we let it stand in for the world. Draw cases from it at random, *putting each back*, until you have as many as you began with. Some come up twice and others not at all. That is a **resample**.

# %%
print(dice.choice(list("ABCDEFGH"), size=8))

# %% [markdown] slideshow={"slide_type": "slide"}
# Measure each resample, and take the middle 95%<!--given--> of the results. This is the **bootstrap**. (`np.quantile(values, 0.025)` is the value with 2.5%<!--given--> of the results below it. Cutting that much off each end leaves the middle 95%<!--= 1 - 2 * 0.025 -->.) We will try it on SGD, trained on 5,000<!--given--> digits and checked on 3,000<!--= len(truth) --> others from the training set. The set-up cell put those in `X_check`, and their labels in `truth`.

# %% [markdown] slideshow={"slide_type": "notes"}
# Other data may code its labels in other ways, so `is_positive` turns them into `True` and `False`. It refuses words, since it cannot know which is the positive one.


# %% slideshow={"slide_type": "notes"}
def is_positive(labels):
    labels = np.asarray(labels)
    seen = set(pd.unique(labels))
    if not (seen <= {0, 1} or seen <= {-1, 1}):  # <= asks whether one set lies within the other
        raise ValueError('Say which label is positive, as in y == "yes". None may be missing.')
    return labels == 1


def f1(y_true, y_pred):  # scikit-learn's f1_score is too slow to call thousands of times
    y_true, y_pred = is_positive(y_true), is_positive(y_pred)
    if not (y_true.any() or y_pred.any()):
        raise ValueError("F1 needs a positive or an alarm. Are there too few to resample?")
    tp = (y_true & y_pred).sum()
    return 2 * tp / (y_true.sum() + y_pred.sum())  # 2 TP / (2 TP + FP + FN)


# %% slideshow={"slide_type": "slide"}
alarms = fit_then_predict(sgd, X_train[:5000], y_train_5[:5000], X_check)

resampled_f1 = []
for _ in range(2000):  # _ names a counter that we do not use
    rows = dice.integers(len(truth), size=len(truth))  # random positions, with repeats
    resampled_f1.append(f1(truth[rows], alarms[rows]))  # the same rows of both

f1_low, f1_high = np.quantile(resampled_f1, [0.025, 0.975])
print(f"F1 {f1(truth, alarms):.2f}, from {f1_low:.2f} to {f1_high:.2f}")

# %% slideshow={"slide_type": "slide"} tags=["figure:bootstrap", "drawing"]
# Draw the resampled scores, and shade their middle 95%.
figure, ax = plt.subplots(figsize=(7.5, 3))
ax.hist(resampled_f1, bins=40, color=plots.COLOURS["SGD"])
ax.axvspan(f1_low, f1_high, color="lightgrey", alpha=0.5, zorder=0)
ax.set(title="The shaded band holds the middle 95% of the resamples")
ax.set(xlabel="F1", ylabel="Resamples")
plots.show("A bell-shaped histogram of 2,000 resampled F1 scores, with its middle 95% shaded.")


# %% [markdown] slideshow={"slide_type": "fragment"}
# So this model's F1 is 0.75<!--= f1(truth, alarms) -->, give or take 0.04<!--= (f1_high - f1_low) / 2 -->. Its standard error is about half of that, 0.02<!--= np.std(resampled_f1) -->. `np.std(resampled_f1)` gives it: the *standard deviation* of the results, or their typical distance from their mean. More resamples would make the histogram smoother but no narrower: only more real cases can do that.

# %% [markdown] slideshow={"slide_type": "notes"}
# The bootstrap knows nothing that the sample does not. If a model made no errors on your cases, it makes none on any resample, and the interval shrinks to a point. With only a handful of positives or errors, do not trust it.
#
# `truth[rows]` picks by position because `truth` is a NumPy array. On a pandas column, write `truth.iloc[rows]` (the primer has more on [tables](labs/primer.ipynb#Tables)).

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Given an array of resampled values, return the two ends of the interval at any confidence level. `level` is a share, such as 0.95<!--given--> or 0.8<!--given-->. Use `np.quantile`.


# %% tags=["exercise"]
def middle(values, level):
    return ...


exercise("percentile_interval").check(middle)

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** A bootstrap of a good model's F1 draws 2,000<!--given--> resamples, each of 3,000<!--given--> rows, from 3,000<!--given--> cases. Four people each change one thing. What happens to their intervals?
#
# - `no_repeats`: no row may be drawn twice in a resample.
# - `two_draws`: the labels get one draw of rows, and the predictions another.
# - `fewer_rows`: each resample has only 300<!--given--> rows.
# - `more_resamples`: there are 20,000<!--given--> resamples.
#
# Use each option once: **a.** it hardly changes, **b.** it is much wider, **c.** it shrinks to a point, and **d.** it moves far down.

# %% tags=["exercise"]
answer = {"no_repeats": ..., "two_draws": ..., "fewer_rows": ..., "more_resamples": ...}

exercise("change_the_bootstrap").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Which interval?
#
# AUC has an interval of its own, by DeLong's method, which needs no resampling. scikit-learn does not have it, so the course does, as `auc_interval`.
#
# **DeLong's interval is too narrow when positives are few and AUC is high.** With ten positives and a true AUC of 0.99<!--given-->, its coverage is only 63%<!--later = coverage.iloc[1, 0] -->. The bootstrap is no way out, since it cannot draw a hard case that the sample lacks. `method="cautious"` gives a wider interval that keeps its promise, and the report in lesson 14 always uses it. An optional section tests it against DeLong's.
#
# | For | Use |
# |:--|:--|
# | a share, such as precision or recall | Wilson's interval |
# | AUC, with hundreds of positives | DeLong's |
# | AUC, with fewer | the cautious interval |
# | any other measure | the bootstrap |

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Two models on the same cases
#
# Here are two forests. One learned from 2,000<!--given--> digits and the other from 3,000<!--given-->, and both score the same held-out digits. Those include 269<!--= truth.sum() --> fives, so we use DeLong's interval.

# %% slideshow={"slide_type": "slide"}
from never5.uncertainty import auc_interval, bootstrap, compare_aucs


def forest_scores(size):
    forest = RandomForestClassifier(random_state=42)
    X_part, y_part = X_train[:size], y_train_5[:size]
    return fit_then_predict(forest, X_part, y_part, X_check, method="predict_proba")[:, 1]


smaller, larger = forest_scores(2000), forest_scores(3000)
smaller_auc, larger_auc = auc_interval(truth, smaller), auc_interval(truth, larger)

ax = plots.intervals({"from 2,000 digits": smaller_auc, "from 3,000 digits": larger_auc})
ax.set(title="Each forest has its own interval", xlabel="AUC, with its 95% interval")
plots.show("Two intervals for AUC. They overlap so far that each holds the other's estimate.")

# %% [markdown] choices=["Yes", "No"]
# > **Predict.** Each estimate lies inside the other's interval<!--true larger_auc.low < smaller_auc.estimate < larger_auc.estimate < smaller_auc.high -->. Does that mean that we cannot tell which forest is better?

# %% [markdown] slideshow={"slide_type": "slide"}
# `bootstrap` is our loop from above, made fast. It gives a table with a row for each resample. A **seed** fixes the random choices, as `random_state` does. With the same seed it draws the same cases for both forests, so we can plot one against the other.

# %%
smaller_aucs = bootstrap(truth, smaller, seed=0)["auc"]
larger_aucs = bootstrap(truth, larger, seed=0)["auc"]

# %% slideshow={"slide_type": "slide"} tags=["figure:paired_comparison", "drawing", "reveal"]
# Draw one forest's AUC against the other's.
figure, ax = plt.subplots(figsize=(5.8, 5))
ax.plot(smaller_aucs, larger_aucs, ".", color=plots.COLOURS["forest"], alpha=0.25)
corner = min(smaller_aucs.min(), larger_aucs.min())
ax.axline((corner, corner), slope=1, color="grey", linestyle="--", label="equally good")
ax.locator_params(nbins=5)
ax.legend(loc="lower right")
ax.set(title="Each dot is one resample, scored by both")
ax.set(xlabel="AUC of the forest from 2,000 digits", ylabel="AUC of the forest from 3,000 digits")
plots.show("A long, thin cloud of dots, and the dashed line on which the forests are equal.")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# We can tell. Above the dashed line the forest from 3,000<!--given--> digits wins, and virtually every dot is there<!--true (larger_aucs > smaller_aucs).mean() > 0.998 -->. Its 0.992<!--= larger_auc.estimate --> against 0.989<!--= smaller_auc.estimate --> was not the luck of the held-out digits.
#
# The cloud is long, because some resamples hold more of the hard digits than others. That length is what each separate interval shows. But a hard digit is hard for both forests, so they rise and fall together.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["reveal"]
# **To compare two models, put the interval on their difference.** That is a **paired** comparison, and the luck that they share cancels out of it. DeLong's method has a paired form too.

# %% tags=["reveal"]
gain_low, gain_high = np.quantile(larger_aucs - smaller_aucs, [0.025, 0.975])
gain = compare_aucs(truth, larger, smaller)

print(f"Gain in AUC: {gain.difference:.4f}")
print(f"Bootstrap:   from {gain_low:.4f} to {gain_high:.4f}")
print(f"DeLong:      from {gain.low:.4f} to {gain.high:.4f}, p = {gain.p_value:.4f}")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# Both intervals leave out zero<!--true min(gain_low, gain.low) > 0 -->. The **p-value** says the same another way: if these two forests were truly equal, a gap at least this large, in either direction, would turn up about five<!--= 10000 * gain.p_value --> times in ten thousand. (So small a figure is only rough.) It is not the chance that they are equal. Nor does it say that the gain is worth having. For that, look at its size.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** On one test set, model A's AUC has a 95%<!--given--> interval from 0.80<!--given--> to 0.88<!--given-->, and model B's from 0.83<!--given--> to 0.91<!--given-->. What can you conclude?
#
# - **a.** They are equally good, since the intervals overlap.
# - **b.** B is better, since both of its ends are higher.
# - **c.** This test set is too small to tell them apart.
# - **d.** Not enough: you need an interval for the difference, on the same cases.

# %% tags=["exercise"]
answer = ...

exercise("overlapping_intervals").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What the intervals leave out
#
# So far the model has stood still, and the cases have varied. Now we hold the cases still: the same training digits, and the same held-out digits. We change only `random_state`, which sets the order in which SGD meets them.

# %% slideshow={"slide_type": "slide"} tags=["figure:training_variation"]
by_seed = {}
for seed in range(8):
    rerun = SGDClassifier(max_iter=1000, tol=1e-3, random_state=seed)
    y_pred = fit_then_predict(rerun, X_train[:5000], y_train_5[:5000], X_check)
    found = (truth & y_pred).sum()
    low, high = wilson(found, truth.sum())
    by_seed[f"seed {seed}"] = found / truth.sum(), low, high

ax = plots.intervals(by_seed, places=2)
ax.set(title="Same data, same recipe, eight different models", xlabel="Recall, with 95% interval")
plots.show("Eight intervals for recall. The highest two do not overlap the lowest at all.")

# %% [markdown] slideshow={"slide_type": "slide"}
# The recall runs from 0.70<!--= min(by_seed.values())[0] --> to 0.84<!--= max(by_seed.values())[0] -->, and some of the intervals do not even touch<!--true min(by_seed.values())[2] < max(by_seed.values())[1] -->. They do not contradict each other. **Each is about one trained model, and allows only for the luck of which cases it was tested on.** A new seed, or new training data, makes a new model.
#
# If you will use this very model, that is the interval you want. To claim that one *method* beats another, you must also train each several times, with new seeds and different training data. So our paired test showed that one particular forest beats another, and no more.

# %% [markdown] slideshow={"slide_type": "slide"}
# Cross-validation trains several models. If you **pool** their out-of-fold scores and measure once, as Part I did, an interval is only a rough guide. Nor can you build one from the spread of the folds, as if they were **independent** experiments, in which one tells you nothing about another. Their models share training data.
#
# All these intervals also assume that the cases are independent, and drawn from the world in which the model will be used. No formula notices when they are not.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** A model's recall on a test set has a 95%<!--given--> interval from 0.70<!--given--> to 0.80<!--given-->. Which of these does that interval allow for? Choose all that it does.
#
# - **a.** The luck of which positives fell into the test set.
# - **b.** Training the model again with another seed.
# - **c.** Next year's cases being different from this year's.
# - **d.** How many positives the test set has.
# - **e.** The threshold having been chosen on this same test set.

# %% tags=["exercise"]
answer = [...]

exercise("what_intervals_cover").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Key points
#
# - Give each measure an interval: Wilson's for a share, DeLong's for AUC, and the bootstrap for the rest. When positives are few and AUC is high, DeLong's and the bootstrap are both too narrow, so use the cautious interval.
# - The standard error is how far a measure typically strays from the truth. It depends on the count that you divide by, and to halve it takes four times the cases.
# - Compare models by an interval on their difference, on the same cases. Overlap settles nothing.
# - These intervals cover the luck of the test set. They leave out training, and any change in the world.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Check yourself
#
# <details><summary>A detector finds all 20<!--given--> positives in a test set. Is its recall 100%<!--given-->?</summary>
#
# On those cases, yes. Wilson's interval for its true recall goes down to 0.84<!--= wilson(20, 20).low -->. A bootstrap would wrongly say 1 to 1.
#
# </details>
#
# <details><summary>The interval for a difference includes zero. Are the two models equally good?</summary>
#
# You have not shown that. The interval includes other values too, and if it is wide, some of them may be differences that you would care about.
#
# </details>
#
# <details><summary>Your test set has ten X-rays from each of fifty patients. What should you resample?</summary>
#
# Patients, each with all their X-rays. Pictures of one patient are alike, so treating them as separate cases would make the interval too narrow. The report in lesson 14 allows for this if you give it `group=`.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Sources
#
# - Wilson (1927<!--given-->), "Probable inference, the law of succession, and statistical inference", *Journal of the American Statistical Association*.
# - Brown, Cai and DasGupta (2001<!--given-->), "Interval estimation for a binomial proportion", *Statistical Science*.
# - Efron (1979<!--given-->), "Bootstrap methods: another look at the jackknife", *Annals of Statistics*.
# - DeLong, DeLong and Clarke-Pearson (1988<!--given-->), "Comparing the areas under two or more correlated receiver operating characteristic curves: a nonparametric approach", *Biometrics*.
# - Newcombe (2006<!--given-->), "Confidence intervals for an effect size measure based on the Mann–Whitney statistic. Part 2<!--given-->: asymptotic methods and evaluation", *Statistics in Medicine*.
# - Forman and Scholz (2010<!--given-->), "Apples-to-apples in cross-validation studies: pitfalls in classifier performance measurement", *SIGKDD Explorations*.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Optional: testing the intervals for AUC
#
# AUC is the share of pairs, a positive and a negative, that are in the right order. DeLong works out that share for each case's own pairs. The more it varies from case to case, the wider the interval.
#
# To measure its coverage, we draw the scores of 500<!--given--> negatives from a bell curve, and those of the positives from the same curve moved to the right. The size of the move sets the true AUC.

# %% slideshow={"slide_type": "slide"}
from scipy.stats import norm  # the bell curve

draws = np.random.default_rng(42)
coverage = pd.DataFrame()
for method, true_auc in [("delong", 0.75), ("delong", 0.99), ("cautious", 0.99)]:
    move = np.sqrt(2) * norm.ppf(true_auc)  # the move that gives this AUC
    for positives in [10, 50, 250]:
        labels = np.array([1] * positives + [0] * 500)
        samples = [draws.normal(move * labels) for _ in range(500)]
        tries = [auc_interval(labels, sample, method=method) for sample in samples]
        hits = [each.low <= true_auc <= each.high for each in tries]
        coverage.loc[f"{method}, AUC {true_auc}", f"{positives} positives"] = np.mean(hits)
coverage.round(2)

# %% [markdown] slideshow={"slide_type": "slide"}
# With ten positives, DeLong's coverage is 88%<!--= coverage.iloc[0, 0] --> for the middling model and 63%<!--= coverage.iloc[1, 0] --> for the excellent one, which even 250<!--given--> positives bring only to 93%<!--= coverage.iloc[1, 2] -->. An excellent model's wrong pairs come from a few hard positives. A small sample often has none of them, and then looks both better and surer than it should.
#
# Another interval, Newcombe's, ignores the spread within the sample. Like Wilson's, it keeps each true value that could well have given our result. The cautious interval works out both his and a form of DeLong's, and keeps the lower low and the higher high. It keeps its promise, with some to spare<!--true coverage.iloc[2].min() > 0.96 -->. The price is width.

# %% [markdown] slideshow={"slide_type": "slide"} choices=["Yes", "No"]
# ## Optional: pooled, or fold by fold?
#
# You can pool the out-of-fold scores and measure once, or measure each fold and take the mean.
#
# > **Predict.** Must the pooled average precision lie between the best fold's and the worst's?

# %% slideshow={"slide_type": "slide"} tags=["reveal"]
from sklearn.model_selection import StratifiedKFold

scores = cross_val_predict(sgd, X_train, y_train_5, cv=3, method="decision_function")
# `split` gives each fold's training rows and its held-out rows. We keep the second.
folds = [rows for _, rows in StratifiedKFold(3).split(X_train, y_train_5)]
parts = {"fold 1": folds[0], "fold 2": folds[1], "fold 3": folds[2], "pooled": np.arange(60000)}

results = pd.DataFrame(columns=["recall", "AUC", "average precision"], dtype=float)
for name, rows in parts.items():
    results.loc[name] = [
        metrics.recall_score(y_train_5[rows], scores[rows] >= 0),
        metrics.roc_auc_score(y_train_5[rows], scores[rows]),
        metrics.average_precision_score(y_train_5[rows], scores[rows]),
    ]
results.round(3)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["reveal"]
# No. At 0.810<!--= results.loc["pooled", "average precision"] -->, the pooled average precision is below all three<!--true results["average precision"].idxmin() == "pooled" -->. Pooling ranks one model's scores against another's, and the same score means something different to each of SGD's three models.

# %% [markdown] slideshow={"slide_type": "fragment"}
# For measures of ranking, the mean of the folds is the safer summary. For counts at a threshold, pooling gives a fair average, and avoids an undefined precision in a fold with no alarms, though it hides how much the models differ. Say which you did.

# %% [markdown] slideshow={"slide_type": "skip"}
# ---
#
# {{onward}}

# %% [raw] tags=["vote"]
# expect = "A large test set makes every measure certain."
# question = "You measure a recall of 80%<!--given--> in each of these ways. Which gives the narrowest interval?"
# why = "Recall divides by the positives, so only their number counts. Wilson's interval is 34<!--= 100 * width(16, 20) --> points wide with 20<!--given--> of them, 22<!--= 100 * width(40, 50) --> with 50<!--given-->, and 11<!--= 100 * width(160, 200) --> with 200<!--given-->."
# options = [
#   { text = "On 100,000<!--given--> cases, of which 20<!--given--> are positive.", reveals = "Counts all the cases, and not those divided by." },
#   { text = "On 100<!--given--> cases, of which 50<!--given--> are positive.", reveals = "Thinks that even classes are what matters." },
#   { text = "On those 100<!--given-->, with a million bootstrap resamples.", reveals = "Thinks that resampling adds evidence." },
#   { text = "On 1,000<!--given--> cases, of which 200<!--given--> are positive." },
# ]

# %% tags=["answers"]
import numpy as np
import pandas as pd
from scipy import optimize, stats

from authoring.answers import letter_of, numbers_in, of_numbers

RIGHT = {
    "cases_needed": [45000],
    "percentile_interval": [
        lambda values, level: pd.Series(values).quantile([0.5 - level / 2, 0.5 + level / 2])
    ],
    "change_the_bootstrap": [
        {"no_repeats": "c", "two_draws": "d", "fewer_rows": "b", "more_resamples": "a"}
    ],
    "overlapping_intervals": ["d"],
    "what_intervals_cover": [["a", "d"]],
}


def cases_needed(total, positives, times):
    def spread(count):
        return stats.bernoulli(0.8).std() / np.sqrt(count)

    return optimize.brentq(lambda count: spread(count) - spread(positives) / times, 1, 1e6)


def difference(text):
    numbers = numbers_in(text)
    a, b, (gap, low, high) = numbers[0], numbers[3], numbers[6:]
    assert np.isclose(b - a, gap)
    if low <= 0 <= high:
        return letter_of(text, "This test set does not settle which ranks better.")
    return letter_of(text, f"There is good evidence that {'B' if low > 0 else 'A'} ranks better.")


REVIEW = {
    "cases_needed": of_numbers(cases_needed),
    "difference": difference,
}
