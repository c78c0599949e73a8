"""The names that give a column a role. docs/files.md lists them."""

import re


def split(text: str) -> tuple[str, ...]:
    return tuple(text.split())


# Some tools call a prediction "label", so the first names outrank the rest.
SURELY_TRUTH = split("truth true y_true y_test true_label true_class actual gold ground_truth")
TRUTH = SURELY_TRUTH + split(
    "y label labels label_ids target outcome obs observed reference references"
)
# These two count as the start of a name too, as in prob_forest.
SCORES = split(
    "score scores prob probs proba probability probabilities logit logits y_score y_prob y_proba"
)
ANSWERS = split("pred preds predict predicted prediction predictions y_pred y_hat yhat")
_PROBABILITY = re.compile(r"p(_\d+|_(?!val|\d).+)?")  # p, p1 and p_cat, but not p_value or p1_age


def words_of(name: str) -> list[str]:
    """`yTrue`, `y_true` and `Y true` all give y and true."""
    return re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())


def plain(name: str) -> str:
    return "_".join(words_of(name))


def starts_with(name: str, starts: tuple[str, ...]) -> bool:
    return f"{plain(name)}_".startswith(tuple(f"{each}_" for each in starts))


def is_truth(name: str) -> bool:
    return plain(name) in TRUTH


def is_prediction(name: str) -> bool:
    return starts_with(name, SCORES + ANSWERS) or bool(_PROBABILITY.fullmatch(plain(name)))
