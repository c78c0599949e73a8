# %% [markdown] slideshow={"slide_type": "slide"}
# # {{title}}
#
# **How often does a test leave healthy people alone?**
#
# In this lesson you will:
#
# - count a test's specificity by hand.
#
# *About {{minutes}} minutes.*

# %% slideshow={"slide_type": "skip"}
from never5 import plots
from never5.exercises import exercise

plots.use_style()

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Only the top row
#
# **Specificity** is the share of the real negatives that a test clears. Here is a made-up test of 50<!--given--> people.

# %% tags=["figure:specificity"]
tn, fp, fn, tp = 36, 4, 2, 8

plots.case_dots([[tn, fp], [fn, tp]], ("healthy", "ill"))
plots.show("A confusion matrix with a dot for each person. Most of the healthy are cleared.")

# %% [markdown]
# > **Predict.** What is its specificity?

# %% slideshow={"slide_type": "fragment"} tags=["reveal"]
print(tn / (tn + fp))

# %% [markdown] slideshow={"slide_type": "notes"} tags=["reveal"]
# It clears 36<!--= tn --> of the 40<!--= tn + fp --> healthy people, which is 90%<!--= tn / (tn + fp) -->.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Write specificity as a function of the four counts.


# %% tags=["exercise"]
def specificity(tn, fp, fn, tp):
    return ...


exercise("write_specificity").check(specificity)

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** A test with a specificity of 95%<!--given--> is given to 400<!--given--> healthy people. How many false alarms should you expect?

# %% tags=["exercise"]
answer = ...

exercise("alarms_from_specificity").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# **Exercise.** Which count lowers the specificity as it grows: `"FP"` or `"FN"`?

# %% tags=["exercise"]
answer = ...

exercise("lowers_specificity").check(answer)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Key points
#
# - Specificity is the recall of the negative class.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Check yourself
#
# <details><summary>What is the specificity of a test that never raises an alarm?</summary>
#
# It is perfect, so always report the recall beside it.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ---
#
# {{onward}}

# %% [raw] tags=["vote"]
# expect = "Specificity divides by the all-clears."
# question = "A test has 60<!--given--> TN, 20<!--given--> FP, 15<!--given--> FN and 5<!--given--> TP. What is its specificity?"
# why = "Divide the true negatives by all the real negatives."
# options = [
#   { text = "25%<!--= 20 / 80 -->", reveals = "Gives the false positive rate." },
#   { text = "65%<!--= accuracy(60, 20, 15, 5) -->", reveals = "Gives the accuracy." },
#   { text = "75%<!--= 60 / 80 -->" },
#   { text = "80%<!--= 60 / 75 -->", reveals = "Divides by the all-clears." },
# ]

# %% tags=["answers"]
from sklearn import metrics

from authoring.answers import by_sklearn, in_words, of_numbers


def recall_of_negatives(y_true, y_pred, **options):
    return metrics.recall_score(y_true, y_pred, pos_label=0, **options)


RIGHT = {
    "write_specificity": [by_sklearn(recall_of_negatives)],
    "alarms_from_specificity": [20],
    "lowers_specificity": ["fp"],
}

REVIEW = {"specificity": of_numbers(in_words(recall_of_negatives))}
