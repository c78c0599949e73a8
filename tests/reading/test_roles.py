"""Shapes that real tools write: each column gets its right role, or the reader asks."""

import numpy as np
import pandas as pd
import pytest

from never5 import report
from never5.reading.predictions import cases_from
from never5.reading.told import Told
from tests.reading.test_reading import SCORES, TRUTH, rows

SAID = [int(each >= 0.5) for each in SCORES]
ANIMALS = ["cat", "cat", "dog", "dog", "fox", "fox"]
CODES, HIGHEST = [0, 0, 1, 1, 2, 2], [0, 1, 1, 1, 2, 2]
CHANCES = np.array([[8, 1, 1], [3, 6, 1], [0, 9, 1], [2, 5, 3], [1, 2, 7], [3, 3, 4]]) / 10
TOP = {"truth": ANIMALS, "pred": np.take(ANIMALS[::2], HIGHEST), "confidence": CHANCES.max(axis=1)}


def csv(columns):
    return pd.DataFrame(columns).to_csv(index=False)


def each_class(truth, names, **more):
    return csv({"y": truth, **dict(zip(names.split(), CHANCES.T, strict=True)), **more})


SCORED = {
    "features f0 and f1": rows("truth,score,f0,f1", "{t},{s},{i}.5,{top}"),
    "features with gaps": rows("truth,score,f0,f1", "{t},{s},,{i}").replace(",,1", ",3,1"),
    "dummy features": rows("truth,score,sex_0,sex_1", "{t},{s},1,0"),
    "players": rows("P1_id,P1_age,P2_age,actual,prob", "{i},2{i}.5,3{i}.5,{t},{s}"),
    "Spark": rows("label,rawPrediction,probability,prediction", '{f},"[-{i},2]","[{q},{s}]",{h}'),
    "NumPy's lists": rows("y,proba", "{t},[{q} {s} ]"),
    "tensors": rows("label,prob", "tensor({t}),tensor({s})"),
    "tensors on a GPU": rows("y,p", "tensor({t}.),\"tensor([{s}], device='cuda:0')\""),
    "NumPy's scalars": rows("a,b", "np.int64({t}),np.float32({s})"),
    "Keras": rows("y,p", "{t},[{s}]"),
    "coded labels beside": rows("y,y_pred,p_spam", "{t},{h},{s}", ("ham", "spam"))
    .replace(",ham,", ",0,")
    .replace(",spam,", ",1,"),
    "a feature called a score": rows("y,credit_score,prob", "{t},7{i}0,{s}"),
    "a p-value": rows("y,p_value,score", "{t},{top},{s}"),
    "tidymodels": rows("truth,.pred_class,.pred_no,.pred_yes", "{t},{h},{q},{s}", ("no", "yes")),
    "tidymodels' folds": rows(
        "id,.pred_class,.pred_yes,churn", "Fold{h},{h},{s},{t}", ("no", "yes")
    ),
    "a class in both names": rows("true_class,pred_class,prob", "{t},{h},{s}"),
    "caret": rows("pred,obs,no,yes,rowIndex", "{h},{t},{q},{s},{i}", ("no", "yes")),
    "mlr3": rows("row_ids,truth,response,prob.no,prob.yes", "{i},{t},{h},{q},{s}", ("no", "yes")),
    "H2O": rows("y,predict,p0,p1", "{t},{h},{q},{s}"),
    "a tab in a cell": rows("text,y,score", '"One\n\ttwo\nthree {i}",{t},{s}'),
    "a tab in a cell, tabs": rows("text\ty\tscore", '"One\n\ttwo\nthree {i}"\t{t}\t{s}'),
    "long cells": rows("text,y,score", '"' + "a; b c\n" * 21_000 + '{i}",{t},{s}'),
}


@pytest.mark.parametrize("name", SCORED)
def test_the_score_is_found(read, name):
    found = read(SCORED[name])
    assert found.truth.tolist() == TRUTH
    assert [model.scores.tolist() for model in found.models] == [SCORES]


