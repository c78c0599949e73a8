# %% [markdown] slideshow={"slide_type": "slide"}
# # {{title}}
#
# **SGD's precision is 84%<!--later = precision_score(y_train_5, scores >= 0) -->. You need 90%<!--given-->. Can you have it without training a new model, and what will it cost?**
#
# In this lesson you will:
#
# - find the score behind each yes or no, and move the threshold that cuts it;
# - choose the threshold that gives the precision you need;
# - read a precision–recall curve, and sum it up as average precision.
#
# *About {{minutes}} minutes.*

# %% slideshow={"slide_type": "skip"}
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.linear_model import SGDClassifier
from sklearn.metrics import precision_score, recall_score

from never5 import cross_val_predict, fit_then_predict, load_mnist, plots
from never5.exercises import exercise

plots.use_style()
X, y = load_mnist()
X_train, y_train = X[:60000], y[:60000]
y_train_5 = y_train == 5

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Behind each answer is a score
#
# Remember how SGD decides: it multiplies each pixel by a weight and adds up. That total is the image's **score**, and a higher score means more like a five. (From here on, a score belongs to one image. It is not a mark for the model, except in names such as *F1 score*.) The model says "five" when the score clears a **threshold**, which `predict` fixes at zero.

# %% [markdown] slideshow={"slide_type": "notes"}
# A fitted model hands over its scores through `decision_function`. In your own project you would write `sgd.fit(X_train, y_train_5).decision_function(X_train[:12])`. `fit_then_predict` does just that, from a stored result, to spare you the wait. The captions are made by a [comprehension](labs/primer.ipynb#Zip-and-comprehensions), which is a loop that builds a list.

# %%
sgd = SGDClassifier(max_iter=1000, tol=1e-3, random_state=42)
first_scores = fit_then_predict(sgd, X_train, y_train_5, X_train[:12], method="decision_function")

captions = [f"{score:,.0f}" for score in first_scores]
plots.digits(X_train[:12], captions)
plots.show("Twelve digits above their scores. Only the two fives score above zero.")

# %% [markdown] slideshow={"slide_type": "fragment"}
# Only the two<!--= (first_scores > 0).sum() --><!--true ((first_scores > 0) == y_train_5[:12]).all() --> fives score above zero. The first gets 2,164<!--= first_scores[0] -->, so a threshold of 3,000<!--given--> would turn it away. The scores have no unit, and they are not probabilities. What matters is their order.

# %% [markdown] slideshow={"slide_type": "notes"}
# That model has learned from these very images, so it is no use for measuring. For that we want an out-of-fold score for every image, and `cross_val_predict` gives those when we name the method.

# %% slideshow={"slide_type": "notes"}
scores = cross_val_predict(sgd, X_train, y_train_5, cv=3, method="decision_function")
scores.shape

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A dozen digits, by hand
#
# Here are twelve of the images, picked to make the point and lined up by score. Five<!--later = dozen_truth.sum() --> of them are fives. Everything to the right of the threshold is called a five.

# %% [markdown] slideshow={"slide_type": "notes"}
# An array of positions in square brackets picks out the items at those positions. [`argsort`](labs/primer.ipynb#Sorting) gives the positions that would put an array in order.

# %% slideshow={"slide_type": "notes"}
dozen = np.array([47, 48, 102, 145, 219, 254, 259, 376, 499, 3932, 15637, 22229])
dozen = dozen[np.argsort(scores[dozen])]  # lowest score first
dozen_truth, dozen_scores = y_train_5[dozen], scores[dozen]

# %%
plots.threshold_rows(X_train[dozen], dozen_truth, dozen_scores, [0])
plots.show("The dozen in order of score. Of the six right of the threshold, four are fives.")

# %% [markdown] slideshow={"slide_type": "fragment"}
# Six<!--= (dozen_scores >= 0).sum() --> digits are right of the line, and four<!--= dozen_truth[dozen_scores >= 0].sum() --> of those are fives. So the precision is four out of six, and the recall is four out of five.
#
# > **Predict.** Picture the line further right, at 6,000<!--given-->. Count the precision and recall. Then picture it further left, at −4,000<!--given-->, and count again.

