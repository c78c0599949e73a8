# %% [markdown] slideshow={"slide_type": "slide"}
# # {{title}}
#
# **A language model reads 1,333<!--later = len(reviews) --> reviews, and says that 82%<!--later = said_a.mean() --> of them gave five stars. Would you put that number in a report?**
#
# So far we have marked every model against an answer key, and never asked who wrote the key. In this lesson you will:
#
# - see what wrong labels do to a score, and measure how well two labellers agree;
# - test a language model as a labeller, and compare two prompts;
# - combine its many answers with a few true labels;
# - spot labels that exist only for the cases that a model flagged.
#
# *About {{minutes}} minutes.*

# %% slideshow={"slide_type": "skip"}
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.stats import binomtest
from sklearn import metrics

from never5 import data_path, plots, report
from never5.exercises import exercise

plots.use_style()
colours = {"A": plots.COLOURS["SGD"], "B": plots.COLOURS["forest"]}  # for our two prompts


def wilson(right, total):
    return binomtest(right, total).proportion_ci(method="wilson")  # as in lesson 11


# %% [markdown] slideshow={"slide_type": "slide"}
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
#
# Noise can flatter, too. A model that had learned the inspector's bad habits would match these labels better than the perfect one does. A score measures agreement with the key, and no more.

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


# %%
def kappa(both, only_first, only_second, neither):
    total = both + only_first + only_second + neither
    first, second = (both + only_first) / total, (both + only_second) / total  # shares of yes
    chance = first * second + (1 - first) * (1 - second)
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
# So there is a trap on each side. Where cracks are rare, the high agreement hides that most labels that say "cracked" are wrong. The low kappa rightly warns of that, but it does not show that the inspectors grew careless. No fixed scale of "good" kappas suits every task, so report the four counts with it. Given two columns of labels, `metrics.cohen_kappa_score` works it out.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Two moderators label the same 200<!--given--> posts as abusive or not. Both say yes to 10<!--given-->, only the first to 30<!--given-->, only the second to 10<!--given-->, and neither to 150<!--given-->. What is Cohen's kappa? Give three decimal places.

# %% tags=["exercise"]
answer = ...

exercise("two_moderators").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A language model as the labeller
#
# People are slow, so labelling is often handed to a language model, which is then called a **judge**. Its **prompt** is the text that it is given. We gave Google's `flan-t5-base` 1,333<!--later = len(reviews) --> real reviews of food, with each of two prompts. Prompt A puts this after `Review:` and the review's text:
#
# ```text
# Did this customer give the product five stars? Answer yes or no.
# ```
#
# Prompt B puts this:
#
# ```text
# Can we conclude that the customer found the product perfect in every way?
# OPTIONS:
# - yes
# - it is not possible to tell
# - no
# ```

# %% [markdown] slideshow={"slide_type": "slide"}
# The columns `judge_a` and `judge_b` are model-labelled: they hold its answers, unedited. `five_stars` is 1 if the customer really gave five stars, and we will take that as the truth. A judge answers in text, so first count what it said.

# %%
reviews = pd.read_csv(data_path("reviews.csv"))
print(reviews["judge_a"].value_counts().to_dict())
print(reviews["judge_b"].value_counts().to_dict())

# %% [markdown]
# Three<!--= (reviews["judge_a"] == "No").sum() --> answers are `No`, with a capital. A test such as `!= "no"` would silently count them as yes. `.str.lower()` puts a whole column in small letters. Our rule is that only a yes counts as 1.

# %%
stars = reviews["five_stars"].to_numpy()
said_a = (reviews["judge_a"].str.lower() == "yes").to_numpy(dtype=int)
said_b = (reviews["judge_b"].str.lower() == "yes").to_numpy(dtype=int)

# %% [markdown] slideshow={"slide_type": "notes"}
# This is a small model, so its scores say little about larger ones. The reviews are public, and it may have met them in training, which would be a leak (lesson 13). The two prompts were picked from four, on other reviews than these.

# %% [markdown] slideshow={"slide_type": "slide"}
# We want one number: the share of reviews with five stars. With prompt A the judge is right about 86%<!--= (said_a == stars).mean() --> of them, and it never tires. To give it as many as we like, we let our table stand in for the world, and draw from it with repeats, as the bootstrap did.
#
# > **Predict.** After 100,000<!--given--> reviews, how far will the judge's share be from the true one: under one point, about three, or over ten?

