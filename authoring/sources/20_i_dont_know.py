# %% [markdown] slideshow={"slide_type": "slide"}
# # {{title}}
#
# **A forest misreads 580<!--later = wrong.sum() --> of 10,000<!--later = len(truth) --> digits. What would it gain by passing a few to a person?**
#
# So far, every model has had to give one answer to every case. In this lesson you will:
#
# - let a model pass its hardest cases to a person, and measure the gain;
# - let it name several classes, with a guarantee;
# - find whom that guarantee fails, and mend it.
#
# *About {{minutes}} minutes.*

# %% slideshow={"slide_type": "skip"}
import math

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.stats import binomtest
from sklearn import metrics
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import train_test_split

from never5 import fit_then_predict, load_mnist, plots, report
from never5.exercises import exercise

plots.use_style()
green = plots.COLOURS["forest"]

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Leave some to a person
#
# A forest learns from 10,000<!--given--> training digits, and gives ten probabilities for each of 20,000<!--later = len(labels) --> others. We split those at random: a *validation* half to choose on, and a *checking* half to judge on.

# %%
X, y = load_mnist()
forest = RandomForestClassifier(random_state=42)
images, labels = X[10000:30000], y[10000:30000]
all_chances = fit_then_predict(forest, X[:10000], y[:10000], images, method="predict_proba")
classes = np.unique(y[:10000])  # each column's label, as in a fitted model's classes_

chances_val, chances, truth_val, truth, _, pictures = train_test_split(
    all_chances, labels, images, test_size=0.5, random_state=42
)
del X, images  # to free their memory

# %% [markdown] slideshow={"slide_type": "slide"}
# `chances` has a row for each case and a column for each digit. The forest's answer is the label with the highest probability. When even this **top probability** is low, it can **decline** the case: it says "I don't know", and a person takes over.

# %%
answers, top = classes[chances.argmax(axis=1)], chances.max(axis=1)
wrong = answers != truth
print(f"{wrong.sum()} errors in {len(truth):,} digits")

# %% [markdown] slideshow={"slide_type": "fragment"} choices=["A tenth", "A third", "Two thirds"]
# > **Predict.** The forest declines the tenth of the digits that it is least sure of. What share of its errors goes with them: about a tenth, a third or two thirds?

# %% slideshow={"slide_type": "slide"} tags=["reveal"]
top_val = chances_val.max(axis=1)
tenth = np.quantile(top_val, 0.1)  # a tenth of the validation cases lie below this
declined = top < tenth

print(f"It declines {declined.sum():,} digits, whose top probability is under {tenth:.2f}.")
print(f"They hold {wrong[declined].sum()} of the {wrong.sum()} errors.")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# Nearly two thirds: 64%<!--= declined[wrong].mean() --> of the errors are in 10%<!--= declined.mean() --> of the cases. The forest has learned nothing new. It had this information all along, and we threw it away by asking only for its answer.

# %% slideshow={"slide_type": "slide"} tags=["figure:declined_digits", "drawing", "reveal"]
# Draw the first digits of each kind.
kinds = {
    "answered, right": ~declined & ~wrong,
    "answered, wrong": ~declined & wrong,
    "declined, would\nbe right": declined & ~wrong,
    "declined, would\nbe wrong": declined & wrong,
}
rows = {f"{name} ({kind.sum():,})": pictures[kind] for name, kind in kinds.items()}
ax = plots.digit_rows(rows, columns=12)
ax.set_title("Declining removes many errors, and even more right answers")
plots.show("Four rows of digits: answered or declined, and read rightly or wrongly by the forest.")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# The price is the third row: 621<!--= (declined & ~wrong).sum() --> digits go to a person although the forest would have been right. But hard for the forest is not always hard for you: try reading the last row.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Errors against the share answered
#
# A model that may decline needs two numbers. One is the **share answered**. The other is its error rate *on the cases that it answers*. Here are ten made-up cases.
#
# | Top probability | `0.3` | `0.4` | `0.5` | `0.6` | `0.7` | `0.8` | `0.8` | `0.9` | `0.9` | `1.0` |
# |:--|:-:|:-:|:-:|:-:|:-:|:-:|:-:|:-:|:-:|:-:|
# | Answer | wrong | right | wrong | right | right | wrong | right | right | right | right |
#
# > **Predict.** It answers when its top probability is at least 0.6<!--given-->. Count the share answered, and the error rate.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# It answers seven of the ten, and one of those is wrong. So the error rate is one in *seven*, or 14%<!--= 1 / 7 -->, down from 30%<!--= 3 / 10 -->.

