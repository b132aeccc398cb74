"""Exercises for lesson 09. Their answers do not depend on the learner's data."""

from lessonkit.checker import Choice

EXERCISES = [
    Choice(
        name="doubtful_row",
        right="d",
        wrong={
            "a": "Deleting whatever disagrees with the line makes any line look good, and makes "
            "the intervals too narrow. This row is a true record.",
            "b": "That swaps a measurement for an invention, which is bound to agree with you.",
            "c": "Keeping it is right, but a reader needs to know how much rests on one row.",
        },
        hints=["What would a reader need, to judge the finding for themselves?"],
        why="A true record stays, and the two slopes show how much depends on it.",
    ),
    Choice(
        name="interval_across_zero",
        right="a",
        wrong={
            "b": "The interval holds 0, but it holds 7 as well. Failing to find a relation is not "
            "the same as showing that there is none.",
            "c": "3 is the best estimate, but the interval holds 0 and some negative slopes too. "
            "And a fitted slope does not by itself show what changing x would do.",
            "d": "This interval is for the true slope. It says nothing about where the points lie.",
        },
        hints=["Write down the two ends of the interval. Which slopes lie between them?"],
        why="Slopes from −2 to 8 all agree with this data. More rows would narrow that down.",
    ),
]
