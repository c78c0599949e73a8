"""Files as people save them: the same result as a clean one, or a line that names the cause."""

import io
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from never5 import read_predictions, report
from never5.core import column
from never5.reading import files, records, workbooks
from never5.reading.cases import MOST_MODELS

TRUTH = [1, 0, 0, 1, 0, 1, 0, 0]
SCORES = [0.9, 0.2, 0.65, 0.5, 0.125, 0.3, 0.05, 0.45]
FRAME = pd.DataFrame({"truth": TRUTH, "score": SCORES})
CLEAN = FRAME.to_csv(index=False)


def rows(head, pattern, labels=("0", "1"), end="\n"):
    body = [
        pattern.format(
            i=i,
            t=labels[t],
            s=s,
            c=str(s).replace(".", ","),
            q=round(1 - s, 3),
            h=labels[s >= 0.5],
            f=float(t),
            top=max(s, 1 - s),
        )
        for i, (t, s) in enumerate(zip(TRUTH, SCORES, strict=True), 1)
    ]
    return end.join([head, *body] if head else body) + end


def workbook(**sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for name, content in sheets.items():
        sheet = book.create_sheet(name)
        for row in content:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


SHEET = [["truth", "score"], *map(list, zip(TRUTH, SCORES, strict=True))]


SAME = {
    "clean": CLEAN,
    "semicolons": rows("truth;score", "{t};{s}"),
    "tabs": rows("truth\tscore", "{t}\t{s}"),
    "spaces": rows("truth score", "{t} {s}"),
    "bars": rows("truth|score", "{t}|{s}"),
    "aligned": FRAME.to_string(),
    "decimal commas": rows("truth;score", "{t};{c}"),
    "decimal commas, tabs": rows("truth\tscore", "{t}\t{c}"),
    "decimal commas, spaces": rows("truth score", "{t} {c}"),
    "decimal commas first, spaces": rows("score truth", "{c} {t}"),
    "decimal commas, quoted": rows("truth,score", '{t},"{c}"'),
    "decimal commas, no header": rows("", "{t};{c}"),
    "decimal commas, stray spaces": rows("truth ; score", " {t} ; {c} "),
    "byte-order mark and CRLF": "\ufeff" + rows("truth,score", "{t},{s}", end="\r\n"),
    "old Mac": "A title\r\r" + rows("truth,score", "{t},{s}", end="\r"),
    "UTF-16": rows("truth\tscore", "{t}\t{s}").encode("utf-16"),
    "Windows-1252": rows("vérité;score", "{t};{c}").encode("cp1252"),
    "write.csv": rows('"","truth","score"', '"{i}","{t}",{s}'),
    "write.csv2": rows('"";"truth";"score"', '"{i}";"{t}";{c}', ("FALSE", "TRUE")),
    "write.table": rows('"truth" "score"', '"{i}" "{t}" {s}', ("not spam", "spam")),
    "pandas' index": FRAME.set_axis([7, 3, 9, 1, 0, 4, 8, 2]).to_csv(),
    "pandas' index twice": rows(",Unnamed: 0,sick,forest", "{i},{i},{t},{s}"),
    "pandas' numbered columns": rows(",0,1", "{i},{f},{s}"),
    "savetxt": rows("# truth score", "{f:.18e} {s:.18e}"),
    "title": "Results of run 3, by Zoë's model\n\n" + CLEAN,
    "padded title": "Run 3;;\n;;\n" + rows("id;sick;forest", "{i};{t};{c}"),
    "title, spaces": "Model predictions\n" + rows("truth forest", "{t} {s}"),
    "title, no header": "My results\n" + rows("", "{t},{s}"),
    "sep line": "sep=;\n" + rows("truth;score", "{t};{s}"),
    "empty rows": "\n\n" + rows("truth,score", "{t},{s}", end="\n\n,\n  \n"),
    "trailing separators": rows("truth,score,", "{t},{s},"),
    "trailing separators below": rows("truth,score", "{t},{s},,"),
    "stray spaces and case": rows(" Truth , SCORE ", " {t} , {s} ", ("No", "YES")),
    "mixed case": rows("y,p", "{t},{s}", ("no", "yes")).replace("yes", "Yes ", 1),
    "-1 and 1": rows("y,score", "{t},{s}", ("-1", "+1")),
    "y and n": rows("y,score", "{t},{s}", ("n", "y")),
    "True and False": rows("true,forest", "{t},{s}", ("False", "True")),
    "scientific": rows("truth,score", "{t},{s:.3E}"),
    "scientific, decimal commas, spaces": rows("", "{t} {c}e-00"),
    "per cent": rows("truth,score", "{t},{s:.1%}"),
    "each class": rows("truth,p0,p1", "{t},{q},{s}"),
    "each class, swapped": rows("P(yes),P(no),actual", "{s},{q},{t}", ("no", "yes")),
    "each class, bare": rows("kind,0,1", "{t},{q},{s}"),
    "each class, in other words": rows("truth,prob_neg,prob_pos", "{t},{q},{s}"),
    "score named for its class": rows("label,p_spam", "{t},{s}", ("ham", "spam")),
    "labels beside scores": rows("id,y_true,y_pred,y_score", "{i},{t},{h},{s}"),
    "features too": rows("age,smoker,label,prob", "4{i},{h},{t},{s}"),
    "no header": rows("", "{t},{s}"),
    "no header, score first": rows("", "{s},{t}", ("no", "yes")),
    "no header, identifiers": rows("", "case {i},{t},{s}"),
    "some comments": rows("sick,value,note", "{t},{s},").replace("0.9,", "0.9,check"),
    "a summary at the side": rows("y,score,,AUC,0.8", "{t},{s}").replace("0.9", "0.9,,n,8"),
    "pandas' numbers, no index": rows("0,1", "{f},{s}"),
    "one numbered column": rows("survived,0", "{t},{s}"),
    "lines in a cell": rows("text,label,score", '"Good.\nReally, {i}.\nGo",{t},{s}'),
    "a title of familiar words": "Predictions for test set\n" + rows("y score", "{t} {s}"),
    "a last column with no heading": rows("inst#,actual,score,", "{i},{t},{s},{q}"),
    "SAS's row numbers": rows("Obs,y,p", "{i},{t},{s}"),
    "a constant column": rows("churn,.pred,.config", "{t},{s},Model1"),
    "plus and minus": rows("y,p", "{t},{s}", "-+"),
    "both decimal marks": rows("y;p", "{t};{s}").replace("0.9", "0,9"),
    "bars in the cells": rows("truth,score,tags", "{t},{s},a|b"),
    "semicolons in the cells": rows("truth,score,type", "{t},{s},text/html; charset=utf-8"),
    "xlsx": workbook(results=SHEET),
    "xlsx with a title and notes": workbook(notes=[["Hello"]], results=[["Run 3"], [], *SHEET]),
}


@pytest.mark.parametrize("name", SAME)
def test_it_gives_the_same_as_a_clean_file(read, name):
    found = read(SAME[name])
    assert found.truth.tolist() == TRUTH
    (model,) = found.models
    assert model.scores.tolist() == SCORES


@given(
    cases=st.lists(st.tuples(st.booleans(), st.floats(-1e6, 1e6)), min_size=1, max_size=30),
    separator=st.sampled_from(",;\t "),
    point=st.sampled_from(".,"),
    labels=st.sampled_from([(0, 1), (-1, 1), (False, True), ("no", "yes"), ("not ill", "ill")]),
    header=st.booleans(),
)
def test_what_pandas_writes_is_read_back(tmp_path_factory, cases, separator, point, labels, header):
    truth, scores = zip((True, 0.5), (False, 0.25), *cases, strict=True)
    frame = pd.DataFrame({"truth": [labels[each] for each in truth], "score": scores})
    path = tmp_path_factory.mktemp("written") / "p.csv"
    frame.to_csv(path, sep=separator, decimal=point, header=header, index=header)
    found = read_predictions(path, truth=2 if header else 1, score=3 if header else 2).cases
    assert (found.truth.tolist(), found.models[0].scores.tolist()) == (list(truth), list(scores))


@pytest.mark.parametrize(
    ("written", "values"),
    [
        (["−1.5", "2"], [-1.5, 2]),
        (['"-1,992.5"', '"1,200"'], [-1992.5, 1200]),
        (['"1.992,5"', '"1,200"'], [1992.5, 1.2]),
        (['"1\u202f992,5"', "3"], [1992.5, 3]),
    ],
)
def test_numbers_as_spreadsheets_show_them(read, written, values):
    found = read("truth,score\n0,{}\n1,{}\n".format(*written))
    assert found.models[0].scores.tolist() == values


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_each_encoding_gives_the_text_that_was_written(read, encoding):
    found = read(
        rows("vérité;coût €", "{t};{c}", ("sain", "lésé")).encode(encoding), positive="lésé"
    )
    assert [*found.columns["truth"], found.models[0].name, *found.classes] == [
        "vérité",
        "coût €",
        "sain",
        "lésé",
    ]


@pytest.mark.parametrize("point", ".,")
def test_every_digit_of_a_score_is_kept(read, point):
    scores = np.random.default_rng(0).random(300) ** 9
    frame = pd.DataFrame({"truth": np.arange(300) % 2, "score": scores})
    assert read(frame.to_csv(sep=";", decimal=point)).models[0].scores.tolist() == scores.tolist()


def test_a_workbooks_numbers_are_not_read_again_as_text(read):
    found = read(workbook(a=[["truth", "score"], [0, 1.234], [1, "0,5"], [0, 2]]))
    assert found.models[0].scores.tolist() == [1.234, 0.5, 2]


LONG = "truth,score\n" + "0,0.25\n1,0.5\n" * 200
REFUSED = {
    "1 and 2": (rows("truth,score", "{t},{s}", "12"), '"1" and "2". Choose with --positive'),
    "words": (
        rows("y,score", "{t},{s}", ("cat", "dog")),
        '"cat" and "dog". Choose with --positive',
    ),
    "three classes": (CLEAN + "2,0.5\n", '"0", "1" and "2", and "score" is a score for just one'),
    "the negative's score": (rows("truth,p_0", "{t},{q}"), "seems to score the negative"),
    "two truths": (rows("label,target,p", "{t},{h},{s}"), "with --truth"),
    "nameless labels": (rows("", "{t},{h}"), "with --truth"),
    "two numbers": (rows("truth,a,b", "{t},{s},{top}"), "with --score"),
    "which class's": (rows("truth,p_a,p_b", "{t},{q},{s}"), "They add up to 1"),
    "confidence": (rows("truth,label,score", "{t},{h},{top}"), "give it to --confidence"),
    "confidence, no errors": (rows("y,verdict,score", "{t},{t},{top}"), "give it to --confidence"),
    "pred_no": (rows("y,.pred_no", "{t},{q}"), "seems to score the negative"),
    "a twin": (rows("mood,label,p", "{t},{h},{s}", ("neg", "pos")), "with --truth"),
    "a case or a header": (rows("0,1", "{t},{s}"), "could be a case or the numbers"),
    "a total": (rows("id,y,score", "{i},{t},{s}") + "Total,1,3\n", 'Row 10, "Total"'),
    "a quote that closes badly": (
        'y,p,text\n1,0.9,"Great\n0,0.8,bad, bad\n1,0.1,he said "no" to it\n0,0.2,ok\n',
        "Row 2 opens a quote",
    ),
    "a stray quote": ('x\ty\tp\n"A\t1\t.9\nb\t0\t.1\nc"\t1\t.8\nd\t0\t.2\n', "Row 2 opens a quote"),
    "a spreadsheet's error": ("y,pred\na,b\nb,b\nc,#VALUE!\n", 'At row 4, "pred" is missing'),
    "empty score": (CLEAN.replace("0.65", ""), 'At row 4, "score" is missing.'),
    "NA": (CLEAN.replace("0.65", "NA"), 'At row 4, "score" is missing ("NA").'),
    "a word": ("Title\n\n" + CLEAN.replace("0.65", "high"), 'At row 6, "score" is "high"'),
    "after a gap": (CLEAN + "\n\n1,inf\n", 'At row 12, "score" is "inf"'),
    "first row": (rows("", "{t},{s}").replace("0.9", "oops"), 'At row 1, "column 2" is "oops"'),
    "first row empty": (rows("", "{t},{s}").replace("0.9", ""), 'At row 1, "column 2" is missing'),
    "first row NA": (CLEAN.replace("1,0.9", "NA,NA"), 'At row 2, "truth" is missing'),
    "in a workbook": (workbook(a=[[], *SHEET, [1]]), 'At row 11, "score" is missing.'),
    "no label": (CLEAN + ",0.5\n", 'At row 10, "truth" is missing.'),
    "no scores": (rows("truth,score", "{t},"), "There are 8 such faults"),
    "two headers": (CLEAN + CLEAN, "At row 10, "),
    "a late header": ("1,0.5\n0,0.1\n" + CLEAN, "At row 3, "),
    "two headers, labels": ("truth,pred\na,b\nb,b\nc,a\n" * 2, "At row 5, "),
    "bare decimal commas": (rows("truth,score", "{t},{c}"), "Row 2 has more cells"),
    "one extra cell": (LONG + "1,0,5\n", "Row 402 has more cells"),
    "many extra cells": (LONG + "1,0,5,6,7\n", "Row 402 has more cells"),
    "either comma": ('truth,score\n0,"1,234"\n1,"2,500"\n', "decimal point, or a thousands mark"),
    "open quote": (LONG + '1,"0.5\n0,0.1\n', "Row 402 opens a quote"),
    "one class": (rows("truth,score", "1,{s}"), "only one class"),
    "one class, no header": (rows("", "no,{s}"), "with --truth"),
    "one column": ("score\n0.5\n0.7\n", "Two columns are needed"),
    "only a header": ("truth,score\n", "no rows"),
    "empty": ("", "is empty"),
    "blank": ("\ufeff\n \n", "is empty"),
    "JSON": (FRAME.to_json(), "looks like JSON"),
    "binary": (np.random.default_rng(0).bytes(5000), "binary file"),
    "zeros": (bytes(100), "binary file"),
    "half a workbook": (workbook(a=SHEET)[:900], "does not open as xlsx"),
    "two sheets": (workbook(a=SHEET, b=SHEET), '"a" and "b". Choose with --sheet'),
}


@pytest.mark.parametrize("name", REFUSED)
def test_it_stops_with_one_line_that_names_the_cause(read, name):
    content, cause = REFUSED[name]
    with pytest.raises(ValueError, match=r"^mine\.csv: [^\n]+\Z") as error:
        read(content)
    assert cause in str(error.value)


@pytest.mark.parametrize(
    "content",
    [
        "False,10\nFalse,30\nTrue,90\nFalse,20\nTrue,90\n",
        "False,False\nFalse,False\nFalse,False\nTrue,True\nTrue,False\n",
        "Y,1\nN,0.2\nN,0.3\nN,0.3\nN,0.1\n",
    ],
)
def test_a_label_is_not_taken_for_a_heading(read, content):
    assert read(content, truth=1, score=np.int64(2)).rows.tolist() == [1, 2, 3, 4, 5]


def test_numbered_models_are_not_taken_for_classes(read):
    found = read("y,pred_0,pred_1,pred_2\n0,0,0,0\n1,1,1,1\n2,2,2,2\n")
    assert [model.labels.tolist() for model in found.models] == [[0, 1, 2]] * 3


def test_options_settle_each_doubt(read):
    assert read(REFUSED["1 and 2"][0], positive=2).truth.tolist() == TRUTH
    assert read(REFUSED["words"][0], positive=" DOG").truth.tolist() == TRUTH
    assert read(REFUSED["two truths"][0], truth="LABEL").truth.tolist() == TRUTH
    assert read(REFUSED["nameless labels"][0], truth="1").truth.tolist() == TRUTH
    assert read(workbook(a=SHEET[:3], b=SHEET), sheet="B").truth.tolist() == TRUTH
    assert read(SAME["True and False"], positive=1).truth.tolist() == TRUTH
    assert [m.name for m in read(REFUSED["two numbers"][0], score=["b", 2]).models] == ["b", "a"]


def test_the_positive_class_picks_its_own_probability(read):
    found = read(SAME["each class"], positive=0, score=["p0", "p1"])
    assert [model.name for model in found.models] == ["p0"]
    assert found.truth.tolist() == [1 - each for each in TRUTH]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"truth": "nope"}, 'no column "nope" for --truth.*"truth" and "score"'),
        ({"truth": "score"}, "looks like scores"),
        ({"truth": "truth", "score": "truth"}, "cannot have two roles"),
        ({"positive": "7"}, '"7" is not a label.*"0" and "1"'),
        ({"sheet": "a"}, "not an xlsx workbook"),
    ],
)
def test_a_wrong_option_is_named(read, options, cause):
    with pytest.raises(ValueError, match=cause):
        read(CLEAN, **options)


