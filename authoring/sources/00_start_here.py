# %% [markdown] slideshow={"slide_type": "slide"}
# # {{title}}
#
# **Someone shows you a classifier and says that it is 91%<!--later = 1 - (y[:60000] == 5).mean() --> accurate. Is it any good?**
#
# You cannot tell. In lesson 02 you will write one that earns exactly that score at spotting handwritten fives, and it never spots a five. It is called Never5, and the rest of the course is about not being fooled by it, or by its better-disguised relatives.
#
# By the end of this page you will be able to:
#
# - run a lesson, and know that everything is installed;
# - make a prediction, and open its answer;
# - answer an exercise, ask for a hint and read the verdict;
# - get out of trouble when a notebook misbehaves.
#
# *About {{minutes}} minutes. You need a little Python: variables, functions and lists. You need no machine learning, and little mathematics beyond fractions.*

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Run a cell
#
# Each lesson is a **notebook**: text mixed with grey **cells** of code, each with its result beneath it.

# %% [markdown] tags=["jupyterlab"]
# Click the cell below and press **Shift + Enter**. That runs it and moves on to the next.

# %%
from never5 import load_mnist
from never5.exercises import exercise

X, y = load_mnist()
print(f"Ready: {len(X):,} handwritten digits.")

# %% [markdown] slideshow={"slide_type": "slide"}
# The digits came with the course, so nothing was downloaded. Here are the first few, each above the **label** that says which digit it is.

# %%
from never5 import plots

plots.use_style()
plots.digits(X[:12], y[:12])
plots.show("Twelve handwritten digits above their labels. The first and the last are fives.")

# %% [markdown] slideshow={"slide_type": "fragment"}
# Two<!--= (y[:12] == 5).sum() --> of them are fives, and they do not look much alike. A program that sorts things into kinds, such as *five* and *not five*, is a **classifier**. Spam filters, tumour screens and fraud alarms are classifiers too, and the same measures judge them all.

# %% [markdown] slideshow={"slide_type": "notes"} tags=["jupyterlab"]
# A notebook arrives with its results already on the page, so you can read it like a book. But Python knows only about the cells that *you* have run. Work from the top down, and run each cell as you reach it.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Predict, then run
#
# Now and then a lesson stops with a question, like this:
#
# > **Predict.** Suppose that you answer "not a five" to all twelve digits above. How many do you get right?
#
# Settle on your answer first. A guess that turns out wrong shows you exactly where your picture of things needs mending, which nodding along never does.

# %% [markdown] tags=["jupyterlab"]
# JupyterLab keeps our answer folded away. When you are ready, click the button that says **cells hidden**, and run the code that appears. **Shift + Enter** on the heading above the button opens it too, so pause there.

# %% slideshow={"slide_type": "fragment"} tags=["reveal"]
right_answers = (y[:12] != 5).sum()  # counts the labels that are not 5: lesson 01 shows how
print(right_answers, "out of 12")


# %% [markdown] slideshow={"slide_type": "fragment"} tags=["reveal"]
# Ten<!--= right_answers --> out of twelve, without looking at a single digit. Keep that in mind.

# %% [markdown] slideshow={"slide_type": "notes"} tags=["jupyterlab"]
# Do not skip a folded answer, since later cells may need its code. **Run ▸ Run All Cells** runs the answers without opening them. Folded drawing code, such as the next cell, is run like any other.

# %% [markdown] slideshow={"slide_type": "notes"}
# Code that only draws a figure is folded too, down to one grey line that says what it draws. You need not read it, but a click on that line opens it.

# %% slideshow={"slide_type": "skip"} tags=["drawing"]
# Draw the twelve digits again, above the answer that we gave to each.
plots.digits(X[:12], ["not five"] * 12)
plots.show("The same twelve digits, each captioned not five. That is wrong for the first and last.")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Answer an exercise
#
# Each lesson has exercises. You replace the `...` with your answer and press **Shift + Enter** to check it. Try it on this one. Give a wrong answer first, such as `return right / wrong`, and see what it tells you.

# %% [markdown]
# **Exercise.** Finish the function so that it returns the share of answers that are right, as a number from 0 to 1.


# %% tags=["exercise"]
def share_right(right, wrong):
    return ...


exercise("warm_up").check(share_right)