# %% slideshow={"slide_type": "fragment"} tags=["reveal"]
drawn = np.random.default_rng(42).integers(len(reviews), size=100_000)
sizes = np.geomspace(30, 100_000, 12).round().astype(int)  # each a fixed multiple of the last
# `cumsum` keeps a running total of the yeses, which we read off at each size.
counts = {"A": said_a[drawn].cumsum()[sizes - 1], "B": said_b[drawn].cumsum()[sizes - 1]}

# %% slideshow={"slide_type": "slide"} tags=["figure:judge_bias", "drawing", "reveal"]
# Draw each prompt's share so far, with Wilson's interval.
figure, ax = plt.subplots(figsize=(7.5, 3.5))
for name, yeses in counts.items():
    lows, highs = np.transpose([wilson(*pair) for pair in zip(yeses, sizes, strict=True)])
    ax.fill_between(sizes, lows, highs, color=colours[name], alpha=0.15, linewidth=0)
    ax.plot(sizes, yeses / sizes, color=colours[name])
    ax.text(1.15e5, lows[-1], f"prompt {name}", color=colours[name], weight="bold", va="center")
ax.hlines(stars.mean(), 30, 1e5, color="black", linestyle="--", linewidth=1.5)
ax.text(1.15e5, stars.mean(), "truth", weight="bold", va="center")
ax.set(title="More reviews narrow the interval, around a wrong share", xscale="log", xlim=(30, 4e5))
ax.set_xticks([100, 1000, 10_000, 100_000], ["100", "1,000", "10,000", "100,000"])
ax.set(xlabel="Reviews judged", ylabel="Share of yes, with 95% interval")
plots.show("Two bands narrow to lines, one well above the true share and one well below it.")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# Over ten. A settles at 82%<!--= counts["A"][-1] / 1e5 --> and B at 63%<!--= counts["B"][-1] / 1e5 -->, and the truth is 70%<!--= stars.mean() -->. An error that more cases do not shrink is called a **bias**. The interval allows only for luck, so it closes in on the wrong number.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Judge the judge
#
# A judge is a classifier, so you know what to do with it. `pd.crosstab` counts each pair of values in two columns, which gives a confusion matrix.

# %%
pd.crosstab(stars, said_a, rownames=["five stars"], colnames=["A says yes"])

# %% [markdown] slideshow={"slide_type": "fragment"}
# A's recall is 0.98<!--= said_a[stars == 1].mean() -->, but its specificity is only 0.56<!--= 1 - said_a[stars == 0].mean() -->. Its 177<!--= (said_a > stars).sum() --> false alarms push the count up, and only 16<!--= (said_a < stars).sum() --> misses pull it down. **A count is right only if the two kinds of error cancel**, and nothing makes them.

# %% [markdown] slideshow={"slide_type": "slide"}
# Before you blame the judge, read some of its errors. We picked these two to make a point.
#
# - Fewer than five stars, but A said yes: *"It is what I wanted. Loaded with tender dried fruit and nuts. I'll order again."*<!--true reviews.loc[89, "review"].startswith("It is what I wanted") and said_a[89] > stars[89] -->
# - Five stars, but A said no: *"The dogs run around like nuts when I open the box. Shipping speed was average."*<!--true reviews.loc[795, "review"].startswith("The dogs run") and said_a[795] < stars[795] -->
#
# Could you have done better? The stars are the truth about the rating, but a noisy label of what the *text* says. Even a perfect reader would lose marks here, as our perfect model did.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Refusals, and two prompts
#
# With prompt B the judge said "it is not possible to tell" 209<!--later = refused.sum() --> times. An answer that gives no label is a **refusal**. It is tempting to drop those rows. B is then right on 89%<!--later = accuracy["B, refusals dropped"] --> of the reviews that are left, against A's 86%<!--= (said_a == stars).mean() --> of them all.
#
# > **Predict.** Will A do better, worse or the same on the reviews that B refused? So is B the better prompt?

