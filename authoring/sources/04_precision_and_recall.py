# %% [markdown] slideshow={"slide_type": "slide"}
# # {{title}}
#
# **When the detector says "five", should you believe it? And when there is a five, will it say so?**
#
# Those sound like one question asked twice. They are two, and they can have very different answers. In this lesson you will:
#
# - compute precision and recall from a confusion matrix, and say each in a plain sentence;
# - see what they make of Never5, including a result that is not a number;
# - decide which of the two matters more for a given job.
#
# *About {{minutes}} minutes.*

# %% slideshow={"slide_type": "skip"}
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.linear_model import SGDClassifier
from sklearn.metrics import confusion_matrix

from never5 import cross_val_predict, load_mnist, plots
from never5.exercises import exercise

plots.use_style()
X, y = load_mnist()
X_train, y_train = X[:60000], y[:60000]
y_train_5 = y_train == 5
tumour_matrix = np.array([[89, 1], [9, 1]])  # the clinic of lesson 03

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Two people, two questions
#
# Go back to the clinic of lesson 03. Its screen found 1 tumour, missed 9<!--later = tumour_matrix[1, 0] -->, raised 1 false alarm and rightly cleared 89<!--later = tumour_matrix[0, 0] --> people.
#
# A patient who has just had a positive result asks: *how often is an alarm right?* Only the people who got an alarm matter to her. The answer is the **precision**:
#
# $$\text{precision} = \frac{\text{true alarms}}{\text{all alarms}} = \frac{TP}{TP + FP}$$

# %% [markdown] slideshow={"slide_type": "fragment"}
# The doctor who runs the clinic asks: *how many of the tumours do we find?* Only the people with a tumour matter to him. The answer is the **recall**:
#
# $$\text{recall} = \frac{\text{positives found}}{\text{all real positives}} = \frac{TP}{TP + FN}$$
#
# > **Predict.** Work out both for the screen, then check them against the figure.

# %% slideshow={"slide_type": "slide"} tags=["figure:precision_and_recall", "drawing", "reveal"]
# Draw the clinic's matrix twice, with a box round the cells that each measure divides by.
figure, (left, right) = plt.subplots(1, 2, figsize=(8.4, 3.9))
plots.case_dots(tumour_matrix, ("healthy", "tumour"), outline="precision", ax=left)
left.set_title("Precision: 1 of the 2 alarms")
plots.case_dots(tumour_matrix, ("healthy", "tumour"), outline="recall", ax=right)
right.set_title("Recall: 1 of the 10 tumours")
plots.show("The tumour matrix twice. Precision boxes the right column, and recall the bottom row.")


# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# The precision is 0.5<!--= tumour_matrix[1, 1] / tumour_matrix[:, 1].sum() --> and the recall is 0.1<!--= tumour_matrix[1, 1] / tumour_matrix[1].sum() -->. Both have the same blue dot on top of the fraction.

# %% [markdown] slideshow={"slide_type": "fragment"}
# The two differ only in what they divide by: **pre**cision divides by what was **pre**dicted positive, and **re**call by what is **re**ally positive.

# %% [markdown] slideshow={"slide_type": "notes"}
# Neither touches the big grey cell. That is their strength on skewed data: no amount of saying "no" to easy negatives can raise them. (Negatives that fool the model do lower precision, so it falls when positives get rarer. Lesson 09 shows how far.)

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Write precision from the four counts. You may assume that there is at least one alarm.


# %% tags=["exercise"]
def precision(tn, fp, fn, tp):
    return ...


exercise("precision").check(precision)


# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Write recall in the same way. You may assume that there is at least one real positive.


# %% tags=["exercise"]
def recall(tn, fp, fn, tp):
    return ...


exercise("recall").check(recall)

# %% [markdown] slideshow={"slide_type": "slide"}
# In medicine, recall is called *sensitivity* and precision is the *positive predictive value*. Each has a twin for the healthy:
#
# - **Specificity** is the share of healthy people who are cleared. The screen's is 99%<!--= tumour_matrix[0, 0] / tumour_matrix[0].sum() -->.
# - The **negative predictive value** (NPV) is the share of all-clears that are right. The screen's is 91%<!--= tumour_matrix[0, 0] / tumour_matrix[:, 0].sum() -->.
#
# Both sound fine, from a screen that misses nine tumours in ten. Unplug it and clear everyone, and they are 100%<!--= metrics.recall_score(np.repeat([0, 1], tumour_matrix.sum(axis=1)), [0] * 100, pos_label=0) --> and 90%<!--= tumour_matrix[0].sum() / tumour_matrix.sum() -->. So read them beside the recall, never instead of it.


# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Specificity is the share of real negatives that are cleared, and NPV is the share of all-clears that are right. Work out their formulas, and return both, in that order, with a comma between them. You may assume that neither divides by zero.


# %% tags=["exercise"]
def specificity_and_npv(tn, fp, fn, tp):
    return ...


exercise("specificity_and_npv").check(specificity_and_npv)

# %% [markdown] slideshow={"slide_type": "slide"} choices=["Above", "Near", "Well below"]
# ## The 5-detector
#
# > **Predict.** SGD is 96%<!--later = (tn + tp) / len(y_pred) --> accurate. Will its precision and recall be above that, near it, or well below?

# %% slideshow={"slide_type": "fragment"} tags=["reveal"]
sgd = SGDClassifier(max_iter=1000, tol=1e-3, random_state=42)
y_pred = cross_val_predict(sgd, X_train, y_train_5, cv=3)
tn, fp, fn, tp = confusion_matrix(y_train_5, y_pred).ravel()

print(f"Precision: {tp:,} / {tp + fp:,} = {tp / (tp + fp):.3f}")
print(f"Recall:    {tp:,} / {tp + fn:,} = {tp / (tp + fn):.3f}")

# %% [markdown] slideshow={"slide_type": "notes"} tags=["reveal"]
# scikit-learn agrees. As with the matrix, the truth goes in first. If you swap the arguments, each function quietly gives you the other's answer<!--later true precision_score(y_pred, y_train_5) == recall_score(y_train_5, y_pred) -->.

# %% slideshow={"slide_type": "notes"} tags=["reveal"]
from sklearn.metrics import precision_score, recall_score

print(f"Precision: {precision_score(y_train_5, y_pred):.3f}")
print(f"Recall:    {recall_score(y_train_5, y_pred):.3f}")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# Say them as sentences. *When SGD calls something a five, it is right 84%<!--= tp / (tp + fp) --> of the time. Of the real fives, it finds 65%<!--= tp / (tp + fn) -->.* So the "96%<!--= (tn + tp) / len(y_pred) --> accurate" detector misses about one five in three<!--= (tp + fn) / fn -->.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["reveal"]
# Each measure is a share of a different pile of images. Here are the two piles in miniature, with twenty digits each in the true proportions<!--true (round(20 * tp / (tp + fp)), round(20 * tp / (tp + fn))) == (17, 13) -->.

# %% tags=["reveal"]
found = X_train[(y_train_5 == 1) & (y_pred == 1)]
false_alarms = X_train[(y_train_5 == 0) & (y_pred == 1)]
missed = X_train[(y_train_5 == 1) & (y_pred == 0)]

plots.piles(found, false_alarms, missed)
plots.show("Of twenty alarms, seventeen are fives. Of twenty real fives, thirteen are found.")

# %% [markdown] slideshow={"slide_type": "notes"}
# Looking through a model's alarms tells you its precision and nothing about its recall, because the misses are not in that pile. That is why poor recall so often goes unnoticed: false alarms come and knock on your door, and misses do not.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What do they make of Never5?
#
# > **Predict.** Never5 raises no alarms. What is its recall? What is its precision?

# %% slideshow={"slide_type": "fragment"} tags=["reveal"]
never5_pred = np.zeros(len(y_train_5), dtype=bool)

print("Recall:   ", recall_score(y_train_5, never5_pred))
print("Precision:", precision_score(y_train_5, never5_pred, zero_division=np.nan))

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# Its recall is 0<!--= recall_score(y_train_5, never5_pred) -->: it finds none of the 5,421<!--= tp + fn --> fives. At last a measure gives it the mark it deserves.
#
# Its precision is 0 true alarms out of 0 alarms, and that is **undefined**. (`nan` stands for "not a number".) It is not zero, which would mean that there were alarms and all were false. It is not perfect either. There is simply nothing to judge.

# %% [markdown] slideshow={"slide_type": "notes"} tags=["reveal"]
# > **If you see** `UndefinedMetricWarning: Precision is ill-defined and being set to 0.0`, your model raised no alarms, and scikit-learn put in a zero to keep going. `zero_division=np.nan` asks for the honest answer.

