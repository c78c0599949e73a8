# %% [markdown]
# # {{title}}
#
# **Can you read `scores[y == 1].mean()`? And do you know why `scores[y].mean()` may give another number, with no error?**
#
# The lessons lean on a few habits of Python, NumPy and pandas. This page teaches those and no others, on arrays small enough to check by eye. You will:
#
# - count and pick out cases with masks, whichever way the labels are written;
# - work along the rows or the columns of a table, and sort one array by another;
# - read the loops, functions and tables that the lessons use.
#
# *About {{minutes}} minutes for all of it, and five for the check that tells you which parts to skip. You need variables, lists and `for` loops.*
#
# Run the next cell first. After that, each section runs by itself.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from never5 import plots
from never5.exercises import exercise

plots.use_style()

# %% [markdown]
# ## Do you need this page?

# %% [markdown]
# **Exercise.** Suppose that this code has run.
#
# ```python
# y = np.array([1, 0, 0, 1, 1])
# scores = np.array([9, 2, 6, 4, 7])
# grid = np.array([[1, 2, 3], [4, 5, 6]])
# column = pd.Series([30, 10, 20], index=[2, 0, 1])
#
#
# def cost(misses, alarms=1, price=10):
#     return price * misses + alarms
# ```
#
# What does each line below give? Work it out in your head or on paper, without running it. Where you would have to guess, leave the `...` as it is.
#
# | Section | Line |
# |:--|:--|
# | Masks | `scores[(scores > 3) & (scores < 8)].sum()` |
# | Zeros and ones | `scores[y].sum()` |
# | Rows and columns | `grid.sum(axis=0)[1]` |
# | Broadcasting | `(grid * np.array([[10], [100]]))[1, 0]` |
# | Sorting | `np.argsort(scores)[::-1][1]` |
# | F-strings | `f"{0.256:.0%}"` |
# | Zip and comprehensions | `sum([s for s, label in zip(scores, y) if label == 0])` |
# | Functions | `cost(2, price=5)` |
# | Tables | `column.iloc[0] - column.loc[0]` |

# %% tags=["exercise"]
answer = {
    "Masks": ...,
    "Zeros and ones": ...,
    "Rows and columns": ...,
    "Broadcasting": ...,
    "Sorting": ...,
    "F-strings": ...,  # text, so put it in quotes
    "Zip and comprehensions": ...,
    "Functions": ...,
    "Tables": ...,
}

exercise("primer_check").check(answer)

# %% [markdown]
# All right? Go straight to [lesson 01](../01_mnist_and_the_5_detector.ipynb). All new? Read on from here. Otherwise read the sections that the verdict names:
#
# [Masks](#Masks) · [Zeros and ones](#Zeros-and-ones) · [Rows and columns](#Rows-and-columns) · [Broadcasting](#Broadcasting) · [Sorting](#Sorting) · [F-strings](#F-strings) · [Zip and comprehensions](#Zip-and-comprehensions) · [Functions](#Functions) · [Tables](#Tables)

# %% [markdown]
# ## Masks
#
# A spam filter has given five emails a score each: the higher, the more suspicious. We keep them in a NumPy **array**. It looks like a list, but whatever you do to it is done to every item at once. That goes for comparisons too.

# %%
scores = np.array([9, 2, 6, 4, 7])

print(scores * 10)
print(scores >= 6)

# %% [markdown]
# An array of `True` and `False` is a **mask**, and it has three uses. In arithmetic `True` is 1 and `False` is 0, so its `sum` is a count and its `mean` is a share. And in square brackets, it keeps the items where it is `True`.

# %%
flagged = scores >= 6

print("How many:  ", flagged.sum())
print("What share:", flagged.mean())
print("Which ones:", scores[flagged])

# %% [markdown]
# A mask made from one array can pick from any other of the same length. That is how you ask about one group of cases. Here `y` holds the truth, with 1 for spam, and `==` asks "is it equal?".

# %%
y = np.array([1, 0, 0, 1, 1])

print("Scores of the spam:   ", scores[y == 1])
print("Labels of the flagged:", y[flagged])

# %% [markdown]
# Masks combine with `&` (and), `|` (or) and `~` (not).

# %%
print("Spam and flagged:", (y == 1) & (scores >= 6))
print("Spam or flagged: ", (y == 1) | (scores >= 6))
print("Not flagged:     ", ~(scores >= 6))

