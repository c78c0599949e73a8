# %% [markdown] slideshow={"slide_type": "slide"}
# # {{title}}
#
# **Can you get a fine cross-validated accuracy from data that is nothing but noise?**
#
# You can, with two lines that look entirely sensible. **Leakage** is any route by which a model, or the choice of model, gets information that it would not have in real use. It raises no error, and no measure or interval can see it. In this lesson you will:
#
# - cause five leaks on purpose, and see each flattering number beside the honest one;
# - stop them with a `Pipeline`, with `GroupKFold` and with nested validation;
# - spot a leak in the description of a study.
#
# *About {{minutes}} minutes.*

# %% slideshow={"slide_type": "skip"}
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.metrics import recall_score
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from never5 import load_mnist, plots
from never5.exercises import exercise

plots.use_style()
X, y = load_mnist()
digits, is_five = X[:1000] / 255, y[:1000] == 5

folds = StratifiedKFold(5, shuffle=True, random_state=42)
results = pd.DataFrame(columns=["flattering", "honest"], dtype=float)

# %% [markdown] slideshow={"slide_type": "skip"}
# These experiments are small, and they all train as you watch. Change the seeds, and run them again.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Marking your own homework
#
# The **nearest neighbour** classifier simply remembers its training set. To label a digit, it finds the remembered one with the most similar pixels, and copies that one's label.
#
# > **Predict.** What is its recall on the 1,000<!--= len(digits) --> digits that it learned from?

# %% slideshow={"slide_type": "fragment"}
nearest = KNeighborsClassifier(n_neighbors=1)

# %% slideshow={"slide_type": "fragment"} tags=["reveal"]
on_training = recall_score(is_five, nearest.fit(digits, is_five).predict(digits))
held_out = cross_val_score(nearest, digits, is_five, cv=folds, scoring="recall").mean()

results.loc["Scoring on training data (recall)"] = on_training, held_out
results.tail(1).round(2)  # tail(1) is the last row

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# Perfect<!--true on_training == 1 -->, since every digit's nearest neighbour is itself. On digits that it has not seen, it finds 85%<!--= held_out --> of the fives.

# %% [markdown] slideshow={"slide_type": "notes"}
# You have known better than to score on training data since lesson 01. The other four leaks are the same mistake in disguise, and each one gets past cross-validation. (To keep things short, we follow one measure for each leak. A real report needs more.)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Choosing features before the split
#
# Imagine a study of 100<!--later = len(ill) --> patients, half of them ill, with 5,000<!--later = genes.shape[1] --> genes measured for each. Each gene is a feature, as each pixel was. Ours are random numbers that have nothing to do with the illness, so no method can truly do better than 50%<!--given-->.
#
# So many features are unwieldy. We keep the twenty that differ most between the ill and the healthy, and then cross-validate with care. (`SelectKBest` picks them, and its `fit_transform` returns just their columns.)
#
# > **Predict.** What accuracy will cross-validation report?

# %% slideshow={"slide_type": "slide"}
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression

dice = np.random.default_rng(42)
genes = dice.normal(size=(100, 5000))
ill = np.arange(100) < 50

# %% tags=["reveal"]
best_genes = SelectKBest(k=20).fit_transform(genes, ill)
selected_first = cross_val_score(LogisticRegression(), best_genes, ill, cv=folds).mean()
print(f"Accuracy: {selected_first:.0%}")


# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# We have diagnosed 87%<!--= selected_first --> of patients from noise. Among thousands of random features, some match the labels by luck. The leak is the line with `fit_transform`. It picked them by looking at *all* the labels, so they match the held-out patients too.

# %% [markdown] slideshow={"slide_type": "slide"}
# Let us look at the twenty that we kept, in our patients and in a hundred new ones. `table[ill == 1]` is a [mask](labs/primer.ipynb#Masks) that keeps the ill patients' rows, and `axis=0` takes the mean [down each column](labs/primer.ipynb#Rows-and-columns).


