# %% [markdown]
# # {{title}}
#
# **You could do it with the lesson open above you. Can you do it a week later, when nobody says which lesson it is from?**
#
# Real questions do not come with a heading. This page has two uses:
#
# - [A mixed review](#A-mixed-review) asks eight<!--later = len(quiz.questions) --> questions on the lessons that you have done, in no order.
# - [Where to start](#Where-to-start) is a placement test, if you know some of the subject already.
#
# *About {{minutes}} minutes for the review, and twice that for the whole placement test. Have some paper to hand.*
#
# Set these two, and run the cell. **For fresh numbers, change `seed`.** The same seed always gives the same questions, so a teacher can give one to a whole class.

# %%
from never5.exercises import exercise
from never5.exercises.review import review

up_to = 4  # the last lesson that you have done, from 1 to 21, with no 0 in front
seed = 1  # any whole number: try 2 next time, or today's date as digits

quiz = review(up_to=up_to, seed=seed)

# %% [markdown]
# ## A mixed review
#
# Go down with **Shift + Enter**. One cell shows a question, and the next takes your answer. You may type the arithmetic, such as `3 / 8`, and let Python work it out. A letter goes in quotes.
#
# Try each from memory first. If you are stuck on the first, say, run `quiz.hint(1)` in a new cell, and as a last resort `quiz.solution(1)`. You can answer as often as you like, and the question stays the same.

# %% [markdown]
# ### Question one

# %%
quiz.ask(1)

# %% tags=["exercise"]
answer = ...

quiz.check(1, answer)

# %% [markdown]
# ### Question two

# %%
quiz.ask(2)

# %% tags=["exercise"]
answer = ...

quiz.check(2, answer)

# %% [markdown]
# ### Question three

# %%
quiz.ask(3)

# %% tags=["exercise"]
answer = ...

quiz.check(3, answer)

# %% [markdown]
# ### Question four

# %%
quiz.ask(4)

# %% tags=["exercise"]
answer = ...

quiz.check(4, answer)

# %% [markdown]
# ### Question five

# %%
quiz.ask(5)

# %% tags=["exercise"]
answer = ...

quiz.check(5, answer)

# %% [markdown]
# ### Question six

# %%
quiz.ask(6)

# %% tags=["exercise"]
answer = ...

quiz.check(6, answer)

# %% [markdown]
# ### Question seven

# %%
quiz.ask(7)

# %% tags=["exercise"]
answer = ...

quiz.check(7, answer)

# %% [markdown]
# ### Question eight

# %%
quiz.ask(8)

# %% tags=["exercise"]
answer = ...

quiz.check(8, answer)

# %% [markdown]
# ### How did it go?
#
# Only your first answer to each question counts here.

# %%
quiz.summary()

# %% [markdown]
# Read the key points of any lesson or lab that it names ([the links are below](#The-lessons)), and come back on another day with a new seed. Then go down one cell at a time again, since **Run All** would hand in your old answers to the new questions.
#
# ## Where to start
#
# Here is one question for each lesson of Parts I and II, in order. Run the first cell of this page, and then the next one. Work on paper, without looking anything up, and stop when the questions stop making sense.

# %%
test = exercise(f"placement_{seed}")
test

# %% [markdown]
# **Exercise.** Fill in the answers that you have, and leave the other `...` as they are. The verdict names the first lesson that you need. If you can answer none, start at [lesson 01](../01_mnist_and_the_5_detector.ipynb).

# %% tags=["exercise"]
answer = {
    1: ...,
    2: ...,
    3: ...,
    4: ...,
    5: ...,
    6: ...,
    7: ...,
    8: ...,
    9: ...,
    10: ...,
    11: ...,
    12: ...,
    13: ...,
    14: ...,
}

test.check(answer)

# %% [markdown]
# One question is a rough guide to a whole lesson. If a miss was only a slip, mend it and run the cell again. Before you skip a lesson, try the questions under its *Check yourself*. The test asks for no code, so take the check at the head of [the primer](primer.ipynb) too.
#
# ## The lessons
#
# | Lesson | What its questions ask about |
# |:--|:--|
# | [Lesson 01](../01_mnist_and_the_5_detector.ipynb) | Held-out data, and prevalence |
# | [Lesson 02](../02_accuracy_and_never5.ipynb) | Baselines, errors saved, and folds |
# | [Lesson 03](../03_confusion_matrix.ipynb) | Filling in and reading a matrix |
# | [Lesson 04](../04_precision_and_recall.ipynb) | Precision and recall |
# | [Lesson 05](../05_precision_recall_tradeoff.ipynb) | Recall at a threshold, and a threshold for a precision |
# | [Lesson 06](../06_f1_score.ipynb) | F1, from rates and from counts |
# | [Lesson 07](../07_roc_and_auc.ipynb) | AUC, and the false positive rate |
# | [Lesson 08](../08_ten_digits.ipynb) | Macro recall, and one class's precision |
# | [Lesson 09](../09_which_measure.ipynb) | Precision where positives are rarer, and choosing a measure |
# | [Lesson 10](../10_rare_positives_and_costs.ipynb) | Total cost, and the cheapest threshold |
# | [Lesson 11](../11_how_sure.ipynb) | The square root rule, and comparing two models |
# | [Lesson 12](../12_calibration.ipynb) | The Brier score, and a threshold from costs |
# | [Lesson 13](../13_leakage.ipynb) | The best of many, and rows that leak |
# | [Lesson 14](../14_your_own_classifier.ipynb) | What a model saves, and which cost to report |
# | [Lesson 15](../15_whom_does_it_fail.ipynb) | A gap between groups, and many looks |
# | [Lesson 16](../16_next_month.ipynb) | Lift, and precision on a budget |
# | [Lesson 17](../17_trusting_the_labels.ipynb) | Correcting a count of noisy labels, and kappa |
# | [Lab: Judge a language model](judge.ipynb) | A judge's bias, and its refusals, once you are past lesson 17 |
# | [Lesson 18](../18_how_much_test_data.ipynb) | Positives for a margin, and a threshold's guarantee |
# | [Lesson 19](../19_worth_acting_on.ipynb) | Net benefit, and undoing a class weight |
# | [Lesson 20](../20_i_dont_know.ipynb) | The error rate after declining, and a conformal cut |
# | [Lesson 21](../21_where_from.ipynb) | Precision from sampled negatives, and outcomes not yet known |
#
# ---
#
# {{onward}}

# %% tags=["answers"]
from never5.exercises.review import review
from authoring.review_answers import answer_to

# The questions on the page as it is committed, each answered from its text alone.
RIGHT = {each.name: [answer_to(each)] for each in review(up_to=4, seed=1).questions}