# %% slideshow={"slide_type": "fragment"} tags=["reveal"]
refused = (reviews["judge_b"] == "it is not possible to tell").to_numpy()
right_a, right_b = said_a == stars, said_b == stars
accuracy = {
    "B, refusals dropped": right_b[~refused].mean(),
    "B, refusals taken as yes": np.where(refused, stars == 1, right_b).mean(),
    "B, refusals taken as no": right_b.mean(),
    "B, refusals marked wrong": (right_b & ~refused).mean(),
    "A, on all the reviews": right_a.mean(),
    "A, on those B answered": right_a[~refused].mean(),
    "A, on those B refused": right_a[refused].mean(),
}

# %% slideshow={"slide_type": "slide"} tags=["figure:judge_refusals", "drawing", "reveal"]
# Draw a bar for each way of counting.
figure, ax = plt.subplots(figsize=(7.5, 3.3))
places, fills = [0, 1, 2, 3, 4.5, 5.5, 6.5], [colours[name[0]] for name in accuracy]
bars = ax.barh(places, accuracy.values(), tick_label=list(accuracy), color=fills)
ax.bar_label(bars, fmt="%.2f", padding=4)
ax.invert_yaxis()
ax.set(title="B's score depends on what you do with its refusals", xlabel="Accuracy", xlim=(0, 1))
plots.show("Seven bars. B scores from 0.75 to 0.89. A does worst on the reviews that B refused.")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# Worse: B refused harder reviews, so dropping them gave it an easier test. On that same test A scores 0.88<!--= accuracy["A, on those B answered"] -->, and most of B's lead is gone<!--true right_b[~refused].mean() - right_a[~refused].mean() < (right_b[~refused].mean() - right_a.mean()) / 2 -->. **Fix a rule for refusals beforehand, and report how many there were.**

# %% [markdown] slideshow={"slide_type": "slide"}
# We keep our rule, that only a yes counts, and compare the prompts on the same reviews (lesson 11). Where both are right, or both wrong, we learn nothing about which is better. If they were equally accurate, each of the other reviews would go to A or B like the toss of a coin. Testing that is **McNemar's test**.


# %%
def mcnemar(first_right, second_right):
    wins, losses = (first_right & ~second_right).sum(), (second_right & ~first_right).sum()
    return wins, losses, binomtest(wins, wins + losses, 0.5).pvalue


wins, losses, p_value = mcnemar(said_a == stars, said_b == stars)
print(f"Only A is right on {wins}, and only B on {losses}: p = {p_value:.8f}")

# %% [markdown] slideshow={"slide_type": "fragment"}
# Under this rule A is more accurate<!--true wins > losses -->, and not by luck<!--true p_value < 0.001 -->. But whenever B says yes, so does A<!--true (said_a >= said_b).all() -->. B is simply stricter, like a higher threshold, so the choice depends on your costs.

# %% [markdown] slideshow={"slide_type": "notes"}
# Under another rule the verdict changes. With refusals taken as yes, or on only the reviews that B answered, the test cannot tell the prompts apart<!--true min(mcnemar(right_a, np.where(refused, stars == 1, right_b))[2], mcnemar(right_a[~refused], right_b[~refused])[2]) > 0.05 -->. That is why the rule must come before the results.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Correct the count
#
# If you know how a judge errs, you can undo it. Say that its recall is 0.9<!--given--> and its specificity 0.7<!--given-->, so its false positive rate is 0.3<!--given-->.
#
# Of 100<!--given--> cases with no positives, it would flag 30<!--= 100 * 0.3 -->. Of 100<!--given--> that are all positive, it would flag 90<!--= 100 * 0.9 -->. It flags 45<!--given--> of yours, which is a quarter of the way from one to the other. So a quarter of yours are positive. (Check: $25 \times 0.9 + 75 \times 0.3 = 45$.)
#
# This is the **Rogan–Gladen correction**:
#
# $$\text{true share} = \frac{\text{judge's share} - (1 - \text{specificity})}{\text{recall} - (1 - \text{specificity})}$$

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** A judge calls 14%<!--given--> of a great many support tickets urgent. On such tickets its recall is 0.8<!--given--> and its specificity 0.9<!--given-->. What share really are urgent? Give a share from 0 to 1, to three decimal places.

# %% tags=["exercise"]
answer = ...

