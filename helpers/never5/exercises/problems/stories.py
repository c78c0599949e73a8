"""The words of a question: who is detecting what, and jobs that each call for one measure."""

from dataclasses import dataclass

from numpy.random import RandomState


@dataclass(frozen=True)
class Setting:
    detector: str
    things: str
    positive: str
    negative: str


SETTINGS = [
    Setting("A camera", "apples", "bruised", "sound"),
    Setting("A scanner", "welds", "cracked", "whole"),
    Setting("A filter", "reviews", "fake", "genuine"),
    Setting("A test", "water samples", "polluted", "clean"),
    Setting("A model", "insurance claims", "fraudulent", "honest"),
    Setting("A drone", "vines", "diseased", "healthy"),
    Setting("A sensor", "banknotes", "forged", "authentic"),
    Setting("A checker", "parcels", "damaged", "intact"),
]


@dataclass(frozen=True)
class Measure:
    """`{share}` in a job stands for a high percentage, and `{count}` for a number of classes."""

    name: str
    reason: str
    jobs: list[str]

    def draw_job(self, rng: RandomState) -> str:
        story = self.jobs[rng.randint(len(self.jobs))]
        return story.format(share=f"{rng.randint(90, 100)}%", count=rng.randint(12, 31))


MEASURES = [
    Measure(
        "accuracy",
        "The classes are about even, and the errors equally bad. Accept macro recall, which is "
        "about the same here.",
        [
            "A machine says whether each glove is a left or a right. They are equally common, "
            "and either mistake spoils one pair.",
            "A program says whether each scanned page is upside down. About half are, and either "
            "mistake takes a moment to put right.",
            "A gate says whether each passer-by is going in or out. As many go each way, and "
            "neither mistake is worse than the other.",
        ],
    ),
    Measure(
        "precision at a fixed recall",
        "The limit is on misses, so recall is fixed. Precision shows what meeting it costs.",
        [
            "A lab must flag at least {share} of the rare infected blood samples. Among tests "
            "that do, it wants the one that wastes the fewest second checks.",
            "A court orders a firm to find {share} of the few relevant emails in its archive. "
            "Lawyers read all that are flagged, and charge by the hour.",
            "A railway must find {share} of its rare cracked rails. A crew drives out to each "
            "alarm, and it wants as few wasted trips as it can get.",
        ],
    ),
    Measure(
        "recall at a fixed precision",
        "The limit is on the share of alarms that are false, so precision is fixed. Recall shows "
        "what meeting it costs.",
        [
            "A bank freezes cards automatically. At least {share} of those it freezes must really "
            "be stolen. Within that rule, it wants to stop all the theft it can.",
            "A robot pulls up weeds. At least {share} of what it pulls must be weeds and not "
            "crops. Within that rule, the fewer weeds left, the better.",
            "A library merges duplicate records. At least {share} of its merges must be right. "
            "Within that rule, it wants to clear all the duplicates it can.",
        ],
    ),
    Measure(
        "AUC",
        "No threshold is chosen, and the prevalence varies. AUC depends on neither.",
        [
            "One fault score will be sold to {count} factories. Faults are common in some and "
            "rare in others, and each will set its own threshold.",
            "One score for the risk of dropping out will go to {count} colleges. Their rates "
            "differ widely, and each will decide where to draw the line.",
            "One blight score will be offered to {count} farms. Blight is rife on some and scarce "
            "on others, and no threshold has been chosen.",
        ],
    ),
    Measure(
        "macro recall",
        "Every class should count equally. Accuracy would follow the one large class.",
        [
            "A helpline sorts calls into {count} languages. Of its calls, {share} are in one. It "
            "must serve the speakers of every language equally well.",
            "A trap photographs {count} species of moth. One makes up {share} of the catch, and "
            "the survey cares as much about each of the others.",
            "A sorter knows {count} kinds of waste, and {share} of items are paper. It is judged "
            "on how well it picks out every kind, large or small.",
        ],
    ),
]
