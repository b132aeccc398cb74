"""What a spreadsheet shows of a sheet beyond its values. Each format keeps that in its own way."""

import io
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from .grid import MOST_WORKBOOK_CELLS, require_within

type Place = tuple[int, int]  # row and column, from 0


@dataclass
class Looks:
    hidden: list[int] = field(default_factory=list)
    percent: list[Place] = field(default_factory=list)
    no_value: list[Place] = field(default_factory=list)
    merged: Any = None  # pairs of corners, or None where calamine knows them
    size: Place = (0, 0)

    def reach(self, i: int, j: int) -> None:
        """One stray cell far away would have every empty cell before it built in memory."""
        if i >= self.size[0] or j >= self.size[1]:
            height, width = self.size = max(self.size[0], i + 1), max(self.size[1], j + 1)
            where = f"With its cell in row {i + 1}, column {j + 1}, the sheet spans"
            require_within(MOST_WORKBOOK_CELLS, height * width, where, "cells")


def _of_xlsx(path: Path) -> Callable[[str], Looks]:
    return lambda sheet: _of_xlsx_sheet(path, sheet)


def _of_xlsx_sheet(path: Path, sheet: str) -> Looks:
    with ZipFile(path) as archive:
        sheets = fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        (key,) = (v for s in sheets if s.get("name") == sheet for k, v in s.items() if "}id" in k)
        links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        target = next(link.attrib["Target"] for link in links if link.get("Id") == key)
        xml = archive.read(target[1:] if target.startswith("/") else f"xl/{target}")
        has_styles = "xl/styles.xml" in archive.namelist()
        styles = fromstring(archive.read("xl/styles.xml") if has_styles else "<none/>")
    codes = {f.get("numFmtId"): f.get("formatCode", "") for f in styles.iterfind("*/{*}numFmt")}
    codes |= {"9": "0%", "10": "0.00%"}  # built in
    used = [codes.get(style.get("numFmtId"), "") for style in styles.iterfind("{*}cellXfs/*")]
    looks, i = Looks(), -1
    percent = {str(k) for k, code in enumerate(used) if _is_percent(code)}
    for _, row in iterparse(io.BytesIO(xml)):
        if row.tag.endswith("}row"):
            i, j, prefix = int(row.get("r", i + 2)) - 1, -1, row.tag.removesuffix("row")
            if row.get("hidden") in ("1", "true"):
                looks.hidden.append(i)
            for cell in row:
                j = _column(cell.attrib["r"]) if "r" in cell.attrib else j + 1
                if len(cell):
                    looks.reach(i, j)
                if cell.findtext(f"{prefix}v") and cell.get("s") in percent:
                    looks.percent.append((i, j))
                is_formula = cell.find(f"{prefix}f") is not None and cell.get("t") != "str"
                if is_formula and not cell.findtext(f"{prefix}v"):
                    looks.no_value.append((i, j))
            row.clear()
    return looks


def _of_ods(path: Path) -> Callable[[str], Looks]:
    sheets: dict[str, Looks] = {}
    looks, i = Looks(merged=[]), 0
    with ZipFile(path) as archive, archive.open("content.xml") as xml:
        for _, node in iterparse(xml):
            if node.tag.endswith("}table"):
                sheets[_plain(node)["name"]], looks, i = looks, Looks(merged=[]), 0
            elif node.tag.endswith("}table-row"):
                row, j = _plain(node), 0
                rows = range(i, i := i + int(row.get("number-rows-repeated", 1)))
                if row.get("visibility", "visible") != "visible":
                    looks.hidden += rows[:MOST_WORKBOOK_CELLS]
                for cell, has_text in [(_plain(each), len(each)) for each in node]:
                    columns = range(j, j := j + int(cell.get("number-columns-repeated", 1)))
                    if "value-type" in cell or "formula" in cell or has_text:
                        looks.reach(i - 1, j - 1)
                    if cell.get("value-type") == "percentage":
                        looks.percent += product(rows, columns)
                    if "formula" in cell and "value-type" not in cell and not has_text:
                        looks.no_value += product(rows, columns)
                    if (down := int(cell.get("number-rows-spanned", 1))) > 1:
                        looks.merged.append(((i - 1, j - 1), (i + down - 2, j - 1)))
                node.clear()
    return sheets.__getitem__


def _of_xls(path: Path) -> Callable[[str], Looks]:
    import xlrd

    book = xlrd.open_workbook(path, io.StringIO(), formatting_info=True, ragged_rows=True)
    percent = [_is_percent(book.format_map[style.format_key].format_str) for style in book.xf_list]
    sheets = {sheet.name: Looks() for sheet in book}
    for sheet, looks in zip(book, sheets.values()):
        looks.hidden = [i for i, row in sheet.rowinfo_map.items() if row.hidden]
        for i, row in enumerate(sheet.get_rows()):
            for j in (j for j, cell in enumerate(row) if cell.value != ""):
                looks.reach(i, j)
                if percent[row[j].xf_index]:
                    looks.percent.append((i, j))
    return sheets.__getitem__


def _is_percent(code: str | None) -> bool:
    return "%" in re.sub(r'"[^"]*"|\\.', "", code or "")  # A quoted % multiplies nothing.


def _column(reference: str) -> int:
    letters = reversed(reference.rstrip("0123456789"))
    return sum((ord(letter) - ord("A") + 1) * 26**k for k, letter in enumerate(letters)) - 1


def _plain(node: Element) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in node.items()}


READERS = {".xlsx": _of_xlsx, ".xlsm": _of_xlsx, ".ods": _of_ods, ".xls": _of_xls}
