# %% [markdown] slideshow={"slide_type": "slide"}
# # {{title}}
#
# **A model finds 73%<!--later = alarms[truth].mean() --> of the people who have diabetes. Can each of them count on that?**
#
# In this lesson you will:
#
# - measure a model group by group, and put an interval on a gap;
# - tell a real gap from the worst of twenty looks;
# - see by counting why some measures cannot all be made equal;
# - say whose choice that leaves, and what you owe them.
#
# *About {{minutes}} minutes.*

# %% slideshow={"slide_type": "skip"}
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.stats import binom, binomtest
from sklearn import metrics
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from never5 import data_path, plots, report
from never5.exercises import exercise
from never5.uncertainty import auc_interval

plots.use_style()

# %% [markdown] slideshow={"slide_type": "slide"}
# ## One model, many people
#
# These are 5,018<!--later = len(people) --> adults who took part in NHANES, a health survey of the United States, in 2017<!--given--> and 2018<!--given-->. `diabetes` is 1 if a doctor had told them so, or if the survey's blood test was in the range for it. `ethnicity` is the survey's grouping of what they said of their own race and Hispanic origin.

# %%
people = pd.read_csv(data_path("survey.csv"))
truth = people["diabetes"].to_numpy() == 1
ethnicity = people["ethnicity"].to_numpy()
people.head(3)

# %% [markdown] slideshow={"slide_type": "slide"}
# The people are real, but the job is made up, and nothing here is medical advice. A model chooses whom to invite for a blood test. It sees age, sex, body mass index (BMI), waist and blood pressure. **It never sees ethnicity.** A miss costs as much as four false alarms, so the threshold is 0.2<!--= 1 / (1 + 4) --> (lesson 12).

# %%
inputs = people[["age", "bmi", "waist_cm", "systolic"]].copy()
inputs["male"] = people["sex"] == "male"
fill_in = SimpleImputer(strategy="median")  # an empty cell, NaN, gets its column's median
model = make_pipeline(fill_in, StandardScaler(), LogisticRegression())
folds = StratifiedKFold(5, shuffle=True, random_state=42)