# %% [markdown]
# **Put brackets round each comparison.** Without them Python does the `&` first. And the words `and`, `or` and `not` take single values, not arrays. Either slip usually ends in `The truth value of an array … is ambiguous`.
#
# Two relatives of the mask turn up in the lessons. `np.where` chooses between two values, item by item, and `np.flatnonzero` gives the positions of the `True` items. Positions start at 0.

# %%
print(np.where(flagged, "junk", "inbox"))
print(np.flatnonzero(flagged))


# %% [markdown]
# **Exercise.** `scores` is an array. Return the share of its items that are at least `low` and below `high`.


# %% tags=["exercise"]
def share_between(scores, low, high):
    return ...


exercise("primer_mask").check(share_between)

# %% [markdown]
# ## Zeros and ones
#
# Some data sets write their labels as `True` and `False`, and others as 1 and 0. Python says that `True == 1`, so it is tempting to think that it makes no difference. Here are the same labels, written both ways.

# %%
scores = np.array([9, 2, 6, 4, 7])
is_spam = np.array([True, False, False, True, True])
y = np.array([1, 0, 0, 1, 1])

print(scores[is_spam])

# %% [markdown]
# > **Predict.** Those are the scores of the three spam emails. What will `scores[y]` give?

# %% tags=["reveal"]
print(scores[y])

# %% [markdown] tags=["reveal"]
# Five<!--= len(scores[y]) --> scores, not three<!--= is_spam.sum() -->, and no error. Whole numbers in square brackets are **positions**. NumPy fetched item 1, item 0, item 0, item 1 and item 1, so it never looked past the first two emails.

# %% [markdown]
# `~` goes wrong as quietly. On a whole number it flips the binary digits, which turns 0 into `-1` and 1 into `-2`.

# %%
print(~is_spam)
print(~y)

# %% [markdown]
# You would notice those arrays if you printed them. The danger is that you seldom do: they go straight into a `sum` or a `mean`, and out comes one number. Here are two questions, each asked in both ways.

# %%
print("What share of the spam scores 6 or more?")
print("  Right:", (scores[y == 1] >= 6).mean().round(2))
print("  Wrong:", (scores[y] >= 6).mean())
print("How many emails are not spam?")
print("  Right:", (y == 0).sum())
print("  Wrong:", (~y).sum())

# %% [markdown]
# A count of −8<!--= (~y).sum() --> gives itself away. A share of 0.4<!--= (scores[y] >= 6).mean() --> in place of 0.67<!--= (scores[y == 1] >= 6).mean() --> does not, and could end up in a report.
#
# **So make the mask with a comparison: `y == 1` and `y == 0`.** They are right on both kinds of label<!--true ((y == 1) == (is_spam == 1)).all() and ((y == 0) == (is_spam == 0)).all() -->. Keep `~` for masks that you made yourself. If you are unsure what an array holds, its `dtype` tells you: only `bool` is a mask.

# %%
print(y.dtype, (y == 1).dtype)


# %% [markdown]
# **Exercise.** Return the mean score of the negative cases. `y` and `scores` are arrays. The labels in `y` may be 0 and 1, or `False` and `True`, and at least one is negative.


# %% tags=["exercise"]
def mean_of_negatives(y, scores):
    return ...


exercise("primer_zeros").check(mean_of_negatives)

# %% [markdown]
# ## Rows and columns
#
# An array can be a table. Its `shape` is its number of rows and then its number of columns, and square brackets take them in the same order. A colon alone means "all of them".

# %%
grid = np.array([[1, 2, 3], [4, 5, 6]])

print(grid)
print("Shape:          ", grid.shape)
print("Row 1, column 0:", grid[1, 0])
print("Row 1:          ", grid[1])
print("Column 1:       ", grid[:, 1])

# %% [markdown]
# With numbers beside it, the colon takes a **slice**: from the first position up to, but not including, the second. A missing number means "from the start" or "to the end", and a negative one counts from the end. The lessons split their data like this, since `[:4]` and `[4:]` share no item and leave none out.
#
# `ravel` lays a table's rows end to end, and `reshape` folds them up again.

# %%
flat = grid.ravel()

print(flat[:4], flat[4:], flat[-1])
print(flat.reshape(3, 2))

