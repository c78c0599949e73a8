# %% [markdown] slideshow={"slide_type": "slide"}
# # {{title}}
#
# **A missed cancer is worse than a false alarm. How much worse, and where does that put the threshold?**
#
# Part I gave you the measures. Part II takes you from a measure to a decision. In this lesson you will:
#
# - say which measures move when positives get rare, and use Bayes' rule and likelihood ratios to say how far;
# - give each kind of error a cost, and find the cheapest threshold on validation data;
# - explain why that threshold may not suit a model that is trained again.
#
# *About {{minutes}} minutes.*

# %% slideshow={"slide_type": "skip"}
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn import metrics
from sklearn.linear_model import LogisticRegression, SGDClassifier

from never5 import cross_val_predict, load_mnist, plots
from never5.exercises import exercise

plots.use_style()
X, y = load_mnist()
X_train, y_train_5 = X[:60000], y[:60000] == 5

sgd = SGDClassifier(max_iter=1000, tol=1e-3, random_state=42)
scores = cross_val_predict(sgd, X_train, y_train_5, cv=3, method="decision_function")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Bayes' rule, by counting
#
# Start from the sum that you did in lesson 09. SGD flags 65%<!--later = recall --> of fives and 1.3%<!--later = fpr --> of other digits, and we send it 10,000<!--given--> digits of which only 1%<!--given--> are fives.

# %%
recall = (scores[y_train_5 == 1] >= 0).mean()
fpr = (scores[y_train_5 == 0] >= 0).mean()

true_alarms = 100 * recall
false_alarms = 9900 * fpr
print(f"It flags {true_alarms:.0f} of 100 positives, and {false_alarms:.0f} of 9,900 negatives.")
print(f"Precision: {true_alarms / (true_alarms + false_alarms):.2f}")


# %% [markdown] slideshow={"slide_type": "slide"}
# A small share of a big group outnumbers a big share of a small one. Write that sum with shares in place of counts, and it is **Bayes' rule**:
#
# $$\text{precision} = \frac{\text{recall} \times \text{prevalence}}{\text{recall} \times \text{prevalence} + \text{FPR} \times (1 - \text{prevalence})}$$
#
# It turns "how often does a five get flagged?" into "how often is a flagged digit a five?". To treat those two as the same is the **base rate fallacy**, *base rate* being another name for prevalence.

# %% [markdown] slideshow={"slide_type": "fragment"}
# The rule assumes that the recall and the FPR were measured on **a fair sample of each class**: if some negatives were likelier to be picked than others, it can be far out, as lesson 21 shows.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Write Bayes' rule. All three arguments are shares, above 0 and below 1.


# %% tags=["exercise"]
def bayes_precision(recall, fpr, prevalence):
    return ...


exercise("bayes_precision").check(bayes_precision)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Bayes' rule, in odds
#
# Doctors use a shorter form. The **odds** are the positives for each negative, so a chance of 1%<!--given--> is odds of 1 to 99<!--given-->. Each answer from the model multiplies the odds by a **likelihood ratio**: how many times likelier that answer is for a positive than for a negative.
#
# $$\text{odds after} = \text{odds before} \times \text{likelihood ratio}$$
#
# An alarm has the *positive* likelihood ratio, and a "no" has the *negative* one. Specificity, as in lesson 04, is the share of negatives that are cleared.
#
# $$LR_+ = \frac{\text{recall}}{1 - \text{specificity}} \qquad\qquad LR_- = \frac{1 - \text{recall}}{\text{specificity}}$$

# %% slideshow={"slide_type": "slide"}
specificity = 1 - fpr
ratios = {"an alarm": recall / (1 - specificity), "a no": (1 - recall) / specificity}

for result, ratio in ratios.items():
    odds = 1 / 99 * ratio
    chance = odds / (1 + odds)  # from odds back to a share
    print(f"After {result}, the odds are {ratio:.2f} times what they were: a {chance:.2%} chance")

lr_positive, lr_negative = metrics.class_likelihood_ratios(y_train_5, scores >= 0)
print(f"scikit-learn's ratios: {lr_positive:.2f} and {lr_negative:.2f}")

# %% [markdown] slideshow={"slide_type": "fragment"}
# An alarm turns odds of 1 to 99<!--given--> into 52<!--= lr_positive --><!--true np.allclose(list(ratios.values()), [lr_positive, lr_negative]) --> to 99<!--given-->. That is 34%<!--= lr_positive / (lr_positive + 99) --><!--true np.isclose(lr_positive / (lr_positive + 99), true_alarms / (true_alarms + false_alarms)) -->, the precision again. After a "no", the chance of a five is 0.36%<!--= chance -->. So 99.6%<!--= 1 - chance --> of the noes are right, which is the *negative predictive value* (NPV) of lesson 04.

