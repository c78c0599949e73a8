"""Sound ways and mistakes, typed as a learner would."""

import re

import pytest

from authoring import lessons
from tests.exercises.labs.working import assert_correct, assert_named, run, worked

pytestmark = pytest.mark.xdist_group("first_table")

SPLIT = "\nX_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=1)\n"
REFIT = "\nmodel = clone(model).fit(X_train, y_train)\n"
NUMBERS = "X = X.copy()\nn = X.select_dtypes('number').columns\n"
BOOLEAN = "y = y == 'bad'" + SPLIT + REFIT


def ending_in(classifier, rows="X_train, y_train"):
    return f"model = make_pipeline(clone(prepare), {classifier}).fit({rows})"


SOUND = [
    ("loans_columns", "y = y == 'bad'"),
    ("loans_columns", "y = (y == 'bad').astype(int).to_numpy()"),
    ("loans_columns", "X = X[['income', 'amount']]"),
    ("loans_columns", "X = X.to_numpy()"),
    (
        "loans_split",
        "X, y = X.sample(frac=1, random_state=0), y.sample(frac=1, random_state=0)" + SPLIT,
    ),
    ("loans_split", "X_test, y_test = X_test.reset_index(drop=True), list(y_test)"),
    (
        "loans_split",
        "test = loans.groupby('status').sample(frac=0.2, random_state=0).index\n"
        "X_train, X_test, y_train, y_test = X.drop(test), X.loc[test], y.drop(test), y[test]",
    ),
    ("loans_baseline", "baseline_accuracy = 0.72"),
    ("loans_model", BOOLEAN),
    ("loans_model", ending_in("RandomForestClassifier(20)")),
    ("loans_model", ending_in("LinearSVC()")),
    (
        "loans_model",
        "model = clone(model).set_params(columntransformer__numbers__standardscaler=QuantileTransformer()).fit(X_train, y_train)",
    ),
    ("loans_model", ending_in("LogisticRegression(class_weight='balanced')")),
    ("loans_model", "model = FixedThresholdClassifier(FrozenEstimator(model)).fit(X, y)"),
    ("loans_split", "X_test = X_test.rename(columns=str.upper)"),
    (
        "loans_model",
        "share = FunctionTransformer(lambda X: X.assign(price=X.amount / X.price))\n"
        "model = make_pipeline(share, clone(model)).fit(X_train, y_train)",
    ),
    (
        "loans_first_model",
        "first_model = clone(first_model).fit(X_train[['income', 'seniority']], y_train)",
    ),
    (
        "loans_first_model",
        "first_model = clone(first_model).fit(X_train[numbers].to_numpy(), y_train)\nX_train, X_test = X_train[numbers].to_numpy(), X_test[numbers].to_numpy()",
    ),
    (
        "loans_model",
        "model = GridSearchCV(model, {'logisticregression__C': [0.1, 1]}, cv=2).fit(X_train, y_train)",
    ),
    (
        "loans_model",
        "X = X.astype(dict.fromkeys(texts, 'category'))"
        + SPLIT
        + "model = HistGradientBoostingClassifier(max_iter=20).fit(X_train, y_train)",
    ),
    ("loans_matrix", BOOLEAN + "matrix = confusion_matrix(y_test, model.predict(X_test)).tolist()"),
    ("loans_matrix", "matrix = pd.crosstab(y_test == 'bad', y_pred == 'bad')"),
    ("loans_measures", "precision, recall = round(precision, 2), round(recall, 3)"),
]

