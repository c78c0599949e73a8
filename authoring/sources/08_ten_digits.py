# %% [markdown] slideshow={"slide_type": "slide"}
# # {{title}}
#
# **A model that reads all ten digits can go wrong in ninety ways<!--later true matrix.size - len(matrix) == 90 -->. Which of them matter?**
#
# In this lesson you will:
#
# - read a confusion matrix with ten classes, and redraw it so that the errors show;
# - look at the images behind the worst confusions;
# - get precision and recall for each class, and choose among three ways to average them.
#
# *About {{minutes}} minutes.*

# %% slideshow={"slide_type": "skip"}
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import ConfusionMatrixDisplay, confusion_matrix, precision_score, recall_score

from never5 import cross_val_predict, load_mnist, plots
from never5.exercises import exercise

plots.use_style()
X, y = load_mnist()
X_train, y_train = X[:60000], y[:60000]

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Three classes, by hand
#
# With more than two classes, a problem is **multiclass**. The confusion matrix just grows: still a row for each truth and a column for each prediction, with the right answers on the diagonal. Here is an imaginary model that sorts 100<!--later = pets.to_numpy().sum() --> photos of pets.

# %%
animals = ["cat", "dog", "rabbit"]
pets = pd.DataFrame([[57, 3, 0], [6, 24, 0], [7, 1, 2]], index=animals, columns=animals)
pets.rename_axis(index="truth", columns="predicted")

# %% [markdown] slideshow={"slide_type": "notes"}
# We will need the table's totals. `sum(axis=1)` adds along each row, and `sum(axis=0)` down each column. The primer has more on [rows and columns](labs/primer.ipynb#Rows-and-columns).

# %% [markdown] slideshow={"slide_type": "fragment"}
# There is no positive class now, so each class takes a turn at it. Take the rabbits. Their cell on the diagonal is TP. The rest of their *row* is the rabbits that were missed, FN. The rest of their *column* is other animals called rabbits, FP.
#
# > **Predict.** What are the precision and the recall for rabbits?

# %% slideshow={"slide_type": "slide"} tags=["reveal"]
right = np.diag(pets)  # the diagonal

per_pet = pd.DataFrame({"precision": right / pets.sum(axis=0), "recall": right / pets.sum(axis=1)})
per_pet["photos"] = pets.sum(axis=1)
per_pet.round(2)

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# Whenever it says "rabbit" it is right<!--true per_pet.loc["rabbit", "precision"] == 1 -->, but it finds only two<!--= right[2] --> rabbits in ten<!--= per_pet.loc["rabbit", "photos"] -->. Notice that each error counts twice: a rabbit called a cat lowers the recall for rabbits and the precision for cats.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The ten-digit matrix
#
# Now we train the random forest of lesson 07 on the original labels, `y_train`, in place of "five or not".

# %%
forest = RandomForestClassifier(random_state=42)
y_pred = cross_val_predict(forest, X_train, y_train, cv=3)
matrix = confusion_matrix(y_train, y_pred)

print(f"Accuracy: {(y_pred == y_train).mean():.1%}")


# %% [markdown] slideshow={"slide_type": "fragment"}
# This time the classes are nearly even. Always naming the commonest digit would score only 11%<!--= matrix.sum(axis=1).max() / matrix.sum() -->, so 96.5%<!--= (y_pred == y_train).mean() --> is a real achievement. It still leaves 2,125<!--= (y_pred != y_train).sum() --> errors to account for.

# %% [markdown] slideshow={"slide_type": "notes"}
# `ConfusionMatrixDisplay` draws ten classes as readily as two. We keep its looks in a dictionary, and `**looks` hands them over as if we had typed each one.

# %% slideshow={"slide_type": "slide"}
looks = {"cmap": "Purples", "colorbar": False, "im_kw": {"aspect": "auto"}}

ConfusionMatrixDisplay.from_predictions(y_train, y_pred, values_format=",", **looks)
plt.title("Counts: a strong diagonal, and little else to see")
plots.show("The ten-digit matrix as counts. The diagonal is dark, and all other cells are pale.")

# %% [markdown] choices=["Yes", "No"]
# > **Predict.** The smallest count on the diagonal belongs to the fives<!--true matrix.diagonal().argmin() == 5 -->. Is five the digit that the forest reads worst?

# %% [markdown] slideshow={"slide_type": "fragment"}
# To find out, divide each row by its total. That is called **normalising the rows**, and scikit-learn does it for `normalize="true"`, since the rows hold the true classes.

# %% slideshow={"slide_type": "slide"} tags=["reveal"]
shares = confusion_matrix(y_train, y_pred, normalize="true")

