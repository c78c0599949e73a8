"""Time the course's four cross-validations: plain scikit-learn, then never5 cold and warm.

Run with `uv run python -m tests.benchmarks.cross_validation`.
"""

import os
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from joblib.externals.loky import get_reusable_executor
from sklearn import model_selection
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import SGDClassifier
from sklearn.metrics import roc_auc_score

import never5
from tests.benchmarks.memory import sampled_megabytes


def four_cross_validations(use_never5, environment):
    os.environ.update(environment)
    library = never5 if use_never5 else model_selection
    X, y = never5.load_mnist()
    X, y = X[:60000], y[:60000] == 5
    sgd = SGDClassifier(max_iter=1000, tol=1e-3, random_state=42)
    forest = RandomForestClassifier(random_state=42)

    start = time.perf_counter()
    accuracies = library.cross_val_score(sgd, X, y, cv=3)
    labels = library.cross_val_predict(sgd, X, y, cv=3)
    scores = library.cross_val_predict(sgd, X, y, cv=3, method="decision_function")
    probabilities = library.cross_val_predict(forest, X, y, cv=3, method="predict_proba")
    seconds = time.perf_counter() - start

    aucs = [roc_auc_score(y, each) for each in (labels, scores, probabilities[:, 1])]
    get_reusable_executor().shutdown()  # or this process would wait for its idle workers
    return seconds, [*accuracies, *aucs]


def in_a_new_process(*arguments):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool, sampled_megabytes() as readings:
        seconds, results = pool.submit(four_cross_validations, *arguments).result()
    return seconds, max(readings), results


def main():
    with tempfile.TemporaryDirectory() as cache:
        runs = {
            "scikit-learn": in_a_new_process(False, {}),
            "never5, warm": in_a_new_process(True, {"NEVER5_CACHE": cache}),
            "never5, cold": in_a_new_process(True, {"NEVER5_CACHE": cache, "NEVER5_RETRAIN": "1"}),
        }
    plain_seconds, _, plain_results = runs["scikit-learn"]
    print(f"{'':14}{'seconds':>9}{'speed-up':>10}{'peak MB':>9}  same results")
    for name, (seconds, peak, results) in runs.items():
        speed_up = plain_seconds / seconds
        print(f"{name:14}{seconds:9.2f}{speed_up:10.2f}{peak:9.0f}  {results == plain_results}")


if __name__ == "__main__":
    main()
