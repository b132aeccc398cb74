"""Small lessons, made up for a test."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from regression_course.publishing.lesson import read


def prose(source, slide=None, **metadata):
    marks = {"slideshow": {"slide_type": slide}} if slide else {}
    return new_markdown_cell(source, metadata=marks | metadata)


def code(source, slide=None, **metadata):
    return new_code_cell(source, metadata=prose("", slide, **metadata).metadata)


def invented(folder, *cells):
    path = folder / "03_gradient_descent.ipynb"
    opening = prose("# 03 · Made up\n\n**Which way is down?**\n\nIt takes an hour.")
    nbformat.write(new_notebook(cells=[opening, *cells]), path)
    return read(path)
