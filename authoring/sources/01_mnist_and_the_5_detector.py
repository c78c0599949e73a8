# %% [markdown] slideshow={"slide_type": "slide"}
# # {{title}}
#
# **How do you teach a computer to spot a five, and how would you know that it had learned?**
#
# Before we can judge a classifier we need one to judge. In this lesson you will:
#
# - see how a handwritten digit becomes a row of numbers;
# - turn "which digit is this?" into a yes-or-no question;
# - train a model, and catch it flattering itself on the examples it learned from.
#
# *About {{minutes}} minutes.*

# %% slideshow={"slide_type": "skip"}
import matplotlib.pyplot as plt
import numpy as np

from never5 import load_mnist, plots
from never5.exercises import exercise

plots.use_style()

# %% [markdown] slideshow={"slide_type": "skip"}
# Three libraries do the work in this course. **NumPy** (`np`) does arithmetic on tables of numbers, **Matplotlib** (`plt`) draws, and **scikit-learn** (`sklearn`) supplies the models and the measures. You can skip over any line that only draws, and the longer stretches are folded down to one line, which a click opens. The sentence in each `plots.show` describes the figure for screen readers.
#
# A string with an `f` before it is an [f-string](labs/primer.ipynb#F-strings): Python fills in whatever stands in its curly brackets.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A digit is a row of numbers
#
# **MNIST** is a collection of digits written by American census workers and secondary-school students. By custom, the inputs of a model are called `X` and the right answers `y`.

# %%
X, y = load_mnist()
X.shape, y.shape

# %% [markdown] slideshow={"slide_type": "fragment"}
# `X` is a NumPy **array**, a table of numbers, and its `shape` is its size. It has 70,000<!--= len(X) --> rows, one for each image, and 784<!--= X.shape[1] --> columns. `y` holds each image's **label**: the digit that it really shows.

# %% [markdown] slideshow={"slide_type": "slide"}
# Why 784<!--= X.shape[1] -->? Each image is a square 28<!--= X.shape[1] ** 0.5 --> pixels wide, unrolled into one long row. Fold the first row back into a square and the picture returns.

# %%
first_image = X[0].reshape(28, 28)  # rows are numbered from 0

# %% tags=["drawing"]
# Draw the square, with a shade for each number.
plt.figure(figsize=(4.8, 3.8))
plt.imshow(first_image, cmap="binary")
plt.colorbar(label="Pixel value")
plt.gca().set(title="The first image, labelled 5", xlabel="Column", ylabel="Row")
plots.show("A handwritten five on a grid of 28 by 28 pixels, shaded from white to black.")

# %% [markdown] slideshow={"slide_type": "fragment"}
# Each pixel is a number from 0 for blank paper to 255<!--= X.max() --> for solid ink. Those numbers, the image's **features**, are all that a model ever sees. It knows nothing of strokes or loops.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Asking a question of every item
#
# We will lean on one trick throughout. Unlike a list, an array compares all its items at once, and gives back an array of `True` and `False`. In arithmetic those count as 1 and 0, so their `sum` is a count and their `mean`, or average, is a share. Put them in square brackets, as a [mask](labs/primer.ipynb#Masks), and you keep only the items marked `True`.

# %%
few = np.array([5, 0, 5, 3])

print("Which equal 5?  ", few == 5)
print("How many?       ", (few == 5).sum())
print("What share?     ", (few == 5).mean())
print("Keep only those:", few[few == 5])

# %% [markdown] slideshow={"slide_type": "slide"}
# In the same way, `X[y == 5]` is "the images whose label is five". Here are some, and below them two other digits.

# %%
plots.digit_rows({"fives": X[y == 5], "threes": X[y == 3], "eights": X[y == 8]})
plots.show("A row each of fives, threes and eights. They vary widely in slant and shape.")

# %% [markdown] slideshow={"slide_type": "fragment"}
# Try to write down a rule about pixels that accepts the whole top row and rejects the other two. It is hopeless, which is why we let a program work out its own rule from labelled examples. That is called **training**, or **fitting**, and the result is a **model**.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Lock some digits away
#
# A model is useful only if it works on digits that it has never seen. So before doing anything else, we set some aside. MNIST comes with a standard split: the first 60,000<!--later = len(X_train) --> images are the **training set**, and the last 10,000<!--later = len(X_test) --> are the **test set**.

