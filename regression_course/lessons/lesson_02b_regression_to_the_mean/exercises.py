"""Exercises for lesson 02b."""

from lessonkit.checker import Choice

EXERCISES = [
    Choice(
        name="lowest_scorers",
        right="d",
        wrong={
            "a": "They might have, but the scores cannot show it. The lowest ten would be expected "
            "to move towards the average with no classes at all.",
            "b": "Regression to the mean does not shrink the spread. As these ten move in, others "
            "have a bad day and take their places.",
            "c": "That does not follow either. The classes may have helped, on top of the rise "
            "that was to be expected anyway.",
        },
        hints=["In standard units, what does the line predict for a very low first score?"],
        why="A group chosen for being extreme tends to be less extreme next time. To judge the "
        "classes, give them to a random half of the low scorers and compare the halves.",
    ),
]
