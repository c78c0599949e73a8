# %% [markdown] slideshow={"slide_type": "slide"}
# # {{title}}
#
# **How good is a model at telling fives from other digits, before anyone has chosen a threshold?**
#
# In this lesson you will:
#
# - build a ROC curve one digit at a time;
# - say in one sentence what the area under it means;
# - compare SGD with a much stronger model;
# - recognise the ways in which that area misleads.
#
# *About {{minutes}} minutes.*

# %% slideshow={"slide_type": "skip"}
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.linear_model import SGDClassifier
from sklearn.metrics import confusion_matrix, f1_score, precision_score, recall_score

from never5 import cross_val_predict, load_mnist, plots
from never5.exercises import exercise

plots.use_style()
X, y = load_mnist()
X_train, y_train = X[:60000], y[:60000]
y_train_5 = y_train == 5

sgd = SGDClassifier(max_iter=1000, tol=1e-3, random_state=42)
sgd_scores = cross_val_predict(sgd, X_train, y_train_5, cv=3, method="decision_function")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## One rate for each row
#
# Recall looks along the bottom row of the confusion matrix: of the real fives, what share set off the alarm? In this lesson it has a second name, the **true positive rate**. Ask the same of the top row and you get the **false positive rate** (FPR): of the real *non*-fives, what share set off the alarm?
#
# $$\text{recall} = \frac{TP}{TP + FN} \qquad\qquad \text{FPR} = \frac{FP}{FP + TN}$$
#
# We want the first high and the second low. Each non-five is either flagged or cleared, so the FPR is one minus the *specificity* of lesson 04. In the same way, one minus recall is the *false negative rate*.

# %% slideshow={"slide_type": "slide"}
tn, fp, fn, tp = confusion_matrix(y_train_5, sgd_scores >= 0).ravel()
sgd_recall, sgd_fpr = tp / (tp + fn), fp / (fp + tn)

print(f"Recall:      {tp:,} / {tp + fn:,} = {sgd_recall:.3f}")
print(f"FPR:         {fp:,} / {fp + tn:,} = {sgd_fpr:.3f}")
print(f"Specificity: {tn:,} / {fp + tn:,} = {tn / (fp + tn):.3f}")


# %% [markdown] slideshow={"slide_type": "fragment"}
# Do not confuse the FPR with the share of alarms that are false. The same 687<!--= fp --> false alarms are 1.3%<!--= sgd_fpr --> of the non-fives, but 16%<!--= fp / (fp + tp) --> of the alarms.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Write the false positive rate. You may assume that there is at least one real negative.


# %% tags=["exercise"]
def false_positive_rate(tn, fp, fn, tp):
    return ...


exercise("false_positive_rate").check(false_positive_rate)

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** A filter sees 1,000<!--given--> emails, of which 200<!--given--> are spam. Its maker tells you only that its recall is 0.9<!--given--> and its precision 0.6<!--given-->. What is its false positive rate? Give a share.

# %% tags=["exercise"]
answer = ...

exercise("fpr_from_precision").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Build the curve
#
# A **ROC curve** plots recall against the FPR, for every threshold. (The name, *receiver operating characteristic*, comes from the study of radar receivers. Medical papers label the same axes "sensitivity" and "1 − specificity".) You can draw one with a pencil. Here again is the dozen from lesson 05, with five<!--later = dozen_truth.sum() --> fives and seven<!--later = (dozen_truth == 0).sum() --> others, this time [sorted](labs/primer.ipynb#Sorting) with the highest score first.

# %% slideshow={"slide_type": "slide"}
dozen = np.array([47, 48, 102, 145, 219, 254, 259, 376, 499, 3932, 15637, 22229])
dozen = dozen[np.argsort(-sgd_scores[dozen])]  # the minus sign puts the highest score first
dozen_truth, dozen_scores = y_train_5[dozen], sgd_scores[dozen]