# %% [markdown] slideshow={"slide_type": "slide"}
# Each threshold gives one such pair, and together they make a curve. Papers call it the *risk–coverage curve*, after their own names for these two numbers.


# %%
def error_curve(top, wrong):
    top, wrong = np.asarray(top), np.asarray(wrong)
    if np.isnan(top).any() or not set(wrong) <= {0, 1}:
        raise ValueError("Give each case a top probability, and True or False for wrong.")
    points = {}
    for threshold in np.unique(top):
        answered = top >= threshold
        points[threshold] = {"answered": answered.mean(), "error rate": wrong[answered].mean()}
    return pd.DataFrame(points).T  # .T swaps rows and columns: a row for each threshold


curve = error_curve(top, wrong)

# %% slideshow={"slide_type": "slide"} tags=["figure:errors_against_share_answered", "drawing"]
# Draw the curve, beside declining at random and declining the errors first.
everything = wrong.mean()
shares = np.linspace(1 - everything, 1, 20)
spot = (~declined).mean(), wrong[~declined].mean()

figure, ax = plt.subplots(figsize=(7.5, 3.6))
ax.plot([0, 1], [everything, everything], "--", color="grey", linewidth=1.2)
ax.text(0.01, 0.96 * everything, "declining at random", color="dimgrey", va="top")
ax.plot([0, *shares], [0, *(1 - (1 - everything) / shares)], ":", color="grey", linewidth=1.6)
ax.text(1 - everything / 2, 0.1 * everything, " the best\n possible", color="dimgrey")
ax.plot(curve["answered"], curve["error rate"], color=green)
ax.plot(*spot, "o", color=green)
ax.annotate("the forest, declining a tenth", spot, (-10, 0), textcoords="offset points", ha="right")
ax.xaxis.set_major_formatter("{x:.0%}")
ax.yaxis.set_major_formatter("{x:.0%}")
ax.set(title="The first few cases declined buy the most", xlim=(0, 1.1))
ax.set(xlabel="Share answered", ylabel="Error rate among those answered")
plots.show("The error rate falls steeply as the share answered drops from 100%, then flattens.")

# %% [markdown] slideshow={"slide_type": "fragment"}
# Read it from the right. Declining a tenth takes the error rate from 5.8%<!--= wrong.mean() --> to 2.3%<!--= wrong[~declined].mean() -->. Any model looks good if enough is declined, so **compare models at the same share answered**.

# %% [markdown] slideshow={"slide_type": "slide"}
# Suppose that we can bear an error rate of 1%<!--given-->. As always, we choose the threshold on one half, and judge it on the other.

# %%
curve_val = error_curve(top_val, classes[chances_val.argmax(axis=1)] != truth_val)
chosen = curve_val[curve_val["error rate"] <= 0.01].index.min()  # the lowest that will do

answered = top >= chosen
low, high = binomtest(wrong[answered].sum(), answered.sum()).proportion_ci(method="wilson")
print(f"At {chosen:.2f} it answers {answered.mean():.0%} of the checking half.")
print(f"Its error rate is {wrong[answered].mean():.1%}, from {low:.1%} to {high:.1%}.")

# %% [markdown] slideshow={"slide_type": "fragment"}
# That is close, but we cannot tell<!--true low < 0.01 < high --> whether it keeps to the limit. If that is strict, leave room, as in lesson 18. Ask who is declined, too: here it is 31%<!--= (~answered)[truth == 8].mean() --> of the eights, and only 4%<!--= (~answered)[truth == 1].mean() --> of the ones.