# %%
X_train, X_test = X[:60000], X[60000:]  # the rows before 60000, and the rest
y_train, y_test = y[:60000], y[60000:]

# %% [markdown] slideshow={"slide_type": "fragment"}
# Think of the test set as a sealed exam paper. Each time you look at a score on it and then change something, a little of the paper leaks into your preparation, and the score says less about the real world. We will open it once, in lesson 09, when every choice has been made.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## One question: is it a five?
#
# Ten possible answers are a lot to keep track of, so until lesson 08 we ask only "is it a five?". A classifier with two possible answers is **binary**, and ours is the **5-detector**. What it should answer for each image is its **target**.

# %%
y_train_5 = y_train == 5

print(y_train[:6])
print(y_train_5[:6])

# %% [markdown] slideshow={"slide_type": "fragment"}
# The two kinds of image are the **classes**. The one we are looking for is the **positive** class, and everything else is **negative**. Positive does not mean good: in medicine, the positive class is usually the disease.

# %% [markdown] slideshow={"slide_type": "slide"}
# > **Predict.** What share of the training set is positive?

# %% slideshow={"slide_type": "fragment"} tags=["reveal"]
# In an f-string, :, puts commas in a number, and :.1% makes it a percentage with one decimal.
print(f"{y_train_5.sum():,} fives, which is {y_train_5.mean():.1%} of the training set")

# %% tags=["drawing", "reveal"]
# Draw a bar for each digit.
counts = np.bincount(y_train)  # how many images have each label
figure, ax = plt.subplots(figsize=(7.5, 3.2))
bars = ax.bar(range(10), counts, color="lightgrey")
bars[5].set_color("black")
ax.bar_label(bars, fmt="{:,.0f}", size=10)
ax.set(title="The fives are positive, and all the rest are negative", xticks=range(10))
ax.set(xlabel="Digit", ylabel="Training images", ymargin=0.1)
plots.show("Bar chart of the ten digits, all about equally common. The bar of fives is picked out.")


# %% [markdown] slideshow={"slide_type": "notes"} tags=["reveal"]
# The ten digits are about equally common, but our question lumps nine of them together. That leaves 5,421<!--= y_train_5.sum() --> positives against 54,579<!--= (~y_train_5).sum() --> negatives, so 9%<!--= y_train_5.mean() --> are positive.

# %% [markdown] slideshow={"slide_type": "fragment"}
# The share of positives is the **prevalence**. When it is far from a half, the classes are called **skewed** or **imbalanced**. Most things worth detecting are rare, so many real problems are skewed.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Write the target for any digit. `labels` is an array such as `y_train`. Return an array that is `True` wherever the label is `digit`.


# %% tags=["exercise"]
def make_target(labels, digit):
    return ...


exercise("make_target").check(make_target)


# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** `y_true` is an array of `True` and `False`. Return its prevalence, as a share from 0 to 1.


# %% tags=["exercise"]
def prevalence(y_true):
    return ...


exercise("prevalence").check(prevalence)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Train a model
#
# Our model is scikit-learn's `SGDClassifier`. It keeps one number, a **weight**, for each pixel. To judge an image it multiplies each pixel by its weight, adds everything up along with a constant, and says "five" if the total is above zero. Training goes through the examples in random order and nudges the weights whenever an answer is wrong or too close to call. (The nudging is *stochastic gradient descent*, hence SGD.)

# %% [markdown] slideshow={"slide_type": "slide"}
# Every scikit-learn model learns through a method called `fit`. We give this one just 2,000<!--later = len(X_small) --> images, so that it finishes in a blink. `max_iter` and `tol` say when to stop nudging, and `random_state` fixes the random order, so that you get the same model each time.

# %%
from sklearn.linear_model import SGDClassifier

X_small, y_small = X_train[:2000], y_train_5[:2000]