plots.digits(X_train[dozen], [f"{score:,.0f}" for score in dozen_scores])
plots.show("The dozen by falling score. The fives are first, second, fourth, sixth and ninth.")

# %% [markdown]
# Start with the threshold above every score. There are no alarms, so both rates are 0, and your pencil is at the bottom left corner. Now lower the threshold past one digit at a time.
#
# - If it is a five, recall grows by a fifth: **step up**.
# - If it is not, the FPR grows by a seventh: **step right**.
#
# > **Predict.** Sketch the twelve steps. How high does the path climb before its first step right? After how many digits does it reach the top?

# %% [markdown] slideshow={"slide_type": "notes"}
# `np.cumsum` keeps a running total, so it counts the steps of each kind so far.

# %% slideshow={"slide_type": "skip"}
ups = np.cumsum(dozen_truth == 1) / (dozen_truth == 1).sum()
rights = np.cumsum(dozen_truth == 0) / (dozen_truth == 0).sum()

# %% slideshow={"slide_type": "slide"} tags=["figure:roc_steps", "reveal", "drawing"]
# Draw the steps, and mark each with its digit.
figure, ax = plt.subplots(figsize=(6, 5.2))
ax.plot([0, *rights], [0, *ups])
for right, up, truth, label in zip(rights, ups, dozen_truth, y_train[dozen]):
    colour = plots.COLOURS["TP" if truth == 1 else "FP"]
    ax.plot(right, up, "o", color="white", markeredgecolor=colour, markeredgewidth=3, ms=22)
    ax.text(right, up, label, ha="center", va="center", weight="bold")
ax.set(title="Up for the fives, right for anything else")
ax.set(xlabel="False positive rate", ylabel="Recall (true positive rate)")
plots.show("A staircase from bottom left to top right, with each step marked by its digit.")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# It climbs two<!--= dozen_truth.argmin() --> steps before it turns, to a recall of 0.4<!--= ups[rights == 0].max() -->. It reaches the top after nine<!--= ups.argmax() + 1 --> digits, at the last of the fives.

# %% [markdown] slideshow={"slide_type": "fragment"}
# Every ROC curve ends at the top right, where everything is an alarm. What differs is the route. A perfect model puts all the fives first, so it goes straight up and then across. A model that guesses mixes them evenly, and wanders up the diagonal. **The closer the path comes to the top left corner, the better.**

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What the area means
#
# That suggests a summary: the **area under the curve**, or **AUC**. It is 1 for the perfect model and about a half for guessing.
#
# It also has a meaning that you can say aloud. Rule the square into tiles, with a row for each five and a column for each non-five. Each tile is then one *pair* of digits. Tick the tile if the five has the higher score. At the top left, for instance, the five that scores −3,744<!--= dozen_scores[8] --> loses to the zero that scores 5,071<!--= dozen_scores[2] -->.
#
# > **Predict.** Lay your staircase over the tiles. Where will the ticks fall?

# %% slideshow={"slide_type": "slide"} tags=["figure:auc_pairs", "reveal"]
plots.pair_grid(dozen_truth, dozen_scores)
plt.title("The tiles under the curve are the pairs in the right order")
plots.show("The same staircase over tiles. Those below it are ticked, and those above crossed.")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["reveal"]
# The ticks are exactly the tiles under the curve. That is no accident: a tile is under the path when the path climbed its row before crossing its column, which means that the five came before the non-five. Let us count the pairs, and compare with scikit-learn's area.

# %%
from sklearn.metrics import roc_auc_score

wins, pairs = 0, 0
for positive in dozen_scores[dozen_truth == 1]:
    for negative in dozen_scores[dozen_truth == 0]:
        wins += positive > negative  # True adds 1, and False adds 0
        pairs += 1

print(f"Pairs in the right order: {wins} / {pairs} = {wins / pairs:.2f}")
print(f"Area under the curve:     {roc_auc_score(dozen_truth, dozen_scores):.2f}")