ConfusionMatrixDisplay(100 * shares).plot(values_format=".1f", **looks)
plt.title("Per cent of each row: the diagonal is now recall")
plots.show("The rows as per cent. Zeros have the highest recall and eights the lowest.")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# No. Each row now adds up to 100%<!--= shares.sum(axis=1).mean() -->, and says where the images of one digit end up. The fives, at 95.9%<!--= shares[5, 5] -->, are in the middle of the pack<!--true 3 <= (shares.diagonal() < shares[5, 5]).sum() <= 6 -->. The lowest recall belongs to the eight<!--= shares.diagonal().argmin() -->, at 94.4%<!--= shares[8, 8] -->, with nine and three<!--true list(shares.diagonal().argsort()[1:3]) == [9, 3] --> too close to call.

# %% [markdown] slideshow={"slide_type": "notes"} tags=["reveal"]
# A count on the diagonal mixes two things: how well a class is read, and how large it is. There are simply fewer fives than any other digit<!--true matrix.sum(axis=1).argmin() == 5 -->.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Normalise the rows yourself. `matrix` is a square NumPy array of counts, with no empty row. Return shares from 0 to 1. A loop over the rows that builds a new list is fine, and so is [broadcasting](labs/primer.ipynb#Broadcasting).


# %% tags=["exercise"]
def normalise_rows(matrix):
    return ...


exercise("normalise_rows").check(normalise_rows)

# %% [markdown] slideshow={"slide_type": "slide"} choices=["Yes", "No"]
# ## Only the errors
#
# The diagonal still takes all the colour. Blank it out, and the shading is free to show the mistakes.
#
# > **Predict.** If one digit is often read as another, will the reverse be just as common?

# %% slideshow={"slide_type": "slide"} tags=["figure:ten_digit_errors", "reveal"]
error_shares = shares.copy()
np.fill_diagonal(error_shares, np.nan)  # seaborn leaves a cell blank if it holds nan

labels = np.where(error_shares < 0.001, "<0.1%", np.char.mod("%.1f%%", 100 * error_shares))
labels[matrix == 0] = "0"  # an empty cell is not the same as a rare one
ax = sns.heatmap(error_shares, annot=labels, fmt="", cmap="Purples", cbar=False)
ax.set(title="Errors only, as per cent of each row", xlabel="Predicted label", ylabel="True label")
ax.tick_params(rotation=0)
plots.show("The matrix without its diagonal. A few cells stand out, and most are pale.")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# No, the picture is not symmetric. There are 91<!--= matrix[3, 2] --> threes read as twos, but only 30<!--= matrix[2, 3] --> twos read as threes.

# %% [markdown] slideshow={"slide_type": "notes"} tags=["reveal"]
# Now there is something to read. The worst confusion is a four read as a nine<!--true np.nanargmax(error_shares) == 49 -->, which befalls 1.7%<!--= shares[4, 9] --> of the fours. The column for nine is dark in several rows: it is the forest's favourite wrong answer<!--true (matrix.sum(axis=0) - matrix.diagonal()).argmax() == 9 -->, so nines have the lowest precision<!--true (matrix.diagonal() / matrix.sum(axis=0)).argmin() == 9 -->.

# %% [markdown] slideshow={"slide_type": "slide"}
# As in lesson 03, the next step is to look. Here are the first images from each of the three largest error cells.

# %% tags=["figure:worst_confusions"]
answers = pd.DataFrame({"truth": y_train, "predicted": y_pred})
mistakes = answers[y_train != y_pred]  # a mask picks rows of a table too
worst = mistakes.value_counts().head(3)  # the three commonest (truth, predicted) pairs

rows = {}
for (truth, predicted), count in worst.items():
    label = f"{truth} read as {predicted}\n({count} images)"
    rows[label] = X_train[(y_train == truth) & (y_pred == predicted)]

plots.digit_rows(rows, columns=12)
plots.show("Rows of misread digits from the three largest error cells, led by fours read as nines.")

# %% [markdown] slideshow={"slide_type": "notes"}
# Many of these fours are nearly closed at the top, which is all that separates a four from a nine. Others, in every row, you would read at a glance. The forest asks about pixels at fixed places, so an unusual slant or size can throw it.

# %% [markdown] slideshow={"slide_type": "slide"}
# There are eighty-seven<!--true matrix.size - len(matrix) - len(worst) == 87 --> more error cells. In the explorer below, click any of them to see its digits.
#
# > **Predict.** Settle on each answer, and then try it.
# >
# > 1. Which digit is a five most often read as? Is a five that digit's commonest misreading too?
# > 2. Find a pair of digits that the forest never confuses, in one direction at least.
# > 3. Switch to counts, and compare the fours read as nines with the fours on the diagonal. What do the misread ones have in common?

