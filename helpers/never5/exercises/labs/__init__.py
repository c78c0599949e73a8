"""The labs' exercises. They need pandas and scikit-learn, so each lab loads when first used."""

from importlib import import_module

from never5.exercises.checking.base import Exercise

_NAMES = {
    "first_table": "loans_columns loans_split loans_baseline loans_first_model loans_model "
    "loans_matrix loans_measures loans_sentence",
    "choosing_a_model": "jobs_split jobs_scorers jobs_comparison jobs_choice jobs_scores "
    "jobs_curves jobs_threshold jobs_result",
    "audit": "audit_faults audit_split audit_model audit_threshold paired_interval audit_saving",
    "final_project": "final_project",
    "judge": "judge_labels judge_prompts judge_baseline judge_against_baseline correct_prompt_b "
    "judge_claim",
}
LAB_OF = {name: lab for lab, names in _NAMES.items() for name in names.split()}


def lab_exercise(name: str) -> Exercise:
    exercises: list[Exercise] = import_module(f"{__name__}.{LAB_OF[name]}").EXERCISES
    return next(each for each in exercises if each.name == name)
