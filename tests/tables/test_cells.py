"""Separators, encodings and numbers as people save them."""

import codecs
import json
import re
import zipfile

import numpy as np
import openpyxl
import pytest
from numpy.testing import assert_array_equal
from pytest import approx

from helpers import Table, datasets, least_squares, read_table
from lessonkit.tables import reading
from lessonkit.tables import workbook as workbooks

CLEAN = "diameter,price\n6,7\n8,9\n10,13\n14,17.5\n18,18\n"
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "my data.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, **options)

    return read


def workbook(path, rows):
    book = openpyxl.Workbook()
    sheet = book.create_sheet("Prices")
    for row in rows:
        sheet.append(row)
    book.save(path)
    return path


def assert_pizza(table):
    assert_array_equal(table[["diameter", "price"]], datasets.pizza())


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        EUROPEAN,
        CLEAN.replace(",", "\t"),
        EUROPEAN.replace(";", "\t"),
        CLEAN.replace("17.5", '"17,5"'),
        CLEAN.replace(",", " , ").strip(),
        '"' + CLEAN.strip().replace(",", '","').replace("\n", '"\n"') + '"',
        "\n,\n" + CLEAN.replace("\n", "\n,\n\n"),
        "," + CLEAN.replace(",", ",,").replace("\n", ",,\n,"),
        "Pizza prices\n\n" + CLEAN,
        "Pizza, spring, by the slice\nYear,2024\n" + CLEAN,
        "Exported,today\n" + CLEAN,
        "sep=;\nPizzas, 2024\n" + EUROPEAN,
        CLEAN.replace("diameter,price", " DIAMETER ,Price\u00a0"),
        CLEAN.replace("price", "price,note,note").replace("9", '9,"a;b,\nc",12 kg'),
    ],
)
def test_everyday_spellings_read_like_the_clean_file(read, text, ending):
    assert_pizza(read(text.replace("\n", ending)))


@pytest.mark.parametrize(
    "names, encoding",
    [
        (names, encoding)
        for names in [
            ("Größe", "Preis €"),
            ("diamètre", "coût"),
            ("temp °C", "µm"),
            ("tamaño", "precio"),
        ]
        for encoding in ["utf-8", "utf-8-sig", "utf-16", "cp1252"]
    ]
    + [
        (names, encoding)
        for names in [("直径", "价格"), ("零件数", "加工时间（小时）"), ("身高", "体重")]
        for encoding in ["utf-8", "utf-16", "gbk"]
    ],
)
def test_encodings(read, names, encoding):
    table = read(CLEAN.replace("diameter,price", ",".join(names)).encode(encoding))
    assert table.columns == list(names) and table[names[1]][3] == 17.5


def test_another_encoding_can_be_named(read):
    content = CLEAN.replace("price", "цена").encode("koi8-r")
    assert read(content, encoding="koi8-r").columns[1] == "цена"
    assert_pizza(read(codecs.BOM_UTF8 + CLEAN.encode(), encoding="utf-8"))
    for wrong in ["utf-8", "klingon"]:
        with pytest.raises(ValueError, match=wrong):
            read(content, encoding=wrong)


@pytest.mark.parametrize(
    "text, options, values",
    [
        ("a;b\n1;1,017\n2;2,5", {}, [1.017, 2.5]),
        ("a;b\n1;1.017\n2;2,5", {}, [1017, 2.5]),
        ('a,b\n1,"1,017"\n2,"1,200,300"', {}, [1017, 1200300]),
        ('a,b\n1,"12,34,567"\n2,"−3"', {}, [1234567, -3]),
        ("a,b\n1,1.017\n2,3", {}, [1.017, 3]),
        ("a;b\n1;1,017\n2;3", {"decimal": "."}, [1017, 3]),
        ("a;b\n1;1 017,5\n2;−3E-2", {}, [1017.5, -0.03]),
        ("a,b\n1,n/a\n2,\n3,NA\n4\n5,7", {}, [np.nan] * 4 + [7]),
        ("a,b,c\nAsh,,n/a\nElm,2,3\nOak,4,5", {}, [np.nan, 2, 4]),
        ("kind,b\naverage,1\ngood,9\naverage,2", {}, [1, 9, 2]),
        ("a,b\n1,1\n2,2\n3,3\n4,6", {}, [1, 2, 3, 6]),
        ("a,b\n1,1\n2,2\nTotal,3", {"skip_rows": [4]}, [1, 2]),
        ("a,b\nBP,1\nTotal,3", {"keep_totals": True}, [1, 3]),
        ("name,b,2020\nA,1,2\nB,3,4", {}, [1, 3]),
    ],
)
def test_what_the_file_settles_is_read(read, text, options, values):
    assert_array_equal(read(text, **options)["b"], values)