exercise("urgent_tickets").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# To learn the judge's rates you need some true labels. Suppose that we can afford 100<!--given-->, chosen at random. From here on, `truth` holds those, `said` prompt A's answers to the same reviews, and `rest` its answers to all the others.
#
# We want intervals too. The **variance** of some values is their mean squared distance from their mean. Divided by their number, it measures the luck in that mean. The luck of separate samples adds up. (For one share, this gives the textbook interval of lesson 11.)

# %%
shuffled = np.random.default_rng(42).permutation(len(reviews))
truth, said, rest = stars[shuffled[:100]], said_a[shuffled[:100]], said_a[shuffled[100:]]


def luck(values):
    return values.var() / len(values)


def with_interval(estimate, total_luck):
    margin = 1.96 * np.sqrt(total_luck)
    return estimate, estimate - margin, estimate + margin


# %% [markdown] slideshow={"slide_type": "slide"}
# Rogan–Gladen rests on three measured shares, so it has three lots of luck. You need not learn how they are weighted, but notice the last division. The closer the judge is to guessing, the smaller `recall - fpr`, and the wider the interval.


# %%
def rogan_gladen(truth, said, rest):
    on_positives, on_negatives = said[truth == 1], said[truth == 0]
    recall, fpr = on_positives.mean(), on_negatives.mean()
    share = (rest.mean() - fpr) / (recall - fpr)
    total = luck(rest) + share**2 * luck(on_positives) + (1 - share) ** 2 * luck(on_negatives)
    return with_interval(share, total / (recall - fpr) ** 2)


print(np.round(rogan_gladen(truth, said, rest), 2))  # the estimate, its low end and its high end

# %% [markdown] slideshow={"slide_type": "slide"}
# There is a more direct way: measure the bias, and take it off. Of our 100<!--= len(truth) --> reviews, the judge said yes to 78<!--= said.sum() -->, and 69<!--= truth.sum() --> had five stars. So it runs 9<!--= said.sum() - truth.sum() --> points high. It said yes to 83%<!--= rest.mean() --> of the rest, which we correct to 74%<!--= rest.mean() + (truth - said).mean() -->.
#
# This is **prediction-powered inference**, or PPI. Leave `weight` at 1 for now.


# %%
def ppi(truth, said, rest, weight=1):
    judged, correction = weight * rest, truth - weight * said
    return with_interval(judged.mean() + correction.mean(), luck(judged) + luck(correction))


print(np.round(ppi(truth, said, rest), 2))

# %% [markdown] slideshow={"slide_type": "slide"}
# A weight of 0 ignores the judge, and uses the true labels alone. **Tuned PPI**, also called PPI++, picks the weight that makes the interval narrow: roughly, how much likelier five stars are after a yes than a no. For a useless judge that is about 0.


# %%
def tuned_ppi(truth, said, rest):
    gap = truth[said == 1].mean() - truth[said == 0].mean()
    return ppi(truth, said, rest, weight=gap * len(rest) / (len(rest) + len(truth)))


def labels_alone(truth, said, rest):
    return ppi(truth, said, rest, weight=0)


# %% [markdown] slideshow={"slide_type": "slide"}
# ## Was the judge worth having?
#
# One sample cannot rank the methods, so we repeat the study 500<!--given--> times with each prompt. We measure each method's width, and its coverage: how often its interval holds the true share.
#
# Each study draws its reviews with repeats, so that it is a fresh sample from a world whose true share we know. Merely reshuffling the table would give every study the same reviews, and leave out part of the luck.
#
# > **Predict.** The rival to beat is the 100<!--given--> true labels alone. Which of the three corrections will give a narrower interval than that: all, some or none?


# %% slideshow={"slide_type": "slide"}
def simulate(method, stars, said, labelled=100, studies=500):
    dice, found = np.random.default_rng(42), []
    for _ in range(studies):
        rows = dice.integers(len(stars), size=len(stars))
        few, others = rows[:labelled], rows[labelled:]
        found.append(method(stars[few], said[few], said[others]))
    _, lows, highs = np.transpose(found)
    caught = (lows <= stars.mean()) & (stars.mean() <= highs)
    return {"width": np.mean(highs - lows), "coverage": caught.mean()}


