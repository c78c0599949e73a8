# %% [markdown] slideshow={"slide_type": "slide"}
# # {{title}}
#
# **One detector has the better precision and another the better recall. If you must rank them by one number, what should it be?**
#
# In this lesson you will:
#
# - see why the ordinary average of precision and recall rewards cheats;
# - compute F1, and find the threshold that makes it highest;
# - say what F1 assumes, and when not to use it.
#
# *About {{minutes}} minutes.*

# %% slideshow={"slide_type": "skip"}
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.linear_model import SGDClassifier
from sklearn.metrics import precision_recall_curve, precision_score, recall_score

from never5 import cross_val_predict, load_mnist, plots
from never5.exercises import exercise

plots.use_style()
X, y = load_mnist()
X_train, y_train = X[:60000], y[:60000]
y_train_5 = y_train == 5

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The obvious answer fails
#
# Why not add the two and halve the sum? Try it on these three detectors.
#
# - **Modest** is so-so at both: its precision and recall are each 0.5<!--given-->.
# - **Always5** calls everything a five. Its recall is 1, and its precision is the prevalence, 0.09<!--= y_train_5.mean() -->.
# - **The tumour screen** of lesson 03 has a precision of 0.5<!--given--> and a recall of 0.1<!--given-->.
#
# We will put them in a [table](labs/primer.ipynb#Tables), with a row for each.
#
# > **Predict.** Which has the highest average?

# %% slideshow={"slide_type": "slide"} tags=["reveal"]
means = pd.DataFrame(
    {"precision": [0.5, y_train_5.mean().round(2), 0.5], "recall": [0.5, 1.0, 0.1]},
    index=["Modest", "Always5", "Tumour screen"],
)
p, r = means["precision"], means["recall"]  # two columns, picked by name

means["arithmetic"] = (p + r) / 2  # works row by row, and adds a column
means.round(3)

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# Always5 wins<!--true means["arithmetic"].idxmax() == "Always5" -->, without looking at a pixel. The ordinary average, or **arithmetic mean**, lets a perfect mark on one side make up for a dreadful one on the other. And a perfect recall is free.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Three ways to take a mean
#
# We want a mean that is high only when *both* numbers are. There are two classic candidates. With $P$ for precision and $R$ for recall, the **geometric mean** multiplies them and takes the square root, $\sqrt{P \times R}$. The **harmonic mean** turns each upside down, averages those, and turns the result back:
#
# $$\text{harmonic mean} = \frac{2}{\dfrac{1}{P} + \dfrac{1}{R}}$$
#
# A small number turned upside down is huge, so it dominates that sum.
#
# > **Predict.** Which of the three detectors will the harmonic mean put first, and which last?

# %% slideshow={"slide_type": "slide"} tags=["reveal"]
means["geometric"] = np.sqrt(p * r)
means["harmonic"] = 2 / (1 / p + 1 / r)
means.round(3)

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# When precision and recall are equal, all three means agree. When they differ, the harmonic mean is the sternest: it puts Modest first<!--true means["harmonic"].idxmax() == "Modest" --> and Always5 last<!--true means["harmonic"].idxmin() == "Always5" -->, with just 0.165<!--= means.loc["Always5", "harmonic"] --> to the tumour screen's 0.167<!--= means.loc["Tumour screen", "harmonic"] -->.

# %% [markdown] slideshow={"slide_type": "slide"}
# To see the whole pattern, hold recall at a perfect 1 and let precision slide.

# %% tags=["figure:three_means", "drawing"]
# Draw the three means.
slide = np.linspace(0.001, 1, 500)  # 500 evenly spaced precisions

