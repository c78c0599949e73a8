# %% [markdown] slideshow={"slide_type": "slide"}
# # {{title}}
#
# **SGD makes 2,578<!--later = fp + fn --> mistakes. Is it missing fives, or seeing fives that are not there?**
#
# Accuracy cannot say, because it adds the two together. In this lesson you will:
#
# - sort every prediction into one of four boxes, called cells, and name them without hesitating;
# - read a confusion matrix the right way round;
# - look at the digits behind each count.
#
# *About {{minutes}} minutes.*

# %% slideshow={"slide_type": "skip"}
import matplotlib.pyplot as plt
import numpy as np
from sklearn.linear_model import SGDClassifier

from never5 import load_mnist, plots
from never5.exercises import exercise

plots.use_style()
X, y = load_mnist()
X_train, y_train = X[:60000], y[:60000]
y_train_5 = y_train == 5

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Two ways to be right, two ways to be wrong
#
# Start with a case small enough to count. An imaginary clinic screens 100<!--later = tumour_matrix.sum() --> people for a tumour, and 10<!--later = tumour_matrix[1].sum() --> of them really have one. For each person there is the truth, and there is what the screen said. That makes four combinations:
#
# | The truth | The screen says | Name | In plain words | People |
# |:--|:--|:--|:--|--:|
# | healthy | healthy | **true negative** (TN) | rightly cleared | 89<!--later = tumour_matrix[0, 0] --> |
# | healthy | tumour | **false positive** (FP) | a false alarm | 1<!--later = tumour_matrix[0, 1] --> |
# | tumour | healthy | **false negative** (FN) | a miss | 9<!--later = tumour_matrix[1, 0] --> |
# | tumour | tumour | **true positive** (TP) | found | 1<!--later = tumour_matrix[1, 1] --> |

# %% [markdown] slideshow={"slide_type": "fragment"}
# Read each name from the end. **The second word is what the model said. The first is whether it was right.** So a false negative is a "no" that was wrong, and that person *has* a tumour. A false negative is a real positive.

# %% [markdown] slideshow={"slide_type": "slide"}
# Arrange the four counts in a square, with a row for each truth and a column for each prediction, and you have a **confusion matrix**. It shows how often one class is confused with the other.

# %% tags=["figure:tumour_matrix"]
tumour_matrix = np.array([[89, 1], [9, 1]])  # a list for each row

plots.case_dots(tumour_matrix, ("healthy", "tumour"))
plots.show("A dot for each of 100 people: 89 true negatives, 1 false positive, 9 misses, 1 found.")

# %% [markdown] slideshow={"slide_type": "slide"}
# These four colours keep their meaning throughout the course. The right answers lie on the **diagonal**, from top left to bottom right, and the two kinds of error lie off it. So accuracy is the diagonal over everything:
#
# $$\text{accuracy} = \frac{TN + TP}{TN + FP + FN + TP}$$
#
# > **Predict.** What is this screen's accuracy? And what would the clinic score if it unplugged the machine and told everyone that they were healthy?

# %% slideshow={"slide_type": "fragment"} tags=["reveal"]
screen_accuracy = np.diag(tumour_matrix).sum() / 100  # the diagonal
unplugged_accuracy = tumour_matrix[0].sum() / 100  # the top row: everyone who is healthy
print(f"With the screen: {screen_accuracy:.0%}. Unplugged: {unplugged_accuracy:.0%}.")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# Both are 90%<!--= screen_accuracy --><!--true screen_accuracy == unplugged_accuracy -->. But one glance at the bottom row of the matrix tells you what accuracy hid: of ten people with a tumour, nine were sent home.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** A patient has a tumour, and the screen says that they do not. Which cell are they in: `"TN"`, `"FP"`, `"FN"` or `"TP"`?

# %% tags=["exercise"]
answer = ...

exercise("name_the_cell").check(answer)


# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Write accuracy from the four counts.


# %% tags=["exercise"]
def accuracy(tn, fp, fn, tp):
    return ...


exercise("accuracy").check(accuracy)

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Another screen is tried on 1,000<!--given--> people, of whom 80<!--given--> have a tumour. You are told only that it was 95%<!--given--> accurate. What is the smallest number of tumours that it can have found?

