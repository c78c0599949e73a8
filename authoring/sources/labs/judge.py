# %% [markdown] slideshow={"slide_type": "slide"}
# # {{title}}
#
# **A language model reads 1,333<!--later = len(reviews) --> reviews, and says that 82%<!--later = (reviews["judge_a"] == "yes").mean() --> of them gave five stars. Would you put that number in a report?**
#
# People are slow, so labelling is often handed to a language model, which is then called a **judge**. In this lab you will:
#
# - turn its replies into labels, and keep its refusals;
# - compare two ways of asking it, and a text classifier of your own;
# - spend 100<!--given--> true labels to correct its count, and hand in a claim.
#
# *About {{minutes}} minutes.*

# %% slideshow={"slide_type": "skip"}
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.stats import binomtest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline

from never5 import data_path, plots
from never5.exercises import exercise

plots.use_style()
colours = {"A": plots.COLOURS["SGD"], "B": plots.COLOURS["forest"]}  # for our two prompts

# %% [markdown] slideshow={"slide_type": "slide"}
# ## From replies to labels
#
# A judge's **prompt** is the text that it is given. We gave Google's `flan-t5-base` real reviews of food, with each of two prompts. Prompt A puts this after `Review:` and the review's text:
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
# The columns `judge_a` and `judge_b` are model-labelled: they hold its replies, unedited. `five_stars` is 1 if the customer really gave five stars, and we will take that as the truth.

# %%
reviews = pd.read_csv(data_path("reviews.csv"))
reviews.head(3)

# %% [markdown] slideshow={"slide_type": "notes"}
# This is a small model, so its scores say little about larger ones. The reviews are public, and it may have met them in training, which would be a leak (lesson 13). The two prompts were picked from four, on other reviews than these.

# %% [markdown] slideshow={"slide_type": "slide"}
# A judge replies in text, and does not always keep to the words that you asked for. A reply that gives no label is a **refusal**. Here are four made-up replies. `.map` looks each one up in a dictionary, and leaves a gap, `NaN`, for any that it does not find.

# %%
replies = pd.Series(["spam", "fine", "SPAM", "I cannot help with that"])
print(replies.map({"spam": 1, "fine": 0}).tolist())
print(replies.str.lower().map({"spam": 1, "fine": 0}).tolist())

# %% [markdown]
# The first try lost a good answer to its capitals. So always count the raw replies first, with `.value_counts()`.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Turn each prompt's replies into labels: 1 for a yes, 0 for a no, and `NaN` for a refusal. Keep every review, in its order.

# %% tags=["exercise"]
labels_a = ...
labels_b = ...

exercise("judge_labels").check(labels_a, labels_b)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What to do with refusals
#
# With prompt B the judge refused 209<!--later = refused.sum() --> times. It is tempting to drop those rows. B is then right on 89%<!--later = accuracy["B, refusals dropped"] --> of the reviews that are left, against A's 86%<!--later = accuracy["A, on all the reviews"] --> of them all.
#
# > **Predict.** Will A do better, worse or the same on the reviews that B refused? So is B the better prompt?