ax = plt.subplot()
ax.plot(slide, (slide + 1) / 2, color="grey", linestyle=":", label="arithmetic")
ax.plot(slide, np.sqrt(slide * 1), color="grey", linestyle="--", label="geometric")
ax.plot(slide, 2 / (1 / slide + 1 / 1), color=plots.COLOURS["F1"], label="harmonic")
ax.legend(loc="lower right", handlelength=3)
ax.set(title="How much does a perfect recall make up for?", xlim=(0, 1), ylim=(0, 1.02))
ax.set(xlabel="Precision, with recall held at 1", ylabel="Mean of the two")
plots.show("As precision falls to 0, the arithmetic mean stops at a half. The others fall to 0.")

# %% [markdown] slideshow={"slide_type": "fragment"}
# However bad the precision gets, the arithmetic mean never drops below a half. The harmonic mean follows the weaker number all the way down.

# %% [markdown] slideshow={"slide_type": "slide"}
# The harmonic mean of precision and recall is called the **F1 score**. It runs from 0 to 1, and is usually written in this form, which is the same formula tidied up:
#
# $$F_1 = \frac{2 \times P \times R}{P + R}$$

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Write F1. You may assume that both arguments are above zero.


# %% tags=["exercise"]
def f1(precision, recall):
    return ...


exercise("f1").check(f1)

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** A paper reports an F1 of 0.72<!--given--> for spotting complaints, on emails of which 60%<!--given--> are complaints. Before you are impressed: what is the highest F1 that you could get by giving every email the same answer?

# %% tags=["exercise"]
answer = ...

exercise("f1_without_looking").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"} choices=["Above", "Below"]
# ## The 5-detector's F1
#
# > **Predict.** SGD's precision is 0.84<!--later = sgd_precision --> and its recall is 0.65<!--later = sgd_recall -->. Will its F1 be above or below the point halfway between them?

# %% slideshow={"slide_type": "fragment"} tags=["reveal"]
sgd = SGDClassifier(max_iter=1000, tol=1e-3, random_state=42)
y_pred = cross_val_predict(sgd, X_train, y_train_5, cv=3)
sgd_precision = precision_score(y_train_5, y_pred)
sgd_recall = recall_score(y_train_5, y_pred)

print(f"Halfway: {(sgd_precision + sgd_recall) / 2:.3f}")
print(f"F1:      {2 * sgd_precision * sgd_recall / (sgd_precision + sgd_recall):.3f}")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# Below, as it always is when the two differ. But only a little, since neither is very weak.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["reveal"]
# scikit-learn's `f1_score` does the same sum<!--later true np.isclose(f1_score(y_train_5, y_pred), 2 / (1 / sgd_precision + 1 / sgd_recall)) -->. Let us ask it about Never5 too.

# %% tags=["reveal"]
from sklearn.metrics import f1_score

never5_pred = np.zeros(len(y_train_5), dtype=bool)

print(f"SGD:    {f1_score(y_train_5, y_pred):.3f}")
print(f"Never5: {f1_score(y_train_5, never5_pred):.3f}")


# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# Accuracy put these two five<!--= 100 * ((y_pred == y_train_5).mean() - (never5_pred == y_train_5).mean()) --> points apart. F1 leaves no doubt.

# %% [markdown] slideshow={"slide_type": "slide"}
# But how can Never5 have an F1 of 0<!--= f1_score(y_train_5, never5_pred) --> when its precision is undefined? Write the harmonic mean in counts, and the troublesome fraction drops out:
#
# $$\frac{1}{P} + \frac{1}{R} = \frac{TP + FP}{TP} + \frac{TP + FN}{TP}$$
#
# F1 is two divided by that sum, so:
#
# $$F_1 = \frac{2 \times TP}{2 \times TP + FP + FN}$$

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Write F1 from the four counts. It must work for a model like Never5, where TP and FP are both 0.


# %% tags=["exercise"]
def f1_from_counts(tn, fp, fn, tp):
    return ...


exercise("f1_from_counts").check(f1_from_counts)

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** A filter sees 500<!--given--> emails, of which 40<!--given--> are spam. It flags 60<!--given--> emails, and its F1 is 0.6<!--given-->. How many of the spam emails did it find?