# %% tags=["exercise"]
answer = ...

exercise("fewest_found").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The 5-detector's matrix
#
# To fill in the cells we need a prediction for each image, not just a score for each fold. `cross_val_predict` runs the same cross-validation as before and hands back the predictions themselves. They are called **out-of-fold** predictions: each comes from a model that did not learn from that image.

# %%
from never5 import cross_val_predict

sgd = SGDClassifier(max_iter=1000, tol=1e-3, random_state=42)
y_pred = cross_val_predict(sgd, X_train, y_train_5, cv=3)
y_pred[:6]

# %% [markdown] slideshow={"slide_type": "slide"} choices=["Misses", "False alarms"]
# Now count. A miss is an image that is a five *and* was *not* called one. `True` equals 1 and `False` equals 0, so "is a five" is `y_train_5 == 1`. Between arrays, "and" is written `&`, and each comparison needs its own brackets.
#
# > **Predict.** Which will SGD have more of, misses or false alarms? There are about ten<!--later = (tn + fp) / (fn + tp) --> times as many chances to raise a false alarm.

# %% slideshow={"slide_type": "fragment"} tags=["reveal"]
misses = ((y_train_5 == 1) & (y_pred == 0)).sum()
false_alarms = ((y_train_5 == 0) & (y_pred == 1)).sum()
print(f"{misses:,} misses and {false_alarms:,} false alarms")

# %% [markdown] slideshow={"slide_type": "notes"} tags=["reveal"]
# Misses win by nearly three<!--= misses / false_alarms --> to one. (That is the total over the three folds' models. Lesson 05 shows how much they differ.)

# %% [markdown] slideshow={"slide_type": "notes"} tags=["reveal"]
# You will see shorter code elsewhere, with `~y_pred` for "not". That is right for `True` and `False`, but many data sets have labels of 0 and 1, and on those it gives [wrong numbers with no error](labs/primer.ipynb#Zeros-and-ones). `== 0` and `== 1` work on both.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["reveal"]
# scikit-learn's `confusion_matrix` counts all four cells at once. **The truth goes in first**, and the predictions second.

# %% tags=["reveal"]
from sklearn.metrics import confusion_matrix

matrix = confusion_matrix(y_train_5, y_pred)
matrix

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# The false alarms<!--true matrix[0, 1] == false_alarms --> are at the top right, and the misses<!--true matrix[1, 0] == misses --> at the bottom left. The layout is the same as the clinic's. Reading it row by row gives the order that this course always uses: TN, FP, FN, TP.

# %% slideshow={"slide_type": "notes"} tags=["reveal"]
tn, fp, fn, tp = matrix.ravel()  # ravel lays the rows end to end, and each count gets a name
print(f"Real fives:  {fn + tp:,} (the bottom row)")
print(f"Called five: {fp + tp:,} (the right column)")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["reveal"]
# A bare array leaves the reader to guess which axis is which. For a report, draw a **heatmap**, which shades each cell by its count. `ConfusionMatrixDisplay` counts, draws and labels both axes in one call.

# %% tags=["reveal"]
from sklearn.metrics import ConfusionMatrixDisplay

ConfusionMatrixDisplay.from_predictions(
    y_train_5, y_pred, display_labels=["not five", "five"], values_format=",", cmap="Purples"
)
plt.title("The true negatives drown out the rest")
plots.show("Heatmap of SGD's confusion matrix. Only the cell of true negatives is dark.")

# %% [markdown] slideshow={"slide_type": "notes"} tags=["reveal"]
# One cell takes all the colour. The 53,892<!--= tn --> true negatives are 94%<!--= tn / (tn + tp) --> of SGD's right answers, so they are most of what accuracy measures. The three cells that involve a five, real or imagined, barely show. Read the numbers, not the shading. (Lesson 08 has a cure for this.) To draw any other table of numbers in this way, use the seaborn library's `heatmap`.

# %% [markdown] slideshow={"slide_type": "slide"} choices=["Yes", "No"]
# ## The digits behind the counts
#
# A count tells you how often a model fails. To find out how, look at the cases.
#
# > **Predict.** Will the missed fives be scrawls that you could not read either?