def test_it_says_what_it_assumed_or_passed_over(read):
    assert read(CLEAN).notes == []
    assert read(SAME["title, no header"]).notes == [
        "Everything above row 2 was taken for a title.",
        "There is no header: row 2 was read as the first case.",
    ]
    assert read(SAME["features too"]).left_out == ["age", "smoker"]
    assert read(SAME["mixed case"]).notes == ['Read as one label: "yes" and "Yes".']
    assert read(CLEAN + "2,0.5\n", positive=1).notes == [
        'These labels all count as negative: "0" and "2".'
    ]


@pytest.mark.parametrize(
    "content",
    [
        "actual,predicted\ncat,cat\nDog,cat\nemu,EMU\ndog,dog\n",
        "y,p_cat,p_dog,p_emu\ncat,.8,.1,.1\ndog,.5,.4,.1\nemu,.1,.2,.7\ndog,.2,.6,.2\n",
        "y_true,y_pred,confidence\n2,2.0,.9\n10,2.0,.4\n11,11.0,.8\n10,10.0,.7\n",
    ],
)
def test_many_classes(read, content):
    found = read(content)
    assert (found.truth.tolist(), found.models[0].labels.tolist()) == ([0, 1, 2, 1], [0, 0, 2, 1])
    assert found.positive is None


