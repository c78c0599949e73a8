"""The calls that filled `release_1/cache`."""

import numpy as np
import pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier, RadiusNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

RNG = np.random.RandomState(0)
CODES = RNG.randint(2, size=60)
X = RNG.randint(20, size=(60, 3)) + 5.0 * CODES[:, None]
FRAME = pd.DataFrame(X, columns=list("abc")).astype({"a": int})
WORDS = pd.Series(np.array(["ham", "spam"])[CODES])
BOOSTING = HistGradientBoostingClassifier(max_iter=3, max_depth=1, random_state=0)
TREE = DecisionTreeClassifier(random_state=0)

RIGHT = {
    "array": (SGDClassifier(random_state=0), X, CODES == 1),
    "frame": (make_pipeline(StandardScaler(), LogisticRegression(random_state=0)), FRAME, WORDS),
    "forest": (RandomForestClassifier(5, random_state=0), FRAME, pd.Series(CODES)),
    "neighbours": (KNeighborsClassifier(), X, WORDS.astype("category")),
    "boosting": (BOOSTING, X, CODES.tolist()),
    "search": (GridSearchCV(TREE, {"max_depth": [1, 2]}, scoring="f1", cv=2), X, CODES),
}

K = pd.DataFrame({"k": np.arange(300) % 12})
FAR = np.vstack([X[:-1], [[900, 900, 900]]])
# What was run, and a later call to which that release would have served a wrong answer.
WRONG = {
    "categories": ((BOOSTING, K.astype("category"), K.k % 2), (BOOSTING, K, K.k % 2)),
    "outliers": 2 * ((RadiusNeighborsClassifier(radius=15, outlier_label=-1), FAR, CODES),),
}
