"""The code in docs/recipes.md, run on small files."""

import re

import numpy as np
import pandas as pd
import pytest

from authoring.lessons import ROOT

CI, MULTILABEL, LANGUAGE_MODEL = re.findall(
    r"```python\n(.*?)```", (ROOT / "docs" / "recipes.md").read_text(encoding="utf-8"), re.DOTALL
)


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(code):
    exec(code, names := {})
    return names


@pytest.mark.parametrize(("found", "failure"), [(95, None), (82, "cannot tell"), (60, "not met")])
def test_the_check_fails_unless_the_requirement_is_met(found, failure):
    scores = np.repeat([0.4, 0.1], [found, 500 - found])
    pd.DataFrame({"truth": np.arange(500) < 100, "score": scores}).to_csv("predictions.csv")
    if failure is None:
        assert run(CI)["verdicts"] == ["met"]
        return
    with pytest.raises(SystemExit, match=failure):
        run(CI)


def test_each_label_is_judged_at_its_own_threshold():
    chances = [0.9, 0.3, 0.3, 0.1]
    columns = {"true_toxic": [1, 1, 0, 0], "true_insult": [1, 1, 0, 0]}
    pd.DataFrame(columns | {"prob_toxic": chances, "prob_insult": chances}).to_csv("multilabel.csv")
    assert run(MULTILABEL)["summary"][["tp", "fp", "fn"]].values.tolist() == [[1, 0, 1], [2, 1, 0]]


def test_a_refusal_stays_in_the_count():
    replies = ["**Spam**.", "I can't say.", None, "ham, I think", " SPAM"]
    table = pd.DataFrame({"truth": ["spam", "spam", "spam", "ham", "ham"], "reply": replies})
    table.to_json("replies.jsonl", orient="records", lines=True)
    assert run(LANGUAGE_MODEL)["result"].to_dict()["models"][0]["matrix"] == [[1, 1], [2, 1]]
