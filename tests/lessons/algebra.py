"""Read a lesson's derivations into SymPy, so that a slip in print fails a test."""

import re

import numpy as np
import sympy
from sympy.parsing.sympy_parser import implicit_multiplication, parse_expr, standard_transformations

from ..course import read

a, b, x, y = sympy.symbols("a b x y")
N = 4
XS, YS = sympy.symbols(f"x:{N}"), sympy.symbols(f"y:{N}")


def total(term):
    return sum(term.subs({x: each_x, y: each_y}) for each_x, each_y in zip(XS, YS))


X_BAR, Y_BAR = total(x) / N, total(y) / N
U, V = x - X_BAR, y - Y_BAR
SXX, SXY, SYY = total(U * U), total(U * V), total(V * V)
LOSS = total((y - a * x - b) ** 2) / N
ON_POINTS = {
    "n": sympy.Integer(N), "xbar": X_BAR, "ybar": Y_BAR, "u": U, "v": V,
    "g": Y_BAR - a * X_BAR - b, "Sxx": SXX, "Sxy": SXY, "Syy": SYY, "astar": SXY / SXX,
}  # fmt: skip
# Where only the three sums appear, they can be symbols of their own.
sxx, syy, n = sympy.symbols("Sxx Syy n", positive=True)
sxy = sympy.Symbol("Sxy", real=True)
ON_SUMS = {
    "n": n, "Sxx": sxx, "Sxy": sxy, "Syy": syy, "astar": sxy / sxx,
    "r": sxy / sympy.sqrt(sxx * syy), "s_x": sympy.sqrt(sxx / n), "s_y": sympy.sqrt(syy / n),
}  # fmt: skip


def maths(latex, names=ON_POINTS):
    """The lesson's LaTeX as an expression. An equation becomes its left side minus its right."""
    if "=" in latex:
        left, right = latex.split("=")
        return maths(left, names) - maths(right, names)
    for pattern, plain in [
        (r"\\left|\\right|\\,", " "),
        (r"a_\*", "astar"),
        (r"\\bar (\w)", r"\1bar"),
        (r"S_\{(\w+)\}", r"S\1"),
        (r"\\frac\{(.*?)\}\{(.*?)\}", r"((\1)/(\2))"),
        (r"\\sqrt\{(.*?)\}", r"sqrt(\1)"),
        (r"\^", "**"),
    ]:
        latex = re.sub(pattern, plain, latex)
    text = latex.replace("[", "(").replace("]", ")")
    while r"\sum" in text:  # A sum reaches to the end of its term.
        before, _, rest = text.rpartition(r"\sum")
        depths = np.cumsum([(c == "(") - (c == ")") for c in rest])
        ends = (k for k, c in enumerate(rest) if depths[k] < 0 or (depths[k] == 0 and c in "+-"))
        end = next(ends, len(rest))
        text = f"{before} total({rest[:end]}){rest[end:]}"
    text = re.sub(r"\b(?!total|sqrt)(\w+) *\(", r"\1*(", text)
    scope = {"total": total, "a": a, "b": b, "x": x, "y": y} | names
    return parse_expr(text.strip(), scope, (*standard_transformations, implicit_multiplication))


def table(number, heading, names=ON_POINTS, column=0):
    """One column of the first table from `heading` on. Every row must give a reason."""
    prose = read(number).prose
    body = re.search(r"\|:--.*\n((?:\|.*\n)+)", prose[prose.index(heading) :])[1]
    rows = [row.strip("| ").split(" | ") for row in body.splitlines()]
    assert all(len(row) >= 2 and row[-1] for row in rows)
    return [maths(row[column].strip("$"), names) for row in rows]


def displayed(number, start):
    """The rest of the displayed formula that starts in this way."""
    return re.search(re.escape("$$" + start) + r"(.*?)\$\$", read(number).prose)[1]


def same(first, second):
    return sympy.expand(sympy.numer(sympy.together(first - second))) == 0