ASKED = {
    "Label is cut from Score": (rows("Survived,Label,Score", "{t},{h},{s}"), "with --truth"),
    "Score is sure of Label": (rows("Survived,Label,Score", "{t},{h},{top}"), "with --truth"),
    "Label among many": (
        csv({"kind": CODES, "Label": HIGHEST, "Score": TOP["confidence"]}),
        "with --truth",
    ),
    "response is no name": (rows("relapse,response,score", "{t},{h},{s}"), "with --truth"),
    "nor is actual_owner": (rows("sold,actual_owner,score", "{t},{h},{s}"), "with --truth"),
    "age is no model": (rows("label,age", "{t},4{i}"), "with --score"),
    "nor a flag beside a risk": (
        rows("y_true,risk,smoker", "{t},{i}0.5,{h}"),
        '"risk" or "smoker"',
    ),
    "class is no name": (rows("died,class,prob", "{t},{h},{s}"), '"died" or "class"'),
    "a submission alone": (rows("PassengerId,Survived", "{i},{t}"), "--truth-file"),
    "a pipeline's": (rows("label,score,true_label", "{h},{top},{t}"), "give it to --confidence"),
    "-1 among probabilities": (rows("y,prob", "{t},{s}") + "1,-1\n", 'row 10, "prob" is "-1'),
    "a refusal among them": (rows("y,prob", "{t},{s}") + "1,refused\n", "If a case was declined"),
    "nor is BMI": (rows("label,bmi", "{t},2{i}.5"), "with --score"),
    "right or wrong": (rows("target,response,score", "{t},{h},1"), "holds classes, not scores"),
    "Weka": (rows("actual,predicted,prediction", "{t},{h},{top}"), "--confidence"),
    "two confidences": (rows("y,pred,score_a,score_b", "{t},{h},{top},{top}"), "--confidence"),
    "another truth's": (rows("true,prob_a,prob_b", "{t},{q},{s}"), "They add up to 1"),
    "another order": (each_class([1, 1, 2, 2, 0, 0], "p_a p_b p_c"), "may not be in the order"),
    "likeliest first": (
        rows("y,scores", '{t},"[{top},0]"', ("no", "yes")),
        "may not be in the order",
    ),
    "a short list": (rows("y,prob", '{t},"[{q},{s}]"') + "1,[]\n", 'row 10, "prob" is "[]"'),
    "codes for many": (csv({"y": ANIMALS, "pred": HIGHEST}), "the numbers of classes"),
    "NA among words": ("y,pred\nNO,NO\nYES,NO\nNA,NA\n", 'row 4, "y" is missing'),
    "NA only in the truth": ("y,pred\nEU,US\nUS,EU\nNA,US\n", '"NA" in "y" mean no label'),
    "a misspelt answer": ("y,pred\nyes,YES.\nno,no\n", '"YES.", but the classes are'),
}


@pytest.mark.parametrize("name", ASKED)
def test_it_asks_where_another_reading_is_plausible(read, name):
    content, cause = ASKED[name]
    with pytest.raises(ValueError, match=r"^mine\.csv") as error:
        read(content)
    assert cause in str(error.value)


def test_features_do_not_oust_the_predicted_labels(read):
    (model,) = read(rows("P1_age,P2_age,actual,predicted", "2{i}.5,3{i}.5,{t},{h}")).models
    assert (model.name, model.labels.tolist()) == ("predicted", SAID)
    features = dict(zip(["f0", "f1", "f2"], CHANCES[::-1].T * 7.5, strict=True))
    assert read(csv({"y": CODES, "pred": HIGHEST, **features})).models[0].name == "pred"


def test_one_class_of_many_needs_a_score_for_that_class(read):
    table = {"truth": ANIMALS, "pred": TOP["pred"], "score": CHANCES[:, 2]}
    with pytest.raises(ValueError, match="give it to --confidence"):
        read(csv(table), positive="fox")
    (model,) = read(csv(table), positive="fox", score="score").models
    assert model.scores.tolist() == CHANCES[:, 2].tolist()


