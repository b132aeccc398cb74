"""Runs first in each kernel, so that a learner's helpers.py or pandas.py hides nothing of ours."""


def _put_the_course_first() -> None:
    import contextlib
    import sys

    if "" in sys.path:  # the notebook's own folder
        sys.path.remove("")
        with contextlib.suppress(ImportError):  # The kernel may be from another environment.
            import helpers  # noqa: F401  (an editable install is searched after every folder)
        sys.path.append("")


_put_the_course_first()
del _put_the_course_first