# %% [markdown] slideshow={"slide_type": "fragment"}
# Both are 0.80<!--= wins / pairs --><!--true np.isclose(wins / pairs, roc_auc_score(dozen_truth, dozen_scores)) -->. **AUC is the chance that a randomly chosen five scores higher than a randomly chosen non-five.** If two scores tie, the path cuts diagonally across their tile, so a tie counts as half a win.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Compute AUC from pairs, without scikit-learn. `y_true` is an array of `True` and `False` with both in it, and `scores` is an array of numbers. There will be ties.


# %% tags=["exercise"]
def auc(y_true, scores):
    return ...


exercise("auc").check(auc)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## All the digits
#
# If that sentence is true, we can estimate SGD's AUC with no curve at all, by drawing pairs out of a hat.

# %%
hat = np.random.default_rng(42)
some_fives = hat.choice(sgd_scores[y_train_5 == 1], 100_000)  # that many, drawn at random
some_others = hat.choice(sgd_scores[y_train_5 == 0], 100_000)

sgd_auc = roc_auc_score(y_train_5, sgd_scores)
print(f"Random pairs in the right order: {(some_fives > some_others).mean():.3f}")
print(f"Area under the curve:            {sgd_auc:.3f}")

# %% [markdown] slideshow={"slide_type": "fragment"}
# SGD puts 96%<!--= sgd_auc --><!--true abs((some_fives > some_others).mean() - sgd_auc) < 0.002 --> of the pairs in the right order. To see whether that is good, let us bring in a rival.

# %% [markdown] slideshow={"slide_type": "slide"}
# A **random forest** is a hundred<!--later true forest.n_estimators == 100 --> decision trees. Each tree asks a chain of questions about single pixels, and each is trained on a different random sample of the images. Unlike SGD's one stencil, the trees can learn many styles of five.

# %% [markdown]
# A forest has no `decision_function`. Its `predict_proba` gives an estimated probability for each class, which here is the share of trees that vote for it. Column 0 is for `False` and column 1 for `True`, so [column 1](labs/primer.ipynb#Rows-and-columns) is our score.

# %%
from sklearn.ensemble import RandomForestClassifier

forest = RandomForestClassifier(random_state=42)
forest_votes = cross_val_predict(forest, X_train, y_train_5, cv=3, method="predict_proba")
forest_scores = forest_votes[:, 1]  # every row, column 1

forest_auc = roc_auc_score(y_train_5, forest_scores)
forest_votes[:3]

# %% [markdown] slideshow={"slide_type": "notes"}
# The forest's scores run from 0 to 1, and SGD's run to tens of thousands<!--true 10_000 < sgd_scores.max() < 100_000 -->. That does not matter, since a ROC curve uses only their order. `RocCurveDisplay` takes the steps for us, and draws them. Give it the same `ax` twice, and both curves go on one figure. Its "Positive label: 1" means that it took `True` as the positive class. (If you want the numbers and no picture, call `roc_curve`.)

# %% slideshow={"slide_type": "slide"} tags=["figure:roc_curves"]
from sklearn.metrics import RocCurveDisplay

figure, ax = plt.subplots(figsize=(6, 4.6))
RocCurveDisplay.from_predictions(y_train_5, sgd_scores, name="SGD", ax=ax)
RocCurveDisplay.from_predictions(
    y_train_5, forest_scores, name="forest", ax=ax, plot_chance_level=True
)
ax.set_title("The forest comes closer to the corner")
plots.show("ROC curves. SGD's bends near the top left corner, and the forest's all but touches it.")

# %% [markdown] slideshow={"slide_type": "slide"} choices=["Small", "Large"]
# The forest is not perfect: the legend has rounded its area up<!--true 0.995 < forest_auc < 1 -->. Next we will give each model its natural threshold, and look at its precision and recall.
#
# > **Predict.** The areas are 0.960<!--= sgd_auc --> and 0.998<!--= forest_auc -->. Is that a small difference in practice, or a large one?