# %% [markdown]
# `sum`, `mean`, `min` and `max` boil a whole table down to one number, unless you name an **axis**. Axis 0 is the rows and axis 1 the columns, as in the shape.
#
# > **Predict.** `grid` has two rows and three columns. How many numbers does `grid.sum(axis=0)` give?

# %% tags=["reveal"]
print("axis=0:", grid.sum(axis=0))
print("axis=1:", grid.sum(axis=1))


# %% [markdown] tags=["reveal"]
# Three<!--= len(grid.sum(axis=0)) -->, one for each column. **The axis that you name is the one that disappears.** `axis=0` squashes the rows together.


# %% tags=["reveal", "drawing"]
# Draw the grid, with its sums along each axis.
def tiles(values, left, top, colour):
    for (row, column), value in np.ndenumerate(values):
        x, y = left + column, top + row
        plt.fill([x, x + 1, x + 1, x], [y, y, y + 1, y + 1], fc=colour, ec="white", lw=3)
        plt.text(x + 0.5, y + 0.5, value, ha="center", va="center", size=14)


arrow = {"arrowstyle": "->", "lw": 1.5}
plt.figure(figsize=(7.5, 2.9))
plt.text(0, -0.3, "sum(axis=0): one for each column", weight="bold")
tiles(grid, 0, 0, "#E4E4E4")
tiles(grid.sum(axis=0, keepdims=True), 0, 2.7, "#CFC8EC")
for x in (0.5, 1.5, 2.5):
    plt.annotate("", (x, 2.7), (x, 2), arrowprops=arrow)
plt.text(6.3, -0.3, "sum(axis=1): one for each row", weight="bold")
tiles(grid, 6.3, 0, "#E4E4E4")
tiles(grid.sum(axis=1, keepdims=True), 10, 0, "#CFC8EC")
for height in (0.5, 1.5):
    plt.annotate("", (10, height), (9.3, height), arrowprops=arrow)
plt.gca().set(xlim=(-0.1, 11.4), ylim=(3.8, -0.8), aspect="equal")
plt.axis("off")
plots.show("Axis 0 adds down the columns, to 5, 7 and 9. Axis 1 adds along the rows, to 6 and 15.")

# %% [markdown]
# `argmax` is a cousin of `max`. It gives the position of the largest item, not the item.

# %%
marks = np.array([4, 9, 2])
print(marks.max(), "is at position", marks.argmax())


# %% [markdown]
# **Exercise.** `grid` is an array with a row for each case and a column for each class, and holds scores. Return, for each case, the position of the column with its highest score.


# %% tags=["exercise"]
def best_columns(grid):
    return ...


exercise("primer_axis").check(best_columns)

# %% [markdown]
# ## Broadcasting
#
# When two arrays differ in shape, NumPy repeats the smaller until it fits. That is **broadcasting**, and `scores * 10` was the simplest case: one number, used for every item. A flat array is treated as a row, and repeated downwards. A column is repeated sideways.

# %%
grid = np.array([[1, 2, 3], [4, 5, 6]])
row = np.array([10, 20, 30])  # shape (3,)
column = np.array([[10], [20]])  # shape (2, 1)

print(grid + row)
print(grid + column)

# %% tags=["drawing"]
# Draw how a row and a column are stretched.
plt.figure(figsize=(7.5, 3.7))
for top, small, title in [(0, row[None], "A row"), (3.2, column, "A column")]:
    plt.text(0, top - 0.25, f"{title} is repeated until it fits", weight="bold")
    for left, values in [(0, grid), (4, np.broadcast_to(small, grid.shape)), (8, grid + small)]:
        for (down, across), value in np.ndenumerate(values):
            is_copy = left == 4 and (down >= small.shape[0] or across >= small.shape[1])
            colour = "#F3F1FB" if is_copy else "#CFC8EC" if left == 4 else "#E4E4E4"
            corner = (left + across, top + down)
            plt.gca().add_patch(plt.Rectangle(corner, 1, 1, fc=colour, ec="white", lw=3))
            ink = "#666666" if is_copy else "black"
            plt.text(*np.add(corner, 0.5), value, ha="center", va="center", size=14, color=ink)
    for left, sign in [(3.5, "+"), (7.5, "=")]:
        plt.text(left, top + 1, sign, ha="center", va="center", size=18)