# %% tags=["exercise"]
answer = ...

exercise("found_from_f1").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# Here are the four counts once more, now with all three means.
#
# > **Predict.** Settle on each answer, and then try it.
# >
# > 1. Start from the tumour screen. Which helps F1 more: removing its one false alarm (FP 0), or finding one more tumour (FN 8<!--given-->, TP 2<!--given-->)? Which does the arithmetic mean prefer?
# > 2. Start from the screen again. Can you make all three means equal by changing FP alone?
# > 3. Start from Never5, and give it one true positive. Which mean is fooled?

# %% slideshow={"slide_type": "fragment"}
from sklearn.metrics import confusion_matrix

from never5.explorers import FourCounts

starts = {"Tumour screen": [[89, 1], [9, 1]], "Never5": confusion_matrix(y_train_5, never5_pred)}
FourCounts(starts, measures=["precision", "recall", "means"])

# %% [markdown] slideshow={"slide_type": "slide"}
# <details><summary>What you should have seen</summary>
#
# 1. Finding a tumour lifts F1 to 0.31<!--= 2 * 2 / (2 * 2 + 1 + 8) -->, and removing the false alarm only to 0.18<!--= 2 / (2 + 0 + 9) -->. F1 rewards work on the weaker side. The arithmetic mean prefers the other change, 0.55<!--= (1 + 0.1) / 2 --> to 0.43<!--= (2 / 3 + 0.2) / 2 -->.
# 2. Yes, at FP 9<!--given-->. When FP equals FN, precision equals recall.
# 3. The arithmetic mean leaps to a half, for one five found among thousands. The other two stay near 0.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} choices=["Higher", "Lower"]
# ## F1 depends on the threshold
#
# Precision and recall move with the threshold, so F1 does too. An F1 score describes one operating point, not the whole model.
#
# > **Predict.** At the default threshold of zero, recall is the weaker of the two. Does the best F1 lie at a higher threshold or a lower one?

# %% slideshow={"slide_type": "fragment"} tags=["reveal"]
scores = cross_val_predict(sgd, X_train, y_train_5, cv=3, method="decision_function")
precisions, recalls, thresholds = precision_recall_curve(y_train_5, scores)
precisions, recalls = precisions[:-1], recalls[:-1]  # the last point has no threshold

f1_scores = 2 * precisions * recalls / (precisions + recalls)
best = np.nanargmax(f1_scores)  # the position of the largest, skipping any nan from 0 / 0
print(f"Best F1: {f1_scores[best]:.3f}, at a threshold of {thresholds[best]:,.0f}")
print(f"There, precision is {precisions[best]:.2f} and recall is {recalls[best]:.2f}")

# %% slideshow={"slide_type": "slide"} tags=["reveal", "drawing"]
# Draw precision, recall and F1 against the threshold.
shown = (recalls > 0.1) & (recalls < 0.97)  # leave out the long, flat ends

ax = plt.subplot()
for label, values in {"precision": precisions, "recall": recalls, "F1": f1_scores}.items():
    width = 3 if label == "F1" else 1.3
    ax.plot(thresholds[shown], values[shown], color=plots.COLOURS[label], lw=width, label=label)
ax.plot(thresholds[best], f1_scores[best], "o", color="black", markersize=9)
ax.legend(loc="lower center", ncols=3)
ax.set(title="F1 stays close to whichever is weaker", xlabel="Threshold", ylabel="Share")
ax.set(ylim=(0, 1.02))
plots.show("F1 is a hill between precision and recall. Its peak is near where they cross.")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# A lower one. Moving to −1,992<!--= thresholds[best] --> helps the weaker side, and lifts F1 from 0.733<!--= f1_score(y_train_5, y_pred) --> to 0.759<!--= f1_scores[best] --> with no retraining.