@pytest.mark.parametrize(
    "text, message",
    [
        ("a;b\n1;1,017\n2;3", "Row 2, column 'b': '1,017' could hold .* decimal="),
        ("a;b\n1;1.017\n2;3", "Row 2, column 'b': '1.017' could hold"),
        ("a;b\n1;2,5\n2;3.5", "Row 3, column 'b': '3.5' does not fit"),
        ("Title\n\na,b\n1,2\n2,three\n3,4", "Row 5, column 'b': 'three' is not a plain number"),
        ("a,b\n1,2 kg\n2,3 kg", "Row 2, column 'b': '2 kg'"),
        ("a,b\n1,5%\n2,0.3\n4,7%", "Row 3, column 'b'.*percent"),
        ("a,b\n1,2\n2,1_000", "Row 3, column 'b'"),
        ("a,b\n1,2\n2,inf", "Row 3, column 'b'"),
        ("a,b\n1,2\n2,1e999", "Row 3, column 'b'.*too large"),
        ("a,b\n1,2\n2,3\n5,4\n8,9", r"total or summary in row 5.*skip_rows=\[5\]"),
        ("a,b\n1,2\n2,x\n3,4\n4,tbc\n5,1", r"Row 3.*skip_rows=\[3, 5\]"),
        ('a,b\n1,672\n2,"1,399"', r'1399, give decimal="\.".*1.399 \(between 1 and 2\)'),
        ("a,b\n1,5\n2,2024-01-31", "Row 3, column 'b'.*date"),
        ("a,bb\n1,2", "Did you mean 'bb'"),
        ("a,B (square metres)\n1,2", r"Did you mean 'B \(square metres\)'"),
        ("b,a,b\n1,2,3", "columns 1 and 3 are each called 'b'"),
        ("a,b\n1,2\n2,3,5", "Row 3 has 3 cells"),
        ('a,b,c\n1,2,"x\n2,3,y', 'Row 2 has a stray or unclosed "'),
        ("a,c\n1,2", r"no column 'b'. The table has \['a', 'c'\]"),
        ("a,b\n", "no rows of data"),
        ("", "no rows of data"),
    ],
)
def test_what_is_in_doubt_is_named(read, text, message):
    with pytest.raises(ValueError, match=message):
        read(text)["b"]


AREAS, RENTS = [31, 44, 52, 38, 70, 61, 85], [672, 810, 905, 700, 1190, 1020, 1399]
FLATS = [[f"flat {k}", *pair] for k, pair in enumerate(zip(AREAS, RENTS))]


def summary(label, statistic):
    return [label, statistic(AREAS), statistic(RENTS)]


def flats(read, rows, **options):
    table = read("\n".join(",".join(map(str, row)) for row in [["name", *"ab"], *rows]), **options)
    return table.complete("a", "b")[["a", "b"]]


@pytest.mark.parametrize(
    "rows",
    [
        [*FLATS, summary("Total", sum), summary("Average", np.mean)],
        [*FLATS, summary("", sum), summary("", np.mean)],
        [*FLATS, summary("", np.mean)],
        [*FLATS, summary("All flats", sum), ["Source: a survey"]],
        [*FLATS, ["", np.mean(AREAS), sum(RENTS)]],
        [*FLATS, [], summary("Min", min), summary("Max", max), summary("Std dev", np.std)],
        [*FLATS, ["Median", 50, 950]],
        [*FLATS, summary("Median:", np.median), summary("Count", len)],
        [*FLATS, summary("St. dev.", lambda v: round(np.std(v, ddof=1), 1))],
        [*FLATS[:2], ["Leeds total", 75, 1482], *FLATS[2:], ["York total", 306, 5214]],
    ],
)
def test_summary_rows_are_left_out_or_the_advice_works_first_time(read, rows):
    try:
        table = np.array(flats(read, rows))
    except ValueError as doubt:
        advised = json.loads(re.search(r"skip_rows=(\[.*?\])", str(doubt))[1])
        table = flats(read, rows, skip_rows=advised)
    assert_array_equal(table, np.c_[AREAS, RENTS])


@pytest.mark.parametrize("name", ["Max", "Min", "Total Recall", "Summer", "N"])
def test_a_name_that_sounds_like_a_summary_is_data(read, name):
    assert len(flats(read, [*FLATS[:-1], [name, 50, 950], FLATS[-1]])) == 8


def test_ordinary_small_tables_are_not_taken_for_summaries(read):
    random = np.random.default_rng(0)
    for count in random.integers(3, 30, 300):
        rows = [["row", k, value] for k, value in enumerate(random.integers(-5, 20, count), 10)]
        assert len(flats(read, rows)) == count


@pytest.mark.parametrize("cell, cause", [("0:25:10", "a time"), ("yes", "write 1 and 0")])
def test_a_column_that_must_be_numbers_says_what_it_holds(read, cell, cause):
    table = read(f"km,2020,b\n5,1,{cell}\n7,2,{cell}", header_row=1)
    assert list(table.complete(2020).numbers(2020)) == [1, 2]
    with pytest.raises(ValueError, match=f"Row 2, column 'b'.*{cause}") as refusal:
        table.numbers("b")
    assert refusal.value._render_traceback_() == [str(refusal.value)]