# %% slideshow={"slide_type": "slide"} tags=["figure:digit_matrix", "reveal"]
plots.digit_matrix(X_train, y_train_5, y_pred)
plots.show("The confusion matrix, with a sample of the real digits in each of its four cells.")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# The bottom row is all fives: found on the right, missed on the left. Some of the misses are badly written, but most would give you no trouble. The fault lies with our one-stencil model and not with the handwriting, which suggests that a better model has plenty to gain.

# %% [markdown] slideshow={"slide_type": "slide"}
# The false alarms, at the top right, are no random sample. Let us count them by their real label.

# %%
real_labels = y_train[(y_train_5 == 0) & (y_pred == 1)]
by_digit = np.bincount(real_labels, minlength=10)  # a count for each label, even if it is 0

# %% tags=["drawing"]
# Draw a bar for each digit.
figure, ax = plt.subplots(figsize=(7.5, 2.8))
ax.bar_label(ax.bar(range(10), by_digit, color=plots.COLOURS["FP"]))
ax.set(title="What the false alarms really were", xlabel="Digit", ylabel="False alarms")
ax.set(xticks=range(10), ymargin=0.15)
plots.show("Bar chart of the false alarms by digit. Threes, sixes and eights are the most common.")


# %% [markdown] slideshow={"slide_type": "fragment"}
# Threes, sixes and eights share most of their strokes with a five, and they make up 66%<!--= by_digit[[3, 6, 8]].sum() / fp --><!--true set(np.argsort(by_digit)[-3:]) == {3, 6, 8} --> of the false alarms. A seven hardly ever fools it.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Count all four cells yourself, without `confusion_matrix`. Both arguments are arrays of `True` and `False`. Return the counts in the order `tn, fp, fn, tp`.


# %% tags=["exercise"]
def four_counts(y_true, y_pred):
    return ...


exercise("four_counts").check(four_counts)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Never5 unmasked
#
# > **Predict.** Write down Never5's matrix, and that of a perfect detector. Each has two zeros. Where?

# %% slideshow={"slide_type": "fragment"} tags=["reveal"]
never5_pred = np.zeros(len(y_train_5), dtype=bool)

print("Never5:")
print(confusion_matrix(y_train_5, never5_pred))
print("Perfect:")
print(confusion_matrix(y_train_5, y_train_5))

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# The perfect detector has nothing off the diagonal. Never5 has nothing in the right column, because it never says "five", and all 5,421<!--= fn + tp --> fives sit in the cell for misses. It could pass for a good model as one number. It cannot as four.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Change the counts yourself

# %% [markdown] slideshow={"slide_type": "notes"}
# The next cell makes an **explorer**: a figure that answers to your mouse and keyboard. Drag a slider or type a count, and press a name at the top to start again.

# %% [markdown] slideshow={"slide_type": "notes"} tags=["jupyterlab"]
# Until you run its cell, you see only a picture of it.

# %% [markdown]
# > **Predict.** Settle on each answer, and then try it.
# >
# > 1. Start from the tumour screen. Let it find every tumour (FN 0, TP 10<!--= tumour_matrix[1].sum() -->) at the price of nine more false alarms (TN 80<!--given-->, FP 10<!--= tumour_matrix[0, 1] + 9 -->). What happens to its accuracy?
# > 2. Start from the screen again, and change only TN. How high can you push the accuracy without finding one more tumour?
# > 3. Start from Never5. What would TN have to be for its accuracy to fall to a half?

# %% slideshow={"slide_type": "fragment"}
from never5.explorers import FourCounts

starts = {"Tumour screen": tumour_matrix, "Never5": confusion_matrix(y_train_5, never5_pred)}
FourCounts(starts, measures=["accuracy"])

# %% [markdown] slideshow={"slide_type": "slide"}
# <details><summary>What you should have seen</summary>
#
# 1. Nothing: it stays at 90%<!--= (80 + 10) / 100 -->. A screen that finds every tumour and one that misses nine in ten get the same mark.
# 2. As near to 100%<!--given--> as you like. With TN at 989<!--given--> it is 99%<!--= (989 + 1) / (989 + 1 + 9 + 1) -->, and the same nine people go home with a tumour.
# 3. It would have to be 5,421<!--= fn + tp -->, which makes the classes even. Never5 has not changed. Its accuracy was only ever a fact about the data.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Check which way round it is
#
# Swap the two arguments and you get no error, only a matrix in which the misses and the false alarms have changed places.

