# %% [markdown] slideshow={"slide_type": "slide"}
# # {{title}}
#
# **You have a model and a decision to make. What can you claim, in five sentences that would survive a hard question?**
#
# We take one fresh problem from its first question to its conclusion, and then you do the same with yours. In this lesson you will:
#
# - go from costs and a baseline to a model and a threshold, with the test set sealed;
# - get the whole analysis from one line, and see what that line cannot know;
# - write a conclusion, and mark it against a rubric;
# - run the same report on a file of your own.
#
# *About {{minutes}} minutes, and more for your own data.*

# %% slideshow={"slide_type": "skip"}
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from IPython.display import display
from scipy.stats import binomtest
from sklearn.datasets import load_diabetes
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import never5
from never5 import plots
from never5.exercises import exercise

plots.use_style()

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Step one: the decision and its costs
#
# scikit-learn comes with the records of 442<!--later = len(severe) --> people with diabetes. Each has ten<!--later = diabetes.data.shape[1] --> measurements: age, sex, body mass index (BMI), blood pressure and six blood tests. Each also has a number for how far the disease had progressed a year later.
#
# The patients are real, and the rest of the story is ours. A clinic can offer extra check-ups, and wants to invite those whose disease will be **severe** in a year, by which we will mean a number above 200<!--given-->. It reckons that **a miss costs as much as four<!--later = miss_cost --> needless invitations**.
#
# We seal the test set before anything else. With so few patients we give it a generous share, or its intervals would be too wide to use.

# %% slideshow={"slide_type": "slide"}
diabetes = load_diabetes(as_frame=True, scaled=False)
severe = (diabetes.target > 200).to_numpy()  # an array, so that [rows] picks by position
miss_cost = 4

train_patients, test_patients, train_truth, test_truth = train_test_split(
    diabetes.data, severe, test_size=0.4, stratify=severe, random_state=42
)
print(f"To train on: {len(train_truth)} patients, of whom {train_truth.sum()} became severe")
print(f"Sealed:      {len(test_truth)} patients")


# %% [markdown] slideshow={"slide_type": "slide"}
# ## Step two: the baseline
#
# The clinic needs no model to invite nobody, or everybody.
#
# > **Predict.** Of the 265<!--= len(train_truth) --> patients, 73<!--= train_truth.sum() --> became severe. Which of the two plans is cheaper?

# %% [markdown] slideshow={"slide_type": "notes"}
# As in lessons 11 and 12, `is_positive` turns labels into `True` and `False`.


# %% slideshow={"slide_type": "notes"}
def is_positive(labels):
    labels = np.asarray(labels)
    seen = set(pd.unique(labels))
    if not (seen <= {0, 1} or seen <= {-1, 1}):  # <= asks whether one set lies within the other
        raise ValueError('Say which label is positive, as in y == "yes". None may be missing.')
    return labels == 1


# %% slideshow={"slide_type": "slide"}
def cost(y_true, y_pred):
    y_true, y_pred = is_positive(y_true), is_positive(y_pred)
    misses = (y_true & ~y_pred).sum()
    false_alarms = (~y_true & y_pred).sum()
    return miss_cost * misses + false_alarms


nobody, everybody = np.zeros(len(train_truth)), np.ones(len(train_truth))

# %% tags=["reveal"]
print(f"Invite nobody:    {cost(train_truth, nobody)}")
print(f"Invite everybody: {cost(train_truth, everybody)}")


# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# Inviting everybody is, so the figure to beat is 192<!--= cost(train_truth, everybody) -->. Inviting nobody would be 72%<!--= 1 - train_truth.mean() --> accurate, but accuracy is not what the clinic pays for.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Write the baseline for any problem: the cost of the cheaper of the two plans that need no model. `y_true` is an array of `True` and `False`, and a false alarm costs 1.


# %% tags=["exercise"]
def baseline_cost(y_true, miss_cost):
    return ...


exercise("baseline_cost").check(baseline_cost)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Step three: choose, on validation data
#
# A model should also beat the simplest thing that a sensible person would try. Here that is to go by BMI alone, which needs no blood tests. So we have two candidates, both logistic regressions. The scaler goes inside the pipeline, where it cannot leak.

# %%
model = make_pipeline(StandardScaler(), LogisticRegression())
inputs = {"all ten": train_patients, "BMI alone": train_patients[["bmi"]]}  # a one-column table

chances = {}
for name, table in inputs.items():
    chances[name] = cross_val_predict(model, table, train_truth, cv=5, method="predict_proba")[:, 1]

