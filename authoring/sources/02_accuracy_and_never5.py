# %% [markdown] slideshow={"slide_type": "slide"}
# # {{title}}
#
# **Our 5-detector is about to score over 95%<!--given--><!--later true sgd_accuracy.min() > 0.95 -->. Should we be impressed?**
#
# In this lesson you will:
#
# - measure a model on every training image without ever testing it on one that it learned from;
# - write a classifier of your own that scores over 90%<!--given--><!--later true never5_accuracy.min() > 0.9 --> and is perfectly useless;
# - work out the score that any accuracy has to beat.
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
# ## Accuracy by hand
#
# **Accuracy** is the share of predictions that are right:
#
# $$\text{accuracy} = \frac{\text{right answers}}{\text{all answers}}$$

# %% [markdown] slideshow={"slide_type": "slide"}
# Here are ten digits, and the answers of an imaginary detector.

# %%
truth = y_train_5[:10]
guesses = np.array([True, False, False, False, False, False, False, True, False, False])
captions = np.where(guesses, "five!", "no")

plots.digits(X_train[:10], captions)
plots.show(
    "The digits 5, 0, 4, 1, 9, 2, 1, 3, 1 and 4. "
    "The detector says five to the 5 and the 3, and no to the rest."
)

# %% [markdown]
# > **Predict.** Count its right answers. What is its accuracy?

# %% slideshow={"slide_type": "fragment"} tags=["reveal"]
print(truth == guesses)
print("Accuracy:", (truth == guesses).mean())


# %% [markdown] slideshow={"slide_type": "notes"} tags=["reveal"]
# It found the five, and turned away eight<!--= (~truth & ~guesses).sum() --> other digits. Its one slip was to call a three a five, so its accuracy is 0.9<!--= (truth == guesses).mean() -->. Notice where most of that score came from: saying "no".

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Write accuracy as a function. Both arguments are arrays of `True` and `False`: `y_true` is the truth and `y_pred` holds the predictions.


# %% tags=["exercise"]
def share_correct(y_true, y_pred):
    return ...


exercise("share_correct").check(share_correct)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Cross-validation: every image gets a turn
#
# We must judge a model on images that it did not learn from, and the test set is sealed. We could hold out part of the training set, as in lesson 01, but then the score would rest on that one part.
#
# **Cross-validation** lets the parts take turns. Cut the training set into three equal **folds**. Train a model on two of them and score it on the third. Do that three times, with a fresh model each time.

# %% slideshow={"slide_type": "slide"}
plots.fold_diagram(3)
plots.show("Three models and three folds. Each model predicts one fold and learns from the others.")

# %% [markdown] slideshow={"slide_type": "notes"}
# Every image is predicted exactly once, by a model that never saw it. `cross_val_score` does all of this, and `cv=3` asks for three folds. (With your own data, keep related cases, such as one patient's scans, in the same fold. Otherwise the model has as good as seen them.)

# %%
from never5 import cross_val_score

sgd = SGDClassifier(max_iter=1000, tol=1e-3, random_state=42)
sgd_accuracy = cross_val_score(sgd, X_train, y_train_5, cv=3, scoring="accuracy")
sgd_accuracy

# %% [markdown] slideshow={"slide_type": "fragment"}
# About 95%<!--= sgd_accuracy.min() --> or 96%<!--= sgd_accuracy.max() --> on every fold. That sounds like an excellent mark.

# %% [markdown] slideshow={"slide_type": "notes"}
# To spare you a wait, `never5`'s `cross_val_score` uses stored results of this training. Change the model, and it trains for real. In your own projects, import it from `sklearn.model_selection`, which gives the same numbers.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A rival that does not look
#
# Before celebrating, let us give SGD some competition. A model is a bundle of two functions: `fit` learns, and `predict` answers. Python calls such a bundle a `class`, which has nothing to do with our two classes of image, and `BaseEstimator` adds what scikit-learn needs to handle it. Only the last line matters here: this model learns nothing, and answers "not a five" to everything.
#
# `Never5Classifier`, and so this course's name, is Aurélien Géron's idea, from chapter 3<!--given--> of his *Hands-On Machine Learning*.

# %%
from sklearn.base import BaseEstimator


class Never5Classifier(BaseEstimator):
    def fit(self, X, y):
        return self

    def predict(self, X):
        return np.zeros(len(X), dtype=bool)  # one False for each image


# %% [markdown] slideshow={"slide_type": "slide"}
# > **Predict.** It never looks at a pixel. Which number from lesson 01 tells you the accuracy that it will get?