def test_a_cover_sheet_is_passed_over(tmp_path):
    book = openpyxl.load_workbook(workbook(tmp_path / "p.xlsx", [["a", "b"], [1, 2]]))
    for note in (["Prices in 2024"], ["From the menu"], ["Version", 2]):
        book.active.append(note)
        book.save(tmp_path / "p.xlsx")
        assert list(read_table(tmp_path / "p.xlsx")["b"]) == [2]


@pytest.mark.parametrize("place", range(1, 7))
def test_a_repeated_header_costs_no_rows(read, place):
    lines = CLEAN.splitlines()
    lines.insert(place + 1, lines[0])
    assert_pizza(read("\n".join(lines)))


def test_a_file_with_no_header_loses_no_row(read):
    assert_array_equal(read(CLEAN.partition("\n")[2])["column 1"], [6, 8, 10, 14, 18])


@pytest.mark.parametrize("seed", range(30))
def test_random_numbers_survive_the_trip(read, seed):
    random = np.random.default_rng(seed)
    values = (random.normal(size=(9, 3)) * 10.0 ** random.integers(-3, 7, 3)).round(4)
    delimiter, mark = [(",", "."), (";", ","), ("\t", ","), (";", "."), ("\t", ".")][seed % 5]
    rows = [delimiter.join(f"{v:.4f}".replace(".", mark) for v in row) for row in values]
    assert_array_equal(read("\n".join([delimiter.join("abc"), *rows])), values)


def test_missing_rows_are_counted_and_dropped(read):
    table = read("a,b,note\n1,2,\n2,n/a,1 kg\n\n3,5,\n,6,")
    assert list(table.missing()["missing"]) == [1, 1, 3]
    assert list(table.complete("a", "b").row_numbers) == [2, 5]
    with pytest.raises(ValueError, match=r"y\[1\] is missing"):
        least_squares([1, 2, 3, 4], table["b"])


def test_a_workbook(tmp_path):
    rows = [["Pizzas"], [], [None, "Diameter", "Price "], [None, 6, 1.017], [None, "8", "2,5"]]
    path = workbook(tmp_path / "p.xlsx", [*rows, [None, "ten", None]])
    assert_array_equal(read_table(path)["price"], [1.017, 2.5, np.nan])
    with pytest.raises(ValueError, match="Row 6, column 'Diameter'"):
        read_table(path, sheet="Prices")["diameter"]
    with pytest.raises(ValueError, match="The file has .*Prices"):
        read_table(path, sheet="Costs")


def test_a_wrong_path_says_what_is_there(tmp_path):
    (tmp_path / "pizza.csv").write_text(CLEAN)
    (tmp_path / "pizza.xlsx").write_text(CLEAN)
    with pytest.raises(FileNotFoundError, match="has: pizza.csv"):
        read_table(tmp_path / "data" / "piza.csv")
    with pytest.raises(ValueError, match="cannot be read as a workbook"):
        read_table(tmp_path / "pizza.xlsx")


def test_size_limits(tmp_path, monkeypatch, read):
    for text, limit in [("1,2\n" * 3_000_001, "rows"), ("1," * 20_001, "columns")]:
        with pytest.raises(ValueError, match=f"{limit}, and the limit"):
            read(text)
    with pytest.raises(ValueError, match="cells, and the limit"):
        read("1,2\n" * 30_000 + "1," * 1000)
    for module in (reading, workbooks):
        monkeypatch.setattr(module, "MOST_BYTES", 1_000_000)
    with pytest.raises(ValueError, match="limit is 1,000,000"):
        read(CLEAN * 30_000)
    with zipfile.ZipFile(tmp_path / "packed.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 2_000_000)
    with pytest.raises(ValueError, match="unpacks to 2,000,000"):
        read_table(tmp_path / "packed.xlsx")


def test_a_table_shows_text_as_text_and_keeps_its_own_data(read):
    table = read("<b>a</b>,b\n<script>,1\nx,2")
    assert "<b>" not in table._repr_html_() and "&lt;script&gt;" in table._repr_html_()
    table["b"][0] = 99
    assert table["b"][0] == 1
    assert repr(Table({"d": [0.1, 0.2, -0.3]}, sums=True)).endswith("Σ = 0")


def test_the_shipped_data_is_whole():
    sets = [datasets.anscombe(), datasets.galton(), datasets.penguins(), datasets.co2()]
    assert list(map(len, sets)) == [11, 898, 344, 741]
    for k in "1234":
        fit = least_squares(sets[0][f"x{k}"], sets[0][f"y{k}"])
        assert fit.coefficients == approx([0.5, 3], abs=0.003)


def test_a_column_is_found_by_what_a_keyboard_can_type():
    table = Table({"Area (m²)": [30, 45], "面积（米）": [1, 2]})
    assert_array_equal(table["area (m2)"], [30, 45])
    assert_array_equal(table["面积(米)"], [1, 2])