# %% [markdown] slideshow={"slide_type": "notes"}
# When the cases are people, being declined may mean a longer wait, so slice the share answered by group, as in lesson 15. Nor do declined cases vanish. They are the hard ones, and whoever takes them over will probably err on them more often than on ordinary cases. Measure that, and judge the model and the person together.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** A model answers each case whose top probability, in `top`, is at least `threshold`. `wrong` is True where its answer would be wrong. Both are NumPy arrays. The other cases go to a person, who gets a share `person_error` of them wrong. Return the share of *all* the cases that you expect to end up wrong.


# %% tags=["exercise"]
def team_error(top, wrong, threshold, person_error):
    return ...


exercise("model_and_person").check(team_error)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A shortlist
#
# Between one answer and none lies a shortlist, such as the three words that a phone's keyboard offers. **Top-k accuracy** is the share of cases whose true class is among the $k$ with the highest scores.

# %%
for k in [1, 2, 3]:
    accuracy = metrics.top_k_accuracy_score(truth, chances, k=k, labels=classes)
    print(f"Top-{k} accuracy: {accuracy:.0%}")

# %% [markdown] slideshow={"slide_type": "fragment"}
# It can only rise with $k$, and so does the baseline: three blind guesses out of ten score 30%<!--= 3 / 10 -->. Use it when someone really will choose from $k$. Its weakness is that the plainest digit gets as long a list as the worst scrawl.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Sets with a guarantee
#
# A **prediction set** is a shortlist whose length depends on the case. Its **set coverage** is the share of cases whose set holds the true label. That is like lesson 11's coverage, with a set for the interval and a label for the true value.
#
# We want to fix the set coverage in advance. Call 1 minus the probability of a label its **surprise**. A set will hold every label whose surprise is at most some **cut**.
#
# To find the cut, we ask how surprising the *true* labels were on validation cases.

# %% [markdown] slideshow={"slide_type": "slide"}
# Here are the surprises of the true labels of nine made-up validation cases, in order.

# %%
nine = np.array([0.04, 0.10, 0.17, 0.24, 0.33, 0.42, 0.52, 0.65, 0.88])

# %% [markdown] slideshow={"slide_type": "fragment"}
# > **Predict.** A new case will be drawn in just the same way. Which of the nine should be the cut, if its set is to hold its true label 80%<!--given--> of the time? Think of where it could land among them.

# %% slideshow={"slide_type": "slide"} tags=["drawing", "reveal"]
# Draw the nine surprises, and the ten places that a new one could take.
edges = np.array([-0.03, *nine, 1])
figure, ax = plt.subplots(figsize=(8, 2.1))
ax.axvspan(edges[0], nine[7], color=green, alpha=0.12, linewidth=0)
ax.vlines(nine, 0, [1] * 7 + [2, 1], color=["dimgrey"] * 7 + [green, "dimgrey"])
for place, middle in enumerate((edges[:-1] + edges[1:]) / 2, start=1):
    ax.text(middle, 0.4, place, ha="center", size=13)
ax.text(nine[7] - 0.01, 1.45, "true label is in the set", ha="right", color=green, weight="bold")
ax.text(nine[7] + 0.01, 1.45, "true label is left out", color="dimgrey")
ax.set(xlim=(edges[0], 1), ylim=(0, 2), xticks=nine, yticks=[], xlabel="Surprise of the true label")
ax.set_title("Nine cases make ten places, and eight lie below the cut")
ax.spines["left"].set_visible(False)
plots.show("Nine marks on a line make ten numbered gaps. The eight below the cut are shaded.")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# Nothing sets the new case apart, so it is equally likely to take any place among the ten. Over many such draws of ten, eight times in ten it falls below the *eighth* of the nine. So the cut is 0.65<!--= nine[7] -->.
#
# Now a photo gets cat 0.55<!--given-->, dog 0.40<!--given--> and rabbit 0.05<!--given-->. The surprises are 0.45<!--= 1 - 0.55 -->, 0.60<!--= 1 - 0.4 --> and 0.95<!--= 1 - 0.05 -->, so its set is {cat, dog}.