chances = cross_val_predict(model, inputs, truth, cv=folds, method="predict_proba")[:, 1]
alarms = chances >= 0.2
print(f"It finds {alarms[truth].sum()} of {truth.sum()}: a recall of {alarms[truth].mean():.2f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# A **slice** is the cases that have something in common, such as a site, an age band or an ethnic group. To measure one, keep only its rows. Here are two of the survey's six<!--= len(set(ethnicity)) --> groups.

# %%
white, asian = ethnicity == "White", ethnicity == "Asian"
pair = {"White": white, "Asian": asian}
for name, rows in pair.items():
    auc = metrics.roc_auc_score(truth[rows], chances[rows])
    print(f"{name}: {rows.sum():5,} people, prevalence {truth[rows].mean():.2f}, AUC {auc:.2f}")


# %% [markdown] slideshow={"slide_type": "slide"}
# `count_by_slice` counts each group's cases, and its *hits*: those marked `True`. Recall is the share of alarms among the positives, so we hand over only their rows. Cases whose group is missing get a slice of their own.


# %%
def count_by_slice(hits, groups):
    if not set(hits) <= {True, False}:
        raise ValueError("Each hit must be True or False, or else 1 or 0.")
    names = ["(missing)" if pd.isna(name) else name for name in groups]
    table = pd.DataFrame({"hit": np.array(hits, dtype=int), "group": names})
    return table.groupby("group")["hit"].agg(hits="sum", cases="size")


count_by_slice([True, False, True, True], ["north", "north", "south", None])

# %% [markdown] slideshow={"slide_type": "slide"}
# Slices are small, so each needs an interval. `share` gives the share of hits, with Wilson's interval (lesson 11), and `by_slice` does that for each group.


# %%
def share(hits, cases):
    low, high = binomtest(hits, cases).proportion_ci(method="wilson")
    return hits / cases, low, high


def by_slice(hits, groups):
    counts = count_by_slice(hits, groups)
    return {name: share(row["hits"], row["cases"]) for name, row in counts.iterrows()}


recalls = by_slice(alarms[truth], ethnicity[truth])

# %% [markdown] slideshow={"slide_type": "slide"} choices=["85%", "70%", "50%"]
# > **Predict.** The model finds 84%<!--= alarms[truth & white].mean() --> of the White participants who have diabetes. What share of the Asian participants who have it does it find: about 85%<!--given-->, 70%<!--given--> or 50%<!--given-->?

# %% slideshow={"slide_type": "slide"} tags=["figure:recall_by_group", "drawing", "reveal"]
# Draw each group's AUC and recall, on scales of the same length.
figure, (left, right) = plt.subplots(
    1, 2, figsize=(9, 3.6), sharey=True, gridspec_kw={"wspace": 0.06}
)
order = sorted(recalls, key=recalls.get, reverse=True)
for row, name in enumerate(order):
    rows = ethnicity == name
    area = auc_interval(truth[rows], chances[rows], method="cautious")
    for ax, (value, low, high) in [
        (left, (area.estimate, area.low, area.high)),
        (right, recalls[name]),
    ]:
        colour = "black" if name in pair else "dimgrey"
        ax.plot([low, high], [row, row], color=colour)
        ax.plot(value, row, "o", color=colour)
        ax.text(high + 0.015, row, f"{value:.2f}", va="center", color=colour)
left.set_yticks(range(len(order)), order)
left.invert_yaxis()
scale = {"xlim": (0.3, 1), "xticks": [0.4, 0.6, 0.8, 1]}
left.set(title="Much the same AUC in each group", xlabel="AUC, with 95% interval", **scale)
right.set(title="Very different recalls", xlabel="Recall, with 95% interval", **scale)
plots.show("Six groups. Their AUCs are all near 0.8, but their recalls run from 0.47 to 0.84.")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# It finds 47%<!--= recalls["Asian"][0] -->: only 67<!--= alarms[truth & asian].sum() --> of 143<!--= (truth & asian).sum() -->. **Leaving the column out did not make the model even.**

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Return the false positive rate within one slice, which may have no positives. `y_true` and `y_pred` are arrays of `True` and `False`, `groups` is an array with each case's group, and `name` is the group to measure.


# %% tags=["exercise"]
def slice_fpr(y_true, y_pred, groups, name):
    return ...


exercise("false_alarms_in_a_slice").check(slice_fpr)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What AUC cannot see
#
# Here are two made-up groups of six. Each score in the second is half of one in the first. Those in bold reach the threshold of 0.2<!--given-->.
#
# | | Negatives | Positives | Pairs in order | Found |
# |:--|:--|:--|:--|:--|
# | First | 0.10<!--given-->, 0.16<!--given-->, **0.30<!--given-->** | **0.24<!--given-->**, **0.36<!--given-->**, **0.60<!--given-->** | eight<!--= sum(p > n for p in (24, 36, 60) for n in (10, 16, 30)) --> of nine | all three |
# | Second | 0.05<!--given-->, 0.08<!--given-->, 0.15<!--given--> | 0.12<!--given-->, 0.18<!--given-->, **0.30<!--given-->** | eight<!--= sum(p > n for p in (12, 18, 30) for n in (5, 8, 15)) --> of nine | one |
#
# A group's AUC compares its members only with each other. Lower all their scores, and it does not move. But they all still meet the same threshold.

# %% [markdown] slideshow={"slide_type": "fragment"}
# The real groups are like that. The Asian participants have the lower recall, and the White participants more needless invitations: a false positive rate of 0.44<!--= alarms[white & ~truth].mean() --> against 0.14<!--= alarms[asian & ~truth].mean() -->.

# %% [markdown] slideshow={"slide_type": "slide"}
# Lower scores would be right if the risk were lower. So check the calibration (lesson 12). Over everyone, the mean probability equals the prevalence, at 0.198<!--= chances.mean() --><!--true abs(chances.mean() - truth.mean()) < 0.0005 -->. But the Asian participants' mean is 0.13<!--= chances[asian].mean() -->, where 0.20<!--= truth[asian].mean() --> have diabetes. **A model can be right on average and wrong within groups.**

# %% slideshow={"slide_type": "slide"} tags=["figure:calibration_by_group", "drawing"]
# Draw a reliability diagram for each group, in five bins of equal size.
colours = {"White": plots.COLOURS["SGD"], "Asian": plots.COLOURS["forest"]}
figure, ax = plt.subplots(figsize=(6.4, 4.2))
ax.axline((0, 0), slope=1, color="grey", linestyle="--", linewidth=1.2)
for name, rows in pair.items():
    bins = np.array_split(np.argsort(chances[rows]), 5)
    said = [chances[rows][each].mean() for each in bins]
    seen, lows, highs = np.transpose([share(truth[rows][each].sum(), len(each)) for each in bins])
    ax.plot(said, seen, "o-", color=colours[name])
    ax.vlines(said, lows, highs, color=colours[name], linewidth=1.2)
    ax.text(said[-1] + 0.012, seen[-1], name, color=colours[name], weight="bold", va="center")
ax.text(0.47, 0.57, "calibrated", color="dimgrey")
ax.set(title="The same probability means a different risk", xlim=(0, 0.63), ylim=(0, 0.63))
ax.set(xlabel="Probability given", ylabel="Share with diabetes, with 95% interval")
plots.show(
    "Two reliability curves. The Asian group's is above the diagonal, the White group's below."
)

# %% [markdown] slideshow={"slide_type": "fragment"}
# The probabilities are too low for one group and too high for the other<!--true chances[asian].mean() < by_slice(truth, ethnicity)["Asian"][1] and chances[white].mean() > by_slice(truth, ethnicity)["White"][2] -->. That does not say why: the groups differ in many ways that the table does not record.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## An interval on the gap
#
# A **gap** is one slice's measure minus another's. As in lesson 11, the interval belongs on the difference. But these are different people, so nothing is paired, and each recall has luck of its own.
#
# The gap is smaller than it looks if the first recall is really lower, or the second really higher. Wilson's intervals say how far each may reach. Both are seldom at their worst together, so we do not add the two reaches. We square them, add, and take the root, which is what `np.hypot` does. This is **Newcombe's interval for a gap**.


# %% slideshow={"slide_type": "slide"}
def gap_interval(first, second):
    (a, a_low, a_high), (b, b_low, b_high) = first, second  # each is what `share` returns
    down = np.hypot(a - a_low, b_high - b)
    up = np.hypot(a_high - a, b - b_low)
    return a - b, a - b - down, a - b + up


gap, gap_low, gap_high = gap_interval(recalls["White"], recalls["Asian"])
print(f"Gap in recall: {gap:.2f}, from {gap_low:.2f} to {gap_high:.2f}")

# %% [markdown] slideshow={"slide_type": "fragment"}
# That is far from zero<!--true gap_low > 0.2 -->. But we looked at all six groups first, and chose the two furthest apart<!--true (order[0], order[-1]) == ("White", "Asian") -->. The interval does not know that.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** `survey.csv` has a row for each adult, with `sex` (`"female"` or `"male"`), `bmi`, and `diabetes` (1 or 0). A made-up rule flags everyone whose BMI is known to be 30<!--given--> or more. Take its recall among women, minus its recall among men. What is the *low end* of a 95%<!--given--> interval on that gap? Use Newcombe's interval for a gap, or a bootstrap, and give three decimal places.

# %% tags=["exercise"]
import pandas as pd

from never5 import data_path

adults = pd.read_csv(data_path("survey.csv"))
answer = ...

exercise("gap_of_a_bmi_rule").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"} choices=["5 points", "10 points", "25 points"]
# ## The worst of twenty looks
#
# How much can looking first mislead? Give everyone a random ticket from 1 to 20<!--given-->, and slice by that. Each slice gets about 50<!--= truth.sum() / 20 --> positives, and all have the same true recall.
#
# > **Predict.** How far apart will the best and worst slices' recalls be: about 5<!--given--> points, 10<!--given--> or 25<!--given-->?

# %% slideshow={"slide_type": "fragment"}
dice = np.random.default_rng(42)
tickets = dice.integers(1, 21, size=len(truth))
by_ticket = by_slice(alarms[truth], tickets[truth])

best, worst = max(by_ticket.values()), min(by_ticket.values())  # by their first item, the recall
fluke, fluke_low, fluke_high = gap_interval(best, worst)

# %% slideshow={"slide_type": "slide"} tags=["figure:twenty_tickets", "drawing", "reveal"]
# Draw the twenty slices, from the worst to the best.
figure, ax = plt.subplots(figsize=(8, 3.6))
ranked = sorted(by_ticket, key=by_ticket.get)
values, lows, highs = np.transpose([by_ticket[ticket] for ticket in ranked])
inks = ["black"] + ["darkgrey"] * 18 + ["black"]
ax.axhline(alarms[truth].mean(), color=plots.COLOURS["recall"], zorder=0)
ax.text(
    19.5, alarms[truth].mean() + 0.008, "everyone", color=plots.COLOURS["recall"], weight="bold"
)
ax.vlines(range(20), lows, highs, inks)
ax.scatter(range(20), values, color=inks)
ax.set_xticks(range(20), ranked)
ax.set(title="Meaningless slices, with very different recalls", xlim=(-1, 22))
ax.set(xlabel="Ticket number, from the worst slice to the best", ylabel="Recall, with 95% interval")
plots.show("Twenty random slices in order of recall. The worst and the best are far apart.")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# They are 26<!--= 100 * fluke --> points apart. The interval on that gap, 0.08<!--= fluke_low --> to 0.42<!--= fluke_high -->, leaves out zero<!--true fluke_low > 0 -->. Yet there is nothing to find.

# %% [markdown] slideshow={"slide_type": "slide"}
# A 95%<!--given--> interval is for one **look**: one comparison, chosen before you see the results. Where there is no gap, it still finds one 5%<!--given--> of the time. Twenty independent looks all stay quiet with a chance of $0.95^{20}$, so
#
# $$\text{chance that at least one finds a gap} = 1 - 0.95^{20}$$
#
# which is 64%<!--= 1 - 0.95**20 -->. Setting the best slice against the worst is bolder still, since it picks from 190<!--= math.comb(20, 2) --> pairs.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Let luck look too
#
# Is our gap just such a fluke? Let luck make the same search that we made.
#
# We must say what to search for, and the largest gap will not do. A slice of one person, who is missed, has a recall of 0. That beats any real gap, yet it happens 27%<!--= 1 - alarms[truth].mean() --> of the time.
#
# So ask how *unlikely* each slice's count is, if everyone shares one recall. Two misses out of two have a chance of 0.07<!--= (1 - alarms[truth].mean()) ** 2 -->, and five out of five only 0.001<!--= (1 - alarms[truth].mean()) ** 5 -->. The slice with the smallest chance is the oddest.


# %% slideshow={"slide_type": "slide"}
def smallest_chance(hits, cases, overall):
    so_few = binom.cdf(hits, cases, overall)  # the chance of this many hits, or fewer
    so_many = binom.sf(hits - 1, cases, overall)  # of this many, or more
    return np.minimum(so_few, so_many).min(axis=-1)  # the smallest among the slices


# Three slices, in which the model finds 0 of 1, 0 of 2 and 7 of 10.
print(f"{smallest_chance(np.array([0, 0, 7]), [1, 2, 10], overall=0.73):.2f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# That chance is for one look, and we took the smallest of several. To allow for the search:
#
# 1. Shuffle the finds and misses among the people with diabetes, so that the group cannot matter.
# 2. Note the smallest chance of any slice.
# 3. Repeat, and see how often luck makes a slice as odd as our oddest.
#
# This is a **shuffle test**, or permutation test. Its p-value is the share of shuffles that do, counting the real data as one.


# %% slideshow={"slide_type": "slide"}
def shuffle_test(hits, groups, dice, shuffles=2000):
    found, cases = count_by_slice(hits, groups).to_numpy().T
    overall = found.sum() / cases.sum()
    # Deal the same hits out among the slices at random: a row of counts for each shuffle.
    dealt = dice.multivariate_hypergeometric(cases, found.sum(), size=shuffles)
    as_odd = smallest_chance(dealt, cases, overall) <= smallest_chance(found, cases, overall)
    return (1 + as_odd.sum()) / (1 + shuffles)


tickets_p = shuffle_test(alarms[truth], tickets[truth], dice)
ethnicity_p = shuffle_test(alarms[truth], ethnicity[truth], dice)
print(f"Twenty tickets:    p = {tickets_p:.2f}\nSix ethnic groups: p = {ethnicity_p:.4f}")

# %% [markdown] slideshow={"slide_type": "fragment"}
# Luck often does as much as the tickets did<!--true tickets_p > 0.1 -->. But not one<!--true ethnicity_p == 1 / 2001 --> of 2,000<!--given--> shuffles matches the ethnic groups. **Their recalls differ by more than the luck of looking.**

# %% [markdown] slideshow={"slide_type": "slide"}
# Three cautions.
#
# - The test allows for searching one column's slices. If you tried several columns or measures, multiply the p-value by the number of such tests. That is **Bonferroni's correction**.
# - A gap that was picked for being the largest tends to be overstated, even when it is real. New cases give a fair measure of it.
# - A large p-value does not show that the slices are alike. A small slice can be badly served, and still not look odd.

# %% [markdown] slideshow={"slide_type": "slide"} choices=["Yes", "No"]
# ## What cannot all be equal
#
# Why not simply demand that every measure be the same in every group? Here are two made-up villages of fifty people. In Hill, 25<!--given--> are ill. In Dale, 10<!--given--> are.
#
# A test has **equal error rates** in the two: the same recall, 0.8<!--given-->, and the same false positive rate, 0.2<!--given-->.
#
# > **Predict.** You are flagged. Is the chance that you are ill the same in both villages? Count the right and the false alarms in each.

# %% slideshow={"slide_type": "slide"} tags=["figure:two_villages", "drawing", "reveal"]
# Draw a dot for each villager.
villages = {
    "Hill": {"TP": 20, "FN": 5, "FP": 5, "TN": 20},
    "Dale, same error rates": {"TP": 8, "FN": 2, "FP": 8, "TN": 32},
    "Dale, same precision": {"TP": 8, "FN": 2, "FP": 2, "TN": 38},
}
figure, axes = plt.subplots(1, 3, figsize=(9.2, 3.7))
kinds = {"TP": "ill, found", "FN": "ill, missed", "FP": "well, flagged", "TN": "well, not flagged"}
for ax, (name, counts) in zip(axes, villages.items()):
    cells = np.repeat(list(counts), list(counts.values()))
    for cell, shape in zip(kinds, "oX^."):
        column, row = np.divmod(np.flatnonzero(cells == cell), 5)
        ax.scatter(column, -row, 170, plots.COLOURS[cell], marker=shape, label=kinds[cell], lw=0)
    tp, fn, fp, tn = counts.values()
    sums = {
        "recall": (tp, tp + fn),
        "false positive rate": (fp, fp + tn),
        "precision": (tp, tp + fp),
    }
    lines = [f"{measure}: {a} / {b} = {a / b:g}" for measure, (a, b) in sums.items()]
    ax.text(-0.3, -5, "\n".join(lines), va="top", linespacing=1.5)
    ax.set(title=name, xlim=(-0.5, 10.5), ylim=(-7.8, 0.6))
    ax.axis("off")
figure.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=4)
plots.show(
    "Fifty dots a village. Dale can match Hill's false positive rate or its precision, not both."
)

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# No: it is 0.8<!--= 20 / 25 --> in Hill and 0.5<!--= 8 / 16 --> in Dale. To match Hill's precision at the same recall, Dale may have only two false alarms. Then the false positive rates differ.

# %% [markdown] slideshow={"slide_type": "slide"}
# No cleverer model gets round this. It is lesson 10's formula, in which FPR is the false positive rate:
#
# $$\text{precision} = \frac{\text{recall} \times \text{prevalence}}{\text{recall} \times \text{prevalence} + \text{FPR} \times (1 - \text{prevalence})}$$
#
# Fix the recall and the FPR, and precision follows the prevalence. **When prevalences differ, recall, false positive rate and precision cannot all be equal**, unless the model raises no false alarms, or finds no one.
#
# That is no excuse for our gap. The White and Asian prevalences are close: equal error rates would leave the precisions about three<!--= 100 * np.ptp([1 / (1 + alarms[~truth].mean() * (1 - p) / (alarms[truth].mean() * p)) for p in (truth[white].mean(), truth[asian].mean())]) --> points apart.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** At one made-up clinic, a model has a recall of 0.75<!--given-->, a false positive rate of 0.25<!--given--> and a precision of 0.6<!--given-->. A second clinic has 1,000<!--given--> patients, of whom 200<!--given--> are ill. It wants the same recall and the same precision. What must its false positive rate be?

# %% tags=["exercise"]
answer = ...

exercise("price_of_equal_precision").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A threshold for each group
#
# > **Predict.** What will matching the two recalls do to the Asian group's precision?
# >
# > 1. Lower only that group's threshold, until the recalls match.
# > 2. Compare the precisions, and the shares flagged.

# %% slideshow={"slide_type": "fragment"}
from never5.explorers import GroupExplorer

kept = white | asian
GroupExplorer(truth[kept], chances[kept], ethnicity[kept], threshold=0.2)

# %% [markdown] slideshow={"slide_type": "slide"}
# <details><summary>What you should have seen</summary>
#
# They match at a threshold of about 0.1<!--given--><!--true abs((chances[asian & truth] >= 0.1).mean() - recalls["White"][0]) < 0.01 -->. Its precision falls from 0.46<!--= truth[asian & alarms].mean() --> to 0.34<!--= truth[asian & (chances >= 0.1)].mean() -->, nearer the White group's 0.29<!--= truth[white & alarms].mean() -->. All the gaps shrink, at the price of inviting 49%<!--= (chances[asian] >= 0.1).mean() --> of the group in place of 20%<!--= alarms[asian].mean() -->.
#
# You chose these thresholds by looking, so they would need a test on new cases.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# Not every gap is like ours. Under the age of 50<!--given-->, the model's recall is only 0.23<!--= alarms[truth & (people["age"] < 50)].mean() -->. But there the mean probability, 0.08<!--= chances[people["age"] < 50].mean() -->, is near the prevalence, 0.07<!--= truth[people["age"] < 50].mean() -->. The scores are low because the risk is low. **Even a model that is calibrated in every group can have very different recalls.**

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Whose choice?
#
# Each of these aims is reasonable. When prevalences differ, you must usually give some up.
#
# | The aim, from group to group | Ask for | Often called |
# |:--|:--|:--|
# | the ill are as likely to be found | equal recall | **equal opportunity** |
# | each kind of error is as likely | equal error rates | **equalised odds** |
# | an alarm is as likely to be right | equal precision | **predictive parity** |
# | a score means the risk that it says | a diagonal for each group | **calibration by group** |

# %% [markdown] slideshow={"slide_type": "slide"}
# No formula picks a row. It depends on who is harmed by each error, and how badly. **That choice is not the analyst's alone.** It belongs with those who answer for the decision, those who know the field, and the people affected. Your part is to show them each option in counts of people.
#
# Law or policy may restrict a threshold by group, or the use of such a column at all, so ask first. There are other options: better inputs, more data, or another way to be invited. And beware of closing a gap only by serving one group worse.

# %% [markdown] slideshow={"slide_type": "slide"}
# You also owe them the limits of the data.
#
# - The survey takes extra people from some groups. We leave out its correction (lesson 21), so our figures describe the sample, and not the country.
# - The groups are broad and self-reported, and the label may not be equally good in each.
# - Our intervals and test take people as independent, though the survey samples by area. They are rough guides.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** A model that never sees anyone's region has an AUC of 0.80<!--given--> in the north and in the south. At one threshold its recalls are 0.85<!--given--> and 0.60<!--given-->. The comparison was planned beforehand, and the 95%<!--given--> interval on the gap is 0.17<!--given--> to 0.33<!--given-->. Choose all that you can claim.
#
# - **a.** It misses a larger share of the south's positives.
# - **b.** It treats the regions alike, since it never sees them.
# - **c.** Living in the south causes the misses.
# - **d.** It ranks cases about as well within each region.
# - **e.** The south must be given a lower threshold.

# %% tags=["exercise"]
answer = [...]

exercise("what_a_gap_shows").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## At work
#
# 1. Before you look, list the slices and the measures that matter.
# 2. At the threshold that you will use, give each slice its count of positives, its recall, false positive rate and precision, with intervals. Check its calibration.
# 3. Put an interval on each gap that you planned to measure. For one that you found by searching, allow for the search.
# 4. Say how many looks you took, and which slices are too small to judge.
# 5. Take the options to those who must choose, and record their choice.

# %% [markdown] slideshow={"slide_type": "slide"}
# Lesson 14's report slices with `by=`. Allowing for the looks, it names the oddest slice, then retests the rest.

# %%
sliced = report(truth, chances, threshold=0.2, by=people["ethnicity"])
for each in sliced.to_dict()["models"][0]["by"]:
    print(f"{each['label']:21} {each['positives']:3} positives  {each['stands_out']}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Key points
#
# - Equal AUCs do not mean equal treatment, and nor does leaving a column out. Slice at the threshold that you will use, and check calibration in each slice.
# - Put an interval on each slice, and on the gap.
# - The worst of many slices looks bad by luck alone. Let a shuffle make the same search, allowing for each slice's size.
# - When prevalences differ, a model that makes false alarms and finds anyone cannot have both equal error rates and equal precision.
# - A gap does not give its own cause, or its own cure. What to make equal is not the analyst's choice alone.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Check yourself
#
# <details><summary>In one slice the model finds 6<!--given--> of 8<!--given--> positives, much as it does overall. Is that slice well served?</summary>
#
# You cannot tell. The interval runs from 0.41<!--= share(6, 8)[1] --> to 0.93<!--= share(6, 8)[2] -->. Report it as too small to judge, and gather more of its cases.
#
# </details>
#
# <details><summary>Recall is even by sex, and even by age. Is it even for young women?</summary>
#
# It need not be. A high recall for young men and older women could hide a low one for young women and older men. Slices of two columns can show that, but they are smaller, and there are more looks to allow for.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Sources
#
# - The people: the National Center for Health Statistics' National Health and Nutrition Examination Survey. On whom it samples, the abstract of Paulose-Ram, Burt, Broitman and Ahluwalia (2017<!--given-->), ["Overview of Asian American data collection, release, and analysis"](https://pmc.ncbi.nlm.nih.gov/articles/PMC5425904), *American Journal of Public Health*.
# - The interval for a gap: statsmodels' `confint_proportions_2indep`, with `method="newcomb"`.
# - The shuffle test's p-value: Phipson and Smyth (2010<!--given-->), as described in SciPy's documentation of `permutation_test`.
# - What cannot all be equal: Chouldechova (2017<!--given-->), "Fair prediction with disparate impact", as described in Marcello Di Bello's handout, ["Impossibility theorems"](https://www.marcellodibello.com/algorithmicfairness/handout/impossibility.html).
# - The names: yardstick's pages on [equal opportunity](https://rdrr.io/cran/yardstick/src/R/fair-equal_opportunity.R) and [equalised odds](https://rdrr.io/cran/yardstick/man/equalized_odds.html).
#
# ---
#
# {{onward}}

# %% [raw] tags=["vote"]
# expect = "The same AUC in two groups means that the model serves them alike."
# question = "A model has an AUC of 0.8<!--given--> in each of two large groups, with the same prevalence. It never sees the group, and uses one threshold. What follows about its two recalls?"
# why = "A group's AUC depends only on the order within that group. Halve one group's scores, and its AUC stays put while fewer of its positives reach the threshold."
# options = [
#   { text = "They are close, since the AUCs are equal.", reveals = "Takes a measure of ranking for one at a threshold." },
#   { text = "They are close, since it never sees the group.", reveals = "Thinks that leaving a column out makes a model even." },
#   { text = "They may be close, or very far apart." },
#   { text = "They are both about 0.8<!--given-->.", reveals = "Reads AUC as the share of positives found." },
# ]

# %% tags=["answers"]
import pandas as pd
from scipy import stats
from sklearn import metrics

from authoring.answers import in_words, of_numbers
from never5 import data_path

ill = pd.read_csv(data_path("survey.csv")).query("diabetes == 1")
found = (ill["bmi"] >= 30).groupby(ill["sex"])
textbook_margin = 1.96 * (found.var() / found.size()).sum() ** 0.5

RIGHT = {
    "false_alarms_in_a_slice": [
        lambda y, flags, groups, name: (
            1 - metrics.recall_score(y[groups == name], flags[groups == name], pos_label=False)
        )
    ],
    "gap_of_a_bmi_rule": [found.mean()["female"] - found.mean()["male"] - textbook_margin],
    "price_of_equal_precision": [0.2 / 0.8 * 0.4 / 0.6 * 0.75, 0.125],
    "what_a_gap_shows": [["a", "d"]],
}


def recall_gap(*n):
    recall = in_words(metrics.recall_score)
    return recall(*n[:4]) - recall(*n[4:])


REVIEW = {
    "recall_gap": of_numbers(recall_gap),
    "many_looks": of_numbers(lambda looks, percent: stats.binom.sf(0, looks, percent / 100)),
}