# %% slideshow={"slide_type": "fragment"}
from never5.explorers import MatrixExplorer

MatrixExplorer(y_train, y_pred, images=X_train, view="errors")

# %% [markdown] slideshow={"slide_type": "slide"}
# <details><summary>What you should have seen</summary>
#
# 1. A three<!--= np.nanargmax(error_shares[5]) -->. But a misread three is most often called a two<!--= np.nanargmax(error_shares[3]) -->.
# 2. No six is read as a seven, and no seven as a six<!--true matrix[6, 7] == matrix[7, 6] == 0 -->. They have their ink in quite different places.
# 3. Most fours on the diagonal are wide open at the top. Many of the misread ones are narrow or closed.
#
# </details>

# %% [markdown] slideshow={"slide_type": "fragment"}
# That is what error analysis is for: it turns "do better" into something to try. Here you might straighten the images first, or add shifted and tilted copies to the training set.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Measures for each class
#
# `classification_report` gives the precision, recall and F1 of every class. **Support** is its word for the number of real cases in the class.

# %% slideshow={"slide_type": "slide"}
from sklearn.metrics import classification_report

print(classification_report(y_train, y_pred, digits=3))

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Pick your own digit
#
# Each line of that report describes a detector like our 5-detector. Ask only "is it an eight?" of the truth and of the forest's answers, and the hundred cells fold back into four. Nothing is trained, so you can put any digit in the first line below and run the cell again.

# %% slideshow={"slide_type": "slide"}
digit = 8  # any digit from 0 to 9
is_digit, called_digit = y_train == digit, y_pred == digit
precision, recall = precision_score(is_digit, called_digit), recall_score(is_digit, called_digit)

plots.digit_matrix(X_train, is_digit, called_digit, digit=digit)
plt.title(f"Precision {precision:.3f} and recall {recall:.3f}, as in the report")
plots.show("The chosen digit's two-by-two confusion matrix, with real images in each cell.")

# %% [markdown] slideshow={"slide_type": "slide"}
# > **Predict.** Settle on each answer, and then try it.
# >
# > 1. Which digit's detector will miss the fewest?
# > 2. Which will raise the most false alarms, and what digits will they be?

# %% [markdown] slideshow={"slide_type": "fragment"}
# <details><summary>What you should have seen</summary>
#
# 1. The detector of zeros<!--true (matrix.sum(axis=1) - matrix.diagonal()).argmin() == 0 -->, with 83<!--= matrix[0].sum() - matrix[0, 0] --> misses.
# 2. The detector of nines<!--true (matrix.sum(axis=0) - matrix.diagonal()).argmax() == 9 -->, with 324<!--= matrix[:, 9].sum() - matrix[9, 9] -->. The commonest are fours and sevens<!--true set(matrix[:9, 9].argsort()[-2:]) == {4, 7} -->. Each of them is also a miss for its own digit's detector.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Three averages
#
# The report's last lines boil ten classes down to one number. There are three ways to do that, and they differ in who gets a vote.
#
# | Average | How | Who gets a say |
# |:--|:--|:--|
# | **macro** | Score each class, then take the plain mean. | every class, equally |
# | **weighted** | Score each class, then weight it by its support. | every class, by its size |
# | **micro** | Pool all the classes' TP, FP and FN, then score once. | every case, equally |

# %% [markdown] slideshow={"slide_type": "slide"}
# The line marked `accuracy` is the micro average, for a reason that you will see in a moment. On MNIST the three hardly differ, since the classes are about equally large and equally easy. The pets are another matter. Here is their recall, all three ways.

# %%
macro = per_pet["recall"].mean()
weighted = np.average(per_pet["recall"], weights=per_pet["photos"])
micro = right.sum() / per_pet["photos"].sum()

print(f"macro {macro:.2f}, weighted {weighted:.2f}, micro {micro:.2f}")

# %% [markdown] slideshow={"slide_type": "fragment"}
# Only the macro average, 0.65<!--= macro -->, feels the failure on rabbits. The other two are 0.83<!--= micro --><!--true np.isclose(micro, weighted) -->, which is simply the accuracy: right answers over all photos.

# %% [markdown] slideshow={"slide_type": "slide"}
# Let us try that at full size. Suppose that the forest caught Never5's habit, and answered "three" whenever it meant "five". And suppose that fives were rare: we keep only the first 100<!--later = (y_rare == 5).sum() --> of them.
#
# > **Predict.** One class in ten now scores 0. Roughly how far will each average of F1 fall?