# %% slideshow={"slide_type": "slide"} tags=["reveal"]
decisions = {"SGD": sgd_scores >= 0, "forest": forest_scores >= 0.5}

table = pd.DataFrame(columns=["precision", "recall", "F1"], dtype=float)
for name, y_pred in decisions.items():
    table.loc[name, "precision"] = precision_score(y_train_5, y_pred)
    table.loc[name, "recall"] = recall_score(y_train_5, y_pred)
    table.loc[name, "F1"] = f1_score(y_train_5, y_pred)
table.round(3)

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# A large one. The forest finds 87%<!--= table.loc["forest", "recall"] --> of the fives where SGD finds 65%<!--= table.loc["SGD", "recall"] -->, and 99%<!--= table.loc["forest", "precision"] --> of its alarms are right. As with accuracy, it helps to look at what is left over: SGD gets 24<!--= (1 - sgd_auc) / (1 - forest_auc) --> times as many pairs in the wrong order.

# %% [markdown] slideshow={"slide_type": "notes"} tags=["reveal"]
# (The forest's own `predict` gives slightly different numbers. On 38<!--= (forest_scores == 0.5).sum() --> images the trees split evenly, and it calls those "no" where our `>=` calls them "yes".)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## ROC or PR?
#
# SGD's ROC curve looks close to perfect, and yet we know that it cannot have good precision and good recall together. Here are the same two models on the PR curve of lesson 05.

# %% slideshow={"slide_type": "slide"}
from sklearn.metrics import PrecisionRecallDisplay

figure, ax = plt.subplots(figsize=(6, 4.6))
PrecisionRecallDisplay.from_predictions(y_train_5, sgd_scores, name="SGD", ax=ax)
PrecisionRecallDisplay.from_predictions(y_train_5, forest_scores, name="forest", ax=ax)
ax.set_title("SGD has much room to improve")
plots.show("PR curves. The forest's hugs the top, while SGD's falls away well before full recall.")

# %% [markdown] slideshow={"slide_type": "slide"}
# The ROC curve divides false alarms by all 54,579<!--= tn + fp --> non-fives, so thousands of them make only a small step to the right. To reach 90%<!--given--> recall, SGD needs an FPR of just 8%<!--= (sgd_scores[y_train_5 == 0] >= np.quantile(sgd_scores[y_train_5 == 1], 0.1)).mean() -->. But that is nearly one false alarm for each true one<!--true 0.9 < (sgd_scores[y_train_5 == 0] >= np.quantile(sgd_scores[y_train_5 == 1], 0.1)).mean() * (tn + fp) / (0.9 * (tp + fn)) < 1 -->.
#
# Neither curve is wrong. Each ROC rate stays within one class, so the curve does not depend on how common the positives are, as long as each class looks the same. Precision mixes the classes, so it does. **When someone must deal with every alarm, look at the PR curve too.** Lesson 09 says which area to rank models by.

# %% [markdown] slideshow={"slide_type": "slide"}
# The explorer of lesson 05 shows one threshold on both curves at once. This time it holds both models.
#
# > **Predict.** Settle on each answer, and then try it.
# >
# > 1. With SGD, drag from 0 down to −10,000<!--given-->. Which of the two points will travel further from its curve's best corner?
# > 2. Switch to the forest. How will its two heaps differ from SGD's? Can you get its precision and recall both above 0.94<!--given-->?
# > 3. Click the heaps, and press **Home** and then **End**. Where is the ROC point each time, and which measure breaks down?

# %% slideshow={"slide_type": "fragment"}
from never5.explorers import ThresholdExplorer

both = {"SGD": sgd_scores, "forest": forest_scores}
explorer = ThresholdExplorer(y_train_5, both, images=X_train, classes=("not five", "five"))
explorer