# %% [markdown] slideshow={"slide_type": "slide"}
# You know what to do with out-of-fold scores: the matrix, the curves, the intervals, the costs. `never5.report` does all of it at once. We give it our costs and no threshold, so it finds each model's cheapest. It is long, so go in with a question.
#
# > **Predict.** Do the other nine measurements add anything to BMI? Decide what would convince you, and then read the report in the notebook, under *Conclusion*, *Is the difference real?* and *Costs*.

# %% slideshow={"slide_type": "skip"} tags=["reveal"]
validation = never5.report(train_truth, chances, miss_cost=miss_cost)
validation

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# They seem to, but the report will not say so. With all ten, the AUC is higher by 0.07<!--= validation.to_dict()["comparisons"][0]["difference"] -->, and the interval on that difference, 0.03<!--= validation.to_dict()["comparisons"][0]["interval"][0] --> to 0.11<!--= validation.to_dict()["comparisons"][0]["interval"][1] -->, is clear of 0. But the clinic pays for errors, not for AUC. In all, the full model costs 109<!--later = full["cost"] --> against 138<!--later = rival["cost"] --> for BMI alone, and that gap could be luck<!--true validation.to_dict()["best"] is None -->. On pooled out-of-fold scores, all these intervals are rough guides. It is enough to choose by, but not to publish.

# %% [markdown] slideshow={"slide_type": "slide"}
# Count the errors in the full model's matrix, and you get a cost of only 96<!--later = full["cheapest"]["cost"] -->. Why does the report charge it 109<!--later = full["cost"] -->? Because those same patients chose the threshold, and the cheapest of many tries is partly luck (lesson 13). So the report cross-validates the choice. It deals the patients into ten<!--= never5.reports.judging.thresholds.FOLDS --> folds, and judges each fold at the threshold that the others chose. Those are its *held out* figures.

# %% [markdown] slideshow={"slide_type": "slide"}
# Every number in the report is also in a dictionary, so you need not copy any by hand. Here is each model's cheapest threshold.

# %%
full, rival = validation.to_dict()["models"]
chosen_threshold = full["threshold"]
rival_threshold = rival["threshold"]
chosen_threshold, rival_threshold

# %% [markdown] slideshow={"slide_type": "fragment"}
# Before we trust a cheapest threshold, let us see the valley that it lies in.

# %%
thresholds = np.arange(0, 801) / 1000
valley = {}
for name in chances:
    valley[name] = [cost(train_truth, chances[name] >= threshold) for threshold in thresholds]

# %% slideshow={"slide_type": "slide"} tags=["drawing"]
# Draw the two valleys, and the cost of inviting everybody.
figure, ax = plt.subplots()
for name, colour in zip(valley, ["black", "rosybrown"]):
    ax.plot(thresholds, valley[name], color=colour, label=name)
ax.axhline(cost(train_truth, everybody), color="grey", linestyle="--", label="invite everybody")
lowest = min(valley["all ten"])
ax.plot(chosen_threshold, lowest, "o", color="black")
ax.text(chosen_threshold, lowest - 21, f"cheapest: {chosen_threshold}", ha="center")
ax.set(title="The cost on validation data", xlim=(0, 0.8), ylim=(0, None))
ax.set(xlabel="Threshold", ylabel="Cost, in needless invitations")
ax.legend(loc="lower right")
plots.show("Cost against threshold for both models. The full model's valley is lower, and wide.")

# %% [markdown] slideshow={"slide_type": "fragment"}
# The floor is wide and bumpy: from 0.1<!--given--> to 0.4<!--given--> the full model's cost stays between 96<!--= min(valley["all ten"][100:401]) --> and 114<!--= max(valley["all ten"][100:401]) -->. Other patients would put the lowest bump elsewhere. Lesson 12's rule for calibrated probabilities gives 1 / (1 + 4<!--= miss_cost -->) = 0.2<!--= 1 / (1 + miss_cost) -->, which is on the same floor and would be just as easy to defend. What matters is to pick one now.

# %% [markdown] slideshow={"slide_type": "slide"}
# **We will use all ten measurements, and invite anyone whose probability is at least 0.098<!--= chosen_threshold -->. We will judge it by its cost, against inviting everybody and against BMI alone at 0.17<!--= rival_threshold -->.** From here, nothing may change.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Step four: the test set, once
#
# We train on all the training patients, and predict the sealed ones.

# %%
model.fit(train_patients, train_truth)
test_chances = model.predict_proba(test_patients)[:, 1]