# %% slideshow={"slide_type": "slide"} tags=["figure:threshold_walk", "reveal"]
plots.threshold_rows(X_train[dozen], dozen_truth, dozen_scores, [6000, 0, -4000])
plots.show("The dozen at three thresholds, with each digit marked as TN, FP, FN or TP.")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# At 6,000<!--given--> every alarm is right, but only two<!--= (dozen_scores >= 6000).sum() --><!--true dozen_truth[dozen_scores >= 6000].all() --> of the five fives are found. At −4,000<!--given--> all five are found<!--true (dozen_scores[dozen_truth] >= -4000).all() -->, at the price of four<!--= (~dozen_truth & (dozen_scores >= -4000)).sum() --> false alarms.

# %% [markdown] slideshow={"slide_type": "fragment"}
# No place for the line avoids both kinds of error, because the model has put some non-fives above some fives. **The threshold does not make the model better. It chooses which mistakes you get.** That is the **precision–recall trade-off**.

# %% [markdown] slideshow={"slide_type": "slide"} choices=["Yes", "No"]
# Let us walk the line along the whole row, stopping at each digit. A score exactly on the threshold counts as an alarm, so the comparison is `>=`.
#
# > **Predict.** As the threshold rises, will precision go up at every step?

# %% slideshow={"slide_type": "slide"} tags=["reveal"]
walk = pd.DataFrame(columns=["alarms", "true alarms"])
for threshold in dozen_scores:
    alarms = dozen_scores >= threshold
    walk.loc[threshold] = alarms.sum(), (alarms & (dozen_truth == 1)).sum()

walk["precision"] = walk["true alarms"] / walk["alarms"]  # a new column, from two others
walk["recall"] = walk["true alarms"] / (dozen_truth == 1).sum()
walk.rename(index=round).rename_axis(columns="threshold").round(2)


# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# Read down the last column. **Recall never rises**<!--true walk["recall"].is_monotonic_decreasing -->: a higher threshold only takes alarms away, so it cannot find a new five.
#
# Precision mostly rises, but not always. Between the thresholds 3,685<!--= dozen_scores[8] --> and 5,071<!--= dozen_scores[9] --> it drops from 0.75<!--= walk["precision"].iloc[8] --> to 0.67<!--= walk["precision"].iloc[9] -->, because the alarm we gave up was a true one. On such a step, precision and recall get worse together.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Turn an array of scores into an array of predictions. A score equal to the threshold counts as positive.


# %% tags=["exercise"]
def predict_at(scores, threshold):
    return ...


exercise("predict_at").check(predict_at)

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** You raise the threshold and change nothing else. Which of these are true? Choose all that are.
#
# - **a.** Recall can rise.
# - **b.** The number of false positives cannot rise.
# - **c.** Precision always rises.
# - **d.** Precision can fall.
# - **e.** The scores change.

# %% tags=["exercise"]
answer = [...]  # letters in quotes, such as ["a", "e"]

exercise("raise_threshold").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## All the digits
#
# With 60,000<!--= len(scores) --> images, the row of digits becomes two heaps: one of non-fives and one of fives. Each bar counts the images whose scores fall in its range. The threshold cuts both, and the four pieces are the four cells of the confusion matrix.

# %% tags=["figure:score_histograms"]
plots.score_histograms(y_train_5, scores, threshold=0)
plots.show("Histograms of the scores of non-fives and fives. They overlap at the threshold.")

# %% [markdown] slideshow={"slide_type": "notes"}
# Those are the counts of lesson 03. Mind the two vertical scales: the upper heap holds ten<!--= (~y_train_5).sum() / y_train_5.sum() --> times as many images as the lower, so its thin gold tail is still 687<!--= (~y_train_5 & (scores >= 0)).sum() --> false alarms.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Drag the threshold