# %% [markdown] slideshow={"slide_type": "notes"}
# That NPV sounds splendid, but Never5's would be 99%<!--= 9900 / 10000 -->. Like precision, it depends on the prevalence. The two ratios do not, though they change with the threshold and the case mix. A ratio of 1 tells you nothing, and the further from 1 the better. So SGD's alarm is strong evidence, and its "no" is weak: it only divides the odds by about three<!--= 1 / lr_negative -->.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Going by the symptoms, a doctor puts the chance that a patient is ill at 60%<!--given-->. She orders a test with a recall of 90%<!--given--> and a specificity of 80%<!--given-->, and it says "no". What is the chance now that the patient is ill? Give a share, to at least two decimal places.

# %% tags=["exercise"]
answer = ...

exercise("chance_after_no").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The same detector, as fives get rare
#
# Let us make fives rare for real. We keep every non-five, and throw away fives at random. No score changes.
#
# > **Predict.** One of the two curves will hardly move. On the other, at a recall of a half, precision starts near 0.9<!--given-->. How low will it go when we keep one five in twenty-five?

# %% slideshow={"slide_type": "slide"}
draws = np.random.default_rng(42).random(len(scores))  # a number from 0 to 1 for each digit
worlds = {}
for share_kept in [1, 0.2, 0.04]:
    keep = (y_train_5 == 0) | (draws < share_kept)
    worlds[f"prevalence {y_train_5[keep].mean():.1%}"] = y_train_5[keep], scores[keep]

# %% tags=["figure:rare_positives", "reveal", "drawing"]
# Draw both curves at each prevalence.
figure, (left, right) = plt.subplots(1, 2, figsize=(8.6, 4))
for (world, (truth, kept_scores)), style in zip(worlds.items(), ["-", "--", ":"]):
    fprs, recalls, _ = metrics.roc_curve(truth, kept_scores)
    left.plot(fprs, recalls, style, color=plots.COLOURS["SGD"], linewidth=1.6, label=world)
    precisions, recalls, _ = metrics.precision_recall_curve(truth, kept_scores)
    right.plot(recalls, precisions, style, color=plots.COLOURS["SGD"], linewidth=1.6)
left.set(title="ROC curves", xlabel="False positive rate", ylabel="Recall")
right.set(title="PR curves", xlabel="Recall", ylabel="Precision")
left.legend(loc="lower right", handlelength=3)
plots.show("Three ROC curves lie on top of each other. The PR curves sink as positives get rare.")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# **ROC stands still while precision collapses**, to about 0.3<!--= precisions[recalls >= 0.5][-1] -->. The ROC curves differ only by the luck of which fives were kept. As in lesson 07, each ROC rate stays within one class, while precision mixes the two. We dropped fives at random, so the case mix is as it was. Had we dropped only the easy ones, the ROC curve would have sunk too<!--true metrics.roc_auc_score(*(each[(y_train_5 == 0) | (scores < np.median(scores[y_train_5 == 1]))] for each in (y_train_5, scores))) < metrics.roc_auc_score(y_train_5, scores) - 0.02 -->.

# %% [markdown] slideshow={"slide_type": "slide"}
# Two more measures are often recommended for rare positives.
#
# **Balanced accuracy** is the mean of the two rows' success rates: recall and specificity. It is the accuracy that you would get if the classes were even.
#
# **Matthews' correlation coefficient** (MCC) measures how well the predictions agree with the truth. It is 1 for a perfect model, about 0 for guessing, and −1<!--given--> for a model that is always wrong. Unlike F1, it uses all four cells, and stays the same if you swap which class is called positive. The top of its fraction sets right answers against wrong ones, and the bottom only keeps the result in range.
#
# $$\text{MCC} = \frac{TP \times TN - FP \times FN}{\sqrt{(TP + FP)(TP + FN)(TN + FP)(TN + FN)}}$$

# %% [markdown] slideshow={"slide_type": "fragment"}
# > **Predict.** As fives get rare, will SGD's accuracy go up or down? And these two?

# %% slideshow={"slide_type": "slide"} tags=["reveal"]
measures = {  # a dictionary can hold functions, to be called later
    "accuracy": metrics.accuracy_score,
    "precision": metrics.precision_score,
    "recall": metrics.recall_score,
    "balanced accuracy": metrics.balanced_accuracy_score,
    "MCC": metrics.matthews_corrcoef,
}