# %% [markdown] slideshow={"slide_type": "slide"}
# That is **split conformal prediction**. With $n$ validation cases, multiply $n + 1$ by your *target*, the set coverage that you want, and round up. The surprise in that place, counting from the smallest, is the cut.


# %%
def conformal_cut(surprises, target):
    if not 0 < target < 1 or np.isnan(surprises).any():
        raise ValueError("The target must lie between 0 and 1, and no surprise may be missing.")
    place = math.ceil(round((len(surprises) + 1) * target, 9))  # so that 55.00000000000001 is 55
    if place > len(surprises):
        return np.inf  # too few cases, so the only safe set holds every label
    return np.sort(surprises)[place - 1]  # Python counts from 0


# %% [markdown] slideshow={"slide_type": "slide"}
# The argument never asked whether the model is good, or its probabilities calibrated. A poor model keeps the guarantee too, and pays with large sets. But **there is no guarantee unless two conditions hold**:
#
# 1. The validation cases played no part in training or choosing the model.
# 2. They and the new cases are **exchangeable**: any order of them was as likely as any other. That is what made the ten places equally likely. A random split gives it. Next month's cases, as lesson 16 showed, may not.
#
# Elsewhere you will see the validation cases called the *calibration set*, and the surprise a *nonconformity score*.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** On fourteen held-out cases, a model's surprise at the true label (1 minus its probability) was:
#
# `0.31, 0.02, 0.77, 0.66, 0.45, 0.08, 0.93, 0.26, 0.58, 0.05, 0.19, 0.12, 0.38, 0.15`
#
# Conformal sets should hold the true label at least 75%<!--given--> of the time. Which of these surprises is the cut?

# %% tags=["exercise"]
answer = ...

exercise("cut_of_fourteen").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# Now the digits. From each row of `chances`, we need the entry for the true label. A label is not a column number: it could be −1<!--given-->, True or "cat". So we look for it among the classes.


# %%
def at_truth(table, truth, classes):
    is_truth = np.asarray(truth).reshape(-1, 1) == np.asarray(classes)  # one True a row
    if np.any(is_truth.sum(axis=1) != 1):
        raise ValueError("Each true label must be the label of exactly one column.")
    return np.asarray(table)[is_truth]


# %% slideshow={"slide_type": "slide"}
surprises_val = 1 - at_truth(chances_val, truth_val, classes)
cut = conformal_cut(surprises_val, 0.95)
sets = 1 - chances <= cut  # True and False, with a row for each case and a column for each label
held, sizes = at_truth(sets, truth, classes), sets.sum(axis=1)

print(f"Cut {cut:.2f}, set coverage {held.mean():.1%}, mean size {sizes.mean():.2f}")
print("Sets of size 0, 1, 2, ...:", np.bincount(sizes))  # bincount counts each whole number

# %% slideshow={"slide_type": "slide"} tags=["drawing"]
# Draw the first four digits with one label in their set, with several, and with none.
shown = np.concatenate([np.flatnonzero(kind)[:4] for kind in (sizes == 1, sizes > 1, sizes == 0)])
names = [", ".join(map(str, classes[sets[row]])) for row in shown]
captions = [f"{{{name}}}\nis {label}" for name, label in zip(names, truth[shown], strict=True)]
ax = plots.digits(pictures[shown], captions, ax=plt.subplots(figsize=(8, 1.7))[1])
ax.set_title("A set may hold one label, several or none")
plots.show("Twelve digits, each above its prediction set and its true label.")

# %% [markdown] slideshow={"slide_type": "fragment"}
# We asked for 95%<!--given-->, and got 94.7%<!--= held.mean() -->, which is within the luck of a split. An **empty set** means that no label was likely enough. It counts as a miss, and is a case for a person.
#
# Size is the price. Ours are small because the forest is 94%<!--= 1 - wrong.mean() --> accurate anyway. Ask for 99%<!--given-->, and 33%<!--= ((1 - chances <= conformal_cut(surprises_val, 0.99)).sum(axis=1) > 1).mean() --> of the sets hold several labels, up from 5%<!--= (sizes > 1).mean() -->. Always give the sizes: a set of all ten never misses.

