"""Runs first in each kernel, so that a learner's helpers.py or pandas.py hides nothing of ours."""


def _put_the_course_first() -> None:
    import sys

    if "" in sys.path:  # the notebook's own folder
        sys.path.remove("")
        try:
            import helpers  # noqa: F401  (an editable install is searched after every folder)
        finally:
            sys.path.append("")


_put_the_course_first()
del _put_the_course_first