# %% slideshow={"slide_type": "notes"} tags=["reveal"]
methods = {"labels alone": labels_alone, "Rogan–Gladen": rogan_gladen}
methods.update({"PPI": ppi, "tuned PPI": tuned_ppi})
with_a = pd.DataFrame({name: simulate(each, stars, said_a) for name, each in methods.items()})
with_b = pd.DataFrame({name: simulate(each, stars, said_b) for name, each in methods.items()})

# %% slideshow={"slide_type": "slide"} tags=["figure:corrected_counts", "drawing", "reveal"]
# Draw each method's mean width, and write its coverage beside it.
figure, pair = plt.subplots(1, 2, figsize=(8, 3), sharex=True, sharey=True)
for ax, name, table in zip(pair, "AB", [with_a, with_b], strict=True):
    widths, covered = table.loc["width"], table.loc["coverage"]
    ax.barh(table.columns, widths, color=["grey"] + [colours[name]] * 3)
    for row, (width, share) in enumerate(zip(widths, covered, strict=True)):
        ax.text(0.008, row, f"{width:.3f}", color="white", va="center")
        ax.text(1.04 * widths.max(), row, f"covers {share:.0%}", va="center")
    ax.axvline(widths["labels alone"], color="black", linestyle="--", linewidth=1)
    ax.set(xlabel=f"Mean width, with prompt {name}", xlim=(0, 1.5 * widths.max()))
ax.invert_yaxis()
figure.suptitle("Only tuned PPI beats the labels alone with both prompts", weight="bold", size=12)
plots.show("Bars of width for each prompt. Rogan–Gladen's are longest, tuned PPI's shortest.")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# Some. All three correct the count, though PPI covers a little less often than it claims<!--true all(0.9 < t.loc["coverage", m] < 0.95 for t in [with_a, with_b] for m in ["PPI", "tuned PPI"]) -->. Rogan–Gladen is wider than the labels alone<!--true all(t.loc["width"].idxmax() == "Rogan–Gladen" for t in [with_a, with_b]) -->, and plain PPI gains nothing with prompt B<!--true with_b.loc["width", "PPI"] >= with_b.loc["width", "labels alone"] -->.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["reveal"]
# By the square root rule, tuned PPI with prompt A makes our 100<!--given--> labels worth about 165<!--= 100 * (with_a.loc["width", "labels alone"] / with_a.loc["width", "tuned PPI"]) ** 2 -->. That is useful, but far from 1,333<!--= len(reviews) -->. **A judge stretches true labels. It does not replace them.**
#
# PPI needs the labelled cases to be a random sample of those that you are counting. Rogan–Gladen needs only that the judge's recall and specificity carry over. So it is the one to use when the labelled cases have another prevalence, such as fifty known positives and fifty known negatives.

# %% [markdown] slideshow={"slide_type": "notes"}
# Each coverage here is itself unsure by about two<!--= 196 * (0.94 * 0.06 / 500) ** 0.5 --> points. But the intervals do share the textbook formula's weakness. With 100<!--given--> labels PPI's are slightly too narrow, which flatters its gain a little. If the sample has only a handful of one class, or of the judge's errors, they can be far too narrow. Rogan–Gladen can also give a share below 0 or above 1. Report that as 0 or 1, and ask whether the rates really carried over.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** `reviews.csv` has a row for each review. `five_stars` is the true label, 1 or 0, and `judge_b` is a language model's answer in words. The cell keeps the true labels of 150<!--given--> random reviews in `labelled`, and hides those of the `others`.
#
# Correct the judge's share of `others` by prediction-powered inference, with a weight of 1. Count only `"yes"` as a yes, and keep every row. Give the estimated five-star share alone, to three decimals.

# %% tags=["exercise"]
import pandas as pd

from never5 import data_path

everything = pd.read_csv(data_path("reviews.csv"))
labelled = everything.sample(150, random_state=42)
others = everything.drop(index=labelled.index, columns="five_stars")

answer = ...

exercise("correct_prompt_b").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Labels for flagged cases only
#
# Imagine that a shop uses prompt A to find customers who are less than delighted. So a positive is now a review with *fewer* than five stars, and the judge's no is the alarm.
#
# Say that the shop cannot see the stars. Its staff ring each flagged customer, and record the truth. Nobody rings the others, whose records keep the default of 0. When a decision sets which cases get a label, you have **selective labels**.
#
# > **Predict.** You score the judge against these records. Which will be wrong: its precision, its recall, or both?