# %% [markdown] slideshow={"slide_type": "slide"} choices=["Yes", "No"]
# ## Whom does the guarantee cover?
#
# About one set in twenty misses the truth. Each digit has some thousand cases in the checking half, so luck alone moves its set coverage by a point or so.
#
# > **Predict.** Take the ten digits one at a time. Will each get its 95%<!--given-->, give or take that luck?


# %% slideshow={"slide_type": "slide"} tags=["reveal"]
def by_class(held, truth):
    held, truth = np.asarray(held), np.asarray(truth)
    estimates = {}
    for label in np.unique(truth):
        hits = held[truth == label]
        low, high = binomtest(hits.sum(), len(hits)).proportion_ci(method="wilson")
        estimates[label] = hits.mean(), low, high
    return estimates


one_cut = by_class(held, truth)

# %% slideshow={"slide_type": "slide"} tags=["figure:set_coverage_by_digit", "drawing", "reveal"]
# Draw each digit's set coverage, from the best to the worst.
order = sorted(one_cut, key=one_cut.get, reverse=True)
ax = plots.intervals({d: one_cut[d] for d in order}, ax=plt.subplots(figsize=(7.5, 3.6))[1])
ax.axvline(0.95, color=green, linewidth=1.4, zorder=0)
ax.set(title="One cut for all: 95% overall is not 95% for each digit", ylabel="True digit")
ax.set_xlabel("Set coverage, with 95% interval (the line is the target)")
plots.show("Set coverage by digit. Easy digits lie well over the 95% target, and hard ones under.")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# No. They run from 98%<!--= one_cut[0][0] --> for zeros<!--true order[0] == 0 --> to 91%<!--= one_cut[8][0] --> for eights<!--true order[-1] == 8 -->. The guarantee is **marginal**: an average over all cases, in which easy classes make up for hard ones. It promises nothing for one class, one size of set or one case.

# %% [markdown] slideshow={"slide_type": "notes"} tags=["reveal"]
# We picked out the worst of ten, which lesson 15 warned about. But the eights come last in the validation half too<!--true pd.Series(surprises_val <= cut).groupby(truth_val).mean().idxmin() == 8 -->, and their interval is far from the line. A rare class could fare much worse, since it would hardly move the average.

# %% [markdown] slideshow={"slide_type": "slide"}
# The cure is to give each class its own cut, from its own validation cases. These are **class-conditional** sets. We need not know a new case's class: each *candidate* label is held against that label's cut. NumPy does so by [broadcasting](labs/primer.ipynb#Broadcasting) the ten cuts along the ten columns.


# %%
def class_cuts(chances, truth, classes, target):
    surprises, truth = 1 - at_truth(chances, truth, classes), np.asarray(truth)
    return np.array([conformal_cut(surprises[truth == label], target) for label in classes])


cuts = class_cuts(chances_val, truth_val, classes, 0.95)
class_sets = 1 - chances <= cuts

# %% slideshow={"slide_type": "slide"}
hits = pd.DataFrame({"one cut": held, "own cut": at_truth(class_sets, truth, classes)})
per_digit = hits.groupby(truth).mean()  # the mean of each column, for each true digit
per_digit.T.round(2)

# %% [markdown] slideshow={"slide_type": "fragment"}
# Every digit now gets between 94%<!--= per_digit["own cut"].min() --> and 96%<!--= per_digit["own cut"].max() -->, which luck can explain. The hard digits have higher cuts<!--true cuts[8] > cut > cuts[1] -->, so are let in more readily, and the easy ones give up their surplus.
#
# The price is more sets with several labels: 695<!--= (class_sets.sum(axis=1) > 1).sum() -->, up from 468<!--= (sizes > 1).sum() -->. And each class now needs enough validation cases of its own.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** The cell gives a forest's probabilities for handwritten digits: a row for each case, and a column for each digit in `column_labels`. `p_val` has the true labels `y_val`, and `p_new` has `y_new`. From all the validation cases, find one conformal cut for a set coverage of **90%<!--given-->**, with 1 minus the probability as the surprise. What share of the new cases that are really **eights** get a set that holds an eight? Give three decimal places.

