"""What people call their columns."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


SURELY_TRUTH = _words("truth true actual gold observed obs gt groundtruth ytrue ytest")
MAYBE_TRUTH = _words("label labels target class y outcome response reference test")
EITHER = _words("label labels class response")  # some tools call their predictions this
PROBABILITY = _words("p prob probs proba probability probabilities chance")
SURELY_PREDICTED = PROBABILITY | _words(
    "score scores logit logits decision confidence pred preds predict predicted prediction "
    "predictions hat yhat ypred yscore yprob"
)
MAYBE_PREDICTED = _words("model output estimate risk margin")
PREDICTED = SURELY_PREDICTED | MAYBE_PREDICTED
LOGIT = _words("logit logits log logprob logprobs logp raw")
IDENTIFIER = _words("id idx index row unnamed")
SUMMARY = _words("total totals sum mean average auc accuracy")

# Columns that say that a row is not one independent case.
ID = _words("id uid uuid guid mrn patientid subjectid userid customerid")
NUMBERING = _words("no nr num number code key")
ROW = _words("row rowindex idx index unnamed")
SUBJECT = _words("patient subject participant person user customer client speaker case")
CATEGORY = (
    SURELY_TRUTH
    | MAYBE_TRUTH - {"test", "response"}
    | SURELY_PREDICTED - {"p"}
    | _words("category type fold split model run")
)
COUNT = _words("count counts n freq cases")
WEIGHT = _words("weight weights wt wgt frequency")
OF_CASES = _words("case sample samples sampling survey instance row rows obs num number of")