# %% [markdown] slideshow={"slide_type": "slide"} choices=["Yes", "No"]
# > **Predict.** Inviting nobody would be 73%<!--= 1 - test_truth.mean() --> accurate on these patients. Will our model beat that?

# %% slideshow={"slide_type": "skip"} tags=["reveal"]
test = never5.report(test_truth, test_chances, threshold=chosen_threshold, miss_cost=miss_cost)
print(test)  # as plain text

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# It is *less* accurate, at 67%<!--= test.to_dict()["models"][0]["accuracy"] --> against 73%<!--= 1 - test_truth.mean() -->, and that is no fault. False alarms are cheap, so we set the threshold low. It finds 44<!--= test.to_dict()["models"][0]["tp"] --> of the 48<!--= test_truth.sum() --> severe cases, and costs 71<!--= test.to_dict()["models"][0]["cost"] --> where inviting everybody costs 129<!--= (~test_truth).sum() -->. The interval on that saving of 58<!--= test.to_dict()["models"][0]["saving"]["amount"] --> runs from 29<!--= test.to_dict()["models"][0]["saving"]["interval"][0] --> to 77<!--= test.to_dict()["models"][0]["saving"]["interval"][1] -->.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** At the threshold that we fixed beforehand, the test set cost 71<!--= test.to_dict()["models"][0]["cost"] -->. The report also says that a threshold of 0.234<!--= test.to_dict()["models"][0]["cheapest"]["threshold"] --> would have cost only 61<!--= test.to_dict()["models"][0]["cheapest"]["cost"] -->. What do you write?
#
# - **a.** The cost is 61<!--= test.to_dict()["models"][0]["cheapest"]["cost"] -->, at a threshold of 0.234<!--= test.to_dict()["models"][0]["cheapest"]["threshold"] -->.
# - **b.** The cost is 71<!--= test.to_dict()["models"][0]["cost"] -->, at the threshold that we fixed beforehand.
# - **c.** The cost is 66<!--= (test.to_dict()["models"][0]["cost"] + test.to_dict()["models"][0]["cheapest"]["cost"]) / 2 -->, halfway between the two.
# - **d.** Nothing yet. Split the patients again with another seed, and see if 0.234<!--= test.to_dict()["models"][0]["cheapest"]["threshold"] --> holds up.

# %% tags=["exercise"]
answer = ...

exercise("tempting_threshold").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Step five: how sure?
#
# Start with the size of the test. It has 177<!--= len(test_truth) --> patients, but recall rests on the severe cases alone, and **48<!--= test_truth.sum() --> positives are few**. One more miss would take two<!--= 100 / test_truth.sum() --> points off the recall. A test this small can show a large saving, like ours over inviting everybody. It is likely to miss a small one.
#
# We also promised to try the model against BMI alone.

# %%
rival_model = make_pipeline(StandardScaler(), LogisticRegression())
rival_model.fit(train_patients[["bmi"]], train_truth)
rival_chances = rival_model.predict_proba(test_patients[["bmi"]])[:, 1]

ours = test_chances >= chosen_threshold
theirs = rival_chances >= rival_threshold
print(f"All ten: {cost(test_truth, ours)}. BMI alone: {cost(test_truth, theirs)}.")

# %% [markdown] slideshow={"slide_type": "slide"} choices=["Yes", "No"]
# Ours is cheaper again. The report gave us an interval on the first saving. The bootstrap gives one for anything that you can compute, so we can ask it about this second saving. Both plans are costed on the same resample, which makes the comparison paired.
#
# > **Predict.** One miss costs four. Will the interval on our saving over BMI alone stay clear of 0?

# %% slideshow={"slide_type": "notes"}
dice = np.random.default_rng(42)
savings = []
for _ in range(2000):
    rows = dice.integers(len(test_truth), size=len(test_truth))
    savings.append(cost(test_truth[rows], theirs[rows]) - cost(test_truth[rows], ours[rows]))
low, high = np.quantile(savings, [0.025, 0.975])