# %% slideshow={"slide_type": "slide"} tags=["exercise"]
import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import train_test_split

from never5 import fit_then_predict, load_mnist

pixels, digits = load_mnist()
column_labels = np.unique(digits[:10000])
trees = RandomForestClassifier(random_state=42)
p = fit_then_predict(
    trees, pixels[:10000], digits[:10000], pixels[10000:30000], method="predict_proba"
)
p_val, p_new, y_val, y_new = train_test_split(
    p, digits[10000:30000], test_size=0.5, random_state=42
)

answer = ...

exercise("eights_at_ninety").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** You build 95%<!--given--> conformal sets, with one cut, from validation cases drawn at random from your clinic. Which of these are guaranteed, on average over the validation cases that you might have drawn? Choose all that are.
#
# - **a.** At least 95%<!--given--> of new patients, drawn in the same way, get a set that holds their diagnosis.
# - **b.** So do 95%<!--given--> of those with a rare illness.
# - **c.** So do 95%<!--given--> of those whose set has only one label.
# - **d.** Statement a holds even if the model is badly calibrated.
# - **e.** Statement a holds at another clinic too.

# %% tags=["exercise"]
answer = [...]

exercise("what_sets_promise").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## At work
#
# 1. Ask what happens to a hard case. If a person takes it over, decline. If a person picks from a list, give a set.
# 2. Choose the threshold or the cut on validation cases like those that you will meet.
# 3. On other cases, report the error rate *with* the share answered, or the set coverage *with* the sizes.
# 4. Do so for each class and group. Any that needs the guarantee needs its own cut.
# 5. Count again when the world or the model changes.

# %% [markdown] slideshow={"slide_type": "slide"}
# Many tools save only an answer and its top probability. That is enough for `error_curve`, though not for sets. The report draws neither, but it checks whether the top probability can be read as a chance. Its option for that column is `--confidence`.

# %%
result = report(truth, answers, confidence=top)
found = result.to_dict()["models"][0]["calibration"]
print(f"Mean top probability {found['mean_probability']:.0%}, share right {found['observed']:.0%}")

# %% [markdown] slideshow={"slide_type": "fragment"}
# This forest is far too timid<!--true found["observed"] - found["mean_probability"] > 0.15 -->. That did us no harm, since we took each threshold and cut from counts. Reading its probabilities at face value would have misled us.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Key points
#
# - If errors gather where the top probability is low, declining a few cases removes many. Report the error rate with the share answered.
# - Top-k gives every case a list of one length. Conformal sets vary the length, to reach a set coverage that you choose.
# - Their guarantee is an average, over exchangeable cases. It can fail a class, unless that class has its own cut.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Check yourself
#
# <details><summary>One model errs on 1%<!--given--> of the cases that it answers, and another on 3%<!--given-->. Is the first better?</summary>
#
# You cannot tell without the shares answered. The first may decline half of its cases. Compare their curves.
#
# </details>
#
# <details><summary>A class has twelve validation cases. What do 95%<!--given--> class-conditional sets do with it?</summary>
#
# They put it in every set<!--true conformal_cut(np.zeros(12), 0.95) == np.inf -->, since the cut would be the thirteenth of twelve. It takes 19<!--= min(n for n in range(1, 99) if conformal_cut(np.zeros(n), 0.95) == 0) --> cases to have a cut at all, and many more for a steady one.
#
# </details>
#
# <details><summary>You show the forest a letter. Will it say "I don't know"?</summary>
#
# Perhaps, but nothing promises it. A model can give a high probability to something unlike all that it has seen, and no letter was among the validation cases.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Sources
#
# - Geifman and El-Yaniv (2017<!--given-->), "Selective classification for deep neural networks": the [abstract](https://huggingface.co/papers/1705.08500), for trading the share answered against errors.
# - MAPIE's documentation, [on classification](https://github.com/scikit-learn-contrib/MAPIE/blob/082cde8294e6a11b35dcff36ea0f6b046f085a02/doc/theoretical_description_classification.rst). Our sets are those of Sadinle, Lei and Wasserman (2019<!--given-->), as described there. It also has sets that are never empty.
# - MAPIE's documentation, [on Mondrian conformal prediction](https://github.com/scikit-learn-contrib/MAPIE/blob/1e2ccb5fdbb055b028c8a64e0f6d6cf19bd4341b/doc/theoretical_description_mondrian.rst), which is the name for giving each group its own cut.
# - scikit-learn's documentation of `top_k_accuracy_score` and `hamming_loss`.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Optional: the guarantee's small print
#
# The guarantee is an average over the validation sets that you *might* have drawn. So let us shuffle our 20,000<!--= len(labels) --> cases again and again. Each time, take a cut from the first few, and try it on the last half.