# %% [markdown] slideshow={"slide_type": "notes"}
# Now take hold of that line in the explorer below, and drag it across the heaps. Beneath them are the digits nearest the threshold, on either side of it. The ◀ and ▶ buttons move it past one digit at a time. (The PR curve comes later in this lesson, F1 in lesson 06, and the ROC curve in lesson 07.)

# %% [markdown]
# > **Predict.** Settle on each answer, and then try it.
# >
# > 1. Press ▶ a few times. When a digit marked FP crosses the line, what is it marked next? Which of precision and recall can that change?
# > 2. Drag left until SGD finds 90%<!--given--> of the fives. Roughly what share of its alarms will be right?
# > 3. Type a threshold of 15,000<!--given-->, and choose the FP cell. These are the non-fives that SGD is surest about. Will they look like fives to you?

# %% slideshow={"slide_type": "fragment"}
from never5.explorers import ThresholdExplorer

explorer = ThresholdExplorer(y_train_5, scores, images=X_train, classes=("not five", "five"))
explorer

# %% [markdown] slideshow={"slide_type": "slide"}
# <details><summary>What you should have seen</summary>
#
# 1. It becomes a TN. A digit's truth never changes, so it stays in its row of the matrix. Precision rises a hair, and recall stays put. A TP becomes an FN, and lowers both.
# 2. About half: 52%<!--later = precisions[recalls >= 0.9][-1] -->. The line has reached the flank of the big grey heap, where each step takes in far more non-fives than fives.
# 3. Only 23<!--= (~y_train_5 & (scores >= 15000)).sum() --> are left, and you would take few of them for a five. A high score means that the ink lies where the stencil wants it, and no more.
#
# </details>

# %% [markdown] slideshow={"slide_type": "notes"} tags=["jupyterlab"]
# In a new cell, `explorer.threshold` tells you where you left the line, and `explorer.threshold = 3000` moves it.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Every threshold at once
#
# `precision_recall_curve` does our walk for every distinct score at once.

# %%
from sklearn.metrics import precision_recall_curve

precisions, recalls, thresholds = precision_recall_curve(y_train_5, scores)
len(precisions), len(recalls), len(thresholds)

# %% [markdown] slideshow={"slide_type": "fragment"}
# There is one more precision and recall than there are thresholds<!--true len(precisions) == len(thresholds) + 1 -->. scikit-learn adds a last point, with precision 1 and recall 0, to finish the curve neatly, and no threshold goes with it. To plot against the thresholds, drop it with `[:-1]`, which means "all but the last". (If you see `x and y must have same first dimension`, this is why.)

# %% slideshow={"slide_type": "slide"} tags=["drawing"]
# Draw precision and recall against the threshold.
figure, ax = plt.subplots()
for name, values, height in [("precision", precisions, 0.16), ("recall", recalls, 0.87)]:
    colour = plots.COLOURS[name]
    ax.plot(thresholds, values[:-1], color=colour)
    ax.text(0.03, height, name, color=colour, weight="bold", transform=ax.transAxes)
ax.axvline(0, color="grey", linestyle=":")
ax.set_xlim(np.quantile(scores, 0.05), scores.max())  # zoom in: little changes further left
ax.set(title="Raising the threshold buys precision with recall", xlabel="Threshold", ylabel="Share")
plots.show("As the threshold rises, recall falls smoothly to 0 and precision climbs jaggedly.")

# %% [markdown] slideshow={"slide_type": "notes"}
# At the far left everything is an alarm, as with Always5: recall is 1, and precision is the prevalence. At the far right only a handful of alarms remain, so a single non-five among them is enough to jolt the precision. That is the dip you saw in the dozen, over and over.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Precision to order
#
# Now for our 90%<!--given-->. Many thresholds reach it. We want the *lowest*, since any higher one gives away recall for precision that nobody asked for. `np.flatnonzero` lists the positions of the `True`s, and we take the first.
#
# > **Predict.** At zero, precision is 84%<!--= precision_score(y_train_5, scores >= 0) --> and recall is 65%<!--= recall_score(y_train_5, scores >= 0) -->. How much recall will be left at 90%<!--given--> precision?