# %% slideshow={"slide_type": "fragment"} tags=["reveal"]
never5_accuracy = cross_val_score(Never5Classifier(), X_train, y_train_5, cv=3, scoring="accuracy")
never5_accuracy

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# About 91%<!--= never5_accuracy.mean() -->, from a detector that has never detected anything.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# There is no trick. Only 9%<!--= y_train_5.mean() --> of the images are fives, so "no" is the right answer to the other 91%<!--= 1 - y_train_5.mean() -->. Accuracy pays the same for each right answer, and on skewed data nearly all the pay is for the easy ones.

# %% [markdown] slideshow={"slide_type": "fragment"}
# A score that can be had without looking at the data is a **baseline**. The scale on which we should have read SGD's 96%<!--= sgd_accuracy.mean() --> does not start at zero. It starts at Never5's score.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Count the errors instead
#
# It would be just as wrong to conclude that SGD is hardly better than Never5. Look at what each gets *wrong*.

# %%
sgd_errors = round((1 - sgd_accuracy.mean()) * len(X_train))
never5_errors = round((1 - never5_accuracy.mean()) * len(X_train))

print(f"Never5: {never5_errors:,} errors")
print(f"SGD:    {sgd_errors:,} errors")

# %% slideshow={"slide_type": "slide"} tags=["figure:accuracy_and_errors", "drawing"]
# Draw the two accuracies, and the two counts of errors.
names, colours = ["SGD", "Never5"], [plots.COLOURS["SGD"], "dimgrey"]
figure, (left, right) = plt.subplots(1, 2, figsize=(8, 2.4))

bars = left.barh(names, [sgd_accuracy.mean(), never5_accuracy.mean()], color=colours)
left.bar_label(bars, fmt="{:.1%}", padding=-50, color="white")
left.set(title="Nearly the same?", xlabel="Accuracy", xlim=(0, 1))

bars = right.barh(names, [sgd_errors, never5_errors], color=colours)
right.bar_label(bars, fmt="{:,.0f}", padding=4)
right.set(title="Not at all", xlabel=f"Errors in {len(X_train):,} images", xmargin=0.2)
plots.show("Two bar charts. SGD is a little more accurate than Never5, with under half the errors.")

# %% [markdown] slideshow={"slide_type": "fragment"}
# Both panels show the same facts. SGD makes 2,578<!--= sgd_errors --> errors to Never5's 5,421<!--= never5_errors -->, fewer than half as many<!--true 2 * sgd_errors < never5_errors -->. It has learned something real, and accuracy squeezes that into a gap of five<!--= 100 * (sgd_accuracy.mean() - never5_accuracy.mean()) --> percentage points.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The rarer the positives, the better it looks
#
# Never5's accuracy is always one minus the prevalence. So the harder the thing is to find, the higher the reward for not looking.

# %%
for prevalence in [0.5, 0.1, 0.01, 0.001]:
    print(f"With {prevalence:5.1%} positives, always saying no is {1 - prevalence:.1%} accurate")


# %% [markdown] slideshow={"slide_type": "fragment"}
# When the classes are about even, and both kinds of error are equally bad, accuracy is a sensible measure. When they are not, an accuracy with no baseline beside it tells you nothing.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Return the best accuracy that a classifier can get by giving the same answer every time. Take care: in some data, most cases are positive.


# %% tags=["exercise"]
def baseline_accuracy(y_true):
    return ...


exercise("baseline_accuracy").check(baseline_accuracy)

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** A detector is right about 40%<!--given--> of the positives and 98%<!--given--> of the negatives. The prevalence is 10%<!--given-->. What is its accuracy, as a share from 0 to 1?

# %% tags=["exercise"]
answer = ...

exercise("accuracy_from_classes").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** A shop takes 50,000<!--given--> payments, of which 100<!--given--> are frauds. A salesperson offers a fraud detector that is 99.5%<!--given--> accurate on them. How many *more* errors does it make than simply approving every payment?

# %% tags=["exercise"]
answer = ...

exercise("fraud_baseline").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A baseline off the shelf
#
# You need not write a Never5 for each project. scikit-learn's `DummyClassifier` always predicts the most common class. Run it first on any new problem.

# %%
from sklearn import model_selection
from sklearn.dummy import DummyClassifier

dummy_accuracy = model_selection.cross_val_score(DummyClassifier(), X_train, y_train_5, cv=3)
dummy_accuracy