plt.gca().set(xlim=(-0.1, 11.1), ylim=(5.3, -0.7), aspect="equal")
plt.axis("off")
plots.show("Two sums. A row of three is copied down the table, and a column of two across it.")

# %% [markdown] choices=["Yes", "No"]
# The pale tiles are the repeats. If the shapes cannot be made to fit, you get an error. The trap is a square table, where a flat array always fits, whether or not you meant it as a row.
#
# > **Predict.** We want each count as a share of its own row, so that each row adds up to 1. Will `counts / counts.sum(axis=1)` do it?

# %% tags=["reveal"]
counts = np.array([[90, 10], [2, 3]])

print(counts / counts.sum(axis=1))
print(counts / counts.sum(axis=1, keepdims=True))

# %% [markdown] tags=["reveal"]
# No: it finds a "share" of 2<!--= (counts / counts.sum(axis=1))[0, 1] -->. The totals came out flat, so they were laid along each row, and the top right count was divided by the *bottom* row's total. `keepdims=True` leaves them standing as a column, and the second result is right<!--true np.allclose((counts / counts.sum(axis=1, keepdims=True)).sum(axis=1), 1) -->.

# %% [markdown]
# You can also stand any flat array upright with `[:, None]`. A column against a row then gives every pair, which is handy when you mean it and baffling when you do not.

# %%
spam_scores, good_scores = np.array([9, 4, 7]), np.array([2, 6])

print(spam_scores[:, None] > good_scores)  # a row for each spam, a column for each good email


# %% [markdown]
# **Exercise.** `grid` is an array with rows and columns. Return it with each row's own mean taken away from that row, so that `[[1, 3], [10, 20]]` becomes `[[-1, 1], [-5, 5]]`.


# %% tags=["exercise"]
def centre_rows(grid):
    return ...


exercise("primer_broadcast").check(centre_rows)

# %% [markdown]
# ## Sorting
#
# `np.sort` puts an array in order, lowest first. But sorting the scores alone would part them from their labels. `np.argsort` gives the *positions* that would put it in order: first where the lowest is, then where the next is, and so on.

# %%
scores = np.array([9, 2, 6, 4, 7])
y = np.array([1, 0, 0, 1, 1])

print("Sorted:   ", np.sort(scores))
print("Positions:", np.argsort(scores))

# %% [markdown]
# The lowest score, 2<!--= scores.min() -->, is at position 1<!--= np.argsort(scores)[0] -->. Positions in square brackets fetch those items in that order, so the same positions put both arrays in order and keep each pair together. The slice `[::-1]` steps backwards, which puts the highest first.

# %%
order = np.argsort(scores)[::-1]

print("Scores:     ", scores[order])
print("Labels:     ", y[order])
print("Spam so far:", np.cumsum(y[order] == 1))


# %% [markdown]
# `np.cumsum` keeps a **running total**. Read down the third column: flag every email that scores 6<!--= scores[order][2] --> or more, and you have caught two<!--= np.cumsum(y[order] == 1)[2] --> of the spam. The curves of lessons 05 and 07 are made in just this way.

# %% [markdown]
# **Exercise.** `y` and `scores` are arrays, and no two scores are equal. Return the labels of the `k` cases with the highest scores, highest first.


# %% tags=["exercise"]
def top_labels(y, scores, k):
    return ...


exercise("primer_sort").check(top_labels)

# %% [markdown]
# ## F-strings
#
# Put an `f` before a string, and Python fills in whatever stands in its curly brackets. After a colon comes the **format**, which says how to write the value. It rounds only what is shown, and leaves the number as it was.

# %%
found, total = 3530, 5421

print(f"Plain:               {found / total}")
print(f"Three decimals:      {found / total:.3f}")
print(f"A percentage:        {found / total:.0%}")
print(f"Commas in thousands: {found:,} of {total:,}")

# %% [markdown]
# **Exercise.** With `share = 1891 / 5421`, which of these gives `Missed 34.9%`?
#
# - `"a"`: `"Missed {share:.1%}"`
# - `"b"`: `f"Missed {100 * share:.1%}"`
# - `"c"`: `f"Missed {share:.1%}"`
# - `"d"`: `f"Missed {share:.1f}%"`

# %% tags=["exercise"]
answer = ...