# %%
confusion_matrix(y_pred, y_train_5)  # the wrong way round

# %% [markdown] slideshow={"slide_type": "fragment"}
# Other people's matrices need the same care. scikit-learn sorts the classes, so `False` comes first and **TP is at the bottom right**. Many textbooks put TP at the top left, and some put the truth in the columns.

# %% [markdown] slideshow={"slide_type": "fragment"}
# There is a quick test. The truth does not depend on the model, so the row of real positives must add up to the number of positives in your data. Here the bottom row adds up to 4,217<!--= fp + tp -->, not 5,421<!--= fn + tp -->, which gives the swap away.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** A spam filter sees 200<!--given--> emails, of which 40<!--given--> are spam. It flags 36<!--given--> emails, and 30<!--given--> of those really are spam. With spam as the positive class, write its confusion matrix in scikit-learn's layout.

# %% tags=["exercise"]
answer = [[..., ...], [..., ...]]

exercise("spam_matrix").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Key points
#
# - Each prediction is a true negative, a false positive, a false negative or a true positive.
# - The second word is what the model said, and the first is whether it was right.
# - In scikit-learn, rows are the truth, columns are the predictions, and the layout is `[[TN, FP], [FN, TP]]`.
# - Look at the cases in the two error cells. They tell you what to fix.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Check yourself
#
# <details><summary>Which cells hold the real positives?</summary>
#
# TP and FN: the ones found and the ones missed. A false positive is a real negative.
#
# </details>
#
# <details><summary>You swap SGD for a better model. Which sums of the matrix stay the same?</summary>
#
# The row sums. They count the real negatives and the real positives, which belong to the data. A model only moves cases left or right within a row.
#
# </details>
#
# <details><summary>Two screens have the same accuracy on the same people. Can one be much safer?</summary>
#
# Yes. Equal accuracy means only that FP + FN is equal. One screen's errors might all be false alarms, and the other's all missed tumours.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ---
#
# {{onward}}

# %% [raw] tags=["vote"]
# expect = "The real positives are the cells with “positive” in their names."
# question = """scikit-learn prints this confusion matrix for a detector of fraud, with fraud as `True`. How many of the payments really are frauds?
#
# ```
# [[70  5]
#  [10 15]]
# ```"""
# why = "The real frauds are the bottom row: 15<!--= counts(70, 5, 10, 15)[1, 1] --> found and 10<!--= counts(70, 5, 10, 15)[1, 0] --> missed. A false negative is a real positive."
# options = [
#   { text = "15<!--= counts(70, 5, 10, 15)[1, 1] -->", reveals = "Forgets that a missed fraud is still a fraud." },
#   { text = "20<!--= counts(70, 5, 10, 15)[:, 1].sum() -->", reveals = "Adds TP and FP, which are the alarms." },
#   { text = "25<!--= counts(70, 5, 10, 15)[1].sum() -->" },
#   { text = "75<!--= counts(70, 5, 10, 15)[0].sum() -->", reveals = "Expects TP at the top left." },
# ]

# %% tags=["answers"]
import numpy as np
from sklearn import metrics

from authoring.answers import by_sklearn, labels_with, of_numbers

RIGHT = {
    "name_the_cell": ["FN", "fn", "False negative"],
    "accuracy": [by_sklearn(metrics.accuracy_score)],
    "fewest_found": [min(tp for tp in range(81) for tn in range(921) if tp + tn == 950)],
    "four_counts": [lambda t, p: metrics.confusion_matrix(t, p, labels=[False, True]).ravel()],
    "spam_matrix": [[[154, 6], [10, 30]], np.array([[154, 6], [10, 30]])],
}


def true_negatives(total, real, flagged, found):
    alarms = np.roll(labels_with(flagged, total), int(real - found))
    return metrics.confusion_matrix(labels_with(real, total), alarms)[0, 0]


REVIEW = {
    "true_negatives": of_numbers(true_negatives),
    "read_matrix": of_numbers(
        lambda *counts: by_sklearn(metrics.precision_recall_fscore_support)(*counts)[3][1]
    ),
}
