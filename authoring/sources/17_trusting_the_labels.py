# %% [markdown] slideshow={"slide_type": "slide"}
# # {{title}}
#
# **A model never makes a mistake, and its recall comes out at 0.28<!--later = metrics.recall_score(labels, cracked) -->. Who is wrong?**
#
# So far we have marked every model against an answer key, and never asked who wrote the key. In this lesson you will:
#
# - see what wrong labels do to a score;
# - measure how well two labellers agree;
# - correct a count for a labeller's errors;
# - check a key without flattering your model.
#
# *About {{minutes}} minutes.*

# %% slideshow={"slide_type": "skip"}
import matplotlib.pyplot as plt
import numpy as np
from sklearn import metrics

from never5 import load_mnist, plots
from never5.exercises import exercise

plots.use_style()

# %% slideshow={"slide_type": "skip"}
X, y = load_mnist()

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Who wrote the key?
#
# We picked these six digits from MNIST's training set. Under each is its label, which we have been calling the truth.

# %%
doubtful = [43454, 35310, 25678, 59915, 10994, 26560]
plots.digits(X[doubtful], y[doubtful])
plots.show("Digits that look like 3, 6, 6, 7, 9 and 1, with the labels 5, 5, 5, 4, 3 and 7.")

# %% [markdown] slideshow={"slide_type": "fragment"}
# Would you call the first three fives<!--true list(y[doubtful]) == [5, 5, 5, 4, 3, 7] -->? A detector that says no is charged with three misses. **A score measures agreement with the key, and no more.**

# %% [markdown] slideshow={"slide_type": "notes"}
# Six picked digits do not tell us how common such labels are. But every key was made by someone or something: a tired person, a laboratory test, a rule in a database. To see what their mistakes do, we need a world where we know the truth as well as the key.

# %% [markdown] slideshow={"slide_type": "slide"} choices=["0.95", "0.7", "0.3"]
# ## A perfect model
#
# Here is a made-up factory. Of 1,000<!--given--> parts, 20<!--given--> are cracked. An inspector labels them all, and gets one in twenty wrong, whether the part is cracked or sound. Mistakes in the labels are called **label noise**.
#
# Your model is perfect. It flags the 20<!--given--> cracked parts and no others. But nobody knows that, so you score it against the inspector's labels.
#
# > **Predict.** The labels are 95%<!--given--> right. Will the perfect model's recall come out near 0.95<!--given-->, 0.7<!--given--> or 0.3<!--given-->?

# %% slideshow={"slide_type": "slide"} tags=["reveal"]
cracked = np.array([1] * 20 + [0] * 980)  # the truth, and so the perfect model's answers
labels = cracked.copy()
labels[::20] = 1 - labels[::20]  # every twentieth label is flipped

print(f"Precision: {metrics.precision_score(labels, cracked):.2f}")
print(f"Recall:    {metrics.recall_score(labels, cracked):.2f}")

# %% slideshow={"slide_type": "slide"} tags=["figure:noisy_labels", "drawing", "reveal"]
# Draw each part in the colour of the cell that it is counted in.
cells = np.array([["TN", "FP"], ["FN", "TP"]])[labels, cracked]
across, down = np.divmod(np.arange(1000), 20)
figure, ax = plt.subplots(figsize=(7.5, 3.9))
ax.scatter(across, -down, s=np.where(cells == "TN", 14, 50), c=[plots.COLOURS[c] for c in cells])
ax.text(25, 1.1, "49 sound parts, labelled cracked: counted as misses", ha="center")
ax.text(-0.4, -21, "↑ 20 cracked parts: 19 counted as finds, and the top one as a false alarm")
ax.set(title="Every error charged to this model is the inspector's", ylim=(-21.6, 2.4))
ax.axis("off")
plots.show("A grid of 1,000 parts. One column is cracked, and a much longer row is mislabelled.")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# The key has 19<!--= (cells == "TP").sum() --> real cracks and 49<!--= (cells == "FN").sum() --> false ones, so the recall is 19<!--= (cells == "TP").sum() --> out of 68<!--= labels.sum() -->, or 0.28<!--= metrics.recall_score(labels, cracked) -->. **When positives are rare, a little label noise can outnumber them.**