# %% slideshow={"slide_type": "fragment"} tags=["reveal"]
enough = precisions[:-1] >= 0.90  # True or False for each threshold
first = np.flatnonzero(enough)[0]
threshold_90 = thresholds[first]
y_pred_90 = scores >= threshold_90

print(f"Threshold: {threshold_90:,.0f}")
print(f"Precision: {precision_score(y_train_5, y_pred_90):.3f}")
print(f"Recall:    {recall_score(y_train_5, y_pred_90):.3f}")


# %% [markdown] slideshow={"slide_type": "notes"} tags=["reveal"]
# Six<!--= 100 * (precisions[first] - precision_score(y_train_5, scores >= 0)) --> points of precision cost 17<!--= 100 * (recall_score(y_train_5, scores >= 0) - recalls[first]) --> points of recall. At 48%<!--= recalls[first] -->, the detector now misses more fives than it finds. A high precision is often easy to arrange, so when someone boasts of one, ask at what recall.

# %% [markdown] slideshow={"slide_type": "slide"}
# Two cautions go with this recipe.
#
# - **Never copy a threshold from a book.** Our 3,370<!--= threshold_90 --> belongs to these scores. Another model's scores may all lie between −5<!--given--> and 5<!--given-->, and then it would select nothing.
# - **Keep the `>=`.** The threshold is itself one of the scores. With `>` you drop every case tied with it, and may no longer have the precision you chose.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Make the recipe a function. Return the lowest of the scores that, used as the threshold, gives a precision of at least `target`. You may assume that one does.


# %% tags=["exercise"]
def threshold_for_precision(y_true, scores, target):
    return ...


exercise("threshold_for_precision").check(threshold_for_precision)


# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** A clinic orders the other way round: it needs a *recall* of at least `target`, with as few alarms as possible. Return the one of the scores that it should use as its threshold. `target` is above 0, and there is at least one real positive.


# %% tags=["exercise"]
def threshold_for_recall(y_true, scores, target):
    return ...


exercise("threshold_for_recall").check(threshold_for_recall)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Does the threshold survive retraining?
#
# Our scores came from three models, one for each fold. They were trained in the same way on much the same data, so you might expect one threshold to suit all three. Let us try ours on each fold separately.

# %% slideshow={"slide_type": "slide"}
from sklearn.model_selection import StratifiedKFold

# The same folds as cv=3. split gives the rows to learn from, which _ discards, and those held out.
folds = [rows for _, rows in StratifiedKFold(3).split(X_train, y_train_5)]

by_model = pd.DataFrame(columns=["precision", "recall"], dtype=float)
for number, rows in enumerate(folds, start=1):  # enumerate numbers them
    truth, alarms = y_train_5[rows], y_pred_90[rows]
    precision = precision_score(truth, alarms, zero_division=np.nan)
    by_model.loc[f"model {number}"] = precision, recall_score(truth, alarms)
by_model.round(2)

# %% [markdown] slideshow={"slide_type": "slide"}
# It does not survive. The same threshold gives one model a precision of 98%<!--= by_model["precision"].max() --> and another 85%<!--= by_model["precision"].min() -->, with recalls from 23%<!--= by_model["recall"].min() --> to 75%<!--= by_model["recall"].max() -->. SGD's scores shift each time that it is trained, and our 90%<!--= precision_score(y_train_5, y_pred_90) --> is a blend of three very different results. Blending also makes the trade-off look worse than it is: given a threshold of its own, each of the three keeps over 60%<!--given--><!--true all(r[p >= 0.9].max() > 0.6 for p, r, _ in (precision_recall_curve(y_train_5[f], scores[f]) for f in folds)) --> recall at 90%<!--given--> precision.
#
# We will go on **pooling** the three folds' scores into one list, as is usual, because it gives one curve to study. But before you rely on a threshold, **check it on held-out data, with the very model that you will use.**

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The precision–recall curve
#
# A threshold means nothing outside its own model, so it is usual to leave it out and plot precision directly against recall. Each point of this **precision–recall curve**, or PR curve, is one threshold. The curve is the menu of everything these scores can do, and the point you pick is your **operating point**. `PrecisionRecallDisplay` draws it from the truth and the scores, and we mark two points on it.

