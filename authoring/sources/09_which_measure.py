# %% [markdown] slideshow={"slide_type": "slide"}
# # {{title}}
#
# **You have met half a dozen measures. Which do you report, and could you defend it?**
#
# In this lesson you will:
#
# - choose a measure from the job that the classifier has to do;
# - see which results hold in a new place, where positives are rarer or the cases differ;
# - fix a model and a threshold, and then open the test set, once;
# - find the errors in a report that sounds right.
#
# *About {{minutes}} minutes.*

# %% slideshow={"slide_type": "skip"}
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import SGDClassifier
from sklearn.metrics import (
    average_precision_score,
    confusion_matrix,
    precision_recall_curve,
    recall_score,
    roc_auc_score,
)

from never5 import cross_val_predict, fit_then_predict, load_mnist, plots
from never5.exercises import exercise

plots.use_style()
X, y = load_mnist()
X_train, X_test = X[:60000], X[60000:]
y_train, y_test = y[:60000], y[60000:]
y_train_5, y_test_5 = y_train == 5, y_test == 5

sgd = SGDClassifier(max_iter=1000, tol=1e-3, random_state=42)
sgd_scores = cross_val_predict(sgd, X_train, y_train_5, cv=3, method="decision_function")
forest = RandomForestClassifier(random_state=42)
forest_scores = cross_val_predict(forest, X_train, y_train_5, cv=3, method="predict_proba")[:, 1]

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Start from the decision
#
# No measure is best. Each answers one question and is blind to others. So begin with what will be *done* with the model's answers, and with who pays for each kind of error.

# %% [markdown] slideshow={"slide_type": "slide"}
# | If | Use | Its baseline | It is blind to |
# |:--|:--|:--|:--|
# | The classes are about even, and the errors equally bad | accuracy | the larger class's share | which kind of error was made |
# | Misses must be held down | fix the recall you need, then compare precision | the prevalence | other thresholds |
# | False alarms must be held down | fix the precision you need, then compare recall | 0, if guessing cannot reach that precision | other thresholds |
# | Positives are rare, costs are unknown, and you need one number | F1 | the F1 of always saying yes | true negatives, and your costs: it sets its own |
# | No threshold is chosen yet, and it could fall anywhere | AUC | a half | how many of the alarms are false |
# | No threshold is chosen yet, and only the top scores will be acted on | average precision | the prevalence | how it would do at another prevalence |
# | There are many classes, and small ones matter | macro recall or macro F1 | that of always naming one class | which classes get confused |

# %% [markdown] slideshow={"slide_type": "notes"}
# The second and third rows may look back to front. The error that you fear sets the requirement, and the other measure shows what meeting it costs.
#
# Whichever you choose, show the confusion matrix too. From its four counts a reader can work out any measure of that operating point, including the one that you did not think of.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Choose a measure for each job.
#
# - `cracks`: a scanner checks turbine blades. Cracks are rare, and nearly all must be caught. A false alarm costs one more inspection.
# - `takedowns`: a website removes scam adverts automatically. It has promised that hardly any of those it removes will be honest ones.
# - `coins`: a camera reads tossed coins as heads or tails.
# - `shortlist`: you must pick one model to score patients at many clinics. The illness is common at some and rare at others, and each will set its own threshold.
#
# The options are **a.** accuracy, **b.** precision at a fixed recall, **c.** recall at a fixed precision, and **d.** AUC.

# %% tags=["exercise"]
answer = {"cracks": ..., "takedowns": ..., "coins": ..., "shortlist": ...}  # letters in quotes

exercise("choose_measure").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## AUC or average precision?
#
# You will often read that rare positives call for average precision in place of AUC. That advice is disputed, and a small case shows why. Two models each rank 1,000<!--later = len(places) --> cases, of which ten are positive.
#
# - **Sharp** puts five of them at the very top, and the other five just after place 300<!--given-->.
# - **Thorough** puts all ten in places 21<!--given--> to 30<!--given-->.

# %%
places = np.arange(1, 1001)
sharp = (places <= 5) | ((places > 300) & (places <= 305))  # True where the positives are
thorough = (places > 20) & (places <= 30)