exercise("primer_format").check(answer)

# %% [markdown]
# ## Zip and comprehensions
#
# `zip` walks through two lists side by side, and hands you a pair at each step. Two names with a comma between them **unpack** the pair. `enumerate` pairs each item with its number.

# %%
names = ["strict", "middling", "lenient"]
thresholds = [8, 6, 3]

for name, threshold in zip(names, thresholds):
    print(f"The {name} filter flags from {threshold} up")

for number, name in enumerate(names, start=1):
    print(number, name)

# %% [markdown]
# A **comprehension** is a loop that builds a list, written on one line. Read it from the `for`: "for each threshold, keep ten times it". An `if` at the end leaves some items out.

# %%
print([10 * threshold for threshold in thresholds])
print([name for name, threshold in zip(names, thresholds) if threshold > 5])

# %% [markdown]
# With curly brackets and a colon, it builds a **dictionary**, in which you look up a value by its key. `.items()` gives the pairs back. The lessons keep rival models in dictionaries, under their names.

# %%
out_of_100 = {name: 10 * threshold for name, threshold in zip(names, thresholds)}

print(out_of_100)
print(out_of_100["strict"])
print([f"{name} from {threshold}" for name, threshold in out_of_100.items()])


# %% [markdown]
# **Exercise.** `scores` is an array and `thresholds` is a list. Return a list that says, for each threshold, how many scores are at or above it.


# %% tags=["exercise"]
def alarm_counts(scores, thresholds):
    return ...


exercise("primer_comprehension").check(alarm_counts)


# %% [markdown]
# ## Functions
#
# Most exercises ask you to finish a function. Its **arguments** arrive in order, or by name. One with `=` in the `def` line has a **default**, which is used when the caller leaves it out. `return` hands the result back, and ends the function there and then.


# %%
def cost(misses, false_alarms, price=10):
    return price * misses + false_alarms


print(cost(2, 3))
print(cost(2, 3, price=100))
print(cost(false_alarms=3, misses=2))


# %% [markdown]
# Three slips are easy to make.
#
# - **`print` is not `return`.** It shows a value, and the caller gets `None`.
# - **A function can see the notebook's variables.** If you write one of those where you meant an argument, the function seems to work, and ignores what it is given.
# - **A name without brackets does not call anything.** `scores.mean` is the function itself, and `scores.mean()` is its result.
#
# Here is the second, which is the hardest to spot.


# %%
def highest(values):
    return max(thresholds)  # the slip: it should be max(values)


thresholds = [8, 6, 3]
print(highest(thresholds), highest([100, 200]))

# %% [markdown]
# The third has a use: a function without its brackets can be handed to another. That is how `check` gets hold of yours. `lambda` makes a small function on the spot, with no name. Given as `key=`, it tells `min`, `max` or `sorted` what to compare the items by.

# %%
words = ["recall", "auc", "precision"]

print(max(words))  # the last in the alphabet
print(max(words, key=len))  # the longest
print(max(words, key=lambda word: word.count("l")))

# %% [markdown]
# **Exercise.** Without running it, what does `min([2, 5, 9], key=lambda t: abs(t - 6))` give? `abs` drops a minus sign.

# %% tags=["exercise"]
answer = ...

exercise("primer_key").check(answer)

# %% [markdown]
# ## Tables
#
# A pandas **DataFrame** is a table whose rows and columns have names. Each column can hold its own kind of thing. The rows' names, down the left, are its **index**, and unless you choose others they are numbers from 0.

# %%
emails = pd.DataFrame(
    {
        "subject": ["You won", "Lunch?", "Invoice", "Hello dear", "Act now"],
        "score": [9, 2, 6, 4, 7],
        "spam": [1, 0, 0, 1, 1],
    }
)
emails

# %% [markdown]
# A name in square brackets gives a column, called a **Series**, which behaves much like an array. A mask in square brackets gives rows. `.to_numpy()` drops the names, and leaves a plain array.

# %%
print(emails["score"].mean())
print(emails["score"].to_numpy())
emails[emails["spam"] == 1]

# %% [markdown]
# There are two ways to ask for a row: **`.loc` goes by name, and `.iloc` by position.** So far those are the same. But a row keeps its name when the table is sorted, filtered or shuffled.
#
# > **Predict.** We sort the emails with the lowest score first. Which score is `ranked["score"][0]`?