# %%
def gap(table):
    return table[ill == 1].mean(axis=0) - table[ill == 0].mean(axis=0)  # a number for each gene


chosen = SelectKBest(k=20).fit(genes, ill).get_support()  # True for the twenty
new_genes = dice.normal(size=(100, 5000))

# %% slideshow={"slide_type": "slide"} tags=["figure:lucky_features", "drawing"]
# Draw each gene's gap in our patients against its gap in the new ones.
figure, ax = plt.subplots()
ax.plot(gap(genes), gap(new_genes), ".", color="lightgrey", markersize=3, label="all the genes")
ax.plot(gap(genes)[chosen], gap(new_genes)[chosen], "o", color="black", label="the twenty chosen")
ax.axhline(0, color="grey", linewidth=1)
ax.margins(y=0.18)
ax.legend(loc="upper center", ncols=2)
ax.set(title="The genes that stood out are ordinary in new patients")
ax.set(xlabel="Gap between ill and healthy, in our patients", ylabel="The gap in new patients")
plots.show("A round cloud of genes. The chosen are at its far left and right, at any height.")

# %% [markdown] slideshow={"slide_type": "fragment"}
# Each dot is a gene. The chosen lie far to the left or right, so they had big gaps in our patients. Real signs of illness would keep their gaps, and sit at the top right and bottom left. These just scatter around zero.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The fix: a pipeline
#
# Choosing features *is* learning, so it must happen inside each fold. A `Pipeline` joins steps into one model. Cross-validation then fits every step afresh, on the training folds alone.

# %%
from sklearn.pipeline import Pipeline

pipeline = Pipeline([("select", SelectKBest(k=20)), ("classify", LogisticRegression())])
selected_inside = cross_val_score(pipeline, genes, ill, cv=folds).mean()

results.loc["Selecting features first (accuracy)"] = selected_first, selected_inside
results.tail(1).round(2)

# %% [markdown] slideshow={"slide_type": "fragment"}
# That is 50%<!--= selected_inside -->, a coin toss give or take the luck of a hundred patients<!--true abs(selected_inside - 0.5) < 0.11 -->. **Anything with a `fit` belongs in the pipeline.** That includes scaling, and filling in missing values. Those do not look at the labels, so they usually leak far less, but it costs nothing to be safe.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Copies on both sides
#
# When positives are rare, people often **oversample** them: they repeat each one until the classes are about even. Let us add nine copies of each five, and then cross-validate. (`np.repeat([7, 8], [1, 3])` gives `[7, 8, 8, 8]`.)
#
# > **Predict.** The copies hold no new information. What will they do to the recall?

# %% slideshow={"slide_type": "slide"}
copies = np.where(is_five == 1, 10, 1)  # how many times each digit appears
original = np.repeat(np.arange(1000), copies)  # for each new row, the digit that it is a copy of

# %% tags=["reveal"]
oversampled = cross_val_score(
    nearest, digits[original], is_five[original], cv=folds, scoring="recall"
).mean()
print(f"Recall: {oversampled:.0%}")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# Perfect again<!--true oversampled == 1 -->. Each held-out five has a twin in the training folds, so we are back to marking our own homework.

# %% [markdown] slideshow={"slide_type": "slide"}
# **If you oversample at all, split first, and copy only the training part.** (The held-out part must keep its real prevalence anyway, or its precision would be far too high.)

# %%
recalls = []
for train, held in folds.split(digits, is_five):  # the positions of each fold's two parts
    repeated = np.repeat(train, copies[train])
    nearest.fit(digits[repeated], is_five[repeated])
    recalls.append(recall_score(is_five[held], nearest.predict(digits[held])))

results.loc["Oversampling first (recall)"] = oversampled, np.mean(recalls)
results.tail(1).round(2)

# %% [markdown] slideshow={"slide_type": "fragment"}
# That is just what we had without copies<!--true np.isclose(np.mean(recalls), held_out) -->. For this model, the whole gain was the leak. Lesson 19 asks whether oversampling is worth doing at all.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Near-duplicates
#
# Exact copies are easy to find. **Near-duplicates** are not: several X-rays of one patient, frames of one video, or messages from one sender. Suppose that each of our digits had been scanned three times, with a different speckle each time.