# %% slideshow={"slide_type": "slide"} tags=["drawing", "reveal"]
# Draw the savings, and shade their middle 95%.
figure, ax = plt.subplots(figsize=(7.5, 3.4))
ax.hist(savings, bins=np.arange(min(savings) - 0.5, max(savings) + 3, 3), color="dimgrey")
ax.axvspan(low, high, color="lightgrey", alpha=0.5, zorder=0)
ax.axvline(0, color="black", linestyle="--")
ax.set(title=f"Saving over BMI alone: from {low:.0f} to {high:.0f}".replace("-", "−"))
ax.set(xlabel=f"Saving on {len(test_truth)} patients, in needless invitations", ylabel="Resamples")
plots.show("A histogram of the saving in 2,000 resamples, with its middle 95% shaded.")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# No. The shaded band is the 95%<!--given--> interval, and it takes in 0<!--true low < 0 < high -->: on this many patients, **we cannot tell that the nine other measurements save anything**. That is not proof that they are useless, since the interval reaches 29<!--= high --> as well. But a clinic that had to pay for the blood tests would want to know.

# %% [markdown] slideshow={"slide_type": "notes"} tags=["reveal"]
# The report makes the same comparison if you give it both models, with a threshold for each. It gives the first model's cost minus the second's, so BMI alone goes first. Its interval is a little wider, because it allows for kinds of error that are too rare to have shown up here. Its verdict is the same<!--later true duel["interval"][0] < 0 < duel["interval"][1] -->.

