# %% [markdown] slideshow={"slide_type": "slide"}
# # {{title}}
#
# **Someone shows you a classifier and says that it is 91%<!--later = 1 - (y[:60000] == 5).mean() --> accurate. Is it any good?**
#
# You cannot tell. This page shows you why, and how the course works. You will run a cell, make a guess and solve an exercise.
#
# *About {{minutes}} minutes. You need a little Python: variables, functions and lists. You need no machine learning, and little mathematics beyond fractions.*

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Run a cell
#
# Each lesson is a **notebook**: text mixed with grey **cells** of code, each with its result beneath it. This cell loads some handwritten digits, and draws the first twelve.

# %% [markdown] slideshow={"slide_type": "notes"} tags=["jupyterlab"]
# Click it and press **Shift + Enter**, which runs it and moves on. A notebook arrives with its results on the page, but Python knows only about the cells that *you* have run. So work from the top down.

# %%
from never5 import load_mnist, plots
from never5.exercises import exercise

X, y = load_mnist()
plots.use_style()
plots.digits(X[:12], y[:12])
plots.show("Twelve handwritten digits above their labels. The first and the last are fives.")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The puzzle
#
# Under each digit is its **label**, which says what it really is. Two<!--= (y[:12] == 5).sum() --> of the twelve are fives, and they do not look much alike.
#
# A program that sorts things into kinds, such as *five* and *not five*, is a **classifier**. Spam filters, tumour screens and fraud alarms are classifiers too, and the same measures judge them all.
#
# > **Predict.** Suppose that you answer "not a five" to all twelve digits above. How many do you get right?

# %% [markdown] slideshow={"slide_type": "notes"}
# The lessons often stop to ask like this. Settle on your answer first. A wrong guess shows you where your picture of things needs mending, which nodding along never does.

# %% [markdown] slideshow={"slide_type": "notes"} tags=["jupyterlab"]
# Then click **cells hidden** to see ours. In later lessons a folded answer may hold code. Run that too, since the cells below may need it.

# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# Ten<!--= (y[:12] != 5).sum() --> out of twelve, without looking at a single digit. Give the same answer to the first 60,000<!--given--> digits, and you are right 54,579<!--= (y[:60000] != 5).sum() --> times. That is 91%<!--= (y[:60000] != 5).mean() --> accurate, and it never finds a five.

# %% [markdown] slideshow={"slide_type": "slide"}
# The classifier that always says "not a five" is called **Never5**, and you will write it in lesson 02. The rest of the course is about not being fooled by it, or by its better-disguised relatives.


# %% [markdown] slideshow={"slide_type": "slide"}
# ## Answer an exercise
#
# Replace the `...` with your answer, and press **Shift + Enter** to check it. Give a wrong answer first, such as `return right / wrong`, and see what it tells you.

# %% [markdown]
# **Exercise.** Finish the function so that it returns the share of answers that are right, as a number from 0 to 1.


# %% tags=["exercise"]
def share_right(right, wrong):
    return ...


exercise("warm_up").check(share_right)

# %% [markdown] slideshow={"slide_type": "notes"}
# The check tries your function on many inputs, so you can write it any way that you like. When it recognises a mistake, it names it. Nothing later in a lesson depends on your answers, so you can skip an exercise and come back to it.

# %% [markdown] slideshow={"slide_type": "notes"} tags=["jupyterlab"]
# Stuck? Press **Esc** and then **B** for a new cell, and run `exercise("warm_up").hint()`. Run it again for a bigger hint. `exercise("warm_up").solution()` shows a full answer.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Where to go from here
#
# Part I gives you the measures that see through Never5. Part II takes you from a measure to a decision, and Part III puts a model to work. A lesson shows you an idea, and a **lab** has you use it. Each runs by itself, so you can stop after any of them.

# %% [markdown] slideshow={"slide_type": "skip"} tags=["jupyterlab"]
# If a notebook misbehaves, choose **Kernel ▸ Restart Kernel and Run All Cells**. The **kernel** is the Python process behind the page. On Binder, your work disappears after a few idle minutes, so save it and choose **File ▸ Download**.
#
# The course's repository has more cures in `docs/install.md`, and a short path for a reader in a hurry in `docs/paths.md`.

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Credit
#
# The example of the fives comes from chapter 3<!--given--> of Aurélien Géron's *Hands-On Machine Learning with Scikit-Learn, Keras, and TensorFlow*. The digits are the MNIST database of Yann LeCun, Corinna Cortes and Christopher Burges.
#
# ---
#
# {{onward}}

# %% [raw] tags=["vote"]
# expect = "A high percentage speaks for itself."
# question = "A classifier is 91%<!--given--> accurate. Which of these must be true?"
# why = "Accuracy is the share of all answers that are right. It does not say which ones are wrong, or how easy the rest were."
# options = [
#   { text = "It finds 91%<!--given--> of the things that it looks for.", reveals = "Takes accuracy for recall." },
#   { text = "It gets 9%<!--= 1 - 0.91 --> of the cases wrong." },
#   { text = "When it raises an alarm, it is right 91%<!--given--> of the time.", reveals = "Takes accuracy for precision." },
#   { text = "It does better than a rule that ignores the data.", reveals = "Reads accuracy as an exam mark, with no baseline." },
# ]

# %% tags=["answers"]
RIGHT = {
    "warm_up": [lambda a, b: 1 - b / (a + b)],
}
