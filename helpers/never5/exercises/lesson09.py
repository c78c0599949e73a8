"""Exercises of lesson 09: choosing a measure, and reading a report critically."""

from never5.exercises.questions import Calculate, Match, SelectAll

EXERCISES = [
    Match(
        "choose_measure",
        items={
            "cracks": (
                "b",
                {
                    "a": "Cracks are rare, so passing every blade would score well.",
                    "c": "That fixes the false alarms and lets the misses fall where they may. "
                    "Here the misses are what must be held down.",
                    "d": "AUC averages over thresholds that would let many cracks through.",
                },
            ),
            "takedowns": (
                "c",
                {
                    "a": "Accuracy treats removing an honest advert like missing a scam.",
                    "b": "That guarantees catching scams. The promise was about honest adverts.",
                    "d": "A high AUC promises nothing about the share of removals that are right.",
                },
            ),
            "coins": (
                "a",
                {
                    "b": "That treats one side as the one to find. Neither matters more here.",
                    "c": "That treats one side as the one to find. Neither matters more here.",
                    "d": "The camera must give an answer, and AUC does not judge answers.",
                },
            ),
            "shortlist": (
                "d",
                dict.fromkeys(
                    "abc", "That judges one threshold, and each clinic will set a different one."
                ),
            ),
        },
        spelled_out={
            "accuracy": "a",
            "precision at a fixed recall": "b",
            "recall at a fixed precision": "c",
            "auc": "d",
            "roc auc": "d",
        },
        hints=[
            "For each case ask: is a decision being made yet? If so, which error is worse?",
            "If one error has a hard limit, fix the measure that limits it and compare the other.",
        ],
        explanation="The measure follows from the decision and from what each error costs.",
    ),
    Calculate(
        "rare_precision",
        solution="(0.90 * 100) / (0.90 * 100 + 0.05 * 9_900)",
        tolerance=0.005,
        mistakes=[
            (0.9, "That is the recall: the share of the ill who test positive, not the reverse."),
            (0.95, "That holds only where about half of the people tested are ill."),
            (90 / 495, "You divided TP by FP. Divide by all the positive results."),
            (495 / 585, "That is the share of positive results that are false."),
        ],
        hints=[
            "Imagine 10,000 people. How many are ill, and how many are healthy?",
            "TP is 90% of the 100 who are ill. FP is 5% of the 9,900 who are not.",
        ],
        explanation="Only 90 of the 585 positive results are true, about 15%. A small share of a "
        "large group outnumbers a large share of a small one.",
    ),
    SelectAll(
        "find_the_errors",
        right={
            "b": "One sentence compares accuracies. What does it look like as a count of errors?",
            "c": "One sentence puts a measure into words. Check which group it divides by.",
            "e": "One sentence moves the threshold. Can that move do what it promises?",
            "f": "One sentence scores Never5. What does a tie in every pair give?",
            "h": "One sentence chooses something. On which data?",
            "i": "One sentence carries a number to new data. Does that measure travel?",
            "k": "One sentence promises a gain. Did that hold at every step along the dozen?",
            "l": "One sentence ranks two models. What if their ROC curves cross?",
        },
        wrong={
            "a": "This one is sound: no model was asked about a digit that it had seen.",
            "d": "This one is sound: it is the recall, 3,530 of 5,421.",
            "g": "This one is sound: it is exactly what AUC means.",
            "j": "This one is sound: a higher threshold only takes alarms away.",
        },
        hints=[
            "Four sentences are sound. Each of the others was a trap in one of the lessons.",
            "Check these: errors against accuracy, precision against recall, what a threshold can "
            "do, what AUC does and does not say, the use of the test set, and prevalence.",
        ],
        explanation="\n".join(
            [
                "Eight sentences are wrong.",
                "`b`: SGD makes 2,578 errors and Never5 makes 5,421, more than twice as many.",
                "`c`: the share of real fives found is recall. Precision is about the alarms.",
                "`e`: raising the threshold can only lower recall or leave it as it is.",
                "`f`: a constant score ties every pair, so its AUC is 0.5.",
                "`h`: a threshold chosen on the test set makes the test result too hopeful.",
                "`i`: precision depends on prevalence. At 1% fives it is about 34%.",
                "`k`: when the alarm that you give up is a true one, precision falls too.",
                "`l`: curves can cross, so the lower AUC may win at your operating point.",
            ]
        ),
    ),
]