# %% slideshow={"slide_type": "notes"} tags=["reveal"]
both = never5.report(
    test_truth,
    {"BMI alone": rival_chances, "all ten": test_chances},
    threshold=[rival_threshold, chosen_threshold],
    miss_cost=miss_cost,
)
duel = both.to_dict()["comparisons"][1]  # the first is by AUC, and the second by cost
print(f"Saving over BMI alone: from {duel['interval'][0]:.0f} to {duel['interval'][1]:.0f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# One check is left. A nurse will read each probability as that patient's risk, so the probabilities should be calibrated (lesson 12). With so few patients, three bins of equal size are as many as we can fill. `pd.qcut` makes them, and keeps tied risks together, even if that leaves fewer bins.

# %%
patients = pd.DataFrame({"risk": test_chances, "severe": is_positive(test_truth)})
bins = pd.qcut(patients["risk"], 3, labels=False, duplicates="drop")  # bin 0 has the lowest risks

thirds = pd.DataFrame(columns=["mean probability", "share severe", "low", "high"], dtype=float)
for number, part in patients.groupby(bins):
    ends = binomtest(part["severe"].sum(), len(part)).proportion_ci(method="wilson")
    thirds.loc[number] = part["risk"].mean(), part["severe"].mean(), ends.low, ends.high
thirds.round(2)

# %% [markdown] slideshow={"slide_type": "fragment"}
# In each third, the mean probability lies inside the 95%<!--given--> interval on the share that became severe<!--true thirds["mean probability"].between(thirds["low"], thirds["high"]).all() -->. So we see no fault. But the highest third's interval is 24<!--= 100 * (thirds["high"] - thirds["low"]).iloc[-1] --> points wide, and a fault of ten points could hide in it.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Step six: five sentences
#
# > **The decision.** We predict which patients' diabetes will be severe in a year, so as to invite them to check-ups, and we count a miss as four needless invitations.
# >
# > **The method.** By five-fold cross-validation on 265<!--= len(train_truth) --> patients we chose a logistic regression on ten measurements and a threshold of 0.098<!--= chosen_threshold -->, and we then tested it once on 177<!--= len(test_truth) --> others.
# >
# > **The result.** It found 44<!--= test.to_dict()["models"][0]["tp"] --> of the 48<!--= test_truth.sum() --> severe cases and missed four<!--= test.to_dict()["models"][0]["fn"] --> (recall 92%<!--= test.to_dict()["models"][0]["recall"] -->, 95%<!--given--> interval 80%<!--= test.to_dict()["models"][0]["intervals"]["recall"][0] --> to 97%<!--= test.to_dict()["models"][0]["intervals"]["recall"][1] -->), and sent 55<!--= test.to_dict()["models"][0]["fp"] --> needless invitations (precision 44%<!--= test.to_dict()["models"][0]["precision"] -->, 35%<!--= test.to_dict()["models"][0]["intervals"]["precision"][0] --> to 54%<!--= test.to_dict()["models"][0]["intervals"]["precision"][1] -->), with probabilities that averaged 28%<!--= test_chances.mean() --> where 27%<!--= test_truth.mean() --> became severe, and no clear fault of calibration in any third of the risks<!--true thirds["mean probability"].between(thirds["low"], thirds["high"]).all() -->.
# >
# > **The comparison.** Its errors cost 71<!--= test.to_dict()["models"][0]["cost"] -->, which is clearly below the 129<!--= (~test_truth).sum() --> of inviting everybody (a saving of 29<!--= test.to_dict()["models"][0]["saving"]["interval"][0] --> to 77<!--= test.to_dict()["models"][0]["saving"]["interval"][1] -->), but not clearly below the 78<!--= cost(test_truth, theirs) --> of going by BMI alone (−15<!--= low --> to 29<!--= high -->).
# >
# > **The limits.** The test rests on only 48<!--= test_truth.sum() --> severe cases, from one study in which 27%<!--= severe.mean() --> became severe, so a clinic with other patients or other costs should check the calibration, choose the threshold and test it again.

# %% [markdown] slideshow={"slide_type": "slide"}
# Each sentence has one job. Here is the rubric, with a point for each item.
#
# | Sentence | One point if it gives | And one if it gives |
# |:--|:--|:--|
# | **The decision** | the positive class, and what is done about an alarm | what a miss costs against a false alarm, or the limit to be met |
# | **The method** | the data on which the model and threshold were chosen | the size of a separate test set, used once |
# | **The result** | the counts of both kinds of error, and an interval on each measure | a check of calibration, or says that the scores are not to be read as probabilities |
# | **The comparison** | a baseline, on the same cases and by the same measure | a verdict that the interval supports |
# | **The limits** | who the cases were, the prevalence, and how many positives the test had | what change would call for a new test |

# %% [markdown] slideshow={"slide_type": "notes"}
# A poor model can earn all ten points. "We cannot tell that it beats the baseline" is a full-marks conclusion, if it is true.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Each of these sentences, from four made-up drafts, has one main fault. Name it.
#
# - `method`: "We tried fifty thresholds on the 177<!--= len(test_truth) --> test patients, and kept the best."
# - `result`: "It missed four severe cases and raised 55<!--= test.to_dict()["models"][0]["fp"] --> false alarms, so its recall is 91.67%<!--= test.to_dict()["models"][0]["recall"] -->."
# - `comparison`: "Its errors cost only 71<!--= test.to_dict()["models"][0]["cost"] -->, so we recommend it."
# - `limits`: "Wherever it is used, 44%<!--= test.to_dict()["models"][0]["precision"] --> of the people invited will be severe cases."
#
# Use each option once: **a.** no baseline, **b.** no interval, **c.** the test set was used for choosing, and **d.** it ignores the prevalence.

# %% tags=["exercise"]
answer = {"method": ..., "result": ..., "comparison": ..., "limits": ...}

exercise("mark_the_draft").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["needs-a-notebook"]
# ## Now yours
#
# Predictions often reach you as a file, from R, a spreadsheet or a colleague. A file needs only a row for each case, with the true label and a score. Let us save the clinic's beside this notebook, to practise on.

# %%
outcome = np.where(is_positive(test_truth), "severe", "milder")
saved = pd.DataFrame({"outcome": outcome, "risk": test_chances})

path = Path("clinic.csv")
if not path.exists():
    saved.to_csv(path, index=False)
elif path.read_bytes() != saved.to_csv(index=False).encode():
    print("A different clinic.csv is here, and was left alone. Rename it, and run this again.")
saved.head(3).round(4)

# %% [markdown] slideshow={"slide_type": "slide"}
# In the next cell, set `my_file = "clinic.csv"` and `positive = "severe"`. Nothing in the words *severe* and *milder* tells a program which is the positive class, so we say. Then give the wrong one on purpose, with `positive = "milder"`, and see what the report makes of it. With no costs and no threshold, it judges only how well the scores rank the cases.

# %%
my_file = None  # the name of a file, in quotes
positive = None  # the class that a high score stands for

if my_file:
    mine = never5.read_predictions(my_file, positive=positive)  # add truth= or score= if it asks
    display(never5.report(mine))  # add miss_cost=, and later your threshold=

# %% [markdown] slideshow={"slide_type": "slide"}
# Now save your own model's predictions in the same way, as CSV, xlsx or JSON Lines. Do not round the scores, or the small ones will tie. Use validation cases first, and keep the test set for when you have chosen. Several columns of scores give a comparison. Predicted labels will do in place of scores, with any number of classes, but give no curves.
#
# Drag the file into JupyterLab's file list (the folder icon, on the left), and put its name in that cell. On Binder or a shared server, that sends it to someone else's computer, so use your own for anything private.
#
# No model of your own yet? The final project, which follows this lesson, gives you a table that you have not seen, and empty cells.

# %% [markdown] slideshow={"slide_type": "slide"}
# A report opens with the columns that it used and those that it left out. Read that line first. If a column suggests that the figures would be wrong, as when one patient has several rows, it stops and asks.
#
# The report sees only the file. It cannot tell whether those cases were trained on, whether they are like the ones that you will meet, or whether your costs are right. Those parts of the five sentences only you can write. Double-click the next cell and write them, then mark yourself with the rubric.

# %% [markdown]
# > **The decision.** …
# >
# > **The method.** …
# >
# > **The result.** …
# >
# > **The comparison.** …
# >
# > **The limits.** …

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Key points
#
# - Work in order: costs, baseline, a choice on validation data, the test set once, an interval.
# - Compare with the simplest sensible rival, as well as the plans that need no model.
# - Put the interval on the thing that you claim. Its width depends on the positives, so say how many there were.
# - If anyone will read the scores as probabilities, check their calibration too.
# - A conclusion gives the decision, the method, the result, the comparison and the limits.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Check yourself
#
# <details><summary>Your report shows an AUC of 0.15<!--= 1 - test.to_dict()["models"][0]["auc"] -->. Is the model dreadful?</summary>
#
# Probably not. A model that knows nothing gets about a half, so this one knows a good deal and is being read upside down. Check the positive class, and which class the score column is for.
#
# </details>
#
# <details><summary>The test set disappoints you, and you think of a better model. What now?</summary>
#
# Report the result that you got. Then build the new model by all means, but it was shaped by what you saw, so its fair test needs new cases.
#
# </details>
#
# <details><summary>Does our result show that the check-ups help?</summary>
#
# No. It shows that we can tell who is likely to become severe. Whether inviting them changes that is another question, and takes a trial.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Sources
#
# - The patients: Efron, Hastie, Johnstone and Tibshirani (2004<!--given-->), "Least angle regression", *Annals of Statistics*.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Optional: the report as a command
#
# Outside a notebook, the same report is one command. Open a terminal in this notebook's folder (in JupyterLab, press **+** above the file list and choose *Terminal*), and run:
#
# ```sh
# never5 report clinic.csv --positive severe --threshold 0.098 --miss-cost 4
# ```
#
# Add `--html clinic_report.html`, and it also writes a page of that name, with the threshold explorer in it, that you can send to someone.

# %% [markdown] slideshow={"slide_type": "slide"}
# Real jobs bring more questions. Each has a flag, and in Python a keyword of the same name, such as `min_recall=`.
#
# | If | Add | And the report |
# |:--|:--|:--|
# | it must work at every site | `--by site` | measures each, names the worst, and says whether luck explains the gap |
# | you have a target and a threshold | `--min-recall 0.9` | answers *met*, *not met* or *cannot tell* |
# | you have only the target | the same | finds a threshold, and says at what price the target is *reachable* |
# | one patient has several rows | `--group patient` | allows for that in its intervals |
# | you have a validation file too | `--tune-on validation.csv` | chooses the threshold there, and tests it here |

# %% [markdown] slideshow={"slide_type": "skip"}
# ---
#
# {{onward}}

# %% [raw] tags=["vote"]
# expect = "A conclusion has to name a winner."
# question = "On the test set, your model's errors cost 40<!--given--> less than a simple rule's. The 95%<!--given--> interval on that saving runs from −10<!--given--> to 90<!--given-->. Which sentence can you defend?"
# why = "The interval holds a small loss and a large saving, and rules out neither. Say so, and give its ends."
# options = [
#   { text = "“We cannot yet tell which is cheaper.”" },
#   { text = "“The model is cheaper than the rule.”", reveals = "Takes the measured saving for the true one." },
#   { text = "“The two probably cost about the same.”", reveals = "Takes no proof of a gain for proof of none." },
#   { text = "“More cases will show that it is cheaper.”", reveals = "Expects the interval to shrink around today's estimate." },
# ]

# %% tags=["answers"]
from authoring.answers import cost_of_plan, of_numbers

RIGHT = {
    "baseline_cost": [lambda y, m: min(sum(m * each for each in y), list(y).count(False))],
    "tempting_threshold": ["b"],
    "mark_the_draft": [{"method": "c", "result": "b", "comparison": "a", "limits": "d"}],
}


REVIEW = {
    "saving": of_numbers(
        lambda *n: (
            min(cost_of_plan([0] * 4, *n), cost_of_plan([1] * 4, *n))
            - cost_of_plan([1, 1, 0, 0], *n)
        )
    ),
    "cost_to_report": of_numbers(lambda fixed, validation, test, other, hindsight: test),
}