# %% slideshow={"slide_type": "slide"} tags=["reveal"]
refused = reviews["judge_b"] == "it is not possible to tell"
right_a = (reviews["judge_a"] == "yes") == reviews["five_stars"]
right_b = (reviews["judge_b"] == "yes") == reviews["five_stars"]
accuracy = {
    "B, refusals dropped": right_b[~refused].mean(),
    "B, refusals taken as yes": np.where(refused, reviews["five_stars"], right_b).mean(),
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
# ## Two prompts, in pairs
#
# From here on, **our rule is that only a yes counts as 1**. So a refusal is a 0, and every review stays in.
#
# The prompts met the same reviews, so compare them in pairs (lesson 11). On each review, take one's result from the other's. That gives 1 for a win, −1<!--given--> for a loss, and 0 for a draw. The mean of those differences is the gap in accuracy.


# %% slideshow={"slide_type": "fragment"}
def zeros_and_ones(values):
    if not np.isin(values, [0, 1]).all():
        raise ValueError("Give 0 and 1, or False and True. Apply your rule for refusals first.")
    return np.asarray(values, dtype=int)


# %% [markdown] slideshow={"slide_type": "slide"}
# A mean's standard error is the values' standard deviation, `.std()`, over the square root of their number. If every case were a draw, that would be 0, as if we were certain. So for the standard error alone, we add one made-up win and one made-up loss.


# %%
def paired_gap(first, second):
    if len(first) != len(second) or len(first) < 50:
        raise ValueError("Give two results for each case, and at least 50 cases.")
    differences = zeros_and_ones(first) - zeros_and_ones(second)
    padded = np.append(differences, [1, -1])
    return differences.mean(), padded.std() / np.sqrt(len(padded))


# %% [markdown] slideshow={"slide_type": "slide"}
# Here are two made-up judges on 100<!--given--> cases, with 1 for a right answer. Both are right on 70<!--given-->, only the first on 15<!--given-->, and only the second on 5<!--given-->. A 95%<!--given--> interval reaches 1.96<!--given--> standard errors each way.

# %%
first_right = [1] * 70 + [1] * 15 + [0] * 5 + [0] * 10
second_right = [1] * 70 + [0] * 15 + [1] * 5 + [0] * 10

gap, standard_error = paired_gap(first_right, second_right)
print(f"{gap:.2f}, from {gap - 1.96 * standard_error:.2f} to {gap + 1.96 * standard_error:.2f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Give a 95%<!--given--> interval on prompt A's accuracy minus prompt B's, as `(low, high)`. Use all the reviews, and our rule for refusals. Do not round it.

# %% tags=["exercise"]
over_b = ...

exercise("judge_prompts").check(over_b)

# %% [markdown] slideshow={"slide_type": "notes"}
# Accuracy is not the whole story. Whenever B says yes, so does A<!--true (reviews["judge_a"][reviews["judge_b"] == "yes"] == "yes").all() -->. So B is simply stricter, like a higher threshold, and your costs might favour it. The rule matters too. With refusals taken as yes, the interval would hold 0<!--true (lambda g: abs(g[0]) < 1.96 * g[1])(paired_gap(right_a, np.where(refused, reviews["five_stars"], right_b))) -->. That is why the rule must come before the results.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A baseline that counts words
#
# A language model is slow and costly, so it should have to beat something cheap. Our classifiers need numbers, and `TfidfVectorizer` makes them from text. It gives each word a column. A text's value there is how often it uses the word, scaled down if many texts use it. That weighting is called **TF-IDF**.

# %%
texts = ["good tea", "good good coffee", "not good, not fresh"]
words = TfidfVectorizer().fit(texts)
pd.DataFrame(words.transform(texts).toarray(), texts, words.get_feature_names_out()).round(2)

# %% [markdown] slideshow={"slide_type": "slide"}
# In the first row, "tea" outweighs "good"<!--true words.transform(texts)[0, words.vocabulary_["tea"]] > words.transform(texts)[0, words.vocabulary_["good"]] -->, which is in every text. The order of the words is lost, so the last row does not say what "not" belongs to.
#
# The list of words and their weights are *learned* from the texts. So the vectoriser goes inside a pipeline, as a scaler would, and sees only the training rows. The pipeline takes one column of text.

# %%
tiny = make_pipeline(TfidfVectorizer(), LogisticRegression(class_weight="balanced"))
tiny.fit(texts, [1, 1, 0])
print(tiny.predict(["such good coffee", "not fresh at all"]))

# %% [markdown] slideshow={"slide_type": "notes"}
# A word that it never met, such as "such", is ignored. `class_weight="balanced"` makes each class count equally in training. Without it, a model with so little to learn from says 1 to nearly everything.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Split `reviews` into two tables of about equal size, `train` and `test`. Fit a pipeline that predicts `five_stars` from the text of `review` alone.

# %% tags=["exercise"]
train, test = ..., ...
baseline = ...

exercise("judge_baseline").check(baseline, train, test)

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Does the judge beat it? Give a 95%<!--given--> interval on prompt A's accuracy minus your baseline's, as `(low, high)`. Use reviews that are a fair test of both.

# %% tags=["exercise"]
over_baseline = ...

exercise("judge_against_baseline").check(over_baseline, baseline, train, test)

# %% [markdown] slideshow={"slide_type": "slide"}
# Before you blame either, read some errors. We picked these two to make a point.
#
# - Fewer than five stars, but A said yes: *"It is what I wanted. Loaded with tender dried fruit and nuts. I'll order again."*<!--true reviews.loc[89, "review"].startswith("It is what I wanted") and reviews.loc[89, ["judge_a", "five_stars"]].tolist() == ["yes", 0] -->
# - Five stars, but A said no: *"The dogs run around like nuts when I open the box. Shipping speed was average."*<!--true reviews.loc[795, "review"].startswith("The dogs run") and reviews.loc[795, ["judge_a", "five_stars"]].tolist() == ["no", 1] -->
#
# Could you have done better? The stars are the truth about the rating, but a noisy label of what the *text* says. Even a perfect reader would lose marks here (lesson 17).

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Correct the count
#
# Now we want one number: the share of such reviews that give five stars. Prompt A says 82%<!--= (reviews["judge_a"] == "yes").mean() --> and prompt B 63%<!--= (reviews["judge_b"] == "yes").mean() -->. Each has its own bias, and more reviews would not shrink it (lesson 17).
#
# At work you would not have the stars, or you would need no judge. So pretend that each true label must be bought. This function draws some reviews at random, and hides the stars of all the others.


# %%
def buy_labels(how_many, seed):
    labelled = reviews.sample(how_many, random_state=seed)
    others = reviews.drop(index=labelled.index, columns="five_stars")
    return labelled, others


# %% [markdown] slideshow={"slide_type": "slide"}
# Use the true labels to measure the bias, and then take it off. Here is a made-up case.
#
# | | The judge says yes | Really positive |
# |:--|--:|--:|
# | 100<!--given--> labelled cases | 40%<!--given--> | 30%<!--given--> |
# | 5,000<!--given--> others | 44%<!--given--> | ? |
#
# On the labelled cases the judge runs 10<!--= 40 - 30 --> points high. So we correct its 44%<!--given--> to 34%<!--= 0.44 - 0.1 -->. This is **prediction-powered inference**.
#
# $$\text{true share} = \text{judge's share} + \text{mean}(\text{truth} - \text{judge})$$

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Practise with prompt B, on the 150<!--given--> true labels that this cell buys. Correct the judge's share of `others`, keeping to our rule for refusals. Give the estimated five-star share alone, to three decimals.

# %% tags=["exercise"]
labelled, others = buy_labels(150, seed=42)

answer = ...

exercise("correct_prompt_b").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# A claim needs an interval. The correction is a paired gap, so we have its standard error. The judge's share has one too. They come from separate cases, so their squares add up. `truth` and `said` are for the labelled cases, and `rest` is what the judge said of the others.


# %%
def corrected_share(truth, said, rest):
    if len(rest) < 100:
        raise ValueError("Give the judge's answers for at least 100 other cases.")
    correction, error_of_correction = paired_gap(truth, said)
    rest = zeros_and_ones(rest)
    error_of_share = rest.std() / np.sqrt(len(rest))
    margin = 1.96 * np.sqrt(error_of_correction**2 + error_of_share**2)
    estimate = rest.mean() + correction
    return np.clip([estimate, estimate - margin, estimate + margin], 0, 1)


# %% [markdown] slideshow={"slide_type": "notes"}
# It returns the estimate and the two ends, each kept between 0 and 1. It needs at least 50<!--given--> true labels and 100<!--given--> other cases, and refuses fewer. It cannot check its main need: **the labelled cases must be a random sample of those that you are counting.** Fifty known positives and fifty known negatives will not do, and nor will the cases that looked doubtful.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Was the judge worth having?
#
# You could ignore the judge, and put Wilson's interval on the true labels alone. To see which is better, we repeat the study 500<!--given--> times. We let a table stand in for the world, and draw from it with repeats, as the bootstrap did.


# %%
def simulate(truth, said):
    rng, found = np.random.default_rng(42), []
    for _ in range(500):
        few, many = rng.integers(len(truth), size=100), rng.integers(len(truth), size=1000)
        found.append(corrected_share(truth[few], said[few], said[many]))
    _, lows, highs = np.transpose(found)
    caught = (lows <= truth.mean()) & (truth.mean() <= highs)
    low, high = binomtest(round(100 * truth.mean()), 100).proportion_ci(method="wilson")
    return {"coverage": caught.mean(), "corrected": np.mean(highs - lows), "alone": high - low}


# %% [markdown] slideshow={"slide_type": "slide"} choices=["All", "Some", "None"]
# We try both prompts. We also try a made-up judge that is right 90%<!--later = (flagged == rare).mean() --> of the time, which is better than either. Its world has only 5%<!--later = rare.mean() --> positives.
#
# > **Predict.** Which of the three judges will give a narrower interval than the true labels alone: all, some or none?

# %% slideshow={"slide_type": "fragment"} tags=["reveal"]
stars = reviews["five_stars"].to_numpy()
rare = np.array([1] * 50 + [0] * 950)
flagged = rare.copy()
flagged[::10] = 1 - flagged[::10]  # every tenth answer is wrong

studies = {
    "Prompt A": simulate(stars, (reviews["judge_a"] == "yes").to_numpy()),
    "Prompt B": simulate(stars, (reviews["judge_b"] == "yes").to_numpy()),
    "Rare positives": simulate(rare, flagged),
}

# %% slideshow={"slide_type": "slide"} tags=["figure:corrected_counts", "drawing", "reveal"]
# Draw the two widths for each judge.
figure, ax = plt.subplots(figsize=(7.5, 3.3))
fills = [colours["A"], colours["B"], "black"]
for row, (study, fill) in enumerate(zip(studies.values(), fills, strict=True)):
    widths = [study["alone"], study["corrected"]]
    bars = ax.barh([row - 0.19, row + 0.19], widths, height=0.36, color=["darkgrey", fill])
    captions = ["labels alone", f"with the judge, covers {study['coverage']:.0%}"]
    ax.bar_label(bars, captions, padding=4)
ax.set_yticks(range(3), studies)
ax.set(title="A judge can narrow the interval, or widen it", xlim=(0, 0.3), ylim=(2.55, -0.55))
ax.set(xlabel="Width of the 95% interval, with 100 true labels")
plots.show("Three pairs of bars. Only prompt A's interval is narrower than the labels' alone.")

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# Some: only prompt A<!--true [s["corrected"] < s["alone"] for s in studies.values()] == [True, False, False] -->. By the square root rule, it makes 100<!--given--> labels worth about 130<!--= round(100 * (studies["Prompt A"]["alone"] / studies["Prompt A"]["corrected"]) ** 2, -1) -->. **A judge stretches true labels. It does not replace them.**

# %% [markdown] slideshow={"slide_type": "notes"} tags=["reveal"]
# The correction's luck comes from the judge's errors, and the luck of the labels alone from the mix of the two classes. As a rough guide, a judge helps if its error rate is below $p(1 - p)$, where $p$ is the prevalence. That is 0.21<!--= stars.mean() * (1 - stars.mean()) --> for the reviews, but about 0.05<!--= rare.mean() * (1 - rare.mean()) --> for the rare positives. Decide before you buy the labels, and do not pick whichever result you like better.
#
# A poor judge makes the interval wide, but it does not make it wrong. All three cover about as often as they claim<!--true all(0.93 <= s["coverage"] <= 0.98 for s in studies.values()) -->. The course's tests try prevalences from 2%<!--given--> to 50%<!--given-->, and judges from guessing to nearly perfect. The coverage stays above 93%<!--given-->, and nears 100%<!--given--> when the judge hardly ever errs.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Hand in a claim
#
# **Exercise.** Pick any whole number from 0 up as your `seed`, once, and spend your budget with `buy_labels(100, seed)`. Choose a prompt, and keep to our rule for refusals. Claim the share of such reviews that give five stars, as `(estimate, low, high)` from `corrected_share`. Keep three decimals or more.

# %% tags=["exercise"]
seed = ...
claim = ...

exercise("judge_claim").check(claim, seed)

# %% [markdown] slideshow={"slide_type": "slide"}
# Now write it for someone who will not read your code. Give the share with its interval, and say how it was made. Say how the judge compared with its rivals, and what you did with refusals. End with the reviews that your claim does not cover. Double-click the next cell to write.

# %% [markdown] tags=["essay"]
# > **The share.** …
# >
# > **The judge.** …
# >
# > **The limits.** …

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Key points
#
# - A judge is a classifier. Count its raw replies, test it on true labels, and read its errors.
# - Fix the prompt and a rule for refusals beforehand. Dropping refusals makes the test easier.
# - Compare prompts in pairs, on the same cases, and beside a cheap baseline.
# - A judge's count is biased. Measure the bias on a random sample of true labels, and take it off.
# - With a poor judge or rare positives, the true labels alone can give a narrower interval.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Check yourself
#
# <details><summary>You try twenty prompts on your true labels, and keep the best. Can the same labels correct its count?</summary>
#
# No. The winner was partly lucky on those cases, so they understate its errors (lesson 13). Tune prompts on other cases. We took a small liberty of this kind, since we compared our two prompts on all the reviews.
#
# </details>
#
# <details><summary>Next month the judge's maker updates the model. Can you keep your correction?</summary>
#
# No. It measured one model's bias, with one prompt, on one mix of cases. Ask the new model about the labelled cases again. If the cases have changed too, draw a new sample.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Sources
#
# - Prediction-powered inference: the documentation and code of `ppi_mean_ci`, in the package `ppi_py`. Our estimate is its estimate with `lam=1`. By default it also tunes how far to trust the judge.
# - The made-up win and loss: Bonett and Price (2012<!--given-->), as in the code of `Wald_CI_BonettPrice_paired_2x2`, in the R package contingencytables. They add the two to the interval's centre as well.
# - The judge: Google's [`flan-t5-base`](https://huggingface.co/google/flan-t5-base). The reviews and ratings are by Amazon's customers, gathered by Julian McAuley and Jure Leskovec, by way of R's `modeldata`. We kept only those of up to 200<!--= reviews["review"].str.len().max() --> characters.
#
# ---
#
# {{onward}}

# %% tags=["answers"]
import pandas as pd
from sklearn import metrics

from authoring.answers import labels_with, of_numbers
from never5 import data_path

table = pd.read_csv(data_path("reviews.csv"))
few = table.sample(150, random_state=42)
yes = table["judge_b"].eq("yes")

RIGHT = {
    "correct_prompt_b": [
        few["five_stars"].mean() + yes.drop(few.index).mean() - yes[few.index].mean(),
        0.689,
    ],
}


def judges_count(percent, labelled, false_alarms, misses):
    truth, said = labels_with(misses, labelled), labels_with(false_alarms, labelled)[::-1]
    return percent / 100 + truth.mean() - said.mean()


def with_refusals(total, refused, positives, right):
    counts = [right, total - refused - right, positives, refused - positives]
    return metrics.accuracy_score([1, 0, 1, 0], [1, 1, 0, 0], sample_weight=counts)


REVIEW = {"judges_count": of_numbers(judges_count), "with_refusals": of_numbers(with_refusals)}