table = pd.DataFrame(columns=list(measures), dtype=float)
for world, (truth, kept_scores) in worlds.items():
    table.loc[world] = [measure(truth, kept_scores >= 0) for measure in measures.values()]
table.round(2)

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# Accuracy *rises* to 99%<!--= table["accuracy"].iloc[2] --> while precision falls to 17%<!--= table["precision"].iloc[2] -->. Balanced accuracy holds still<!--true np.ptp(table["balanced accuracy"]) < 0.03 -->, like the ROC curve, so it too misses that most alarms are now false. MCC falls with precision, from 0.72<!--= table["MCC"].iloc[0] --> to 0.34<!--= table["MCC"].iloc[2] -->.

# %% [markdown] slideshow={"slide_type": "notes"}
# Neither of the new measures is fooled by Never5, whose balanced accuracy is 0.5<!--= metrics.balanced_accuracy_score(y_train_5, np.zeros(60000, bool)) -->. (Its MCC is 0 divided by 0, which scikit-learn reports as 0<!--= metrics.matthews_corrcoef(y_train_5, np.zeros(60000, bool)) -->.) But like F1, each weighs a miss against a false alarm by a rule of its own, and neither rule knows anything about your problem.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** You move a detector, with its threshold, to a place where positives are much rarer but look the same, as do the negatives. Which of these should stay about as they were? Choose all that should.
#
# - **a.** Precision.
# - **b.** Recall.
# - **c.** Balanced accuracy.
# - **d.** MCC.
# - **e.** AUC.
# - **f.** Average precision.

# %% tags=["exercise"]
answer = [...]

exercise("survives_rarity").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Give each error a cost
#
# It is better to do the weighing yourself, in the open. For that we need a problem in which errors matter.
#
# scikit-learn comes with measurements of 569<!--later = len(malignant) --> breast lumps, made from microscope images of their cells by Wolberg, Street and Mangasarian. Each lump is *benign* (harmless) or *malignant* (cancer).

# %%
from sklearn.datasets import load_breast_cancer

cancer = load_breast_cancer(as_frame=True)
print(cancer.target_names)  # the names of class 0 and class 1

# %% [markdown] slideshow={"slide_type": "fragment"}
# There is a trap here: **malignant is coded 0**<!--true cancer.target_names[0] == "malignant" -->. Use the labels as they come, and "recall" would mean the share of *harmless* lumps found. So we make our own target.

# %% [markdown] slideshow={"slide_type": "slide"}
# We will use just two of the measurements, so that the model makes enough errors to study. And before looking at anything, we seal away a test set.

# %%
from sklearn import model_selection

malignant = (cancer.target == 0).to_numpy()
lumps = cancer.data[["mean radius", "mean texture"]]

train_lumps, test_lumps, train_truth, test_truth = model_selection.train_test_split(
    lumps, malignant, test_size=0.3, stratify=malignant, random_state=42
)  # stratify keeps the prevalence the same in both parts
print(f"{len(train_truth)} lumps to train on, of which {train_truth.sum()} are malignant")


# %% [markdown] slideshow={"slide_type": "slide"} choices=["Never raising the alarm", "Always raising it"]
# An alarm sends a patient for more tests. A miss sends her home with cancer. Let us say that **a miss costs ten times as much as a false alarm**. That figure is made up for this lesson: in real life it is a judgement for doctors and patients, and no data set can supply it. Only the ratio matters, so we count in false alarms:
#
# $$\text{cost} = 10 \times FN + 1 \times FP$$
#
# > **Predict.** Which costs less on these lumps: never raising the alarm, or always raising it?


# %% slideshow={"slide_type": "slide"} tags=["reveal"]
def cost(y_true, y_pred):
    if not np.isin([y_true, y_pred], [1, 0, -1]).all():  # words would all count as negative
        raise ValueError("Labels must be True and False, 1 and 0, or 1 and -1.")
    y_true, y_pred = np.asarray(y_true), np.asarray(y_pred)
    misses = ((y_true == 1) & (y_pred != 1)).sum()
    false_alarms = ((y_true != 1) & (y_pred == 1)).sum()
    return 10 * misses + 1 * false_alarms