# %% [markdown] slideshow={"slide_type": "notes"}
# You may read elsewhere that Never5 has a precision of about 91%<!--= precision_score(y_train_5, never5_pred, pos_label=False) --> and a recall of 100%<!--= recall_score(y_train_5, never5_pred, pos_label=False) -->. Those are its scores at finding *non*-fives. Precision and recall always describe one class, so say which.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Either one alone can be gamed
#
# Never5 has a mirror image, Always5, which calls everything a five. And here is a third cheat, which tosses a coin.
#
# > **Predict.** What precision does the coin get?

# %% [markdown] slideshow={"slide_type": "notes"}
# We collect the results in a `DataFrame`, which is the pandas library's [table](labs/primer.ipynb#Tables) with named rows and columns. `table.loc[name] = ...` adds a row. The coin is NumPy's random generator: it draws a number from 0 to 1 for each image, and says "five" if that is below a half.

# %% slideshow={"slide_type": "slide"} tags=["reveal"]
rivals = {
    "SGD": y_pred,
    "Always5": np.ones(len(y_train_5), dtype=bool),
    "Coin toss": np.random.default_rng(42).random(len(y_train_5)) < 0.5,
}

table = pd.DataFrame(columns=["precision", "recall"], dtype=float)
for name, guesses in rivals.items():  # each name, with its predictions
    table.loc[name] = precision_score(y_train_5, guesses), recall_score(y_train_5, guesses)
table.round(2)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["reveal"]
# The coin's precision is not a half. It is 0.09<!--= table.loc["Coin toss", "precision"] -->, because its alarms are a random sample of the images, and about 9%<!--= y_train_5.mean() --> of a large random sample are fives. **The baseline for precision is the prevalence.**
#
# So the tumour screen's 0.5<!--= tumour_matrix[1, 1] / tumour_matrix[:, 1].sum() --> is not "no better than a coin toss". Guessing would get 0.1<!--= tumour_matrix[1].sum() / tumour_matrix.sum() --> there.

# %% [markdown] slideshow={"slide_type": "fragment"}
# Always5 has perfect recall, for free. You can cheat the other way too: raise a single alarm, on the clearest five you can find, and your precision is perfect. So never report one without the other.

# %% [markdown] slideshow={"slide_type": "slide"}
# A precision from very few alarms says little, even when nobody is cheating. The tumour screen's 0.5<!--= tumour_matrix[1, 1] / tumour_matrix[:, 1].sum() --> rests on two.

# %%
from scipy.stats import binomtest

low, high = binomtest(1, 2).proportion_ci(method="wilson")
print(f"1 right out of 2 is consistent with a precision from {low:.2f} to {high:.2f}")

# %% [markdown] slideshow={"slide_type": "fragment"}
# Over thousands of alarms, this screen's precision could turn out to be anywhere from 0.09<!--= low --> to 0.91<!--= high -->. Such a range is a 95%<!--given--> **confidence interval**: ranges made this way, by Wilson's method, contain the true value about 95%<!--given--> of the time. This one covers nearly everything. We cannot even rule out that the screen is guessing. Whenever you see a share, ask how many cases it was counted from.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Which counts move which measure?
#
# Here is the explorer of lesson 03, with the two new measures. Choose one, and the cells that it divides by are outlined.
#
# > **Predict.** Settle on each answer, and then try it.
# >
# > 1. Start from the tumour screen, and drag FP up. Which of precision and recall moves? Then do the same with FN, and with TN.
# > 2. Start from Never5, and give it one true positive. What is its precision now? And with one false positive instead?
# > 3. Can you make *recall* undefined? What kind of data would that be?

# %% slideshow={"slide_type": "fragment"}
from never5.explorers import FourCounts

starts = {"Tumour screen": tumour_matrix, "Never5": confusion_matrix(y_train_5, never5_pred)}
FourCounts(starts, measures=["accuracy", "precision", "recall"])

# %% [markdown] slideshow={"slide_type": "slide"}
# <details><summary>What you should have seen</summary>
#
# 1. FP moves only precision, and FN only recall. TN moves neither, though it drags accuracy along.
# 2. Precision jumps from undefined to 1, or from undefined to 0. One case decides between the best mark and the worst, which is why no number is a fair stand-in for "undefined".
# 3. Set FN and TP to 0. That is data with no real positives, so there was nothing to find.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Which matters more?
#
# That depends on what each kind of error costs, and the data cannot tell you.