# %%
sheet = np.repeat(np.arange(1000), 3)  # which sheet of paper each scan came from
scans = (digits[sheet] + dice.normal(0, 0.1, size=(3000, 784))).clip(0, 1)

plots.digits(255 * scans[:9], [f"sheet {number}" for number in sheet[:9]])
plots.show("Nine speckled scans: three each of the first three digits, and no two alike.")

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The fix: split by group
#
# No two rows are equal, so a search for duplicates finds nothing. You have to know where the rows came from. Give `GroupKFold` a **group** for each row, and it keeps each group whole, on one side of the split or the other. (`StratifiedGroupKFold` also keeps the prevalence about even.)

# %% slideshow={"slide_type": "slide"}
from sklearn.model_selection import GroupKFold

by_row = cross_val_score(nearest, scans, is_five[sheet], cv=folds, scoring="recall").mean()
by_sheet = cross_val_score(
    nearest, scans, is_five[sheet], groups=sheet, cv=GroupKFold(5), scoring="recall"
).mean()

results.loc["Near-duplicates across folds (recall)"] = by_row, by_sheet
results.tail(1).round(2)


# %% [markdown] slideshow={"slide_type": "fragment"}
# Split by row, the model gets 98%<!--= by_row --> for recognising sheets that it has met. Split by sheet, it gets 82%<!--= by_sheet --> for reading fives. **Hold out whatever will be new when the model is used.** If it will meet new patients, hold out whole patients. If it will meet the future, train on the past and test on what came after.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Write a check for this leak. Given the group of each training row and of each held-out row, return the share of held-out *rows* whose group also appears in training. For `[1, 1, 2]` and `[2, 2, 3, 4]`, that is a half. A loop with `in` will do.


# %% tags=["exercise"]
def share_leaked(train_groups, held_groups):
    return ...


exercise("share_leaked").check(share_leaked)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The best of many
#
# This last leak needs no mistake in the code at all. Here are 500<!--later = len(marks) --> "models" that diagnose our hundred patients by tossing coins. We mark them all on the same patients, and keep the best. (Comparing the table of tosses with `ill` compares each row with it, by [broadcasting](labs/primer.ipynb#Broadcasting).)
#
# > **Predict.** What will the winner score? And on a hundred new patients?

# %% slideshow={"slide_type": "notes"}
marks = ((dice.random((500, 100)) < 0.5) == ill).mean(axis=1)  # a row of tosses for each model
marks_again = ((dice.random((500, 100)) < 0.5) == ill).mean(axis=1)
winner = marks.argmax()
before, after = marks[winner], marks_again[winner]

# %% slideshow={"slide_type": "slide"} tags=["figure:best_of_many", "drawing", "reveal"]
# Draw all the marks, and point to the winner's two.
figure, ax = plt.subplots(figsize=(7.5, 3.2))
edges = np.arange(marks.min() - 0.005, before + 0.01, 0.01)
heights, _, _ = ax.hist(marks, edges, color="lightgrey")
arrow = {"arrowprops": {"arrowstyle": "->"}, "ha": "center"}
ax.annotate("the winner", (before, 1), (before, 0.45 * heights.max()), **arrow)
ax.annotate("the winner, on new patients", (after, 1), (after, 1.1 * heights.max()), **arrow)
ax.margins(x=0.1, y=0.25)
ax.set(title=f"The marks of {len(marks)} coin tossers", xlabel="Accuracy", ylabel="Models")
plots.show("A histogram of accuracies, with arrows at the winner's mark and at its second mark.")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# It scores 67%<!--= marks[winner] -->, and then 50%<!--= marks_again[winner] -->. Each mark is fair, but the *highest* mark is not, since it was picked partly for its luck. This is the **winner's curse**. It grows with the number of things that you try, and shrinks with the size of the held-out set.