@pytest.mark.parametrize("head", ["y,p0,p1,p2,p3", "y,0,1,2,3"])
def test_a_class_that_is_scored_but_never_true_can_still_be_predicted(read, head):
    found = read(head + "\n0,.1,.1,.1,.7\n1,.1,.7,.1,.1\n2,.1,.1,.7,.1\n")
    assert found.models[0].labels.tolist() == [3, 1, 2]


def test_predicted_labels_may_use_other_words_for_yes_and_no(read):
    (model,) = read("truth,pred\n1,True\n0,True\n0,False\n").models
    assert (model.scores, model.labels.tolist()) == (None, [1, 1, 0])


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(files.LARGEST_FILE + 1)
    with pytest.raises(ValueError, match="limit of 1 GB"):
        read_predictions(tmp_path / "big.csv")


def test_a_workbook_is_limited_by_its_unpacked_size(read, monkeypatch):
    monkeypatch.setattr(workbooks, "LARGEST_WORKBOOK", 1_000_000)
    packed = io.BytesIO(workbook(a=SHEET))
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", bytes(1_000_000))
    with pytest.raises(ValueError, match="limit of 1 MB"):
        read(packed.getvalue())


def test_the_limits_on_classes_and_models(read):
    def with_classes(count):
        return "truth,pred\n" + "".join(f"c{i},c{i}\n" for i in range(count))

    assert len(read(with_classes(column.MOST_CLASSES)).classes) == 2000
    with pytest.raises(ValueError, match="more than 2,000 different labels"):
        read(with_classes(column.MOST_CLASSES + 1))
    with pytest.raises(ValueError, match="21 models, and the limit is 20"):
        report(TRUTH, {f"m{i + 5}": SCORES for i in range(MOST_MODELS + 1)})


def test_the_manual_gives_the_limits():
    manual = " ".join((Path(__file__).parents[2] / "docs/files.md").read_text("utf-8").split())
    for limit in [
        f"{files.LARGEST_FILE / 1e9:g} GB",
        f"{workbooks.LARGEST_WORKBOOK / 1e6:g} MB",
        f"{workbooks.MOST_CELLS / 1e6:g} million cells",
        f"{MOST_MODELS} models",
        f"{records.MOST_CELLS / 1e6:g} million cells",
        f"{column.MOST_CLASSES:,} classes",
    ]:
        assert limit in manual
