"""Reading a file of four columns and taking two of them, as the capstone does."""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from helpers import read_table

from .timing import heading, race, row


def readers(path):
    return {
        "ours": lambda: np.array(read_table(path)[["a", "b"]]),
        "pandas": lambda: pd.read_csv(path)[["a", "b"]].to_numpy(),
    }


def main():
    heading("Rows", "`read_table`, ms", "pandas, ms", "Times slower")
    with tempfile.TemporaryDirectory() as folder:
        for n in (100_000, 1_000_000):
            values = np.random.default_rng(n).normal(50, 20, (n, 4)).round(3)
            pd.DataFrame(values, columns=list("abcd")).to_csv(Path(folder, "t.csv"), index=False)
            ours, pandas = race(readers(Path(folder, "t.csv")), 3).values()
            row(f"{n:,}", ours, pandas, ours / pandas)