# %% [markdown] slideshow={"slide_type": "notes"} tags=["reveal"]
# The peak is near the place where the curves cross, though it need not be exactly there. That is for our three models' scores pooled. As lesson 05 showed, each has a scale of its own, so with SGD, tune the threshold again whenever you retrain.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What F1 takes for granted
#
# One number is handy for sorting a hundred models. It gets there by making decisions for you.
#
# **It treats precision and recall alike.** Swap them and F1 does not change, for it knows nothing of what each error costs you. So it cannot tell the children's video filter of lesson 04 from the shoplifter alarm, though each would be a disaster in the other's job.

# %%
for job_precision, job_recall in [(0.99, 0.30), (0.30, 0.99)]:
    job_f1 = 2 * job_precision * job_recall / (job_precision + job_recall)
    print(f"Precision {job_precision:.2f}, recall {job_recall:.2f}: F1 {job_f1:.2f}")

# %% [markdown] slideshow={"slide_type": "notes"}
# (There is a lopsided version, `fbeta_score`. With `beta=2` it leans towards recall, and with `beta=0.5` towards precision. If you have a real requirement, though, it is clearer to state it, as we did in lesson 05.)

# %% [markdown] slideshow={"slide_type": "slide"} choices=["Both", "Neither", "Just one"]
# **It puts a price of its own on a miss.** Suppose that a lower threshold would find one more tumour, and raise five more false alarms. We offer that deal to two screens. The weak one finds 1 tumour of 10<!--given-->, with 1 false alarm. The strong one finds 6<!--given--> of the 10<!--given-->, with 2<!--given--> false alarms.
#
# > **Predict.** The illness is the same, and so is the deal. Will F1 go up for both screens, for neither, or for just one?

# %% slideshow={"slide_type": "fragment"} tags=["reveal"]
for screen, tp, fp, fn in [("Weak", 1, 1, 9), ("Strong", 6, 2, 4)]:
    before = 2 * tp / (2 * tp + fp + fn)
    after = 2 * (tp + 1) / (2 * (tp + 1) + (fp + 5) + (fn - 1))
    print(f"{screen} screen: F1 goes from {before:.2f} to {after:.2f}")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["reveal"]
# For just one. F1 tells the weak screen to take the deal<!--true 4 / (4 + 6 + 8) > 2 / (2 + 1 + 9) -->, and the strong one to refuse it<!--true after < before -->. F1 breaks even when the extra find brings this many false alarms with it:
#
# $$\text{price of a miss} = \frac{2}{F_1} - 1$$
#
# That is eleven<!--= 2 / (2 / (2 + 1 + 9)) - 1 --><!--true np.isclose(4 / (4 + 12 + 8), 2 / (2 + 1 + 9)) --> false alarms for the weak screen, and two<!--= 2 / before - 1 --><!--true np.isclose(14 / (14 + 4 + 3), before) --> for the strong one. When we tuned SGD for the best F1, we priced a missed five at 1.6<!--= 2 / f1_scores[best] - 1 --><!--true ((2 / f1_scores[best] - 1) * (1 - recalls) + recalls * (1 / precisions - 1)).argmin() == best --> false alarms, without knowing it.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# So choosing F1 does not spare you from weighing the errors. **F1 implies a cost, and that cost depends on the model**, where it ought to depend on the harm done. Lesson 10 shows how to set it yourself.

# %% [markdown] slideshow={"slide_type": "slide"}
# **It ignores the true negatives,** so it depends on which class you call positive. Here are Never5's very same answers, marked as a detector of non-fives:

# %%
print(f"{f1_score(y_train_5, never5_pred, pos_label=False):.3f}")

# %% [markdown] slideshow={"slide_type": "fragment"}
# From 0 to 0.953<!--= f1_score(y_train_5, never5_pred, pos_label=False) -->, by a change of wording. F1 protects you from Never5 only when the positive class is the rare one. Its baseline is the F1 of always saying "yes", and that rises with the prevalence, so F1 scores from different data sets cannot be compared.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** A contract asks for an F1 of at least 0.75<!--given-->. Your precision is 0.9<!--given-->. What is the lowest recall that will do? Use algebra, or try values in your `f1` function until you have two decimal places.

