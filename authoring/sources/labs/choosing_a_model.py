# %% [markdown]
# # {{title}}
#
# **Two models, a hundred thresholds, and one test set. Can you choose without peeking?**
#
# Lesson 09 made such a choice on MNIST. Now you make one on a table, with the tools that you would use at work. In this lab you will:
#
# - turn the measure that you care about into a scorer;
# - compare models on the same folds, and draw their curves in one call;
# - tune a threshold on the training rows, and then open the test set once.
#
# There is less help this time. You get the goal of each step and a note on each new tool, and you write the code. Keep [the first lab](first_table.ipynb) open beside this one. To read about any tool, run its name with a question mark, as in `make_scorer?`.
#
# *About {{minutes}} minutes.*

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer, make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import (
    PrecisionRecallDisplay,
    RocCurveDisplay,
    average_precision_score,
    confusion_matrix,
    fbeta_score,
    make_scorer,
    recall_score,
)
from sklearn.model_selection import (
    StratifiedKFold,
    TunedThresholdClassifierCV,
    cross_val_predict,
    cross_validate,
    train_test_split,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from never5 import data_path, plots
from never5.exercises import exercise

plots.use_style()

# %% [markdown]
# ## The job
#
# Scientists share a cluster of computers. Most of their jobs are over quickly, but a few run for more than half an hour, and hold up everyone behind them. Each row here is a real job, with what was known when it was sent in: its `protocol`, three measures of its size, the number of jobs waiting, and the time.

# %%
jobs = pd.read_csv(data_path("jobs.csv"))
print("Classes:", jobs["length"].value_counts().to_dict())
jobs.head()

# %% [markdown]
# The jobs are real, and the brief is ours. The cluster's manager wants to **send the long jobs to a queue of their own**. Missing one is worse than moving a short one, but she cannot put a price on it. You agree on two measures:
#
# - **average precision (AP)** to choose the model, since it judges the ranking at every threshold, and she cares about the few jobs at the top;
# - **F2** to choose the threshold and to report. It is the relative of F1 that leans towards recall (lesson 06), and is `fbeta_score` with `beta=2`.
#
# **Exercise.** Make the inputs and the answers, and seal a test set. Only 259<!--= (jobs["length"] == "long").sum() --> jobs are long, so see that it gets its share. Leave the columns as they are.

# %% tags=["exercise"]
X_train, X_test, y_train, y_test = ..., ..., ..., ...

exercise("jobs_split").check(X_train, X_test, y_train, y_test)

# %% [markdown]
# ## Say what you want: scorers
#
# Left to themselves, scikit-learn's tools judge by accuracy. To be judged by anything else, you hand them a **scorer**: a measure, packed up with its settings. A scorer takes a fitted model and some rows, asks the model for what the measure needs, and returns the figure.
#
# The notes in this lab use the penguins again, so that none of them can show you the jobs' test set.

# %%
penguins = pd.read_csv(data_path("penguins.csv")).dropna()
birds, species = penguins[["flipper_length_mm", "body_mass_g"]], penguins["species"]
bird_model = make_pipeline(StandardScaler(), LogisticRegression())

finds_chinstraps = make_scorer(recall_score, pos_label="Chinstrap")

# %% [markdown]
# Any argument after the measure, like `pos_label` here, is passed on to it. One argument is the scorer's own: `response_method` says what to ask the model for. It is `"predict"` unless you say otherwise, which gives labels. A measure of ranking needs scores. Some models give those by `decision_function`, and others by `predict_proba`, so write `response_method=("decision_function", "predict_proba")`, which takes whichever there is.
#
# **Exercise.** Make a scorer for each of the manager's two measures.

# %% tags=["exercise"]
scorers = {"AP": ..., "F2": ...}

exercise("jobs_scorers").check(scorers, X_train, y_train)

# %% [markdown]
# ## Compare on the same folds
#
# `cross_validate` is `cross_val_score` for several measures at once. It returns a dictionary: a scorer named `"recall"` gives the key `"test_recall"`, with a figure for each fold. (Those are validation folds, whatever the key says.)
#
# Make the folds yourself. If the order of the rows means nothing, shuffle them, with a `random_state` so that every model gets the same ones. If the rows have dates, do not: train on earlier rows and test on later ones (lesson 13). The jobs have no dates, so we shuffle, and our figures may flatter what next month would bring.

# %%
bird_folds = StratifiedKFold(5, shuffle=True, random_state=42)
bird_scorers = {"accuracy": "accuracy", "recall": finds_chinstraps}

bird_result = cross_validate(bird_model, birds, species, cv=bird_folds, scoring=bird_scorers)
print("Accuracy:", bird_result["test_accuracy"].round(2))
print("Recall:  ", bird_result["test_recall"].round(2))

# %% [markdown]
# From its size alone, this model finds next to no Chinstraps<!--true bird_result["test_recall"].mean() < 0.05 -->. Accuracy would never have told you.
#
# **Exercise.** Compare at least two candidates for the jobs, such as a logistic regression and `RandomForestClassifier(40, random_state=42)`, a forest of 40<!--given--> trees. Each needs a pipeline that deals with the text columns.
#
# Make `folds`, and let `results` be a dictionary from each candidate's name to what `cross_validate` returns for it, with those folds and your scorers. Add `return_indices=True, return_estimator=True`, so that the check can see your folds and models. Print each candidate's AP in every fold.

# %% tags=["exercise"]
folds = ...
results = ...

exercise("jobs_comparison").check(results, X_train, y_train)

# %% [markdown]
# **Exercise.** Make your choice, by the measure that you agreed on. `chosen` is the candidate's pipeline.

# %% tags=["exercise"]
chosen = ...

exercise("jobs_choice").check(chosen, results, X_train, y_train)

# %% [markdown]
# ## Look at the curves
#
# A curve needs a score for every row, from a model that did not learn from that row. `cross_val_predict` gives those, as in lesson 07. We know that `predict_proba` has a column for each class, and the lessons always took `[:, 1]`.
#
# > **Predict.** We do the same here, and draw the ROC curve for the Chinstraps. The model is weak, but it knows something. Where will the curve lie?

# %%
bird_chances = cross_val_predict(bird_model, birds, species, cv=bird_folds, method="predict_proba")

# %% tags=["reveal"]
figure, panels = plt.subplots(1, 2, figsize=(8, 4.2))
for column, ax in zip([1, 0], panels):
    bird_curve = RocCurveDisplay.from_predictions(
        species, bird_chances[:, column], pos_label="Chinstrap", plot_chance_level=True, ax=ax
    )
    ax.set(title=f"With [:, {column}]", xlabel="False positive rate", ylabel="Recall")
panels[0].legend(loc="upper left")
plots.show("Two ROC curves. Column 1 gives one below the diagonal, and column 0 its mirror above.")

# %% [markdown] tags=["reveal"]
# Below the diagonal, with an AUC of 0.25<!--= 1 - bird_curve.roc_auc -->. The columns follow the sorted labels, which a fitted model lists in `.classes_`. `"Chinstrap"` sorts first, so column 1 is the chance of being any *other* penguin. Column 0 gives the curve on the right, and an AUC of 0.75<!--= bird_curve.roc_auc -->. When a model is much worse than guessing, suspect the column.

# %% [markdown]
# **Exercise.** Get an out-of-fold score of being long for every training job, from `chosen` and your `folds`.

# %% tags=["exercise"]
scores = ...

exercise("jobs_scores").check(scores, chosen, X_train, y_train, folds)

# %% [markdown]
# scikit-learn has a Display class for each of its standard figures, and they all work alike. `from_predictions` takes the truth and the scores, and `ax=` says where to draw.
#
# | Class | Draws | Lesson |
# |:--|:--|:--|
# | `ConfusionMatrixDisplay` | The four cells, from labels | 03<!--given--> |
# | `PrecisionRecallDisplay` | Precision against recall, with AP | 05<!--given--> |
# | `RocCurveDisplay` | The ROC curve, with AUC | 07<!--given--> |
# | `CalibrationDisplay`, in `sklearn.calibration` | Whether scores are probabilities | 12<!--given--> |
#
# **Exercise.** Draw the ROC curve and the precision–recall curve of your `scores`. Keep what each call returns.

# %% tags=["exercise"]
roc = ...
pr = ...

exercise("jobs_curves").check(roc, pr, scores, X_train, y_train)

# %% [markdown]
# ## Tune the threshold
#
# `predict` raises an alarm when the probability is above a half. Nothing about your job went into that figure. In lesson 05 you searched for a better one by hand, and `TunedThresholdClassifierCV` does the same search for you. It takes a model and one scorer, tries a hundred thresholds on validation folds, and keeps the one that the scorer likes best. Then it fits the model on all the rows that it was given, and its own `predict` uses that threshold.

# %%
bird_f1 = make_scorer(fbeta_score, beta=1, pos_label="Chinstrap")
tuned_birds = TunedThresholdClassifierCV(
    bird_model, scoring=bird_f1, cv=bird_folds, store_cv_results=True
)
tuned_birds.fit(birds, species)
print(f"Threshold {tuned_birds.best_threshold_:.2f}, with F1 {tuned_birds.best_score_:.2f}")

# %% tags=["drawing"]
# Draw the F1 of every threshold that it tried.
tried = tuned_birds.cv_results_
best = tuned_birds.best_threshold_, tuned_birds.best_score_
figure, ax = plt.subplots(figsize=(7.5, 3.2))
ax.plot(tried["thresholds"], tried["scores"], color="black")
ax.plot(*best, "o", color="black")
ax.annotate("tuned", best, xytext=(0, 8), textcoords="offset points", ha="center")
ax.axvline(0.5, color="grey", linestyle="--")
ax.text(0.495, 0.5, "the default", ha="right", color="dimgrey")
ax.set(title="The penguin model is useless at the default threshold", xlim=(0, 0.52), ylim=(0, 0.6))
ax.set(xlabel="Threshold", ylabel="F1 on validation folds")
plots.show("F1 against threshold. It peaks well below a half, and is near zero at a half.")

# %% [markdown]
# The same model that found next to nothing now has an F1 of 0.53<!--= tuned_birds.best_score_ -->. That figure is the best of a hundred tries, so it is a little flattered, and is not the one to report.
#
# **Exercise.** Tune the threshold of `chosen` for F2 in this way, and print it. To wait less, pass `thresholds=30`, which is plenty for a small forest.

# %% tags=["exercise"]
tuned = ...

exercise("jobs_threshold").check(tuned, X_train, X_test, y_train, y_test, chosen)

# %% [markdown]
# ## The test set, once
#
# Everything is chosen. If you want to try another model or another threshold, go back now, because after the next cell it is too late.
#
# **Exercise.** Give the F2 of `tuned` on the test jobs. Print its confusion matrix too, since the manager will think in jobs and not in F2.

# %% tags=["exercise"]
test_f2 = ...

exercise("jobs_result").check(test_f2, tuned, X_train, X_test, y_train, y_test, chosen)

# %% [markdown]
# Now tell her, in two or three sentences. How many long jobs does it catch, how many short ones does it move, and how was it tested? Double-click the next cell to write.

# %% [markdown] tags=["essay"]
# > **To the manager.** …

# %% [markdown]
# ## Key points
#
# - A scorer carries your measure, your positive class, and whether it needs labels or scores.
# - Compare candidates on the same stratified folds of the training rows. Shuffle them, unless time matters.
# - The columns of `predict_proba` follow `.classes_`. Check which one you take.
# - The threshold is part of the model. Tune it on validation folds, and test the two together, once.
#
# ## Check yourself
#
# <details><summary>Why not choose the model by F2 too, straight from <code>cross_validate</code>?</summary>
#
# That F2 is at the default threshold, which you were about to change. A model can rank well and still do badly there, as the penguins' did. Compare the rankings, or compare the models after tuning each.
#
# </details>
#
# <details><summary>Your test F2 is lower than <code>best_score_</code>. Did you do something wrong?</summary>
#
# Not by that sign. `best_score_` is flattered by the search, and the test figure rests on a few dozen long jobs, so it could fall on either side. Report the test figure.
#
# </details>
#
# <details><summary>Must labels that are words be this much trouble?</summary>
#
# No. Write `y = jobs["length"] == "long"` at the start. Then `True` is the positive class everywhere, its column is `[:, 1]`, and `scoring="average_precision"` works by name. Do that in your own work. You have met the traps here so that you know them in other people's.
#
# </details>
#
# ## Sources
#
# - The jobs: Kuhn and Johnson (2013<!--given-->), *Applied Predictive Modeling*, by way of R's `modeldata`.
#
# ---
#
# {{onward}}

# %% tags=["answers"]
RIGHT = {}
