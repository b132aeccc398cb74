"""Lesson 09's bookkeeping: the learner's two columns, the checks on their line, and the report."""

import html
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from IPython.display import display

from helpers import Rounding, Table, correlation, least_squares, read_table
from lessonkit.tables.errors import TableError, listed
from lessonkit.writing import counted, number

from ... import originals

UNREAD = "The cell that reads your file has not run to its end."
TOTALS_KEPT = "With keep_totals=True, every row is taken for data, even a total."


@dataclass
class Trouble:
    """Why the learner's file is not in use. It is no error, so that Run All Cells goes on."""

    cause: str
    sequel = "Until this is mended, the lesson goes on with the sample file's penguins."

    def __repr__(self) -> str:
        return f"Your file is not in use. {self.cause}\n{self.sequel}"

    def _repr_html_(self) -> str:
        return (
            '<div role="alert" class="tex2jax_ignore mathjax_ignore" '
            'style="color:#000;background:#fff3cd;border-left:6px solid #b36b00;padding:0.8em">'
            f"<b>Your file is not in use.</b> {html.escape(self.cause)}<br>{self.sequel}</div>"
        )


class Pair:
    """Two columns of a file and their line. Names and numbers are only ever set together."""

    def __init__(self, file: str | Path, table: Table, x_name: str, y_name: str) -> None:
        self.file, self.table = Path(file).name, table
        self.kept = table.complete(x_name, y_name)[[str(x_name), str(y_name)]]
        self.x, self.y = self.kept.numbers(x_name), self.kept.numbers(y_name)
        self.x_name, self.y_name = table.label(x_name), table.label(y_name)
        if len(self.kept) < 3:
            found = counted(len(self.kept), "row")
            raise TableError(f"Both values are in only {found}, and the lesson needs at least 3.")
        for name, values in [(self.x_name, self.x), (self.y_name, self.y)]:
            if values.min() == values.max():
                raise TableError(f"{name!r} is the same in every row. Choose a column that varies.")
        self.fit = least_squares(self.x, self.y)
        self.say = Rounding(self.fit)


@cache
def _sample() -> Pair:
    file = originals.FOLDER / "sample.csv"
    return Pair(file, read_table(file), "Flipper length (mm)", "Body mass (g)")