# %%
surprises = 1 - at_truth(all_chances, labels, classes)
dice = np.random.default_rng(42)
tries = {100: [], 1000: [], 10000: []}  # by the number of validation cases
for _ in range(300):
    shuffled = dice.permutation(surprises)
    for n, found in tries.items():
        found.append(np.mean(shuffled[10000:] <= conformal_cut(shuffled[:n], 0.95)))

# %% slideshow={"slide_type": "slide"} tags=["drawing"]
# Draw a dot for each shuffle.
figure, ax = plt.subplots(figsize=(7.5, 3))
for row, found in enumerate(tries.values()):
    ax.scatter(found, row + np.linspace(-0.3, 0.3, len(found)), s=7, color="dimgrey", alpha=0.35)
    ax.text(
        1.02, row, f"mean {np.mean(found):.1%}", transform=ax.get_yaxis_transform(), va="center"
    )
ax.axvline(0.95, color=green, linewidth=1.4)
ax.set_yticks(range(len(tries)), [f"{n:,}" for n in tries])
ax.invert_yaxis()
ax.xaxis.set_major_formatter("{x:.0%}")
ax.set(title="The promise is kept on average, and not by every split", ylabel="Validation cases")
ax.set_xlabel("Set coverage on 10,000 other cases (a dot for each shuffle)")
plots.show("Three bands of dots around 95%. The band narrows as the validation cases grow.")

# %% [markdown] slideshow={"slide_type": "fragment"}
# Each mean is at least 95%<!--given--><!--true all(np.mean(each) >= 0.95 for each in tries.values()) -->. But with 100<!--given--> validation cases, 15%<!--= np.mean(np.array(tries[100]) < 0.93) --> of these splits give less than 93%<!--given-->. You get only one split, so make it large. (The last band is in clumps because the forest's probabilities come in steps of 0.01<!--= np.diff(np.unique(all_chances)).min() -->.)

# %% [markdown] slideshow={"slide_type": "slide"}
# And what if the cases are not exchangeable? In MNIST's own order, the forest misreads 7.6%<!--= (classes[all_chances.argmax(axis=1)] != labels)[0::2].mean() --> of the digits in the even rows, and only 3.6%<!--= (classes[all_chances.argmax(axis=1)] != labels)[1::2].mean() --> of those in the odd rows. Take the cut from the easy kind, and use it on the hard kind.

# %%
easy, hard = surprises[1::2], surprises[0::2]  # every second row, from row 1 and from row 0
print(f"Set coverage: {np.mean(hard <= conformal_cut(easy, 0.95)):.1%}")