never_cost = cost(train_truth, np.zeros(len(train_truth)))
always_cost = cost(train_truth, np.ones(len(train_truth)))
print(f"Never:  {never_cost:,}")
print(f"Always: {always_cost:,}")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# By accuracy, "never" is the better of the two, since most lumps are benign<!--true train_truth.mean() < 0.5 -->. By cost it is six<!--= never_cost / always_cost --> times worse. So a model has to beat "always", at 250<!--= always_cost -->.

# %% [markdown] slideshow={"slide_type": "fragment"}
# With costs, **the baseline is the cheaper of never and always**.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Write the cost for any prices. `y_true` and `y_pred` are arrays of `True` and `False`.


# %% tags=["exercise"]
def total_cost(y_true, y_pred, miss_cost, alarm_cost):
    return ...


exercise("total_cost").check(total_cost)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The cheapest threshold
#
# Our model is **logistic regression**. Like SGD, it adds up weighted measurements. It then squeezes the total into an estimated probability, and its `predict` says "malignant" above 0.5<!--given-->. We get out-of-fold probabilities from five folds, and try every threshold in steps of 0.01<!--given-->.
#
# > **Predict.** Will the cheapest threshold be above 0.5<!--given--> or below it? And at 0.5<!--given-->, does the model beat the baseline?

# %% slideshow={"slide_type": "slide"}
model = LogisticRegression()
chances = model_selection.cross_val_predict(
    model, train_lumps, train_truth, cv=5, method="predict_proba"
)[:, 1]

thresholds = np.arange(1, 100) / 100
costs = np.array([cost(train_truth, chances >= threshold) for threshold in thresholds])
cheapest = thresholds[costs.argmin()]  # argmin gives the position of the smallest
default_cost = cost(train_truth, chances >= 0.5)

# %% slideshow={"slide_type": "slide"} tags=["figure:cost_against_threshold", "reveal", "drawing"]
# Draw the cost at each threshold.
shown = thresholds <= 0.8  # beyond this, the misses dwarf the valley
cuts = thresholds[shown]
from_misses = [10 * (chances[train_truth == 1] < cut).sum() for cut in cuts]

ax = plt.subplot(xmargin=0)
ax.fill_between(cuts, costs[shown], color=plots.COLOURS["FP"], label="cost of false alarms")
ax.fill_between(cuts, from_misses, color=plots.COLOURS["FN"], label="cost of misses")
ax.axhline(always_cost, color="grey", linestyle="--", label="always raise the alarm")
ax.plot([cheapest, 0.5], [costs.min(), default_cost], "o", color="black")
ax.text(cheapest, costs.min() + 60, f"{costs.min()} at {cheapest}", ha="center")
ax.text(0.48, default_cost + 20, f"{default_cost} at 0.5", ha="right")
ax.legend(loc="upper left")
ax.set(title="The cost at each threshold, stacked", ylim=(0, None))
ax.set(xlabel="Threshold", ylabel="Cost, in false alarms")
plots.show("The cost is a valley, with false alarms on its left and misses on its right.")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# At 0.5<!--given--> the model is 88%<!--= ((chances >= 0.5) == train_truth).mean() --> accurate, and it costs 307<!--= default_cost -->: *more*<!--true default_cost > always_cost --> than sending everybody for tests. The very same model costs 138<!--= costs.min() --> at a threshold of 0.15<!--= cheapest -->. Dear misses pull the threshold down.

# %% [markdown] slideshow={"slide_type": "notes"} tags=["reveal"]
# Do not make much of a cheapest threshold's second decimal place. The floor of the valley is bumpy, since a single miss adds ten, and other patients would put the lowest bump somewhere else.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["reveal"]
# scikit-learn can do this search for you. `TunedThresholdClassifierCV` wraps a model, and moves the threshold that its `predict` uses. It looks for the highest mark, so we tell it that with our cost, less is better.

# %% tags=["reveal"]
from sklearn.model_selection import TunedThresholdClassifierCV

scorer = metrics.make_scorer(cost, greater_is_better=False)
tuned = TunedThresholdClassifierCV(model, scoring=scorer, thresholds=thresholds, cv=5)
tuned.fit(train_lumps, train_truth)
print(f"Threshold: {tuned.best_threshold_:.2f}")

# %% [markdown] slideshow={"slide_type": "notes"} tags=["reveal"]
# It agrees<!--true tuned.best_threshold_ == cheapest -->, as it should with the same folds and the same candidates. (Leave out `scoring`, and it tunes for balanced accuracy instead<!--true TunedThresholdClassifierCV(model).scoring == "balanced_accuracy" -->.) It has also trained the model again on all the training lumps.