@pytest.mark.parametrize("codes", [(0, 1), (1, 2), (False, True)])
def test_codes_against_names_are_labels(read, codes):
    columns = {"y_true": np.take(["ham", "spam"], TRUTH), "y_pred": np.take(codes, SAID)}
    found = read(csv(columns), positive="spam")
    assert (found.models[0].scores, found.models[0].labels.tolist()) == (None, SAID)
    assert f'"{codes[1]}" as "spam"' in found.notes[0]


def test_how_minus_one_was_read_is_said(read):
    found, caution = read(csv({"y": TRUTH, "pred": np.take([1, -1], SAID)})).notes
    assert '"-1" as "0"' in found
    assert "anomaly" in caution
    assert read(rows("y,pred", "{t},{h}", ("-1", "1"))).notes == []


@pytest.mark.parametrize(
    ("truth", "answers", "labels"),
    [
        ("0 1 1 0", "0 1 -1 1", [0, 1, -1, 1]),
        ("0 1 1 0", "0 1 refused 1", [0, 1, -1, 1]),
        ("0 1 1 0", "0 1 2 1", [0, 1, -1, 1]),
        ("0 1 1 0", "0 1 -1 -2", [0, 1, -1, -1]),
        ("no yes yes no", "0 1 99 1", [0, 1, -1, 1]),
        ("no yes yes no", "no YES refused yes", [0, 1, -1, 1]),
        ("a b c c", "a refused c b", [0, -1, 2, 1]),
        ("0 1 2 2", "LABEL_0 LABEL_1 LABEL_2 LABEL_1", [0, 1, 2, 1]),
        ("1.1 1.10 2.1 1.10", "1.1 1.1 2.1 1.10", [0, 0, 2, 1]),
        ("010 10 7 7", "10 10 7 010", [2, 2, 0, 1]),
    ],
)
def test_answers_are_classes_or_declined_and_never_scores(read, truth, answers, labels):
    (model,) = read(csv({"y": truth.split(), "pred": answers.split()})).models
    assert (model.scores, model.labels.tolist()) == (None, labels)


def test_a_few_whole_numbers_are_scores(read):
    assert read("y,score\n0,0\n1,2\n0,1\n1,1\n").models[0].scores.tolist() == [0, 2, 1, 1]


def test_another_truths_score_is_no_rival(read):
    with pytest.raises(ValueError, match="another truth") as error:
        read(rows("true_a,true_b,prob_a,prob_b", "{t},{h},{s},{top}"), truth="true_a")
    assert error.value.answer == {"score": "prob_a"}


def test_two_logits_give_their_difference(read):
    content = rows("label,logit_0,logit_1", "{t},-{i},{s}")
    expected = np.add(SCORES, range(1, 9))
    assert read(content).models[0].scores.tolist() == expected.tolist()
    assert read(content, positive=0).models[0].scores.tolist() == (-expected).tolist()


@pytest.mark.parametrize(
    ("content", "options", "name", "note"),
    [
        (
            each_class(CODES, "p_NEG p_NEU p_POS"),
            {},
            "class scores",
            '"0", "1" and "2", in that order',
        ),
        (
            each_class(ANIMALS, "p0 p1 p2"),
            {},
            "class scores",
            '"cat", "dog" and "fox", in that order',
        ),
        (each_class(ANIMALS, "a b c"), {"score": [*"abc"]}, "class scores", "in that order"),
        (each_class(ANIMALS, "cat dog fox"), {}, "class scores", ""),
        (csv({"y": CODES, "prob": CHANCES.tolist()}), {}, "prob", "in that order"),
    ],
    ids=["codes", "numbered", "given", "bare", "lists"],
)
def test_a_probability_for_each_of_many_classes(read, content, options, name, note):
    found = read(content, **options)
    (model,) = found.models
    assert (model.name, model.labels.tolist()) == (name, HIGHEST)
    assert model.chances.tolist() == CHANCES.tolist()
    assert note in " ".join(found.notes)
    assert found.take([4, 1]).models[0].chances.tolist() == CHANCES[[4, 1]].tolist()


def test_logits_are_not_chances(read):
    logits = dict(zip(["logit_0", "logit_1", "logit_2"], CHANCES.T * 3.5, strict=True))
    assert read(csv({"y": CODES, **logits})).models[0].chances is None