# %% [markdown] slideshow={"slide_type": "notes"}
# This is the arithmetic of lesson 10, with the inspector in the detector's place: a small share of a large class beats a large share of a small one.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** A share `prevalence` of the cases are really positive. A labeller gets a share `error` of each class wrong. Return the recall that a perfect model gets against those labels. You may assume that `prevalence` is above 0, and that `error` is below a half.


# %% tags=["exercise"]
def recall_of_a_perfect_model(prevalence, error):
    return ...


exercise("recall_of_a_perfect_model").check(recall_of_a_perfect_model)

# %% [markdown] slideshow={"slide_type": "slide"} choices=["Perfect", "Careless", "Copycat"]
# ## Does the better model still win?
#
# Perhaps a noisy key can still rank models. Here are two rivals to the perfect one. The first is careless: it raises 30<!--given--> false alarms, on parts that have nothing to do with the inspector's mistakes.
#
# Now say that those mistakes have a cause, such as scratches that look like cracks. The second rival was trained on the inspector's labels, and has learned the same habit. It repeats 40<!--given--> of the 49<!--= (cells == "FN").sum() --> false cracks.
#
# > **Predict.** Against the inspector's labels, which model will be the most accurate: perfect, careless or copycat?

# %% slideshow={"slide_type": "slide"} tags=["reveal"]
careless, copycat = cracked.copy(), cracked.copy()
careless[100:130] = 1  # a run of sound parts
copycat[20:820:20] = 1  # sound parts that the inspector got wrong

for name, alarms in {"perfect": cracked, "careless": careless, "copycat": copycat}.items():
    true, measured = (alarms == cracked).mean(), (alarms == labels).mean()
    print(f"{name:9} true accuracy {true:.3f}, against the key {measured:.3f}")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# The copycat, which is really the worst of the three<!--true (copycat != cracked).sum() == 40 > (careless != cracked).sum() == 30 and (copycat == labels).mean() > (cracked == labels).mean() > (careless == labels).mean() -->. **Noise flatters a model that shares the labeller's mistakes.**

# %% [markdown] slideshow={"slide_type": "notes"}
# The careless model stays behind the perfect one. Labels that are flipped at random, at one rate for every case, narrow a gap in accuracy but on average keep its direction. Real mistakes are seldom so even, and your training and test labels usually come from the same hands. So a small lead on a doubtful key may only show which model copies it better.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Do two labellers agree?
#
# You can test a key without knowing the truth. Have a second person label the same cases, without seeing the first one's answers. Their **agreement** is the share of cases to which they give the same label. Here are 100<!--given--> made-up cases.
#
# | | Second says no | Second says yes |
# |:--|--:|--:|
# | **First says no** | 84<!--given--> | 6<!--given--> |
# | **First says yes** | 6<!--given--> | 4<!--given--> |
#
# They agree on 88%<!--= (84 + 4) / 100 -->. But each says yes only one time in ten. If they did so at random, without looking, they would still agree on $0.1 \times 0.1 + 0.9 \times 0.9 = 0.82$ of the cases.

# %% [markdown] slideshow={"slide_type": "slide"}
# Chance leaves 18<!--= 100 - 82 --> points to gain, and they gained 6<!--= 88 - 82 -->: a third. That is **Cohen's kappa**. It is 1 for full agreement, and 0 for no more than chance would give.
#
# $$\text{kappa} = \frac{\text{agreement} - \text{chance}}{1 - \text{chance}}$$


# %% slideshow={"slide_type": "slide"}
def kappa(both, only_first, only_second, neither):
    total = both + only_first + only_second + neither
    first, second = (both + only_first) / total, (both + only_second) / total  # shares of yes
    chance = first * second + (1 - first) * (1 - second)
    if not np.all(chance < 1):
        raise ValueError("Kappa needs some labels of each class.")
    return ((both + neither) / total - chance) / (1 - chance)