# %% [markdown] slideshow={"slide_type": "slide"}
# <details><summary>What you should have seen</summary>
#
# 1. The PR point. Precision collapses to 35%<!--= precision_score(y_train_5, sgd_scores >= -10000) -->, while the FPR has only reached 17%<!--= (sgd_scores[y_train_5 == 0] >= -10000).mean() --> and the ROC point still looks respectable.
# 2. They are pushed to opposite ends, and barely overlap. A threshold of 0.31<!--given--><!--true min(precision_score(y_train_5, forest_scores >= 0.31), recall_score(y_train_5, forest_scores >= 0.31)) > 0.94 --> will do it. No threshold brings SGD near that.
# 3. **Home** makes everything an alarm, like Always5: the top right corner. **End** makes nothing one, like Never5: the bottom left, where precision is undefined.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Baselines and blunders
#
# > **Predict.** What AUC does Never5 get, if we give every image the same score?

# %% slideshow={"slide_type": "fragment"} tags=["reveal"]
never5_auc = roc_auc_score(y_train_5, np.zeros(len(y_train_5)))
never5_auc

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# Never5 gets 0.5<!--= never5_auc -->, not 0, because every pair is a tie and its curve is the diagonal. Its actual answers, all "no", are the bottom left end of that line, with a recall of 0, an FPR of 0 and a false negative rate of 1. A half is the baseline for AUC, whatever the prevalence.

# %% [markdown] slideshow={"slide_type": "slide"}
# Here are two common blunders. Neither raises an error.

# %%
hard_auc = roc_auc_score(y_train_5, sgd_scores >= 0)
flipped_auc = roc_auc_score(y_train_5, forest_votes[:, 0])