# %% [markdown] slideshow={"slide_type": "fragment"}
# It gives the same answers as Never5, so why are its three scores identical<!--true len(set(dummy_accuracy)) == 1 --> when Never5's were not? For its own classifiers, scikit-learn makes **stratified** folds, each with the same share of positives. It does not know that our home-made model is a classifier, so those folds were simply the first, middle and last thirds, which hold slightly different numbers of fives. The average is 0.90965<!--= dummy_accuracy.mean() --><!--true abs(dummy_accuracy.mean() - never5_accuracy.mean()) < 1e-12 --> either way.

# %% [markdown] slideshow={"slide_type": "skip"}
# <details><summary><b>For later: if you write a classifier of your own</b></summary>
#
# | If you see | The cause | The cure |
# |:--|:--|:--|
# | `'NoneType' object has no attribute 'predict'` | `fit` returns nothing. | End it with `return self`. |
# | Memory runs out at `y_pred == y_true` | `predict` returned a column, of shape `(n, 1)`. NumPy then compares every prediction with every label. | Return a flat array, of shape `(n,)`. |
# | `If no scoring is specified` | Your class has no `score` method. | Pass `scoring="accuracy"`. |
# | Scores of `nan`, "not a number" | You added `ClassifierMixin`, which declares a classifier, but did not list its classes. | Set `self.classes_ = np.unique(y)` in `fit`. |
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Key points
#
# - Accuracy is the share of right answers, whichever class they are in.
# - Cross-validation scores every training image with a model that did not learn from it.
# - Always naming the larger class scores that class's share. Report this baseline beside any accuracy.
# - Two accuracies that look close can hide very different numbers of errors.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Check yourself
#
# <details><summary>What accuracy would an "Always5" classifier get?</summary>
#
# The prevalence, 9%<!--= y_train_5.mean() -->. It is right about every five and wrong about everything else.
#
# </details>
#
# <details><summary>How many models does three-fold cross-validation train, and which one do you keep?</summary>
#
# Three, and you keep none. They tell you how well this way of training works. The model that you go on to use is trained afterwards, on the whole training set.
#
# </details>
#
# <details><summary>Can a detector be less accurate than Never5 and still be more useful?</summary>
#
# Yes. One that finds every five, at the price of many false alarms, may make more errors in all. If a miss costs far more than a false alarm, it is the better detector. Accuracy cannot see this, because it counts all errors alike. Next we pull them apart.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ---
#
# {{onward}}

# %% [raw] tags=["vote"]
# expect = "Any accuracy well above a half is good, since guessing gets a half."
# question = "In a factory, 2%<!--given--> of the parts are faulty. A detector of faults is 97%<!--given--> accurate there. What follows?"
# why = "Passing every part is 98%<!--= accuracy(98, 0, 2, 0) --> accurate. Yet the detector could be finding every fault<!--true accuracy(95, 3, 0, 2) == 0.97 -->, or none<!--true accuracy(97, 1, 2, 0) == 0.97 -->."
# options = [
#   { text = "It makes more errors than passing every part would." },
#   { text = "It has learned a lot, since guessing gets a half.", reveals = "Takes a half for the baseline on skewed data." },
#   { text = "It finds nearly all of the faulty parts.", reveals = "Takes accuracy for recall." },
#   { text = "It is of no use, since it is below the baseline.", reveals = "Counts a miss and a false alarm as equally bad." },
# ]

# %% tags=["answers"]
import numpy as np
from sklearn import metrics, model_selection

from authoring.answers import dummy_accuracy, labels_with, of_numbers

RIGHT = {
    "share_correct": [metrics.accuracy_score],
    "baseline_accuracy": [lambda y: np.bincount(y).max() / len(y)],
    "accuracy_from_classes": [
        metrics.accuracy_score([1] * 100 + [0] * 900, np.repeat([1, 0, 0, 1], [40, 60, 882, 18])),
        0.92,
    ],
    "fraud_baseline": [150, 150.0, np.int64(150)],
}


def errors_saved(total, positives, percent):
    rule = dummy_accuracy(labels_with(positives, total), strategy="constant", constant=0)
    return total * (percent / 100 - rule)


REVIEW = {
    "baseline": of_numbers(
        lambda total, yes: dummy_accuracy(labels_with(yes, total), strategy="most_frequent")
    ),
    "errors_saved": of_numbers(errors_saved),
    "folds": of_numbers(
        lambda n, k: len(next(model_selection.KFold(int(k)).split(np.arange(n)))[0])
    ),
}