print(f"{kappa(4, 6, 6, 84):.2f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# Now take two inspectors who each get one label in twenty wrong, independently. Move them from a factory where half the parts are cracked to ones where cracks are rare.
#
# > **Predict.** They are just as careful everywhere. Does their agreement change? Does their kappa?

# %% slideshow={"slide_type": "fragment"} tags=["reveal"]
prevalence = np.linspace(0.005, 0.5, 100)
both = prevalence * 0.95**2 + (1 - prevalence) * 0.05**2  # both right, or both wrong
only_one = 0.95 * 0.05  # one is right and the other wrong, whatever the part
neither = 1 - both - 2 * only_one
agreements, kappas = both + neither, kappa(both, only_one, only_one, neither)

# %% slideshow={"slide_type": "slide"} tags=["figure:kappa_and_prevalence", "drawing", "reveal"]
# Draw both measures against the prevalence.
figure, ax = plt.subplots(figsize=(7.5, 3.3))
ax.plot(prevalence, agreements, color="grey")
ax.plot(prevalence, kappas, color=plots.COLOURS["precision"])
ax.text(0.01, 0.93, "agreement", color="dimgrey", weight="bold")
ax.text(0.09, 0.5, "kappa", color=plots.COLOURS["precision"], weight="bold")
ax.set(title="The same two inspectors: kappa falls as cracks get rare", ylim=(0, 1.02))
ax.set(xlabel="Prevalence of cracks", ylabel="Agreement, or kappa", xlim=(0, 0.51))
plots.show("Agreement is flat at 0.9. Kappa is 0.8 with even classes, and plunges near zero.")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# Agreement never moves<!--true np.ptp(agreements) < 1e-9 -->. Kappa falls from 0.81<!--= kappas[-1] --> to 0.25<!--= kappas[3] --> at a prevalence of 2%<!--= prevalence[3] -->. **Kappa depends on the prevalence as well as on the labellers.**

# %% [markdown] slideshow={"slide_type": "notes"}
# So there is a trap on each side. Where cracks are rare, the high agreement hides that most labels that say "cracked" are wrong. The low kappa rightly warns of that, but it does not show that the inspectors grew careless. No fixed scale of "good" kappas suits every task, so report the four counts with it. Given two columns of labels, `metrics.cohen_kappa_score` works it out. With only a few positives it is very unsure, so bootstrap it as you would any measure (lesson 11).

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Two moderators label the same 200<!--given--> posts as abusive or not. Both say yes to 10<!--given-->, only the first to 30<!--given-->, only the second to 10<!--given-->, and neither to 150<!--given-->. What is Cohen's kappa? Give three decimal places.

# %% tags=["exercise"]
answer = ...

exercise("two_moderators").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"} choices=["Yes", "No"]
# ## Counting with wrong labels
#
# Labels are also used to count. The factory's owner wants to know what share of the parts are cracked, and the inspector's labels say 6.8%<!--= labels.mean() -->. The truth is 2%<!--= cracked.mean() -->.
#
# > **Predict.** The inspector goes on to label a million parts. Will the labels' share come closer to the truth?

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# No. Each thousand brings about 49<!--= (labels > cracked).sum() --> false cracks and hides one<!--= (labels < cracked).sum() --> real one, so the share stays near 6.8%<!--= labels.mean() -->. An error that more cases do not shrink is called a **bias**. An interval allows only for luck, so it closes in on the wrong number.
#
# **A count is right only if the two kinds of error cancel**, and nothing makes them.

# %% [markdown] slideshow={"slide_type": "slide"}
# A labeller is a classifier, with a recall and a specificity. If you know those, you can undo the bias. Say that the recall is 0.9<!--given--> and the specificity 0.7<!--given-->, so the false positive rate is 0.3<!--given-->.
#
# Of 100<!--given--> cases with no positives, this labeller would flag 30<!--= 100 * 0.3 -->. Of 100<!--given--> that are all positive, they would flag 90<!--= 100 * 0.9 -->. They flag 45<!--given--> of yours, which is a quarter of the way from one to the other. So a quarter of yours are positive. (Check: $25 \times 0.9 + 75 \times 0.3 = 45$.)
#
# This is the **Rogan–Gladen correction**:
#
# $$\text{true share} = \frac{\text{labels' share} - (1 - \text{specificity})}{\text{recall} - (1 - \text{specificity})}$$

# %% [markdown] slideshow={"slide_type": "slide"}
# Our inspector's recall and specificity are both 0.95<!--= labels[cracked == 1].mean() -->. But would we know that so exactly? Try a specificity that is one point out, each way.

# %%
recall = 0.95
for specificity in [0.94, 0.95, 0.96]:
    fpr = 1 - specificity
    share = (labels.mean() - fpr) / (recall - fpr)
    print(f"With a specificity of {specificity}, the corrected share is {share:.1%}")

# %% [markdown] slideshow={"slide_type": "fragment"}
# The right rates give the true 2%<!--= (labels.mean() - 0.05) / 0.9 -->. One point of specificity moves that by half. **When positives are rare, the correction is only as good as the specificity.**

# %% [markdown] slideshow={"slide_type": "notes"}
# The formula needs a labeller who beats guessing, so that the recall is above the false positive rate. It can also give a share below 0 or above 1. Then ask whether the rates really hold for your cases. In the lab after this lesson you will correct a count from a sample of true labels, with an interval.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** A help desk labels 14%<!--given--> of a great many support tickets as urgent. Its recall is 0.8<!--given--> and its specificity 0.9<!--given-->. What share really are urgent? Give a share from 0 to 1, to three decimal places.

# %% tags=["exercise"]
answer = ...

exercise("urgent_tickets").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"} choices=["Yes", "No"]
# ## Checking the key
#
# Suppose that a slow, costly test can find the truth about any part. It is tempting to use it just where your model and the key disagree, since one of them must be wrong there. We do that for the copycat, and mend each wrong label that we find.
#
# > **Predict.** The copycat scores 0.99<!--= (copycat == labels).mean() --> against the key, and its true accuracy is 0.96<!--= (copycat == cracked).mean() -->. Will the mended key bring its score closer to the truth?

# %% slideshow={"slide_type": "slide"} tags=["reveal"]
disputed = copycat != labels
mended = np.where(disputed, cracked, labels)  # the truth, for the disputed parts alone

print(f"Parts tested: {disputed.sum()}")
print(f"Accuracy against the mended key: {(copycat == mended).mean():.2f}")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# No, it now looks perfect<!--true (copycat == mended).all() -->. A disputed case was already counted as an error, so a second look can only help the model. On 40<!--= (copycat != cracked)[~disputed].sum() --> parts the model and the key are wrong together, and nobody looked at those. **Check the agreements too.**

# %% [markdown] slideshow={"slide_type": "slide"}
# There are too many agreements to test them all, so test a random sample. The share of it that the model got right stands for all of them.

# %%
agreed = np.flatnonzero(~disputed)  # the places where the model and the key agree
sample = np.random.default_rng(42).choice(agreed, size=200, replace=False)

right_in_disputes = (copycat[disputed] == cracked[disputed]).sum()
right_in_sample = (copycat[sample] == cracked[sample]).mean()
estimate = (right_in_disputes + right_in_sample * len(agreed)) / len(labels)
print(f"Estimated accuracy: {estimate:.3f}")

# %% [markdown] slideshow={"slide_type": "fragment"}
# That is near the true 0.96<!--= (copycat == cracked).mean() --><!--true abs(estimate - 0.96) < 0.02 -->. It has the luck of a sample, but no bias.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** A model and a key disagree on 200<!--given--> of 2,000<!--given--> cases. You find the truth for all of those, and the model was right on 80<!--given-->. You also find it for 100<!--given--> of the other cases, drawn at random, and on 5<!--given--> of them the model and the key are both wrong. Estimate the model's true accuracy. Give a share from 0 to 1, to three decimal places.

# %% tags=["exercise"]
answer = ...

exercise("accuracy_after_checking").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## At work
#
# 1. Ask who or what made the labels, and by what rule. Look at some cases yourself.
# 2. Have a random sample labelled twice, independently. Report the four counts and kappa.
# 3. Read the cases on which the labellers differ. If the rule is unclear, rewrite it, and test it on new cases.
# 4. When you check a key, hide the model's answer from whoever checks, and include cases that nobody disputes.
# 5. Spend your most careful labelling on the test set, since every score rests on it.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Key points
#
# - A score measures agreement with the labels. With rare positives, a little noise can make a perfect model look poor.
# - A model that shares the labeller's mistakes can beat a better one.
# - Kappa is agreement beyond chance. It depends on the prevalence, so give the counts too.
# - A count of noisy labels is biased unless the errors cancel. More cases do not help, but the labeller's recall and specificity do.
# - Checking only the disputed labels can only raise a score. Check a random sample of the others too.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Check yourself
#
# <details><summary>Two people label your cases, and their kappa is very high. Are the labels right?</summary>
#
# Not necessarily. They may share their mistakes. Agreement shows that labels can be repeated, and only true labels show that they are right.
#
# </details>
#
# <details><summary>One label in twenty is wrong, and a model's accuracy against those labels is 0.99<!--given-->. Is that good news?</summary>
#
# No. A perfect model would score 0.95<!--= 1 - 1 / 20 -->. This one repeats most of the key's mistakes, so it has learned the labeller's habits or seen the answers (lesson 13).
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Sources
#
# - Kappa: Cohen (1960<!--given-->), "A coefficient of agreement for nominal scales", as described in scikit-learn's documentation of `cohen_kappa_score`.
# - Rogan and Gladen (1978<!--given-->), "Estimating prevalence from results of a screening test", as described in the documentation of `epi.prev`, in the R package epiR.
#
# ---
#
# {{onward}}

# %% [raw] tags=["vote"]
# expect = "A labeller's errors average out over enough cases."
# question = "A labelling service has a recall of 90%<!--given--> and a specificity of 90%<!--given-->. It reads a million posts, of which 5%<!--given--> are abusive. About what share will it call abusive?"
# why = "It flags 90%<!--given--> of the abusive posts, which is 4.5%<!--= 0.9 * 0.05 --> of all, and 10%<!--given--> of the others, which is 9.5%<!--= 0.1 * 0.95 -->. That makes 14%<!--= 0.9 * 0.05 + 0.1 * 0.95 -->, however many it reads."
# options = [
#   { text = "4.5%<!--given-->", reveals = "Counts the misses, and forgets the false alarms." },
#   { text = "5%<!--given-->", reveals = "Thinks that equal rates of error cancel, or that a million cases remove a bias." },
#   { text = "14%<!--given-->" },
#   { text = "9.5%<!--given-->", reveals = "Counts only the false alarms." },
# ]

# %% tags=["answers"]
import numpy as np
from scipy import optimize
from sklearn import metrics

from authoring.answers import of_numbers


def kappa_of(*counts):
    return metrics.cohen_kappa_score([1, 1, 0, 0], [1, 0, 1, 0], sample_weight=counts)


def recall_against_the_key(prevalence, error):
    weights = np.outer([prevalence, 1 - prevalence], [1 - error, error]).ravel()
    return metrics.recall_score([1, 0, 0, 1], [1, 1, 0, 0], sample_weight=weights)


RIGHT = {
    "recall_of_a_perfect_model": [recall_against_the_key],
    "two_moderators": [kappa_of(10, 30, 10, 150), 0.231],
    "urgent_tickets": [np.interp(0.14, [0.1, 0.8], [0, 1]), 0.057],
    "accuracy_after_checking": [np.average([80 / 200, 95 / 100], weights=[200, 1800]), 0.895],
}


def corrected_rate(flagged, recall, specificity):
    return optimize.brentq(lambda p: p * recall + (1 - p) * (100 - specificity) - flagged, 0, 1)


REVIEW = {"corrected_rate": of_numbers(corrected_rate), "kappa": of_numbers(kappa_of)}