# %% tags=["reveal"]
ranked = emails.sort_values("score")

print("[0]:     ", ranked["score"][0])
print(".loc[0]: ", ranked["score"].loc[0])
print(".iloc[0]:", ranked["score"].iloc[0])
ranked

# %% [markdown] tags=["reveal"]
# It is 9<!--= ranked["score"][0] -->, the *highest*<!--true ranked["score"][0] == ranked["score"].max() -->. On a Series, a plain `[0]` asks for the row named 0, which is now at the bottom. So code that picks by position from an array can pick the wrong rows from a Series. Use `.iloc`, or `.to_numpy()` first.

# %% [markdown]
# The lessons mostly use tables to collect results. Assigning to `.loc` with a new name adds a row, and `.loc[row, column]` reads one cell.

# %%
results = pd.DataFrame(columns=["flagged", "share spam"], dtype=float)
for name, threshold in {"strict": 8, "middling": 6, "lenient": 3}.items():
    flagged = emails["score"] >= threshold
    results.loc[name] = flagged.sum(), emails.loc[flagged, "spam"].mean()

print(results.loc["lenient", "share spam"])
results.round(2)

# %% [markdown]
# **Exercise.** The rows of a DataFrame called `table` were named by numbers from 0, and have since been shuffled. Which of these gives the `"score"` of the row that is now at the top?
#
# - `"a"`: `table["score"][0]`
# - `"b"`: `table["score"].iloc[0]`
# - `"c"`: `table.loc[0, "score"]`
# - `"d"`: `table[0]["score"]`

# %% tags=["exercise"]
answer = ...

exercise("primer_table").check(answer)

# %% [markdown]
# ## Key points
#
# - A comparison gives a mask. Its `sum` counts, its `mean` is a share, and in square brackets it picks.
# - Whole numbers in square brackets are positions, even 0 and 1. Write `y == 1` and `y == 0`.
# - The axis that you name disappears. `keepdims=True` keeps it, so that totals line up with their rows.
# - `argsort` puts several arrays in the same order.
# - In pandas, `.loc` goes by name and `.iloc` by position.
#
# Now go back to [the check](#Do-you-need-this-page?), and try the lines that you left.
#
# ---
#
# {{onward}}

# %% tags=["answers"]
import re

import numpy as np
import pandas as pd

from authoring.contents import SOURCES
from authoring.source import Source

# The questions that ask what some code gives are answered by running it, as it is printed.
TEXTS = [cell.node.source for cell in Source(SOURCES / "labs" / "primer.py").cells]


def question(words):
    return next(text for text in TEXTS if words in text)


def letter_of(words, wanted, **names):
    def gives_it(code):
        try:
            return eval(code, names) == wanted
        except KeyError:
            return False

    options = re.findall(r'- `"(\w)"`: `(.+)`', question(words))
    (letter,) = [letter for letter, code in options if gives_it(code)]
    return letter


check, names = question("Suppose that this code has run"), {"np": np, "pd": pd}
exec(re.search(r"```python\n(.*?)```", check, re.DOTALL)[1], names)
shuffled = pd.DataFrame({"score": [30, 10, 20]}, index=[2, 0, 1])

RIGHT = {
    "primer_check": [
        {section: eval(code, names) for section, code in re.findall(r"\| (.+) \| `(.+)` \|", check)}
    ],
    "primer_mask": [lambda s, low, high: sum(low <= each < high for each in s) / len(s)],
    "primer_zeros": [lambda y, s: np.average(s, weights=1 - y.astype(int))],
    "primer_axis": [lambda grid: [list(row).index(max(row)) for row in grid]],
    "primer_broadcast": [lambda grid: [row - sum(row) / len(row) for row in grid]],
    "primer_sort": [lambda y, s, k: [label for _, label in sorted(zip(s, y), reverse=True)[:k]]],
    "primer_format": [letter_of("Missed 34.9%", "Missed 34.9%", share=1891 / 5421)],
    "primer_comprehension": [lambda s, limits: len(s) - np.searchsorted(np.sort(s), limits)],
    "primer_key": [eval(re.search(r"`(min\(.+?)`", question("Without running it"))[1])],
    "primer_table": [letter_of("have since been shuffled", 30, table=shuffled)],
}