# %% [markdown] slideshow={"slide_type": "slide"}
# Trying settings is also a contest with a winner. `GridSearchCV` cross-validates every combination that you list, and reports the best. Let us give it 24<!--later = len(search.cv_results_["params"]) --> ways to set up a model, on forty patients and a few of our useless genes. We vary how many genes to keep, and how many neighbours vote on each label. `select__k` means the `k` of the step named `select`. We use a pipeline, so nothing else leaks.

# %%
from sklearn.model_selection import GridSearchCV

steps = Pipeline([("select", SelectKBest()), ("classify", KNeighborsClassifier())])
settings = {"select__k": [1, 2, 4, 8, 16, 32], "classify__n_neighbors": [1, 3, 7, 15]}
three_folds = StratifiedKFold(3, shuffle=True, random_state=42)
few_genes, few_ill = genes[30:70, :50], ill[30:70]

search = GridSearchCV(steps, settings, cv=three_folds).fit(few_genes, few_ill)
print(f"Best accuracy: {search.best_score_:.0%}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The fix: nested validation
#
# `best_score_` is a winner's mark. The search is part of the training, so the whole search must be marked on cases that it never saw. One way is a sealed test set, as in lesson 09. When cases are too few for that, cross-validate *the search itself*. That is **nested validation**:
#
# 1. Set a third of the patients aside.
# 2. Run the whole search, with folds of its own, on the rest.
# 3. Mark its winner on the third that you set aside.
# 4. Do that for each third, and take the mean.

# %% slideshow={"slide_type": "slide"}
nested = cross_val_score(search, few_genes, few_ill, cv=three_folds).mean()

results.loc["The best of many settings (accuracy)"] = search.best_score_, nested
results.tail(1).round(2)

# %% [markdown] slideshow={"slide_type": "fragment"}
# The 65%<!--= search.best_score_ --> becomes 50%<!--= nested -->. We know that the truth is a half. With forty patients the nested figure can stray well to either side of that, but it is not pushed upwards. It marks the *recipe*, search included. For the model that you will use, run the search once more on all the data.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The damage, side by side

# %% tags=["figure:leaks", "drawing"]
# Draw each leak's flattering result beside the honest one.
figure, ax = plt.subplots(figsize=(8.4, 3.6))
ax.hlines(results.index, results["honest"], results["flattering"], color="lightgrey")
ax.plot(results["honest"], results.index, "o", color="black", ms=9, label="honest")
ax.plot(
    results["flattering"], results.index, "o", color="black", mfc="white", ms=9, label="flattering"
)
ax.invert_yaxis()
ax.legend(loc="upper left", frameon=True)
ax.set(title="Every one of these leaks flatters", xlabel="Recall or accuracy")
plots.show("For each experiment, the flattering result lies well to the right of the honest one.")

# %% [markdown] slideshow={"slide_type": "slide"}
# Leaks survive because nobody goes looking for the bug behind a good result<!--true (results["flattering"] > results["honest"]).all() -->. One cheap test is to shuffle the labels and run *everything* again, from the very first step. Shuffled labels leave nothing to learn, so a result that still beats the baseline by more than luck has leaked. (To catch near-duplicates, shuffle group by group.)
#
# **A feature can leak too**, and no shuffle or split will show it. "Was prescribed the cure" predicts illness very well, but it is not known until after the diagnosis. Ask of each feature: will I have this at the moment of deciding?

# %% [markdown] slideshow={"slide_type": "notes"}
# Here you knew where each leak was. The audit, a lab that follows this lesson, gives you someone else's flattering analysis and leaves the finding to you.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Choose the fix for each study.
#
# - `voices`: a model detects a disease from speech. There are thirty recordings of each of forty people, split at random.
# - `words`: the words that best separate spam from other mail are picked from all the emails. A model that uses them is then cross-validated.
# - `settings`: two hundred settings are cross-validated, and the best score is published.
# - `frauds`: each fraud is copied fifty times, and the data is then split.
#
# Use each option once: **a.** put the step in a pipeline, **b.** split by group, **c.** nested validation, and **d.** oversample only the training part.

# %% tags=["exercise"]
answer = {"voices": ..., "words": ..., "settings": ..., "frauds": ...}

exercise("choose_the_fix").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Which of these make the result on the test set too hopeful? Choose all that do.
#
# - **a.** Choosing the threshold on out-of-fold scores from the training set.
# - **b.** Looking at the test set's errors, adding a feature to fix them, and testing again.
# - **c.** Turning pixels from 0 to 255<!--given--> into 0 to 1 by dividing by 255<!--given-->, before the split.
# - **d.** Predicting who will be admitted to hospital, with "days spent on the ward" as a feature.
# - **e.** Training the chosen model again on the whole training set before testing it.
# - **f.** Training with ten seeds, and reporting the one that does best on the test set.

# %% tags=["exercise"]
answer = [...]

exercise("find_the_leaks").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Key points
#
# - Split first. Whatever learns from data, or is chosen by looking at it, must see only the training part.
# - Put every fitted step in a `Pipeline`.
# - Oversampling before the split leaks. Copy only the training part.
# - Keep related rows together, with `GroupKFold`.
# - The best of many marks flatters. Mark the winner on fresh cases, or nest the search.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Check yourself
#
# <details><summary>Would a confidence interval have warned you about the 87%<!--= selected_first --> on noise?</summary>
#
# No. It would be a tidy interval around the wrong number. Intervals allow for luck in the sample, and not for a flaw in the method.
#
# </details>
#
# <details><summary>Lesson 10 chose a threshold on out-of-fold scores. Was that a leak?</summary>
#
# It would have been, had we reported the cost on those scores as the result. We marked the choice on a sealed test set instead.
#
# </details>
#
# <details><summary>Each writer wrote many of MNIST's digits. What does that mean for our folds?</summary>
#
# The same hand can appear on both sides of a split, so our cross-validated results may be a little hopeful for *new* writers. The course's data has no column for the writer, so we cannot group by it.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Sources
#
# - Ambroise and McLachlan (2002<!--given-->), "Selection bias in gene extraction on the basis of microarray gene-expression data", *PNAS*.
# - Cawley and Talbot (2010<!--given-->), "On over-fitting in model selection and subsequent selection bias in performance evaluation", *Journal of Machine Learning Research*.
# - Kaufman, Rosset, Perlich and Stitelman (2012<!--given-->), "Leakage in data mining: formulation, detection, and avoidance", *ACM Transactions on Knowledge Discovery from Data*.
#
# ---
#
# {{onward}}

# %% [raw] tags=["vote"]
# expect = "Cross-validation makes any result honest."
# question = "You have 20<!--given--> photos of each of 50<!--given--> plants, some of them diseased. Split at random, cross-validation gives 98%<!--given--> accuracy. Your app will meet new plants. What makes the estimate fair?"
# why = "The model can score by recognising plants that it has met. Hold out whatever will be new in use."
# options = [
#   { text = "Spread each plant's photos over all the folds.", reveals = "Takes stratifying for grouping." },
#   { text = "Remove photos that are exact copies.", reveals = "Thinks that only identical rows can leak." },
#   { text = "Keep each plant's photos in one fold." },
#   { text = "Put a confidence interval on it.", reveals = "Thinks that an interval covers a flaw in the method." },
# ]

# %% tags=["answers"]
import re

import numpy as np

from authoring.answers import of_numbers

RIGHT = {
    "share_leaked": [lambda train, held: sum(group in list(train) for group in held) / len(held)],
    "choose_the_fix": [{"voices": "b", "words": "a", "settings": "c", "frauds": "d"}],
    "find_the_leaks": [list("bdf")],
}


REVIEW = {
    "best_of_many": lambda text: int(re.findall(r"(\d+)% on many new rows", text)[0]) / 100,
    "leaked_rows": of_numbers(lambda *n: np.isin(n[7:], n[:7]).mean()),
}