# %% slideshow={"slide_type": "slide"} tags=["reveal"]
unhappy, flagged = 1 - stars, 1 - said_a
recorded = np.where(flagged == 1, unhappy, 0)

for name, key in {"The records": recorded, "The truth": unhappy}.items():
    precision, recall = metrics.precision_score(key, flagged), metrics.recall_score(key, flagged)
    print(f"{name + ':':12} precision {precision:.2f}, recall {recall:.2f}")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# Only the recall. Precision needs just the flagged cases. But a miss can never get into these records, so they show a recall of 1 for any judge that finds anything. Specificity, accuracy and the prevalence all need the cleared cases.
#
# To spot this, ask **how a case comes to have a label**. Be suspicious if there are almost no misses, or if labels are missing mostly where the model said no.

# %% [markdown] slideshow={"slide_type": "slide"}
# The cure is a **random audit**: get true labels for a random sample of the cleared cases. Each case in it stands for many, so scale up what you find.

# %%
tp, cleared = unhappy[flagged == 1].sum(), unhappy[flagged == 0]
audit = np.random.default_rng(42).choice(cleared, size=100, replace=False)

low, high = wilson(audit.sum(), len(audit))  # for the share of cleared cases that are positive
misses = len(cleared) * np.array([audit.mean(), high, low])  # more misses mean a lower recall
audited_recall = tp / (tp + misses)
print(f"{audit.sum()} misses in {len(audit)} stand for {misses[0]:.0f} in {len(cleared):,}.")
print(f"With {tp} found, the recall and its interval are {audited_recall.round(2)}")

# %% [markdown] slideshow={"slide_type": "fragment"}
# The audit puts the recall at 0.53<!--= audited_recall[0] -->, and its interval holds the true 0.56<!--= tp / unhappy.sum() --><!--true audited_recall[1] < tp / unhappy.sum() < audited_recall[2] -->. Just adding the audited rows to the records would give 0.92<!--= tp / (tp + audit.sum()) -->, since it counts all the finds and only a fraction of the misses.

# %% [markdown] slideshow={"slide_type": "notes"}
# This interval is for the recall on these reviews, so it allows only for the luck of the audit. And an audit is not always possible. A bank learns whether a refused borrower would have repaid only by lending. If you cannot audit, say that the recall is unknown.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Every flagged case was checked, and `tp` of them were positive. The model cleared another `cleared` cases. A random audit of `audited` of those turned up `found` positives. Return an estimate of the model's recall. You may assume that `tp` and `audited` are at least 1.


# %% tags=["exercise"]
def recall_after_audit(tp, cleared, audited, found):
    return ...


exercise("recall_after_audit").check(recall_after_audit)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## At work
#
# 1. Ask who or what made the labels, and which cases never got one.
# 2. Have a random sample labelled twice, independently. Report the four counts and kappa, and settle the disagreements.
# 3. Before you test a judge, fix its prompt and your rule for refusals. Tune prompts on other cases.
# 4. Count its raw answers, make its confusion matrix, and read its errors.
# 5. To report a share, use tuned PPI with a random sample of true labels. Draw a new one when the prompt, the model or the cases change.
# 6. Keep auditing a random few of the cases that you clear.

# %% [markdown] slideshow={"slide_type": "slide"}
# The report of lesson 14 compares two columns of labels, on the same cases. It counts an answer that is no class as declined, which raises no alarm. If a refusal should mean something else, apply your rule first, as we did. Leave `both_prompts` as a cell's last line to see all of it.