# %% [markdown] slideshow={"slide_type": "slide"}
# Our 138<!--= costs.min() --> was the lowest of many tries, so it is likely to flatter. For a fair figure, we open the test set, once.

# %%
test_costs = {
    "tuned threshold": cost(test_truth, tuned.predict(test_lumps)),
    "default threshold": cost(test_truth, tuned.estimator_.predict(test_lumps)),
    "always": cost(test_truth, np.ones(len(test_truth))),
}
for name, amount in test_costs.items():
    print(f"{name:18} {amount:4}   ({amount / len(test_truth):.2f} for each lump)")

# %% [markdown] slideshow={"slide_type": "fragment"}
# On 171<!--= len(test_truth) --> new lumps the tuned model costs 43<!--= test_costs["tuned threshold"] -->, against the baseline's 107<!--= test_costs["always"] -->. That is 0.25<!--= test_costs["tuned threshold"] / len(test_truth) --> a lump, against 0.35<!--= costs.min() / len(train_truth) --> on validation data. We expected worse, and got better. But there were only two<!--= ((test_truth == 1) & (tuned.predict(test_lumps) == 0)).sum() --> misses, and two more would have made it 0.37<!--= (test_costs["tuned threshold"] + 20) / len(test_truth) -->. Lesson 11 shows how to measure such luck.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Prevalence and cost together
#
# The cheapest threshold depends on both halves of this lesson. This explorer takes SGD's scores, and shows what they would do to 10,000<!--given--> digits at any prevalence and any price.
#
# > **Predict.** Settle on each answer, and then try it.
# >
# > 1. Raise the cost of a miss from 1 to 10<!--given-->. Which way does the cheapest threshold (●) move?
# > 2. Leave it at 10<!--given-->, and lower the prevalence to 1%<!--given-->. Which way now?
# > 3. Set the prevalence to 0.1%<!--given--> and the cost of a miss to 1. By how much can SGD beat Never5?

# %% slideshow={"slide_type": "fragment"}
from never5.explorers import CostExplorer

CostExplorer(y_train_5, scores)

# %% [markdown] slideshow={"slide_type": "slide"}
# <details><summary>What you should have seen</summary>
#
# 1. To the left. When misses are dear, it pays to accept more false alarms.
# 2. Back to the right, to about where it began. Positives ten times as rare undo misses ten times as dear.
# 3. By next to nothing<!--true (0.999 * metrics.roc_curve(y_train_5, scores)[0] + 0.001 * (1 - metrics.roc_curve(y_train_5, scores)[1])).min() > 0.00099 -->. Almost any alarm is more likely false than true, so Never5 is about as cheap as anything. It is only a bad detector if misses matter.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Will the threshold carry over?
#
# We chose a threshold on out-of-fold scores, and handed it to a model trained afresh on all the data. That assumes that the new model's scores mean what the old ones' did. For logistic regression that is reasonable: it has one best fit, which changes little with a few more lumps.
#
# SGD is another matter. In lesson 05, one threshold gave its three folds' models three different recalls. Do they at least share a cheapest threshold? A miss again costs ten.

# %% slideshow={"slide_type": "slide"}
from sklearn.model_selection import StratifiedKFold

by_model = pd.DataFrame(columns=["spread of scores", "cheapest threshold"], dtype=float)
for number, (_, rows) in enumerate(StratifiedKFold(3).split(X_train, y_train_5), start=1):
    truth, fold_scores = y_train_5[rows], scores[rows]
    candidates = np.percentile(fold_scores[truth == 1], range(100))  # spread among the fives
    fold_costs = [cost(truth, fold_scores >= candidate) for candidate in candidates]
    by_model.loc[f"model {number}"] = fold_scores.std(), candidates[np.argmin(fold_costs)]
by_model.round(1)

# %% [markdown] slideshow={"slide_type": "fragment"}
# No: they run from −8,565<!--= by_model["cheapest threshold"].min() --> to −3,249<!--= by_model["cheapest threshold"].max() -->, and even the spread differs (the *standard deviation*: roughly, how far a typical score lies from the mean).

# %% [markdown] slideshow={"slide_type": "slide"}
# SGD nudges its weights after each image, and stops wherever the last few nudges leave it. Pixels run up to 255<!--= X_train.max() -->, so the nudges are large, and each run's scores come out shifted and stretched differently. Training again on all 60,000<!--= len(X_train) --> digits is a fourth run, with half as much data again, and nothing ties its scores to any of these three. By default `TunedThresholdClassifierCV` trains again too, so it has the same trouble.