small_model = SGDClassifier(max_iter=1000, tol=1e-3, random_state=42)
small_model.fit(X_small, y_small)
print("Learned", small_model.coef_.size, "weights")

# %% [markdown] slideshow={"slide_type": "slide"}
# There is a weight for each pixel, so we can fold the weights into a square too, and see what the model has learned.

# %%
weights = small_model.coef_.reshape(28, 28)

# %% tags=["drawing"]
# Draw the weights, in green above zero and in purple below.
largest = np.abs(weights).max()
plt.figure(figsize=(5.8, 3.8))
plt.imshow(weights, cmap="PRGn", vmin=-largest, vmax=largest)
scale = plt.colorbar()
scale.set_ticks([-largest, 0, largest], labels=["against five", "no matter", "for five"])
plt.gca().set(title="What ink in each pixel counts for", xlabel="Column", ylabel="Row")
plots.show("The weights as an image: some patches count for five, and others against.")

# %% [markdown] slideshow={"slide_type": "fragment"}
# Green pixels vote for a five and purple ones against. Much of it is noise, but two patches make sense. The dark green one at the right edge<!--true divmod(weights.argmax(), 28)[1] >= 24 --> is where the cap of a slanted five ends. The purple streak to its left<!--true weights[11, 17:23].max() < 0 --> lies under the cap, where a five has a gap and a three or an eight has a stroke. It is a crude stencil, and it will make plenty of mistakes for us to study.

# %% [markdown] slideshow={"slide_type": "slide"}
# The model's answers are called **predictions**. Let us ask about twelve images that it has not seen.

# %%
X_new, y_new = X_train[2000:4000], y_train_5[2000:4000]
answers = small_model.predict(X_new[:12])
captions = np.where(answers, "five!", "no")  # the first word where True, else the second

plots.digits(X_new[:12], captions)
plots.show(
    "Twelve new digits above the model's answers. It misses the five at the start, "
    "takes the three at the end for a five, and is right about the other ten."
)


# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** `answers` holds a model's `True` or `False` for each image, and `labels` holds the digit that each really shows. Of the images that show `digit`, what share did the model accept by answering `True`? You may assume that there is at least one such image.


# %% tags=["exercise"]
def share_accepted(labels, answers, digit):
    return ...


exercise("share_accepted").check(share_accepted)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Is it any good?
#
# Ten<!--= (answers == y_new[:12]).sum() --> of those are right. But it missed the five at the start<!--true y_new[0] and not answers[0] -->, and took the three at the end<!--true answers[11] and y_train[2011] == 3 --> for a five. Twelve images prove little, so let us count over many. The obvious measure is the share of predictions that are right, which is called **accuracy**.

# %% [markdown] slideshow={"slide_type": "fragment"}
# > **Predict.** We measure it twice: on the 2,000<!--= len(X_small) --> images that the model learned from, and on the next 2,000<!--= len(X_new) -->, which it has not seen. How far apart will the two be?

# %% slideshow={"slide_type": "fragment"} tags=["reveal"]
accuracy_seen = (small_model.predict(X_small) == y_small).mean()
accuracy_new = (small_model.predict(X_new) == y_new).mean()

print(f"On the images it learned from: {accuracy_seen:.0%}")
print(f"On new images:                 {accuracy_new:.0%}")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["reveal"]
# The gap between 99%<!--= accuracy_seen --> and 94%<!--= accuracy_new --> may look small, but turn it round: it is wrong about 1%<!--= 1 - accuracy_seen --> of the old images and 6%<!--= 1 - accuracy_new --> of the new ones, several times as many. Part of what it learned was the quirks of those particular examples. This is **overfitting**.

# %% [markdown] slideshow={"slide_type": "fragment"}
# So here is the first rule of evaluation:
#
# **Judge a model on data that it did not learn from.**
#
# Data kept out of training for that purpose is **held out**. Note that we took ours from within the training set. The test set is still sealed.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** You are building an app that names plants from photos. Which of these gives a fair estimate of how well it will do for its users?
#
# - **a.** Its accuracy on all the photos it was trained on.
# - **b.** Its accuracy on a random pick of the photos it was trained on.
# - **c.** Its accuracy on photos that you set aside at the start and use once, at the end.
# - **d.** The best accuracy among fifty versions of the model, all tried on the same set-aside photos.