# %% slideshow={"slide_type": "slide"} tags=["figure:pr_curve"]
from sklearn.metrics import PrecisionRecallDisplay

PrecisionRecallDisplay.from_predictions(y_train_5, scores, name="SGD", plot_chance_level=True)

at_zero = (thresholds < 0).sum()  # the position of the first threshold that is not below zero
plt.plot(recalls[first], precisions[first], "ko", label="90% precision")
plt.plot(recalls[at_zero], precisions[at_zero], "ks", label="threshold 0")
plt.legend(loc="upper left", bbox_to_anchor=(1, 1))
plt.title("The last fives are the most expensive")
plt.gca().set(xlabel="Recall", ylabel="Precision")
plots.show("SGD's PR curve sags as recall grows, and then falls steeply to the prevalence.")

# %% [markdown] slideshow={"slide_type": "notes"}
# High thresholds are on the left and low ones on the right. A perfect model would run along the top to the far corner, and guessing would follow the dashed line, where precision equals the prevalence. (The next section explains the AP in the legend.) The notch at the far left comes from the few highest scores, where one false alarm counts for a lot. After that, ours sags gently and then falls off a cliff: to find 99%<!--given--> of the fives, you would have to accept a precision of 12%<!--= precisions[recalls >= 0.99][-1] -->.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The curve in one number
#
# Go down the list from the highest score to the lowest. Each time you meet a real five, note the precision so far. (Cases with equal scores are passed together, in one step.) The mean of those notes is the **average precision** (AP). In the dozen, the fives stand first, second, fourth, sixth and ninth from the right<!--true list(12 - np.flatnonzero(dozen_truth)) == [9, 6, 4, 2, 1] -->:

# %%
notes = []
for score in dozen_scores[dozen_truth == 1][::-1]:  # [::-1] reverses: highest first
    so_far = dozen_truth[dozen_scores >= score]
    notes.append(so_far.mean())
    print(f"Precision so far: {so_far.sum()} out of {len(so_far)}")

# %% [markdown] slideshow={"slide_type": "slide"}
# Take the mean of those notes, and compare it with scikit-learn's answer.

# %%
from sklearn.metrics import average_precision_score

by_hand = np.mean(notes)
print(f"The dozen, by hand:         {by_hand:.3f}")
print(f"The dozen, by scikit-learn: {average_precision_score(dozen_truth, dozen_scores):.3f}")
print(f"All the digits:             {average_precision_score(y_train_5, scores):.3f}")

# %% [markdown] slideshow={"slide_type": "fragment"}
# The two ways agree<!--true np.isclose(by_hand, average_precision_score(dozen_truth, dozen_scores)) -->. SGD's AP of 0.81<!--= average_precision_score(y_train_5, scores) --> is the average height of its PR curve, and so the area under it. Perfect is 1, and guessing gets about the prevalence, here 0.09<!--= y_train_5.mean() -->.

# %% [markdown] slideshow={"slide_type": "slide"}
# You will see code that gets this area another way, with scikit-learn's general `auc` function, which joins the points with straight lines. That can flatter a model badly. Try it on a model that gives every case the same score, with 10%<!--later = toy_truth.mean() --> positives:

# %%
from sklearn.metrics import auc

toy_truth = np.arange(100) < 10  # arange counts from 0 to 99, so the first ten are True
toy_scores = np.zeros(100)
toy_precisions, toy_recalls, _ = precision_recall_curve(toy_truth, toy_scores)