for model, truth in {"Sharp": sharp, "Thorough": thorough}.items():
    auc = roc_auc_score(truth, -places)  # the minus sign gives first place the highest score
    print(f"{model:8}  AUC {auc:.2f}  AP {average_precision_score(truth, -places):.2f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# The two measures disagree<!--true roc_auc_score(sharp, -places) < roc_auc_score(thorough, -places) and average_precision_score(sharp, -places) > average_precision_score(thorough, -places) -->, and rarity cannot say which is right. If you have time to check only ten cases, Sharp finds five<!--= sharp[:10].sum() --> positives and Thorough none<!--true not thorough[:10].any() -->. If you must find them all, Thorough needs 30<!--= places[thorough].max() --> checks and Sharp 305<!--= places[sharp].max() -->.
#
# AUC counts every pair in the wrong order alike, and average precision cares most about the top of the list. **So prefer average precision when only the top will be acted on**, and your data has the prevalence of real use. When a miss is what you fear, it can pick the wrong model.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Precision does not travel
#
# Before you quote a number, ask whether your data resembles the place where the model will work. Suppose that SGD is moved somewhere that fives are rarer. The handwriting is the same, so it finds the same share of the fives, and is fooled by the same share of the rest. Its recall and its false positive rate both stay put.
#
# > **Predict.** Its precision is 84%<!--later = precision_at(y_train_5.mean()) --> here. What will it be where only 1%<!--given--> of the digits are fives?

# %% slideshow={"slide_type": "slide"}
tn, fp, fn, tp = confusion_matrix(y_train_5, sgd_scores >= 0).ravel()
sgd_recall, sgd_fpr = tp / (tp + fn), fp / (fp + tn)


def precision_at(prevalence):
    true_alarms = prevalence * sgd_recall
    false_alarms = (1 - prevalence) * sgd_fpr
    return true_alarms / (true_alarms + false_alarms)


# %% tags=["reveal", "drawing"]
# Draw the precision at four prevalences.
prevalences = np.array([0.5, y_train_5.mean(), 0.01, 0.001])
labels = [f"{share:.1%}" for share in prevalences]

figure, ax = plt.subplots(figsize=(7.5, 3.4))
bars = ax.bar(labels, precision_at(prevalences), color=plots.COLOURS["precision"], width=0.6)
ax.bar_label(bars, fmt="{:.1%}", padding=2)
ax.set(title="The same model and threshold, as positives get rarer", ylim=(0, 1.1))
ax.set(xlabel="Prevalence", ylabel="Precision")
plots.show("Four bars of precision. It falls from nearly 1 to nearly 0 as fives get rarer.")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# Count it out. Of 10,000<!--given--> digits, 100<!--= 0.01 * 10000 --> are fives, and it finds 65<!--= 100 * sgd_recall -->. Of the other 9,900<!--= 0.99 * 10000 --> it flags 125<!--= 9900 * sgd_fpr -->. So at 1%<!--given--> fives, precision is 34%<!--= precision_at(0.01) -->. At 0.1%<!--given--> it is 4.9%<!--= precision_at(0.001) -->, and nineteen alarms in twenty are false<!--true round(20 * (1 - precision_at(0.001))) == 19 -->. The model is no worse. There are just far fewer fives to find, and as many chances as ever to be fooled.

# %% [markdown] slideshow={"slide_type": "fragment"}
# Precision, F1, average precision and accuracy all describe a model *and* a prevalence.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** A test finds 90%<!--given--> of the people who have a disease, and wrongly flags 5%<!--given--> of those who do not. It is used on a population in which 1%<!--given--> are ill. What is its precision? Give a share, to at least two decimal places.

# %% tags=["exercise"]
answer = ...

exercise("rare_precision").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"} choices=["Yes", "No"]
# ## Does AUC travel?
#
# Recall, the false positive rate and AUC do not depend on the prevalence. But a new place seldom differs in that alone. Imagine nine offices. Each gets all our fives, and just one other digit, so that about half<!--later true all(0.44 < y_train_5[y_train_5 | (y_train == other)].mean() < 0.5 for other in offices) --> of its images are fives.
#
# > **Predict.** SGD's AUC is 0.96<!--= roc_auc_score(y_train_5, sgd_scores) -->, and its false positive rate is 1.3%<!--= sgd_fpr -->. Will every office get about the same?

# %% slideshow={"slide_type": "fragment"} tags=["reveal"]
offices = pd.DataFrame(index=["AUC", "FPR"])
for other in [0, 1, 2, 3, 4, 6, 7, 8, 9]:
    here = (y_train_5 == 1) | (y_train == other)
    fpr = (sgd_scores[y_train == other] >= 0).mean()
    offices[other] = [roc_auc_score(y_train_5[here], sgd_scores[here]), fpr]

offices.rename_axis(columns="the other digit").round(3)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["reveal"]
# No. Against twos<!--true offices.loc["AUC"].idxmax() == 2 --> the AUC is 0.983<!--= offices.loc["AUC"].max() -->, and against threes<!--true offices.loc["AUC"].idxmin() == 3 --> it is 0.935<!--= offices.loc["AUC"].min() -->, with nearly four<!--= (1 - offices.loc["AUC"].min()) / (1 - offices.loc["AUC"].max()) --> times as many pairs in the wrong order. The false positive rate runs from 0.2%<!--= offices.loc["FPR"].min() --> to 3.6%<!--= offices.loc["FPR"].max() -->. The new prevalence is not the cause, for the nine AUCs still average 0.96<!--= offices.loc["AUC"].mean() -->. Some digits just look more like a five.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# The kinds of case within each class are called the **case mix**. A test that tells the very ill from healthy volunteers may do far worse on early cases, among patients with similar complaints. **AUC survives a change of prevalence, but not a change of patients.** The same goes for recall and the false positive rate. Only a test on cases from the new place can tell you.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A decision, from start to finish
#
# Let us do the job properly, once. The order of the steps is what makes the result worth believing.
#
# ### Step one: say what you need
#
# Here is our brief. *Digits flagged as fives go to a person for checking. We must find at least 95%<!--given--> of the fives, and waste as little of that person's time as possible.*
#
# So misses must be held down, and the measure is **precision at 95%<!--given--> recall**.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Step two: choose, without the test set
#
# For each model, we take the highest threshold that still finds 95%<!--given--> of the fives, using the out-of-fold scores. Data that is used for choosing, as these scores are, is called **validation** data.
#
# > **Predict.** How many false alarms will SGD need, to find that many? At its default threshold it raised 687<!--= fp -->.

# %% slideshow={"slide_type": "slide"} tags=["reveal"]
options = pd.DataFrame(columns=["threshold", "recall", "precision", "false alarms"], dtype=float)

for name, scores in {"SGD": sgd_scores, "forest": forest_scores}.items():
    precisions, recalls, thresholds = precision_recall_curve(y_train_5, scores)
    last = np.flatnonzero(recalls >= 0.95)[-1]  # the last position where this is True
    false_alarms = ((y_train_5 == 0) & (scores >= thresholds[last])).sum()
    options.loc[name] = thresholds[last], recalls[last], precisions[last], false_alarms

options.astype({"false alarms": int}).round(3)

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# It is no contest. For the same recall, SGD raises 10,602<!--= options.loc["SGD", "false alarms"] --> false alarms and the forest 294<!--= options.loc["forest", "false alarms"] -->.

# %% [markdown] slideshow={"slide_type": "slide"}
# Lesson 05 warned that a threshold may not survive retraining, and our final model will learn from more images than these did. Does a forest's threshold hold? As a trial, we train one forest on 20,000<!--given--> images and another on 40,000<!--given-->, and take their recalls on the same held-out ones.

# %% slideshow={"slide_type": "slide"}
X_held, y_held = X_train[40000:], y_train_5[40000:]
cuts = [options.loc["forest", "threshold"], 0.5, 0.9]

drift = pd.DataFrame(columns=cuts, dtype=float)
for size in [20000, 40000]:
    X_part, y_part = X_train[:size], y_train_5[:size]
    votes = fit_then_predict(forest, X_part, y_part, X_held, method="predict_proba")[:, 1]
    drift.loc[f"{size:,} images"] = [recall_score(y_held, votes >= cut) for cut in cuts]
drift.rename_axis(columns="recall at threshold").round(3)

# %% [markdown] slideshow={"slide_type": "notes"}
# (As in lesson 05, `fit_then_predict` is `fit` and then `predict_proba`, from a stored result.)

# %% [markdown] slideshow={"slide_type": "fragment"}
# A forest's scores are shares of votes, so they keep their range. But they do drift: with more to learn from, more trees agree on a five. At our threshold, recall moves by about one<!--= 100 * np.ptp(drift.iloc[:, 0]) --> point, and at 0.9<!--given--> by ten<!--= 100 * np.ptp(drift[0.9]) -->. Even that is far less than in lesson 05, where one threshold gave SGD recalls from 23%<!--= min(recall_score(y_train_5[f], sgd_scores[f] >= 3370) for _, f in model_selection.StratifiedKFold(3).split(X_train, y_train_5)) --> to 75%<!--= max(recall_score(y_train_5[f], sgd_scores[f] >= 3370) for _, f in model_selection.StratifiedKFold(3).split(X_train, y_train_5)) -->. So our threshold should hold fairly well, but by aiming at exactly 95%<!--given--> we could easily land just below it. Where a limit is strict, aim higher.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Step three: commit
#
# **We will use the forest, and call an image a five when its score is at least 0.31<!--later = chosen_threshold -->.** We expect a recall of about 95%<!--= options.loc["forest", "recall"] --> and a precision of about 95%<!--= options.loc["forest", "precision"] -->. Write that down before going on. From here, nothing may change.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Step four: open the test set
#
# We train the forest on the whole training set, and score the 10,000<!--= len(X_test) --> images that have been sealed since lesson 01.

# %% slideshow={"slide_type": "slide"} tags=["figure:test_set"]
chosen_threshold = options.loc["forest", "threshold"]
test_scores = fit_then_predict(forest, X_train, y_train_5, X_test, method="predict_proba")[:, 1]
test_pred = test_scores >= chosen_threshold

plots.digit_matrix(X_test, y_test_5, test_pred)
plots.show("The forest's confusion matrix on the test set, with real digits in each of its cells.")

# %% [markdown] slideshow={"slide_type": "slide"}
# A share counted from a sample is a little uncertain, so we give each one the Wilson interval that you met in lesson 04.

# %%
from scipy.stats import binomtest

test_tn, test_fp, test_fn, test_tp = confusion_matrix(y_test_5, test_pred).ravel()

intervals = {}
for name, total in {"Recall": test_tp + test_fn, "Precision": test_tp + test_fp}.items():
    intervals[name] = binomtest(test_tp, total).proportion_ci(method="wilson")
    low, high = intervals[name]
    print(f"{name}: {test_tp} / {total} = {test_tp / total:.1%} (from {low:.1%} to {high:.1%})")

# %% [markdown] slideshow={"slide_type": "notes"}
# The test agrees with what we expected. It need not have agreed exactly: these are different digits, and this forest learned from all 60,000<!--= len(X_train) --> images where each of the three before it saw two thirds.
#
# Had the result disappointed us, the honest course would be to report it anyway. If we went back, nudged the threshold and tried again, the test set would have become validation data, and we would need a new one.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Step five: report it
#
# > We chose a random forest and a threshold of 0.31<!--= chosen_threshold --> by three-fold cross-validation on 60,000<!--= len(X_train) --> training images, aiming for 95%<!--given--> recall. We then tested once, on 10,000<!--= len(X_test) --> other images, of which 892<!--= y_test_5.sum() --> were fives. It found 858<!--= test_tp --> of them and raised 48<!--= test_fp --> false alarms. That is a recall of 96.2%<!--= test_tp / (test_tp + test_fn) --> (95%<!--given--> interval 94.7%<!--= intervals["Recall"].low --> to 97.3%<!--= intervals["Recall"].high -->) and a precision of 94.7%<!--= test_tp / (test_tp + test_fp) --> (93.0%<!--= intervals["Precision"].low --> to 96.0%<!--= intervals["Precision"].high -->), where guessing would have a precision of 8.9%<!--= y_test_5.mean() -->. The measured recall is above our goal, but its interval reaches just below<!--true 0.94 < intervals["Recall"].low < 0.95 -->, so we cannot be sure that the goal is met. Where fives are rarer, precision will be lower, and other handwriting would need a new test.
#
# It says how the choice was made, gives the counts, the uncertainty and a baseline, and says where the result stops applying.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Find the errors
#
# Here is another report, about SGD. It is fluent, and its measured numbers are real.
#
# > **(a)** We evaluated a detector of fives by three-fold cross-validation, so no image was predicted by a model that had learned from it. **(b)** Its accuracy is 96%<!--= (tn + tp) / len(y_train_5) -->, but always answering "no" scores 91%<!--= 1 - y_train_5.mean() -->, so the two are about equally good. **(c)** Its precision is 84%<!--= precision_at(y_train_5.mean()) -->, meaning that it finds 84%<!--= precision_at(y_train_5.mean()) --> of the real fives. **(d)** Of the 5,421<!--= tp + fn --> fives, it flags 65%<!--= sgd_recall -->. **(e)** If more must be found, we can simply raise the threshold. **(f)** Its AUC is 0.96<!--= metrics.roc_auc_score(y_train_5, sgd_scores) -->, while always answering "no" has an AUC of 0. **(g)** So a random five outscores a random non-five 96%<!--= metrics.roc_auc_score(y_train_5, sgd_scores) --> of the time. **(h)** For the final figure, we will try a range of thresholds on the test set and report the best. **(i)** In the archive where it will be used, only 1%<!--given--> of digits are fives, and we expect 84%<!--= precision_at(y_train_5.mean()) --> of its alarms to be right there too. **(j)** A stricter threshold cannot add false alarms, **(k)** and each step that loses recall is certain to gain precision. **(l)** Should a model with a higher AUC turn up, it will be the better one at whatever recall we need.
#
# **Exercise.** List the letters of all the statements that are wrong.

# %% slideshow={"slide_type": "slide"} tags=["exercise"]
answer = [...]

exercise("find_the_errors").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Key points
#
# Ask these of any claim about a classifier, your own included.
#
# 1. **What was it tested on?** The data should have shaped neither the model nor the choice of it.
# 2. **What is the baseline?** Find the best that can be done without looking: always no, always yes, or guessing.
# 3. **What are the four counts?** They show which errors it makes, and how much evidence there is.
# 4. **Why that measure, and that threshold?** Both should follow from what the errors cost.
# 5. **Are the cases like those where it will be used?** Precision moves with the prevalence, and even AUC with the case mix.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Check yourself
#
# <details><summary>Why not choose the threshold on the test set? It is only one number.</summary>
#
# You would pick the threshold that happened to suit those particular images, and then be marked on the same ones. The result would be too hopeful, and you would have no fresh data to tell you by how much.
#
# </details>
#
# <details><summary>A test set was built with equal numbers of positives and negatives, though positives are rare in real life. Which results carry over?</summary>
#
# Recall, the false positive rate and AUC do, as long as each class was sampled fairly, with its hard cases left in. Precision, F1 and average precision will be too high, and accuracy does not carry over either.
#
# </details>
#
# <details><summary>An illness is rare, and a screen must find nearly every case. Should you rank the candidate models by average precision?</summary>
#
# No. It rewards a good top of the list, and your trouble is the cases near the bottom. You know what you need, so fix the recall and compare the precision there.
#
# </details>
#
# <details><summary>Someone shows you a classifier and says that it is 91%<!--= 1 - y_train_5.mean() --> accurate. What do you ask first?</summary>
#
# "What share of the cases are positive?" And then: "May I see the confusion matrix?"
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Sources
#
# - The case against choosing average precision for rarity alone: McDermott, Zhang, Hansen, Angelotti and Gallifant (2024<!--given-->), "A closer look at AUROC and AUPRC under class imbalance", *NeurIPS*.
#
# ---
#
# {{onward}}

# %% [raw] tags=["vote"]
# expect = "One small change after seeing the test set does no harm."
# question = "You need 95%<!--given--> recall, and chose a threshold that gave it on validation data. On the sealed test set, it gives 92%<!--given-->. Which recall do you report?"
# why = "Only the first look at the test set is free of your choices. Its interval says whether the shortfall could be luck. You may then change the threshold, and test it on new cases."
# options = [
#   { text = "95%<!--given-->, after retuning on the test set.", reveals = "Thinks that choosing one number does not use up the test set." },
#   { text = "92%<!--given-->, from the test set." },
#   { text = "95%<!--given-->, from the validation data.", reveals = "Trusts a score that was used for choosing." },
#   { text = "93.5%<!--= (0.95 + 0.92) / 2 -->, the mean of the two.", reveals = "Takes validation and testing for two equally fair trials." },
# ]

# %% tags=["answers"]
import numpy as np
from sklearn import metrics

from authoring.answers import by_sklearn, letter_of, of_numbers
from never5.exercises.problems.stories import MEASURES

RIGHT = {
    "choose_measure": [{"shortlist": "AUC", "coins": "A", "takedowns": "c", "cracks": "b"}],
    "rare_precision": [0.15, 90 / 585],
    "find_the_errors": [list("bcefhikl")],
}


def precision_elsewhere(found, flagged, rare):
    weights = np.outer([100 - rare, rare], [1, 1]) * [
        [100 - flagged, flagged],
        [100 - found, found],
    ]
    return by_sklearn(metrics.precision_score)(*weights.ravel())


def which_measure(text):
    (name,) = [m.name for m in MEASURES for job in m.jobs if text.startswith(job.split("{")[0])]
    return letter_of(text, name)


REVIEW = {
    "precision_elsewhere": of_numbers(precision_elsewhere),
    "which_measure": which_measure,
}