# %% [markdown] slideshow={"slide_type": "slide"}
# The check tries your function on many inputs. It accepts any right answer, however you write it. When it recognises a mistake it names it, and it shows you a small input on which your function goes wrong.
#
# When you are stuck, ask for a hint. Ask again for a bigger one.

# %% tags=["jupyterlab"]
exercise("warm_up").hint()

# %% [markdown] slideshow={"slide_type": "notes"} tags=["jupyterlab"]
# Run that cell again for the next hint. `exercise("warm_up").solution()` shows a full answer. To try it, press **Esc** and then **B** for a new cell.

# %% [markdown] slideshow={"slide_type": "notes"}
# Nothing later in a lesson depends on your answers, so you can skip an exercise and come back to it.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The road ahead
#
# {{road_ahead}}

# %% [markdown] slideshow={"slide_type": "notes"}
# A lesson shows you an idea, and a **lab** has you use it. Four of the labs start from a real table in a file. You write the pandas and scikit-learn yourself, with less help each time, and checks look at what you made. The other two are for practice: the primer if NumPy is new to you, and the review at any time.
#
# Each lesson and lab runs by itself, so you can stop after any of them and start afresh another day.

# %% [markdown] slideshow={"slide_type": "skip"}
# ## The short path
#
# In about {{short_minutes}} minutes you can get from the digits to precision, recall and AUC. Open each lesson below, and read only the sections named. Make the predictions, and pass over the exercises.

# %% [markdown] slideshow={"slide_type": "skip"} tags=["jupyterlab"]
# In each lesson, first choose **Run ▸ Run All Cells**, which leaves the answers folded. **View ▸ Table of Contents** jumps to a section.

# %% [markdown] slideshow={"slide_type": "skip"}
# {{short_path}}
#
# That is enough to question someone else's result. Before you report one of your own, come back for the labs and Part II. Before you put a model to work, read Part III.

# %% [markdown] slideshow={"slide_type": "skip"}
# ## If something goes wrong

# %% [markdown] slideshow={"slide_type": "skip"} tags=["jupyterlab"]
# | If you see | It means | Do this |
# |:--|:--|:--|
# | `NameError` after `answer = b` | Without quotes, Python takes `b` for the name of a variable. | Write `answer = "b"`. |
# | Any other `NameError` | The name is misspelt, or a cell further up has not been run. That cell may be in a folded answer. | Check the spelling, and then choose **Run ▸ Run All Above Selected Cell**. |
# | Numbers that differ from the text | A cell was changed, or run out of order. | Choose **Kernel ▸ Restart Kernel and Run All Cells**. The **kernel** is the Python process behind the page. |
# | Numbers that differ when you train a model yourself | SGD, our first model, is sensitive to scaled or `float32` pixels, and to library versions. | Expect the same pattern, not the same digits. |
# | An explorer that ignores your mouse | It is the picture that stands in until its cell is run, as when you reopen a lesson. | Choose **Run ▸ Run All Cells**. |
# | A progress bar | You changed a model, so it is being trained for real. | Let it finish, or press ■ to stop it. Lesson 02 explains. |
# | `No module named 'never5'` | JupyterLab was started from a Python that lacks the course. | Close it, and start it with the command in the README. |
# | A kernel that dies | Memory ran out. Each open lesson has a kernel of its own. | Choose **Kernel ▸ Shut Down All Kernels**, and reopen one lesson. |
#
# On Binder, your work disappears after a few idle minutes. To keep it, choose **File ▸ Save Notebook** and then **File ▸ Download**.

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Getting a lesson back

# %% [markdown] slideshow={"slide_type": "skip"} tags=["jupyterlab"]
# Change whatever you like, since you can always have the lesson as it came. First give your copy another name, with **File ▸ Rename Notebook**, which keeps your work. Then:
#
# | If you began with | Do this |
# |:--|:--|
# | `never5 start my-course` | In a terminal, run that command again from the same place, with `--no-launch` on the end. It copies only the lessons that are missing. |
# | A clone of the repository | In a terminal in the clone, run `git restore notebooks/00_start_here.ipynb`, with the name of the lesson that you want. |
# | Binder | Download your copy, and open the Binder link again. Each launch starts afresh. |

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Credit
#
# The 5-detector example comes from chapter 3<!--given--> of Aurélien Géron's *Hands-On Machine Learning with Scikit-Learn, Keras, and TensorFlow*. The digits are the MNIST database of Yann LeCun, Corinna Cortes and Christopher Burges.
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
