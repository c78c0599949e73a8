"""What people call their columns."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


SURELY_TRUTH = _words("truth true actual gold observed obs gt groundtruth ytrue ytest")
MAYBE_TRUTH = _words("label labels target class y outcome response reference test")
PROBABILITY = _words("p prob probs proba probability probabilities chance")
SURELY_PREDICTED = PROBABILITY | _words(
    "score scores logit logits decision confidence pred preds predict predicted prediction "
    "predictions hat yhat ypred yscore yprob"
)
MAYBE_PREDICTED = _words("model output estimate risk margin")
IDENTIFIER = _words("id idx index row unnamed")
SUMMARY = _words("total totals sum mean average auc accuracy")