# %% tags=["exercise"]
answer = ...

exercise("recall_for_f1").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Key points
#
# - F1 is the harmonic mean of precision and recall. It is high only when both are.
# - It belongs to one threshold, and the default threshold is seldom the best for it.
# - It ignores true negatives, and changes with the choice of positive class.
# - It is not neutral. It implies a price for a miss, and the weaker the model, the higher the price.
# - Use it as a rough way to sort models when nobody can say what the errors cost. Report precision and recall beside it.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Check yourself
#
# <details><summary>A model's recall is 0.1<!--given-->. What is the highest F1 that it could have?</summary>
#
# With perfect precision it would be 0.18<!--= 2 * 1 * 0.1 / (1 + 0.1) -->. F1 is never more than twice the weaker of the two.
#
# </details>
#
# <details><summary>Two models have the same F1. Do they make the same kind of mistakes?</summary>
#
# Not necessarily. One may miss a great deal while the other raises many false alarms. Swapping precision and recall leaves F1 as it was.
#
# </details>
#
# <details><summary>A report gives precision 0.6<!--given-->, recall 0.8<!--given--> and F1 0.85<!--given-->. What is wrong?</summary>
#
# A mean lies between the numbers that it averages. With that precision and recall, F1 is 0.69<!--= 2 * 0.6 * 0.8 / (0.6 + 0.8) -->.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Sources
#
# - How the best threshold depends on F1 itself: Lipton, Elkan and Narayanaswamy (2014<!--given-->), "Thresholding classifiers to maximize F1 score", arXiv.
#
# ---
#
# {{onward}}

# %% [raw] tags=["vote"]
# expect = "F1 is the average of precision and recall, and the highest F1 is the best choice."
# question = """Three screens look for a deadly illness. Which has the highest F1?
#
# | Screen | Precision | Recall |
# |:--|--:|--:|
# | Careful | 0.9<!--given--> | 0.3<!--given--> |
# | Eager | 0.3<!--given--> | 0.9<!--given--> |
# | Modest | 0.5<!--given--> | 0.5<!--given--> |"""
# why = "Modest gets 0.5<!--= f1(900, 45, 45, 45) -->, and the others 0.45<!--= f1(900, 3, 63, 27) --> each<!--true f1(900, 3, 63, 27) == f1(900, 189, 9, 81) -->. Yet you might well want Eager: F1 sets its own price on a miss, and knows nothing of yours."
# options = [
#   { text = "Modest." },
#   { text = "Careful and Eager, equally.", reveals = "Takes the arithmetic mean." },
#   { text = "Eager.", reveals = "Thinks that F1 knows which error is worse." },
#   { text = "We need the true negatives to say.", reveals = "Thinks that F1 uses all four cells." },
# ]

# %% tags=["answers"]
from scipy import stats
from sklearn import metrics

from authoring.answers import by_sklearn, in_words, of_numbers

RIGHT = {
    "f1": [lambda p, r: stats.hmean([p, r]), lambda p, r: 2 / (1 / p + 1 / r)],
    "f1_without_looking": [max(metrics.f1_score([1, 1, 1, 0, 0], [same] * 5) for same in (0, 1))],
    "f1_from_counts": [by_sklearn(metrics.f1_score)],
    "found_from_f1": [n for n in range(41) if round(stats.hmean([n / 60, n / 40]), 3) == 0.6],
    "recall_for_f1": [0.64, 9 / 14, 0.643, 0.65],
}


REVIEW = {
    "f1_from_rates": of_numbers(lambda p, r: stats.hmean([p, r])),
    "f1_from_counts": of_numbers(in_words(metrics.f1_score)),
}