print(f"SGD, from its yes and no:  {hard_auc:.3f}")
print(f"The forest, from column 0: {flipped_auc:.3f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# | If you see | The cause | The cure |
# |:--|:--|:--|
# | A curve with one corner, and a low AUC: 0.819<!--= hard_auc --> instead of 0.960<!--= sgd_auc --> | You passed predictions, which have lost the order. | Pass scores. |
# | An AUC far below a half: 0.002<!--= flipped_auc --> instead of 0.998<!--= forest_auc --> | You took the wrong column of `predict_proba`. | Check the order in `model.classes_`. |
# | The same, or `pos_label is not specified`, with labels such as 1 and 2<!--given--> | `roc_auc_score` takes the larger label as positive<!--true roc_auc_score([1, 2], [0.1, 0.9]) == 1 -->, and `roc_curve` will not guess. | Make the target yourself: `y == 1`. |
# | `Only one class is present`, and `nan` | With no positives, or no negatives, there are no pairs. | Use stratified folds, or more data. |

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What AUC does not tell you
#
# **An AUC of 1 does not mean no errors.** It means that some threshold would make none. Yours may be somewhere else.

# %%
toy_truth = np.array([False, False, True, True])
toy_scores = np.array([0.1, 0.2, 0.3, 0.4])

print("AUC:          ", roc_auc_score(toy_truth, toy_scores))
print("Recall at 0.5:", recall_score(toy_truth, toy_scores >= 0.5))

# %% [markdown] slideshow={"slide_type": "slide"}
# **The higher AUC is not always the better model.** The area averages over all thresholds, and you will use only one. Here are two models that each rank four positives (`+`) and four negatives (`-`), highest score first.

# %%
ranks = [8, 7, 6, 5, 4, 3, 2, 1]  # these serve as scores
bold = np.array([1, 1, 1, 0, 0, 0, 0, 1])
steady = np.array([1, 0, 1, 1, 1, 0, 0, 0])

print(f"+++----+  AUC {roc_auc_score(bold, ranks):.2f}")
print(f"+-+++---  AUC {roc_auc_score(steady, ranks):.2f}")

# %% [markdown] slideshow={"slide_type": "fragment"}
# The second has the higher AUC<!--true roc_auc_score(steady, ranks) > roc_auc_score(bold, ranks) -->, and it is the one to use if you must find every positive. But if you cannot afford a single false alarm, the first finds three<!--= bold.argmin() --> positives and the second only one<!--= steady.argmin() -->. Their curves cross. When that happens, compare the models at the operating point that you need.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** A colleague's model gets an AUC of 0.03<!--given--> on plenty of data. What is the most likely reason?
#
# - **a.** The model has learned nothing.
# - **b.** The model has learned a great deal, and the scores or the labels are the wrong way round.
# - **c.** Positives are rare in the data.
# - **d.** The threshold is badly chosen.

# %% tags=["exercise"]
answer = ...

exercise("auc_below_half").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Key points
#
# - A ROC curve plots recall against the false positive rate (one minus the specificity) as the threshold falls.
# - AUC is the chance that a random positive outscores a random negative. Guessing gets a half.
# - AUC needs scores, and judges only their order. It says nothing about your threshold.
# - On rare positives, a fine ROC curve can go with poor precision.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Check yourself
#
# <details><summary>You divide all of SGD's scores by a thousand. What happens to its AUC?</summary>
#
# Nothing. The order is the same, so every pair has the same winner.
#
# </details>
#
# <details><summary>SGD's AUC and its accuracy both round to 0.96<!--= sgd_auc --><!--true round((tn + tp) / len(y_train_5), 2) == 0.96 -->. Are they the same thing?</summary>
#
# No, that is a coincidence. Accuracy is a share of images at one threshold. AUC is a share of pairs, and has no threshold. Never5 gets 0.91<!--= 1 - y_train_5.mean() --> for one and 0.5<!--= never5_auc --> for the other.
#
# </details>
#
# <details><summary>You throw away half of the non-fives, at random. What happens to the ROC curve, and to the PR curve?</summary>
#
# The ROC curve barely moves, since FP and TN both halve. The PR curve rises, since there are half as many false alarms for the same true ones.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ---
#
# {{onward}}

# %% [raw] tags=["vote"]
# expect = "AUC is a kind of accuracy."
# question = "A model that scores payments for fraud has an AUC of 0.9<!--given-->. Which of these must happen about nine times in ten?"
# why = "AUC is a share of pairs. Each of the other three depends on a threshold, and AUC has none."
# options = [
#   { text = "A payment, picked at random, is called rightly.", reveals = "Takes AUC for accuracy." },
#   { text = "A random fraud outscores a random honest one." },
#   { text = "A flagged payment turns out to be a real fraud.", reveals = "Takes AUC for precision, which also depends on the prevalence." },
#   { text = "A real fraud, picked at random, gets flagged.", reveals = "Takes the area for the curve's height at your threshold." },
# ]

# %% tags=["answers"]
from scipy import stats
from sklearn import metrics

from authoring.answers import by_sklearn, in_words, of_numbers

spam, flagged = [1] * 200 + [0] * 800, [0] * 20 + [1] * 300 + [0] * 680
assert metrics.precision_recall_fscore_support(spam, flagged, average="binary")[:2] == (0.6, 0.9)

RIGHT = {
    "false_positive_rate": [
        lambda *counts: 1 - by_sklearn(metrics.recall_score, pos_label=0)(*counts)
    ],
    "fpr_from_precision": [1 - metrics.recall_score(spam, flagged, pos_label=0)],
    "auc": [
        metrics.roc_auc_score,
        lambda y, s: stats.mannwhitneyu(s[y == 1], s[y == 0])[0] / y.sum() / (y == 0).sum(),
    ],
    "auc_below_half": ["b"],
}


REVIEW = {
    "auc": of_numbers(lambda *n: metrics.roc_auc_score(n[10:], n[:10])),
    "false_positive_rate": of_numbers(in_words(lambda *a, **k: metrics.roc_curve(*a, **k)[0][1])),
}