# %%
both_prompts = report(stars, {"A": said_a, "B": said_b})
gaps = both_prompts.to_dict()["comparisons"][0]
for name, gap in {"accuracy": gaps, **gaps["by_class"]}.items():
    print(f"A minus B, {name}: {gap['difference']:.2f}, interval {np.round(gap['interval'], 2)}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Key points
#
# - A score measures agreement with the labels. With rare positives, a little noise can make a perfect model look poor.
# - Kappa is agreement beyond chance. It depends on the prevalence, so give the counts too.
# - A judge is a classifier. Test it on true labels, keep its refusals in, and compare prompts on the same cases.
# - A judge's count is biased unless its errors cancel. More cases do not help, but a few true labels do.
# - Labels for flagged cases alone give precision. Recall needs a random audit of the rest.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Check yourself
#
# <details><summary>Two language models label your cases, and their kappa is very high. Are the labels right?</summary>
#
# Not necessarily. They may share their mistakes. Agreement shows that labels can be repeated, and only true labels show that they are right.
#
# </details>
#
# <details><summary>You relabel just the cases where your model and the key disagree, and its score rises. Can you report the new score?</summary>
#
# No. That check could only help the model. Where it and the key are wrong together, nobody looked. Relabel a random sample of the other cases too.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Sources
#
# - Kappa: Cohen (1960<!--given-->), "A coefficient of agreement for nominal scales", as described in scikit-learn's documentation of `cohen_kappa_score`.
# - McNemar's exact test: statsmodels' documentation of `mcnemar`.
# - Rogan and Gladen (1978<!--given-->), "Estimating prevalence from results of a screening test", as described in the documentation of `epi.prev`, in the R package epiR.
# - Angelopoulos, Duchi and Zrnic (2023<!--given-->), "PPI++: efficient prediction powered inference", as described in the documentation and code of `ppi_mean_ci`, in the package `ppi_py`. That function estimates the tuned weight a little differently, and also takes scores in place of yes and no.
# - Selective labels: the opening of Chang and Wiens, ["From biased selective labels to pseudo-labels"](https://raw.githubusercontent.com/mlresearch/v235/main/assets/chang24e/chang24e.pdf).
# - The judge: Google's [`flan-t5-base`](https://huggingface.co/google/flan-t5-base). The reviews and ratings are by Amazon's customers, gathered by Julian McAuley and Jure Leskovec, by way of R's `modeldata`. We kept only short ones.
#
# ---
#
# {{onward}}

# %% [raw] tags=["vote"]
# expect = "A judge's errors average out over enough cases."
# question = "A judge has a recall of 90%<!--given--> and a specificity of 90%<!--given-->. It reads a million posts, of which 5%<!--given--> are abusive. About what share will it call abusive?"
# why = "It flags 90%<!--given--> of the abusive posts, which is 4.5%<!--= 0.9 * 0.05 --> of all, and 10%<!--given--> of the others, which is 9.5%<!--= 0.1 * 0.95 -->. That makes 14%<!--= 0.9 * 0.05 + 0.1 * 0.95 -->, however many it reads."
# options = [
#   { text = "4.5%<!--given-->", reveals = "Counts the misses, and forgets the false alarms." },
#   { text = "5%<!--given-->", reveals = "Thinks that equal rates of error cancel, or that a million cases remove a bias." },
#   { text = "14%<!--given-->" },
#   { text = "9.5%<!--given-->", reveals = "Counts only the false alarms." },
# ]

# %% tags=["answers"]
import numpy as np
import pandas as pd
from scipy import optimize
from sklearn import metrics
from sklearn.metrics import cohen_kappa_score, recall_score

from authoring.answers import of_numbers
from never5 import data_path

table = pd.read_csv(data_path("reviews.csv"))
few = table.sample(150, random_state=42)
yes = table["judge_b"].eq("yes")

RIGHT = {
    "two_moderators": [
        cohen_kappa_score([1, 1, 0, 0], [1, 0, 1, 0], sample_weight=[10, 30, 10, 150]),
        0.231,
    ],
    "urgent_tickets": [np.interp(0.14, [0.1, 0.8], [0, 1]), 0.057],
    "correct_prompt_b": [
        few["five_stars"].mean() + yes.drop(few.index).mean() - yes[few.index].mean(),
        0.689,
    ],
    "recall_after_audit": [
        lambda tp, cleared, audited, found: recall_score(
            [1, 1], [1, 0], sample_weight=[tp * audited, found * cleared]
        )
    ],
}


def corrected_rate(flagged, recall, specificity):
    return optimize.brentq(lambda p: p * recall + (1 - p) * (100 - specificity) - flagged, 0, 1)


REVIEW = {
    "corrected_rate": of_numbers(corrected_rate),
    "kappa": of_numbers(
        lambda *n: metrics.cohen_kappa_score([1, 1, 0, 0], [1, 0, 1, 0], sample_weight=n)
    ),
}