# %% [markdown] slideshow={"slide_type": "fragment"}
# That is twice<!--true 1.9 < np.mean(hard > conformal_cut(easy, 0.95)) / 0.05 < 2.1 --> the misses that we were promised, and nothing warned us. Keep labelling a random sample of new cases, and count.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Optional: several labels a case
#
# A set holds several guesses at *one* true label. In a **multilabel** problem, several labels are *true at once*, as when a photo shows both a cat and a dog. We can ask two things of each digit: is it large (7<!--given--> or more), and is it odd?
#
# | Really | Large? | Odd? | Read as | Large? | Odd? |
# |:-:|:-:|:-:|:-:|:-:|:-:|
# | `2` | no | no | `2` | no | no |
# | `7` | yes | yes | `9` | yes | yes |
# | `3` | no | yes | `8` | yes | no |
# | `4` | no | no | `1` | no | yes |
#
# **Exact match** is the share of *cases* with every label right. **Hamming loss** is the share of single *labels* that are wrong.
#
# > **Predict.** Count both for these four made-up readings.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# Exact match is two cases of four. Hamming loss is three labels of eight: it gives the last case credit for being half right.

# %% slideshow={"slide_type": "slide"}
real = np.column_stack([truth >= 7, truth % 2 == 1])  # a column each for large and odd
said = np.column_stack([answers >= 7, answers % 2 == 1])

print(f"The forest's exact match: {metrics.accuracy_score(real, said):.3f}")
print(f"Its Hamming loss:         {metrics.hamming_loss(real, said):.3f}")

# %% [markdown] slideshow={"slide_type": "fragment"}
# Exact match gets harsher with every label that you add. Hamming loss has accuracy's old weakness. If each photo has two of 100<!--given--> possible labels, a model that never gives any has a loss of only 0.02<!--= 2 / 100 -->. Never5 is back. So look at each label's own precision and recall too.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** `y_true` and `y_pred` are NumPy tables of True and False, with a row for each case and a column for each label. Without scikit-learn, return the exact match: the share of cases with every label right. `table.all(axis=1)` says which rows are True throughout.


# %% tags=["exercise"]
def exact_match(y_true, y_pred):
    return ...


exercise("every_label_right").check(exact_match)

# %% [markdown] slideshow={"slide_type": "skip"}
# ---
#
# {{onward}}

# %% [raw] tags=["vote"]
# expect = "A guarantee for all the cases is a guarantee for each kind of case."
# question = "A model's shortlists hold the true diagnosis for 95%<!--given--> of patients. One illness accounts for 4%<!--given--> of the patients. For them, how low could that share be?"
# why = "Every one of them could be missed, and the list still be right for 95<!--given--> of the other 96<!--= 100 - 4 --> in each hundred."
# options = [
#   { text = "95%<!--given-->, as for everyone.", reveals = "Takes an average for a promise to each class." },
#   { text = "91%<!--= 0.95 - 0.04 -->", reveals = "Takes the class's share off the average, as if a small class could stray only a little." },
#   { text = "50%<!--given-->", reveals = "Thinks that a model cannot do worse than a coin." },
#   { text = "0%<!--given-->" },
# ]

# %% tags=["answers"]
import numpy as np
from scipy import stats
from sklearn import metrics

from authoring.answers import labels_with, of_numbers


def team_error(top, wrong, threshold, person_error):
    declined = top < threshold
    return (wrong[~declined].sum() + person_error * declined.sum()) / len(wrong)


fourteen = [0.31, 0.02, 0.77, 0.66, 0.45, 0.08, 0.93, 0.26, 0.58, 0.05, 0.19, 0.12, 0.38, 0.15]

RIGHT = {
    "model_and_person": [team_error],
    "cut_of_fourteen": [np.quantile([*fourteen, np.inf], 0.75, method="inverted_cdf")],
    "eights_at_ninety": [0.824],
    "what_sets_promise": [["a", "d"]],
    "every_label_right": [lambda y_true, y_pred: 1 - metrics.zero_one_loss(y_true, y_pred)],
}


def conformal_rank(cases, percent):
    places = stats.randint(1, int(cases) + 2)  # where the new case may fall
    return next(n for n in range(int(cases) + 1) if places.cdf(n) >= percent / 100 - 1e-12)


REVIEW = {
    "risk_when_declining": of_numbers(
        lambda errors, total, declined, removed: labels_with(
            errors - removed, total - declined
        ).mean()
    ),
    "conformal_rank": of_numbers(conformal_rank),
}