class Study:
    """The lesson's data: the learner's, once `read` succeeds, or else the sample."""

    def __init__(self) -> None:
        self._own: Pair | Trouble = Trouble(UNREAD)
        self._cautions: list[str] = []

    def read(self, file: str | Path, x_name: str = "", y_name: str = "", **options: Any) -> None:
        """Read two columns, and show the table. The options are those of `read_table`."""
        self._own, table = Trouble(UNREAD), None
        self._cautions = [TOTALS_KEPT] if options.get("keep_totals") else []
        try:
            table = read_table(file, **options)
            self._own = Pair(file, table, x_name, y_name)
        except (ValueError, TypeError, OSError) as cause:
            where = " An option goes inside data.read(…), after y_name."
            self._own = Trouble(f"{cause}{where}" if "=" in str(cause) else str(cause))
        self._remind()
        if table is not None:
            display(table)
        for caution in self._cautions:  # The option may be left over from another file.
            print(caution)

    def __getattr__(self, name: str) -> Any:
        """x, y, x_name, y_name, fit, say, table and kept."""
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._own if isinstance(self._own, Pair) else _sample(), name)

    def __setattr__(self, name: str, value: Any) -> None:
        if not name.startswith("_"):
            raise TableError(f"{name} comes from your file. Change it in the data.read cell.")
        super().__setattr__(name, value)

    def _remind(self) -> None:
        if isinstance(self._own, Trouble):
            display(self._own)

    def rows(self) -> None:
        """Say how many rows are used, and which are left out."""
        self._remind()
        print("\n".join(self._rows()))

    def _rows(self) -> list[str]:
        gaps = np.setdiff1d(self.table.row_numbers, self.kept.row_numbers).tolist()
        reasons = self.table.left_out | ({"x or y is missing": gaps} if gaps else {})
        return [
            f"Rows used: {len(self.kept):,}. Rows left out: {sum(map(len, reasons.values())):,}.",
            *(f"{len(rows):,} left out, {listed(rows)}: {why}." for why, rows in reasons.items()),
        ]

    def noise(self) -> None:
        """Say how large a typical residual is."""
        if self.fit.is_exact:
            print("Every point is on the line, so the residuals are only rounding. Ignore their")
            print("patterns. Was one column worked out from the other?")
        else:
            print(f"The noise s, a typical residual, is {self.say.y(self.fit.noise)}.")

    def influence(self) -> None:
        """Refit without the row of highest leverage, and the row that changes the slope most."""
        x, fit, say = self.x, self.fit, self.say
        change = np.abs((x - x.mean()) * fit.residuals) / np.maximum(1 - fit.leverage, 1e-12)
        print(f"With every row, the slope is {say.slope(fit.slope)}.")
        for reason, sizes in [("highest leverage", fit.leverage), ("most influence", change)]:
            k = np.argmax(sizes)
            other_x, other_y = np.delete(x, k), np.delete(self.y, k)
            if other_x.min() == other_x.max():
                outcome = "there is no slope, as every other x is the same"
            else:
                outcome = f"it is {say.slope(least_squares(other_x, other_y).slope)}"
            print(f"Without row {self.kept.row_numbers[k]} ({reason}), {outcome}.")

    def neighbours(self) -> None:
        """Print r between residuals one row apart, and two rows apart."""
        likeness, luck = self._likeness()
        for gap, r in enumerate(likeness, 1):
            print(f"r between residuals {counted(gap, 'row')} apart: {number(r, decimals=2)}")
        if likeness:
            print(f"Luck alone usually keeps these within ±{number(luck, decimals=2)}.")
        else:
            print("There are too few rows, or too little noise, for this check.")

    def _likeness(self) -> tuple[list[float], float]:
        residuals, luck = self.fit.residuals, 2 / np.sqrt(self.fit.n)
        flat = min(residuals[2:].std(), residuals[:-2].std()) == 0
        if self.fit.is_exact or self.fit.n < 20 or flat:
            return [], luck
        return [correlation(residuals[:-gap], residuals[gap:]) for gap in (1, 2)], luck

    def slope_interval(self) -> None:
        """Print the slope's 95% confidence interval and its p-value."""
        self._remind()
        print(f"slope {self.say.slope(self.fit.slope_interval())}\n{self._verdict()}")

    def _verdict(self) -> str:
        if self.fit.is_exact:
            return "The points lie exactly on a line, so there is no p-value to work out."
        (low, high), p = self.fit.slope_interval(), self.fit.p_values[0]
        size = "p < 0.001" if p < 0.001 else f"p = {p:.3f}"
        verdict = f"The interval {'includes' if low <= 0 <= high else 'leaves out'} zero ({size})."
        return f"{verdict} This is a borderline case." if 0.04 < p < 0.06 else verdict

    def report(self, new_x: float | None = None) -> None:
        """Print the write-up, with a prediction at `new_x`, or else at the middle x."""
        if isinstance(self._own, Trouble):
            display(self._own)
            return
        x, fit, say, x_name, y_name = self.x, self.fit, self.say, self.x_name, self.y_name
        new_x = np.sort(x)[len(x) // 2] if new_x is None else new_x
        if not (isinstance(new_x, int | float | np.number) and np.isfinite(float(new_x))):
            print(f"new_x must be one number with no quotes, such as {x[0]:g}, in {x_name}.")
            return
        place = "within range" if x.min() <= new_x <= x.max() else "an extrapolation"
        nearly_all = fit.r_squared > 0.999 and not fit.is_exact
        share = "over 99.9%" if nearly_all else f"{fit.r_squared:.1%}"
        likeness, luck = self._likeness()
        alike = max(likeness, default=0) > luck
        doubt = "may be too narrow, as nearby rows are alike" if alike else "rest on the checks"
        r = number(correlation(x, self.y), decimals=3)
        sections = {
            "QUESTION": [f"How well does {x_name} predict {y_name}?"],
            "DATA": [
                "[Who gathered it, how and when. What one row stands for.]",
                f"The file is {self.file}.",
                *(note for note in self.kept.notes if not note.startswith("Left out")),
                *self._cautions,
                *self._rows(),
                f"{x_name} runs from {say.x(x.min())} to {say.x(x.max())}.",
            ],
            "FINDING": [
                f"Where {x_name} is 1 higher, the fitted {y_name}",
                f"differs by {say.slope(fit.slope_interval())} (95% confidence interval).",
                self._verdict(),
                f"The line accounts for {share} of the variation (R²; r = {r}).",
            ],
            "PREDICTION": [
                f"For one new case with {x_name} = {say.x(float(new_x))} ({place}),",
                f"{y_name} is {say.y(fit.prediction_interval(new_x))} (95% prediction interval).",
            ],
            "CHECKS": ["[What you found about shape, normal noise, influence and independence.]"],
            "LIMITS": [
                "[Which cases this applies to. What else could explain the pattern.]",
                f"The intervals {doubt}.",
                "A fitted line alone does not show that one thing causes the other.",
            ],
        }
        for heading, lines in sections.items():
            print(f"{heading:12}" + f"\n{'':12}".join(lines))
