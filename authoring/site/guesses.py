"""The name under which a page keeps the guess at a Predict."""

import hashlib
import re


def question_in(markdown: str) -> str:
    quoted = re.findall(r"(?m)^> ?(.*)", markdown[markdown.index("> **Predict.**") :])
    return " ".join(quoted).removeprefix("**Predict.** ")


def name_of(question: str) -> str:
    """From its words, so that a guess is never shown beside another question."""
    return hashlib.sha256(question.encode()).hexdigest()[:10]
