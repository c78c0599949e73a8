"""Review questions of the lab "Judge a language model". Unlike its steps, they need NumPy alone."""

from numpy.random import RandomState

from never5.exercises.problems.question import AS_A_SHARE, SHARE, Question, between, setting


def judges_count(rng: RandomState) -> Question:
    story, percent, size = setting(rng), between(rng, 35, 65), 50 * between(rng, 2, 4)
    false_alarms, misses = between(rng, 4, size // 5), between(rng, 4, size // 5)
    share = percent / 100
    return Question(
        f"A judge reads reports on a great many {story.things}, and calls {percent}% of them "
        f"{story.positive}. On {size} more, drawn at random and given true labels, it makes "
        f"{false_alarms} false alarms and {misses} misses. Take off its bias. What share really "
        f"are {story.positive}? {AS_A_SHARE}",
        f"{share} + ({misses} - {false_alarms}) / {size}",
        [
            (share, "That is the judge's own count. Its two kinds of error do not cancel."),
            (
                share + (false_alarms - misses) / size,
                "That goes the wrong way. False alarms push a count up, so take them off.",
            ),
            (share - false_alarms / size, "That takes off the false alarms. Add the misses too."),
            (share + misses / size, "That adds the misses. Take off the false alarms too."),
        ],
        hint="On the labelled cases, by what share is the judge's count too high or too low?",
        why="This is prediction-powered inference: the judge's share, plus the mean of the truth "
        "minus the judge on a random sample.",
        tolerance=SHARE,
    )


def with_refusals(rng: RandomState) -> Question:
    total = 50 * between(rng, 4, 10)
    refused = between(rng, total // 5, total // 3)
    positives, answered = between(rng, refused // 4, 3 * refused // 4), total - refused
    right = between(rng, 4 * answered // 5, answered - 5)
    return Question(
        f"A judge is asked about {total} cases. It refuses {refused}, of which {positives} are "
        f"really positive. It is right on {right} of the others. Your rule is that a refusal "
        f"counts as a no. What is its accuracy? {AS_A_SHARE}",
        f"({right} + {refused} - {positives}) / {total}",
        [
            (right / answered, "That drops the refusals. Under your rule, every case stays in."),
            (right / total, "That marks every refusal wrong. A no is right for a negative."),
            ((right + positives) / total, "That takes a refusal as a yes. Your rule says no."),
        ],
        hint="Each refusal becomes a no. For how many of those cases is no the right answer?",
        why=f"The rule is right on the {refused - positives} refused negatives, and all {total} "
        "cases count.",
        tolerance=SHARE,
    )


REVIEW = [judges_count, with_refusals]