print(f"Average precision:    {average_precision_score(toy_truth, toy_scores):.2f}")
print(f"With a straight line: {auc(toy_recalls, toy_precisions):.2f}")

# %% [markdown] slideshow={"slide_type": "fragment"}
# The model knows nothing, and AP rightly gives it the prevalence, 0.10<!--= average_precision_score(toy_truth, toy_scores) -->. The straight line runs up to the added point at precision 1, through results that the model cannot deliver, and awards it 0.55<!--= auc(toy_recalls, toy_precisions) -->.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Key points
#
# - Most classifiers compute a score and compare it with a threshold. The threshold is yours to set.
# - As it rises, recall can only fall or stay the same. Precision tends to rise, but can dip.
# - For a required precision, take the lowest threshold that reaches it, and report the recall there.
# - The PR curve shows every operating point. Average precision sums it up, and its baseline is the prevalence.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Check yourself
#
# <details><summary>Your detector misses too much. Which way do you move the threshold?</summary>
#
# Down. More cases become alarms, so more positives are found, and you pay in false alarms.
#
# </details>
#
# <details><summary>You need more precision and more recall than any point on the curve offers. What now?</summary>
#
# You need a different curve: a better model, better features or more data. A threshold only moves you along the curve that you have. Lesson 07 brings in a better model.
#
# </details>
#
# <details><summary>What happens to precision and recall above the highest score?</summary>
#
# There are no alarms, so you have rebuilt Never5. Recall is 0 and precision is undefined.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ---
#
# {{onward}}

# %% [raw] tags=["vote"]
# expect = "Raising the threshold always raises precision."
# question = "A detector raises 10<!--given--> alarms, and 8<!--given--> are true. You raise the threshold just enough to lose one alarm, and it is a true one. What happens?"
# why = "Precision goes from 0.80<!--= precision(50, 2, 0, 8) --> to 0.78<!--= precision(50, 2, 1, 7) -->, and there is one more miss. The trade-off is a tendency, and a single step can break it."
# options = [
#   { text = "Precision rises, and recall falls.", reveals = "Takes the trade-off for a law of every step." },
#   { text = "Both rise.", reveals = "Thinks that a stricter model is a better one." },
#   { text = "Precision falls, and recall stays the same.", reveals = "Forgets that the lost alarm becomes a miss." },
#   { text = "Both fall.<!--true precision(50, 2, 1, 7) < precision(50, 2, 0, 8) and recall(50, 2, 1, 7) < recall(50, 2, 0, 8) -->" },
# ]

# %% tags=["answers"]
import numpy as np
from sklearn import metrics

from authoring.answers import of_numbers


def lowest_threshold(y_true, scores, target):
    precisions, _, thresholds = metrics.precision_recall_curve(y_true, scores)
    return thresholds[(precisions >= target).argmax()]


def highest_threshold(y_true, scores, target):
    _, recalls, thresholds = metrics.precision_recall_curve(y_true, scores)
    return thresholds[recalls[:-1] >= target][-1]


def by_rank(y_true, scores, target):
    positives = np.sort(scores[y_true == 1])
    return positives[-int(np.ceil(target * len(positives)))]


RIGHT = {
    "predict_at": [lambda s, t: np.where(s < t, 0, 1)],
    "raise_threshold": [["d", "b"], {"b", "d"}, "b and d", "B, D", ["b, d"]],
    "threshold_for_precision": [lowest_threshold],
    "threshold_for_recall": [highest_threshold, by_rank],
}


def lowest_of_ten(*n):
    precisions, _, thresholds = metrics.precision_recall_curve(n[10:20], n[:10])
    return thresholds[precisions[:-1] >= n[20] / 100].min()


REVIEW = {
    "lowest_threshold": of_numbers(lowest_of_ten),
    "recall_at": of_numbers(lambda *n: metrics.recall_score(n[10:20], np.array(n[:10]) >= n[20])),
}
