"""A second start, until the server answers."""

import sys
import tempfile
import time
from statistics import median

import start

from ..lab import STOCK, serving
from .timing import heading, row


def seconds(*command):
    began = time.perf_counter()
    with serving(*command):
        return time.perf_counter() - began


def main():
    with tempfile.TemporaryDirectory() as folder:
        commands = [[sys.executable, start.__file__, folder], [*STOCK, folder]]
        times = [[seconds(*command) for command in commands] for _ in range(8)]
    ours, bare = map(median, zip(*times[1:]))
    heading("`start.py`, s", "`jupyter lab`, s", "Ratio")
    row(ours, bare, ours / bare)
