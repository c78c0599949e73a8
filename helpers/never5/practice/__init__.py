"""Case files: practice at judging a model, in made-up worlds where the truth is known."""

from never5.practice.file import CaseFile, case_file
from never5.practice.keeping import Record, record
from never5.practice.outcome import Outcome

__all__ = ["CaseFile", "Outcome", "Record", "case_file", "record"]
