"""Reading a clean file of four columns and taking two of them, as lesson 09 does."""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from helpers import read_table

from .timing import heading, race, row


def readers(path):
    return {
        "ours": lambda: np.array(read_table(path).complete("a", "b")[["a", "b"]]),
        "pandas": lambda: pd.read_csv(path)[["a", "b"]].to_numpy(),
    }


def main():
    heading("Rows", "Columns", "`read_table`, ms", "pandas, ms", "Times slower")
    with tempfile.TemporaryDirectory() as folder:
        for n, labelled in [(100_000, False), (1_000_000, False), (1_000_000, True)]:
            random = np.random.default_rng(n)
            frame = pd.DataFrame(random.normal(50, 20, (n, 4)).round(3), columns=list("abcd"))
            if labelled:
                frame["d"] = random.choice(["north", "south", "east", "west"], n)
            frame.to_csv(Path(folder, "t.csv"), index=False)
            ours, pandas = race(readers(Path(folder, "t.csv")), 9).values()
            row(
                f"{n:,}",
                "3 of numbers, 1 of text" if labelled else "4 of numbers",
                ours,
                pandas,
                ours / pandas,
            )