# %% tags=["exercise"]
answer = ...  # a letter in quotes, such as "a"

exercise("fair_test").check(answer)

# %% [markdown] slideshow={"slide_type": "skip"}
# <details><summary><b>For later: if you meet MNIST elsewhere</b></summary>
#
# Most books load these digits with scikit-learn's `fetch_openml("mnist_784")`. That gives the same images in the same order, but downloads them, and hands them over in a different form. `load_mnist()` spares you the first three of these traps.
#
# | If you see | The cause | The cure |
# |:--|:--|:--|
# | The download hangs or fails | `fetch_openml` needs the OpenML server. | Use `load_mnist()`. |
# | `X[0]` raises `KeyError` | `X` is a pandas table, where `[0]` asks for a column. | Pass `as_frame=False`. |
# | `y == 5` is all `False` | The labels are strings, and `"5"` is not `5`. | `y = y.astype(int)` |
# | Adding two images gives numbers that are too small | Our pixels take one byte each, to save memory, and a byte wraps round after 255<!--= np.iinfo(X.dtype).max -->. | `X[0].astype(float)` before doing arithmetic |
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Key points
#
# - An image is a row of features. A label is the right answer, and a prediction is the model's answer.
# - The positive class is the one you are looking for. Its share of the data is the prevalence.
# - A model usually does better on what it learned from than on new data, so judge it on held-out data.
# - The test set stays sealed until every choice has been made.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Check yourself
#
# <details><summary>A model gets every training image right. What do you know about how it does on new ones?</summary>
#
# Almost nothing. A program that stored every training image with its label would do the same, and have no answer for a new one.
#
# </details>
#
# <details><summary>MNIST's ten classes are nearly balanced. Why is our problem skewed?</summary>
#
# Skew belongs to the question, not only to the data. "Five or not?" sets one digit against nine.
#
# </details>
#
# <details><summary>Is 94%<!--= accuracy_new --> on new images a good score?</summary>
#
# You cannot say until you know what score could be had for no effort at all. That is the next lesson.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ---
#
# {{onward}}

# %% [raw] tags=["vote"]
# expect = "A model that does well on its training data has learned the task."
# question = """Three models are checked on the same large held-out set. Which will do best on new cases?
#
# | Model | Training accuracy | Held-out accuracy |
# |:--|--:|--:|
# | Oak | 100%<!--given--> | 85%<!--given--> |
# | Elm | 95%<!--given--> | 92%<!--given--> |
# | Ash | 80%<!--given--> | 80%<!--given--> |"""
# why = "Only the held-out column is about new cases. A gap shows overfitting, but a small gap is no merit by itself."
# options = [
#   { text = "Oak.", reveals = "Trusts the training score." },
#   { text = "Ash.", reveals = "Thinks that the aim is a small gap." },
#   { text = "Elm." },
#   { text = "We need the test set to choose.", reveals = "Thinks that the test set is for choosing." },
# ]

# %% tags=["answers"]
import pandas as pd
from sklearn import metrics

from authoring.answers import labels_with, of_numbers

RIGHT = {
    "make_target": [lambda labels, digit: [label == digit for label in labels]],
    "prevalence": [lambda y: sum(y) / len(y), lambda y: pd.Series(y).mean()],
    "share_accepted": [
        lambda labels, answers, digit: pd.Series(answers).groupby(labels).mean()[digit],
        lambda labels, answers, digit: sum(answers & (labels == digit)) / sum(labels == digit),
    ],
    "fair_test": ["c", " C ", "(c)", ["c"]],
}


REVIEW = {
    "held_out": of_numbers(
        lambda _, __, new, right: metrics.accuracy_score(
            labels_with(new, new), labels_with(right, new)
        )
    ),
    "prevalence": of_numbers(lambda no, yes: labels_with(yes, no + yes).mean()),
}