# %% [markdown] slideshow={"slide_type": "fragment"}
# **A filter picks out videos that are safe for children.** The positive class is "safe". A false positive puts something nasty in front of a child. A false negative hides one harmless cartoon among thousands. You want high *precision*, and you will give up a lot of recall for it.

# %% [markdown] slideshow={"slide_type": "fragment"}
# **An alarm tells a shop's guard whom to keep an eye on.** The positive class is "shoplifter". A false positive costs the guard a second look. A false negative walks out with the goods. You want high *recall*: at 99%<!--given--> recall, the shop may well live with 30%<!--given--> precision.

# %% [markdown] slideshow={"slide_type": "fragment"}
# Change the consequences and the answer changes. If that alarm locked the doors and called the police, a precision of 30%<!--given--> would be outrageous.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** In one year, 100<!--given--> shoplifters visit a shop. Its alarm has 99%<!--given--> recall and 30%<!--given--> precision. How many false alarms does it raise?

# %% tags=["exercise"]
answer = ...

exercise("false_alarms").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Key points
#
# - Precision is the share of alarms that are true: TP / (TP + FP). False alarms lower it.
# - Recall is the share of real positives that are found: TP / (TP + FN). Misses lower it.
# - Specificity and NPV are the recall and the precision of the negative class.
# - With no alarms, precision is undefined. Guessing gives a precision equal to the prevalence.
# - Report both, with the counts behind them. The costs of the errors decide which matters more.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Check yourself
#
# <details><summary>"How many of the real fives did we find?" Which measure is that?</summary>
#
# Recall. The pile in question is the real fives. Precision would be "how many of the things we called five really were?"
#
# </details>
#
# <details><summary>You add a million blank images, and SGD rightly says no to each. What happens to its accuracy, precision and recall?</summary>
#
# Accuracy climbs to nearly 100%<!--= (tn + tp + 1e6) / (len(y_pred) + 1e6) -->. Precision and recall do not move, because only TN has changed and neither uses it.
#
# </details>
#
# <details><summary>A spam filter deletes what it flags, unseen. Which measure would you guard most closely?</summary>
#
# Precision. A false positive is a real email lost for good, while a miss is one more piece of junk to delete.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ---
#
# {{onward}}

# %% [raw] tags=["vote"]
# expect = "Precision and recall are the same question asked twice."
# question = "Of 500<!--given--> emails, 80<!--given--> are spam. A filter flags 50<!--given-->, and 40<!--given--> of those are spam. You pick a flagged email at random. What is the chance that it is spam?"
# why = "You picked from the 50<!--= counts(410, 10, 40, 40)[:, 1].sum() --> alarms, so divide by 50<!--= counts(410, 10, 40, 40)[:, 1].sum() -->. That is the precision."
# options = [
#   { text = "16%<!--= 80 / 500 -->", reveals = "Gives the prevalence, as if the flag told you nothing." },
#   { text = "50%<!--= recall(410, 10, 40, 40) -->", reveals = "Gives the recall: divides by the real spam." },
#   { text = "80%<!--= precision(410, 10, 40, 40) -->" },
#   { text = "90%<!--= accuracy(410, 10, 40, 40) -->", reveals = "Gives the accuracy: counts the unflagged emails too." },
# ]

# %% tags=["answers"]
from fractions import Fraction

from sklearn import metrics

from authoring.answers import by_sklearn, in_words, of_numbers

RIGHT = {
    "precision": [
        by_sklearn(metrics.precision_score),
        lambda tn, fp, fn, tp: Fraction(tp, tp + fp),
    ],
    "recall": [by_sklearn(metrics.recall_score), lambda tn, fp, fn, tp: 1 - fn / (fn + tp)],
    "specificity_and_npv": [
        lambda *counts: [
            by_sklearn(measure, pos_label=0)(*counts)
            for measure in (metrics.recall_score, metrics.precision_score)
        ]
    ],
    "false_alarms": [231],
}


REVIEW = {
    "precision": of_numbers(in_words(metrics.precision_score)),
    "recall": of_numbers(in_words(metrics.recall_score)),
}