def test_na_is_a_class_among_codes(read):
    found = read("y,pred\nEU,EU\nNA,NA\nAPAC,NA\n")
    assert (found.classes, found.models[0].labels.tolist()) == (["APAC", "EU", "NA"], [1, 2, 2])
    assert found.notes == ['Read as a class, not as missing: "NA".']


def test_the_files_own_labels_go_with_the_scores_that_they_were_cut_from(read):
    own = [int(each >= 0.2) for each in SCORES]
    (model,) = read(csv({"y": TRUTH, "y_prob": SCORES, "y_pred": own, "smoker": SAID})).models
    assert (model.name, model.labels_name, model.labels.tolist()) == ("y_prob", "y_pred", own)
    assert len(read(each_class(CODES, "p0 p1 p2", pred=HIGHEST)).models) == 1


def test_other_labels_are_a_model_of_their_own(read):
    found = read(csv({"y": TRUTH, "y_prob": SCORES, "y_pred": TRUTH}))
    assert [model.name for model in found.models] == ["y_prob", "y_pred"]
    found = read(each_class(CODES, "p0 p1 p2", pred=CODES))
    assert [model.labels.tolist() for model in found.models] == [HIGHEST, CODES]


@pytest.mark.parametrize("written", ["{top}", "{top:.1%}", "{top:.3f}e2"])
def test_a_confidence_gives_the_probability_of_the_positive(read, written):
    content = rows("actual,predicted,error,sure", "{t},{h},+," + written, ("1:no", "2:yes"))
    found = read(content, confidence="sure")
    assert (found.positive, found.models[0].scores.tolist()) == ("2:yes", SCORES)


def test_a_confidence_of_a_half_keeps_its_label():
    found = report([0, 1, 1], [0, 1, 0], confidence=[0.5, 0.5, 0.9])
    assert found.to_dict()["models"][0]["matrix"] == [[1, 0], [1, 1]]


def test_a_confidence_is_below_a_half_if_the_labels_were_cut_elsewhere():
    (model,) = cases_from([0, 1, 1], [0, 1, 1], Told(confidence=[0.85, 0.3, 0.9])).models
    assert (model.scores.tolist(), model.labels.tolist()) == ([0.15, 0.3, 0.9], [0, 1, 1])


def test_a_confidence_among_many_classes(read):
    (model,) = read(csv(TOP), confidence=3).models
    assert (model.labels.tolist(), model.confidence.tolist()) == (
        HIGHEST,
        TOP["confidence"].tolist(),
    )
    (model,) = read(csv(TOP), confidence=3, positive="dog").models
    assert (model.scores, model.labels.tolist()) == (None, [0, 1, 1, 1, 0, 0])


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (rows("y,pred,c", "{t},{h},{s}"), {}, 'row 3, "c" is "0.2".*at least a half'),
        (rows("y,pred,c", "{t},{h},{top}").replace("0.8\n", "8\n"), {}, "row 3.*from 0 to 1"),
        (rows("y,pred,c", "{t},{h},{i}"), {}, "row 3.*from 0 to 1"),
        (rows("y,pred,c", "{t},{h},{i}5{i}"), {}, "row 2.*from 0 to 100"),
        (rows("y,pred,c", "{t},{s},{top}"), {"score": "pred"}, "one model's predicted labels"),
        (rows("y,pred_a,pred_b,c", "{t},{h},{h},{top}"), {}, '"pred_a" and "pred_b"'),
        (rows("y,pred,c", "{t},{h},{top}"), {"score": "c"}, "two roles"),
    ],
)
def test_a_wrong_confidence_is_named(read, content, options, cause):
    with pytest.raises(ValueError, match=cause):
        read(content, confidence="c", **options)


def test_a_column_with_one_role_gets_no_other():
    table = pd.DataFrame({"sick": TRUTH, "sex": SAID, "forest": SCORES})
    used = cases_from(table, None, Told(by="SEX")).columns
    assert used == {"truth": ["sick"], "score": ["forest"], "by": ["sex"]}
    with pytest.raises(ValueError, match="with --truth"):
        cases_from(table.rename(columns={"sick": "truth"}), None, Told(by=1))