# %% [markdown] slideshow={"slide_type": "fragment"}
# There are two cures. Train once, and choose the threshold for that very model on digits that it has not seen. (Its options `cv="prefit", refit=False` do this.) Or first turn the scores into *calibrated* probabilities, which mean the same for every model. That is lesson 12.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Key points
#
# - If the case mix stays the same, recall, specificity, AUC, balanced accuracy and likelihood ratios do not depend on the prevalence. Precision, NPV, F1, average precision, MCC and accuracy do.
# - Bayes' rule gives the precision and the NPV at any prevalence: the odds before, times a likelihood ratio, are the odds after.
# - Put a cost on each error, and choose the cheapest threshold on validation data. Beat the cheaper of never and always.
# - A threshold belongs to one model's scores, one prevalence and one set of costs.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Check yourself
#
# <details><summary>You double both costs. What happens to the cheapest threshold?</summary>
#
# Nothing. Every total doubles, so the same one is lowest.
#
# </details>
#
# <details><summary>Could a screening clinic use our threshold for everyone who walks in?</summary>
#
# No. Here 37%<!--= malignant.mean() --> of the lumps are malignant, because these were patients already under investigation. Among the public, cancer is far rarer, and its early cases may look different too.
#
# </details>
#
# <details><summary>Choosing the threshold with the best balanced accuracy assumes a cost. What is it?</summary>
#
# That missing *all* the positives is as bad as flagging *all* the negatives. So if there are ten negatives to each positive, it prices a miss at ten false alarms, whether you meant that or not.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Sources
#
# - Matthews (1975<!--given-->), "Comparison of the predicted and observed secondary structure of T4 phage lysozyme", *Biochimica et Biophysica Acta*.
# - Brodersen, Ong, Stephan and Buhmann (2010<!--given-->), "The balanced accuracy and its posterior distribution", *ICPR*.
# - Elkan (2001<!--given-->), "The foundations of cost-sensitive learning", *IJCAI*.
# - The lumps: Street, Wolberg and Mangasarian (1993<!--given-->), "Nuclear feature extraction for breast tumor diagnosis", *IS&T/SPIE Electronic Imaging*.
#
# ---
#
# {{onward}}

# %% [raw] tags=["vote"]
# expect = "Precision belongs to the model, and goes wherever the model goes."
# question = "Where half the people are ill, a test has a precision and a recall of 90%<!--= precision(45, 5, 5, 45) -->. It moves, unchanged, to a town where 1%<!--given--> are ill. The ill and the healthy each look as they did before. What happens?"
# why = "Of 1,000<!--given--> people, it flags 9<!--= 1000 * 0.01 * 0.9 --> of the 10<!--= 1000 * 0.01 --> who are ill, and 99<!--= 990 * 5 / 50 --> who are not. Recall is still 90%<!--= recall(891, 99, 1, 9) -->, and precision is 8%<!--= precision(891, 99, 1, 9) -->."
# options = [
#   { text = "Precision falls, and recall stays." },
#   { text = "Both stay, since the test is the same.", reveals = "Ignores the prevalence: the base rate fallacy." },
#   { text = "Recall falls, and precision stays.", reveals = "Thinks that each positive is harder to spot when they are rare." },
#   { text = "Both fall.", reveals = "Thinks that the test itself has got worse." },
# ]

# %% tags=["answers"]
import numpy as np
from sklearn import metrics

from authoring.answers import by_sklearn, cost_of_errors, cost_of_plan, of_numbers

RIGHT = {
    "bayes_precision": [
        lambda r, f, p: by_sklearn(metrics.precision_score)(1, f * (1 - p), 1, r * p)
    ],
    "chance_after_no": [0.16, 1 - by_sklearn(metrics.precision_score, pos_label=0)(32, 8, 6, 54)],
    "survives_rarity": [list("bce")],
    "total_cost": [
        lambda t, p, miss, alarm: (
            metrics.confusion_matrix(t, p, labels=[False, True]).ravel() @ [0, alarm, miss, 0]
        )
    ],
}


def cheapest_threshold(*n):
    costs = {t: cost_of_errors(n[10:20], np.array(n[:10]) >= t, n[20], n[21]) for t in n[:10]}
    (cheapest,) = [t for t, cost in costs.items() if cost == min(costs.values())]
    return cheapest


REVIEW = {
    "cheapest_threshold": of_numbers(cheapest_threshold),
    "total_cost": of_numbers(lambda *n: cost_of_plan([1, 1, 0, 0], *n)),
}