# %% slideshow={"slide_type": "fragment"} tags=["reveal"]
from sklearn.metrics import f1_score

so_far = np.cumsum(y_train == 5)  # a running count
keep = (y_train != 5) | (so_far <= 100)  # | means "or"
y_rare = y_train[keep]
y_never5 = np.where(y_pred == 5, 3, y_pred)[keep]  # where(test, if so, if not)

for average in ["macro", "weighted", "micro"]:
    print(f"{average:8} F1: {f1_score(y_rare, y_never5, average=average):.3f}")
print(f"accuracy:    {(y_rare == y_never5).mean():.3f}")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["reveal"]
# Macro F1 drops to 0.869<!--= f1_score(y_rare, y_never5, average="macro") -->, having lost one class in ten. The others hardly notice.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# Notice that micro F1 equals the accuracy<!--true np.isclose(f1_score(y_rare, y_never5, average="micro"), (y_rare == y_never5).mean()) -->. When each case has exactly one label and every class is counted, that is always so: every error is one class's FP and another's FN, so the pooled precision and the pooled recall are both the share of right answers. Micro F1 is then accuracy under a grander name, with all of accuracy's blind spots.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Compute the macro average of recall from a confusion matrix, given as a NumPy array with no empty row.


# %% tags=["exercise"]
def macro_recall(matrix):
    return ...


exercise("macro_recall").check(macro_recall)

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** A camera identifies 20<!--given--> species of bird, and 95%<!--given--> of its photos are of sparrows. The ecologists who use it care about every species equally, however rare. Which of these is the best summary for them?
#
# - **a.** Macro recall.
# - **b.** Micro recall.
# - **c.** Weighted recall.
# - **d.** Accuracy.

# %% tags=["exercise"]
answer = ...

exercise("which_average").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Key points
#
# - With many classes, each takes a turn as the positive one. Its row gives its recall, and its column its precision.
# - Raw counts favour large classes. Normalise the rows, and blank the diagonal to see the errors.
# - Look at the cases behind the largest error cells.
# - The macro average gives every class a vote. Micro and weighted averages follow the large classes. Say which you used.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Check yourself
#
# <details><summary>What would the diagonal show if you normalised the columns instead of the rows?</summary>
#
# Precision. Each column holds everything that was predicted as one class, and its diagonal cell is the part that deserved it.
#
# </details>
#
# <details><summary>A report has a weighted F1 near 1 and a macro F1 near a half. What is going on?</summary>
#
# The model does well on the large classes and badly on small ones. Look at the scores for each class.
#
# </details>
#
# <details><summary>When is the macro average a poor guide?</summary>
#
# When some class has only a handful of cases. Its score is then mostly luck, and it still gets a full vote. Check the support.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ---
#
# {{onward}}

# %% [raw] tags=["vote"]
# expect = "It hardly matters how the classes are averaged."
# question = "A shelter has 90<!--given--> cats, 5<!--given--> dogs and 5<!--given--> rabbits. A model calls every one a cat. What is its macro recall?"
# why = "The three recalls are 1, 0 and 0, and each class gets one vote."
# options = [
#   { text = "0.90<!--= metrics.recall_score(pets, 0 * pets, average='weighted') -->", reveals = "Weights the classes by size, which gives the accuracy." },
#   { text = "0.50<!--= metrics.recall_score(pets > 0, pets < 0, average='macro') -->", reveals = "Still thinks in two classes: cat and not cat." },
#   { text = "It is undefined.", reveals = "Divides by the columns: it is precision that needs an alarm." },
#   { text = "0.33<!--= metrics.recall_score(pets, 0 * pets, average='macro') -->" },
# ]

# %% tags=["answers"]
import numpy as np
from sklearn import metrics

from authoring.answers import numbers_in, of_numbers


def macro_recall(matrix):
    truth, predicted = np.indices(matrix.shape).reshape(2, -1)
    return metrics.recall_score(truth, predicted, sample_weight=matrix.ravel(), average="macro")


RIGHT = {
    "normalise_rows": [lambda m: [row / sum(row) for row in m]],
    "macro_recall": [macro_recall],
    "which_average": ["a"],
}


def of_matrix(measure, counts, average):
    truth, predicted = np.indices((3, 3)).reshape(2, -1)
    return measure(truth, predicted, sample_weight=counts, average=average)


def class_precision(text):
    (place,) = [n for n, word in enumerate(["first", "second", "third"]) if word in text]
    return of_matrix(metrics.precision_score, numbers_in(text), None)[place]


REVIEW = {
    "macro_recall": of_numbers(lambda *counts: of_matrix(metrics.recall_score, counts, "macro")),
    "class_precision": class_precision,
}