BEFORE = "preprocessing fitted before the split"
MISTAKES = [
    ("loans_columns", "X = loans", "leaking column: `status`"),
    ("loans_columns", "X = pd.get_dummies(loans)", "leaking column"),
    ("loans_columns", "X = X.assign(fine=y == 'good')", "leaking column"),
    ("loans_columns", "y = y == 'good'", "wrong positive class"),
    ("loans_columns", "y = loans[['status']]", "one column"),
    ("loans_columns", "y = loans['age'] > 40", "is not the `status`"),
    ("loans_columns", "X = X.dropna(); y = y[X.index]", "415 of the 4,452 rows are gone"),
    ("loans_columns", "X = X.fillna(X.median(numeric_only=True))", BEFORE),
    ("loans_columns", "X = pd.get_dummies(X)", "put the step in the pipeline"),
    ("loans_columns", "X = X.assign(price=np.log(X.price))", "`price` have been changed"),
    ("loans_columns", "X, y = X[1:], y[1:]", "1 of the 4,452 rows"),
    (
        "loans_split",
        "X_train, y_train = (pd.concat([a, b[:1]]) for a, b in [(X_train, X_test), (y_train, y_test)])",
        "1 of the 1,113",
    ),
    ("loans_first_model", "first_model = by_size", "another table"),
    ("loans_first_model", "first_model = clone(first_model).fit(X[numbers], y)", "every row"),
    (
        "loans_model",
        "model = clone(model).set_params(columntransformer__texts='drop').fit(X_train, y_train)",
        "columns of text",
    ),
    ("loans_model", SPLIT, "If you have split again"),
    (
        "loans_model",
        "model = clone(model).set_params(columntransformer__transformers=[('all', for_texts, ['income', 'job'])]).fit(X_train, y_train)",
        "takes `income` for a set of categories",
    ),
    (
        "loans_model",
        "model = make_pipeline(FrozenEstimator(clone(prepare).fit(X)), LogisticRegression()).fit(X_train, y_train)",
        BEFORE,
    ),
    (
        "loans_model",
        "model = make_pipeline(clone(prepare), FunctionTransformer(lambda X: X - X.mean(axis=0)), LogisticRegression()).fit(X_train, y_train)",
        "which rows come with it",
    ),
    ("loans_measures", "recall += 0.003", "not this model's precision and recall"),
    ("loans_columns", "X, y = birds, species", "cannot be found in loans.csv"),
    ("loans_split", "X_test, y_train = y_train, X_test", "in the order"),
    ("loans_split", "X_train, y_train = X, y", "1,113 of the 1,113 test rows are training rows"),
    ("loans_split", "y_test = y_test.sort_index()", "split the two in one call"),
    ("loans_split", "X_train, X_test, y_train, y_test = X_test, X_train, y_test, y_train", "75%"),
    ("loans_split", SPLIT.replace("stratify=y, ", ""), "stratify=y"),
    ("loans_split", "X = X.fillna(X.mean(numeric_only=True))" + SPLIT, BEFORE),
    ("loans_split", NUMBERS + "X[n] = StandardScaler().fit_transform(X[n])" + SPLIT, BEFORE),
    ("loans_split", NUMBERS + "X[n] = MinMaxScaler().fit_transform(X[n])" + SPLIT, BEFORE),
    ("loans_split", NUMBERS + "X = StandardScaler().fit_transform(X[n])" + SPLIT, BEFORE),
    ("loans_baseline", "baseline_accuracy = (y_test == 'bad').mean()", "calling every loan bad"),
    ("loans_model", "model = clone(model)", "not fitted yet"),
    ("loans_model", "model = LogisticRegression", "is a class"),
    ("loans_model", "model = bird_model", "cannot predict from the rows of `X_test`"),
    ("loans_model", "model = baseline", "no better than guessing"),
    (
        "loans_model",
        ending_in("LinearRegression()", "X_train, y_train == 'bad'"),
        "Is it a classifier",
    ),
    ("loans_model", "model = clone(model).fit(X, y)", "fitted on every row"),
    ("loans_model", "model = clone(model).fit(X_test, y_test)", "fitted on the test rows"),
    ("loans_model", ending_in("RandomForestClassifier(40)", "X, y"), "fitted on every row"),
    (
        "loans_model",
        "ready = clone(prepare).fit(X)\n"
        "model = make_pipeline(ready, LogisticRegression().fit(ready.transform(X_train), y_train))",
        BEFORE,
    ),
    ("loans_matrix", "matrix = confusion_matrix(y_test, y_pred)", 'makes "good" the positive'),
    ("loans_matrix", "matrix = matrix.T", "rows and columns are swapped"),
    (
        "loans_matrix",
        "matrix = confusion_matrix(y_train, model.predict(X_train))",
        "scoring on training rows",
    ),
    ("loans_matrix", "matrix = matrix + [[1, -1], [0, 0]]", "not this model's counts"),
    ("loans_measures", "precision, recall = recall, precision", "The truth goes in first"),
    (
        "loans_measures",
        "precision, recall = (f(y_test, y_pred, pos_label='good') for f in (precision_score, recall_score))",
        "wrong positive class",
    ),
    (
        "loans_measures",
        "precision, recall = (f(y_test, y_pred, average='weighted') for f in (precision_score, recall_score))",
        "averages over both classes",
    ),
    (
        "loans_measures",
        "seen = model.predict(X_train)\n"
        "precision, recall = (f(y_train, seen, pos_label='bad') for f in (precision_score, recall_score))",
        "scoring on training rows",
    ),
]


@pytest.mark.parametrize(("step", "code"), SOUND)
def test_a_sound_way_is_correct(step, code):
    assert_correct(step, code)


@pytest.mark.parametrize(("step", "code", "words"), MISTAKES)
def test_a_mistake_is_named(step, code, words):
    assert_named(step, code, words)


def test_the_recipe_for_ones_own_file_runs_and_gives_the_labs_result():
    notebook = lessons.read(lessons.NOTEBOOKS / "labs" / "first_table.ipynb")
    imports = next(cell.source for cell in notebook.cells if cell.cell_type == "code")
    names = {}
    run(
        imports + "\n" + re.search(r"```python\n(.*?)```", lessons.prose_of(notebook), re.S)[1],
        names,
    )
    assert list(names["y_pred"]) == list(worked("first_table")["loans_matrix"][0]["y_pred"])
