"""Shapes, dates, workbooks and limits: each file gives the right numbers, or a way to them."""

import copy
import datetime
import re
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from lessonkit.tables.errors import TableError
from lessonkit.tables.reading import read_table
from lessonkit.tables.table import Table

FILES = Path(__file__).parent / "files"
BODY = "1.5,10\n2.5,14\n4,19\n5.5,23\n7,31\n"
NAMED = "Ash,1.5,10\nElm,2.5,14\nFir,4,19\nOak,5.5,23\nYew,7,31\n"
POINTS = [[1.5, 10], [2.5, 14], [4, 19], [5.5, 23], [7, 31]]


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        (tmp_path / "t.txt").write_bytes(content.encode())
        return read_table(tmp_path / "t.txt", **options)

    return read


def points(table, x="x", y="y"):
    whole = table.complete(x, y)
    return np.c_[whole.numbers(x), whole.numbers(y)].tolist()


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n" + BODY + "Source: a survey\n",
        "x,y\n" + BODY + "\nSource,a survey\nThanks to all\n",
        "name,x,y\n" + NAMED + "\nSource: a survey, 2031\n",
        "x,y\n" + BODY + "\nslope,intercept\n3.6,4.5\n",
        "x,y\n" + BODY + "\nResults\nslope,intercept\n3.6,4.5\n3.7,4.4\n",
        "name,x,y\n" + NAMED + "\nplace,2030,2031\nNorth,5,6\nSouth,7,9\n",
        "x,y\n" + BODY.replace("4,19", "x,y\n4,19"),
        "x,y\n" + BODY.replace("4,19", "# the scale was reset, twice\n4,19"),
        "x,y\n" + BODY.replace("4,19", "Second day\n4,19"),
        "x,y\n" + BODY.replace("\n", "\n\n"),
        "x,y\n(cm),(kg)\n" + BODY,
        "x,y\nm/s,kPa\n" + BODY,
        "x,y\nfurlongs,firkins\n" + BODY,
        "name,x,y\n,cm,kg\n" + NAMED,
        "Survey\n,Size,\nname,x,y\n" + NAMED,
        "Site,North\nYear,2031\nRuns,5\n\nname,x,y\n" + NAMED,
        "Year,2031\nRuns,5\nx,y\n" + BODY,
        "# one, two\n" * 60 + "x,y\n" + BODY,
        "name,x,y\nBox,,7\n" + NAMED,
        "name,x,y\nBox,NA,NA\n" + NAMED,
        "x,y,,result,value\n" + BODY.replace("10", "10,,mean,4.1").replace("14", "14,,sd,2"),
        "x|y\n" + BODY.replace(",", "|"),
        "x y\n" + BODY.replace(",", "   ").replace("\n", " \n  "),
        "x y\n" + BODY.replace(",", " ").replace(".", ","),
        "# Made up in 2031 by the lab\n# x y\n" + BODY.replace(",", " "),
        "Results of the second run\n\nname x y\n" + NAMED.replace(",", " "),
        '"x" "y"\n' + re.sub(r"(\w{3}),", r'"\1 tree" ', NAMED).replace(",", " "),
        '"x"\t"y"\n' + re.sub(r"(\w{3}),", r'"\1"\t', NAMED).replace(",", "\t"),
        '"","x","y"\n' + "".join(f'"{k}",{x},{y}\n' for k, (x, y) in enumerate(POINTS, 1)),
        "x y\n" + "".join(f"{k} {x} {y}\n" for k, (x, y) in enumerate(POINTS, 1)),
        "name\tx\ty\n" + NAMED.replace(",", " 12\t", 1).replace(",", "\t"),
        "x,y\n" + BODY.replace("\n", "%\n"),
        "x,y\n" + BODY.replace(",", ",$"),
        *(f"x,y\n{gap},3\n{BODY}8,{gap}\n" for gap in ["?", "***", ".", ":", "..", "#DIV/0!"]),
    ],
)
def test_the_table_is_found_whatever_lies_around_it(read, text):
    assert points(read(text)) == POINTS


@pytest.mark.parametrize("first", ["Ash", "2031-05-01", "5 May 2031", "NA", "A1", "Total"])
def test_with_no_header_the_first_row_is_data(read, first):
    for title in ["", "Made-up trees\n"]:
        assert points(read(title + NAMED.replace("Ash", first)), "column 2", "column 3") == POINTS


@pytest.mark.parametrize(
    "header", ["place,2030,2031", ",1990,2030", "place,2030,later", "2030,2031"]
)
def test_years_can_be_names(read, header):
    names = header.split(",")
    assert points(read(f"{header}\n{NAMED if len(names) > 2 else BODY}"), *names[-2:]) == POINTS


def test_spaces_may_part_names_that_have_spaces_or_follow_a_title(read):
    body = BODY.replace(",", "   ")
    assert points(read(f"age (years)  top speed\n{body}"), "age (years)", "top speed") == POINTS
    assert points(read(f"Made up for this test\n{body}"), "column 1", "column 2") == POINTS


def test_a_list_of_names_may_have_a_title_and_a_number(read):
    assert list(read("Class 7B\n\nname\nMay\nJune\n007").text("name")) == ["May", "June", "007"]


def test_a_lone_column_of_names_may_have_commas(read):
    assert list(read("name\nOne, Student\nTwo, Student\n")["name"]) == [
        "One, Student",
        "Two, Student",
    ]


def test_a_world_bank_download(read):
    years, lines = (
        range(1990, 2030),
        ['"Data Source","Made up",', "", '"Updated","2031-01-02",', ""],
    )
    rows = [["Country Name", "Country Code", "Indicator Name", *years]]
    for k in range(30):
        values = [k * k + year / 8 if 1995 + k % 7 < year < 2029 else "" for year in years]
        rows.append([f"Land {k}, Rep.", f"L{k}", "Population, total", *values])
    lines += ["".join(f'"{cell}",' for cell in row) for row in rows]
    expected = [[k * k + 2010 / 8, k * k + 2020 / 8] for k in range(30)]
    assert points(read("\r\n".join(lines)), 2010, 2020) == expected


@pytest.mark.parametrize(
    "text, cause, way_out",
    [
        ("x,y\n" + BODY + "slope,intercept\n3.6,4.5\n", "another table", "skip_rows=[7, 8]"),
        ("x,y\n" + BODY + "\nx,y\n20.5,97\n3,4\n", "another table", "skip_rows=[8, 9, 10]"),
        ("x,y\n" + BODY + "\nBy kind\n3,14\n2,27\n", "another table", "skip_rows=[9, 10]"),
        ("a,b\n3.6,4.5\n\nx,y\n" + BODY, "another table", "header_row=4"),
        ("x,y\n" + BODY.replace("4,19", "lost,broken\n4,19"), "Row 4", "skip_rows=[4]"),
        ("x,y\n" + BODY.replace("4,19", "3,lost\n4,19"), "not a plain number", "skip_rows=[4]"),
        ("x,y\n" + BODY.replace("\n", ",0.5\n"), "3 cells", "row_names=False"),
        ("x,y\n" + NAMED, "3 cells", "row_names=True"),
        ("x,1.5,2.5,4,5.5,7\ny,10,14,19,23,31\n", "name of a row", "transpose=True"),
    ],
)
def test_doubt_stops_with_a_way_out_that_works(read, text, cause, way_out):
    with pytest.raises(TableError, match=f"{cause}.*{re.escape(way_out)}"):
        points(read(text))
    assert points(read(text, **eval(f"dict({way_out})"))) == POINTS


def test_a_first_row_that_could_be_either_is_asked_about(read):
    with pytest.raises(TableError, match="header_row=1 .* header_row=0"):
        read("lost,7\n" + BODY)
    assert list(read("lost,7\n" + BODY, header_row=0)["column 2"]) == [7, 10, 14, 19, 23, 31]


@pytest.mark.parametrize(
    "text",
    [
        "a;y\n1,5;1,017\n2,5;3",
        "a;y\n1.5;1.017\n2.5;980",
        'a,y\n1.5,"1,017"\n2,3',
        'a,y\n"1,5",1.017\n2,3',
        "a\ty\n1.5\t9.800\n2\t9.100",
        "a,y\n1,1.200\n2,850",
        "a;y\n1;1.017\n2;2.345\n3;2,5\n4;3.125",
    ],
)
def test_only_a_columns_own_cells_settle_its_decimal_mark(read, text):
    with pytest.raises(TableError, match="Row 2, column 'y'.*decimal="):
        read(text)["y"]


def test_columns_may_differ_in_their_marks(read):
    table = read("x;y\n1.5;1.250\n2.25;980", decimal=",")
    assert points(table) == [[1.5, 1250], [2.25, 980]]
    assert "y: '1.250' is read as 1250" in repr(table)


@pytest.mark.parametrize(
    "form",
    ["%Y-%m-%d", "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%m/%d/%y", "%d-%b-%y", "%d %B %Y",
     '"%b %d, %Y"', "%Y年%m月%d日", "%Y-%m-%dT%H:%M:%SZ", "%m/%d/%Y %I:%M %p", "%Y%m%d"],
)  # fmt: skip
def test_dates_are_days_since_the_earliest(read, form):
    days = [3, 0, 20, 45, 400]
    dates = [datetime.datetime(2031, 5, 1) + datetime.timedelta(day) for day in days]
    table = read("date,y\n" + "".join(f"{d:{form}},{k * k}\n" for k, d in enumerate(dates)))
    assert list(table.numbers("date")) == days
    assert table.label("date") == "date (days since 1 May 2031)"


@pytest.mark.parametrize(
    "cells, days",
    [
        (["2031-01", "2031-02", "2031-04"], [0, 31, 90]),
        (["Jan 2031", "Feb 2031", "Apr 2031"], [0, 31, 90]),
        (["2031-05-01 06:00", "NA", "2031-05-02 18:00"], [0.25, np.nan, 1.75]),
    ],
)
def test_months_and_times_of_day(read, cells, days):
    assert_array_equal(read("x,y\n" + "".join(f"{c},1\n" for c in cells)).numbers("x"), days)


def test_day_and_month_are_asked_about_only_if_the_column_leaves_them_open(read):
    text = "x,other\n01/02/2031,13/02/2031\n01/03/2031,14/02/2031\n"
    assert list(read(text).numbers("other")) == [0, 1]
    with pytest.raises(TableError, match='dates="dmy".*dates="mdy"'):
        read(text).numbers("x")
    assert [read(text, dates=order).numbers("x")[1] for order in ["dmy", "mdy"]] == [28, 1]
    for wrong in ["2031-02-30", "0001-01-01 00:00+05", "2031-02-28 25:00"]:
        with pytest.raises(TableError, match="Row 3.*not a date"):
            read(f"x,y\n2031-02-27,1\n{wrong},2\n2031-03-01,4").numbers("x")


@pytest.mark.parametrize(
    "names",
    [
        ["Student 1", "Student 2", "Student 10"],
        ["NA", "Total", "Mean", "Van der Student"],
        ["学生一", "学生二"],
    ],
)
@pytest.mark.parametrize(
    "form", ["{name}", "{k},{name}", "{name};s{k}@example.org", "{name}\t00{k}"]
)
def test_lists_of_names(read, names, form):
    header = re.sub(r"[^,;\t]*\{k\}.*?(?=,|$)", "other", form).format(name="name")
    lines = [form.format(name=name, k=k) for k, name in enumerate(names, 1)]
    assert list(read("\n".join([header, *lines])).text("name")) == names


def test_the_table_shows_both_ends_and_what_was_done(read):
    rows = "".join(f"{k},{k * k}\n" for k in range(100, 130))
    table = read(f"Squares\nx,y\n{rows}Source: made up\n", skip_rows=[4])
    for shown in [repr(table), table._repr_html_()]:
        assert all(part in shown for part in ["10000", "16641", "29 rows", "names are in row 2"])
        assert "row 4" in shown and "skip_rows" in shown and "row 33" in shown
    assert sorted(table.left_out.values()) == [[4], [33]]
    with pytest.raises(TableError, match="no row 40"):
        read(f"x,y\n{rows}", skip_rows=[40])


def test_tables_and_data_frames_turn_into_each_other(read):
    table = read("name,x,y\n" + NAMED)
    frame = pd.DataFrame(copy.deepcopy(table)[1:])
    assert list(frame) == ["name", "x", "y"] and frame.y.dtype == float and frame.name[0] == "Elm"
    assert points(Table({"x": frame.x, "y": frame.y[::-1]})) == POINTS[1:]


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_a_workbook_is_read_as_its_owner_sees_it(suffix):
    """The file has a hidden sheet, a cover sheet, percentages, a merged cell and a hidden row."""
    table = read_table(FILES / f"attendance.{suffix}")
    assert list(table.numbers("Attendance (%)")) == [54, 61.5, 78, 93, 7]
    assert list(table["Class size"]) == [20, 20, 20, 31, 31]
    assert list(table.numbers("Date")) == [0, 1, 2, 5, 6]
    assert list(table["Double"]) == [80, 104, 122, 176, 30]
    assert re.search("'Marks'.*'Draft'.*merged.*Hidden.*row 4", repr(table), re.DOTALL)
    assert read_table(FILES / f"attendance.{suffix}", sheet="Draft").columns == ["a", "b"]


def test_a_formula_with_no_stored_value_is_no_gap(tmp_path):
    book = openpyxl.Workbook()
    for row in [["x", "y"], [1, 2], [2, "=A3*2"], [4, 7]]:
        book.active.append(row)
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(TableError, match="Row 3, column 'y'.*no stored value"):
        points(read_table(tmp_path / "t.xlsx"))


@pytest.mark.parametrize("place", ["Z1048576", "XFD1048576", "XFD2000"])
def test_a_stray_cell_far_away_is_refused(tmp_path, place):
    book = openpyxl.Workbook()
    book.active["A1"], book.active[place] = "x", 1
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(TableError, match="spans .* the limit"):
        read_table(tmp_path / "t.xlsx")


@pytest.mark.parametrize("delimiter, mark", [(",", "."), (";", ","), ("\t", "."), (" ", ".")])
def test_a_long_file_follows_the_same_rules(read, delimiter, mark):
    values = np.random.default_rng(0).normal(50, 20, (20_000, 2)).round(2)
    rows = [["a", *row] for row in values.tolist()]
    rows[15_000][1], rows[16_000][0] = "NA", '"two\nlines"' if mark == "," else "b"
    values[15_000, 0] = 0
    lines = [["name", "x", "y"], *rows, ["Total", *values.sum(0).round(2)]]
    text = "\n".join(delimiter.join(map(str, line)) for line in lines).replace(".", mark)
    assert points(read(text)) == np.delete(values, 15_000, 0).tolist()
    with pytest.raises(TableError, match="Row 20003, column 'y'.*not a plain number"):
        points(read(f"{text}\na{delimiter}1{delimiter}lost", keep_totals=True))
    with pytest.raises(TableError, match="Row 20003 has 4 cells"):
        read(f"{text}\n{delimiter.join('a123')}")


def test_a_repeated_header_of_years_is_no_point(read):
    text = "2030,2031\n" + BODY.replace("4,19", "2030,2031\n4,19")
    assert points(read(text), 2030, 2031) == POINTS


def test_comments_above_spaces_are_no_rows(read):
    text = '# The 12" run\n# version 2 of 3\n' + BODY.replace(",", " ")
    assert points(read(text), "column 1", "column 2") == POINTS


@pytest.mark.parametrize("place", [3, 998, 999, 1000, 1001, 1400])
@pytest.mark.parametrize(
    "odd", ['"two\nlines",7,8', "", "# a remark, with, many, commas", "b,NA,8", 'b, "7",8', "b,7"]
)
def test_rows_keep_their_numbers_where_pandas_takes_over(read, place, odd):
    values = np.random.default_rng(place).uniform(10, 99, (1500, 2)).round(2).tolist()
    lines = [f"a,{x},{y}" for x, y in values]
    lines.insert(place, odd)
    if odd.endswith(('",7,8', '",8')):
        values.insert(place, [7, 8])
    table = read("name,x,y\n" + "\n".join(lines))
    assert points(table) == values and table.row_numbers[-1] == 1502


def test_an_empty_row_inside_the_table_is_mentioned(read):
    table = read("x,y\n" + BODY.replace("4,19", "\n4,19"))
    assert points(table) == POINTS and "below row 4, which is empty" in repr(table)


@pytest.mark.parametrize(
    "text, names_row, data",
    [
        ("name,x,y\n,2010,2020\n" + NAMED, 2, [2010, 2020]),
        ("name,x,y\nBox,1990,2000\n" + NAMED, 2, [1990, 2000]),
        ("Trees\nx,y\n1850,2100\n" + BODY, 3, [1850, 2100]),
    ],
)
def test_years_under_a_row_of_words_could_be_names_or_data(read, text, names_row, data):
    with pytest.raises(TableError, match=f"header_row={names_row} .* header_row={names_row - 1}"):
        read(text)
    assert points(read(text, header_row=names_row)) == POINTS
    assert points(read(text, header_row=names_row - 1)) == [data, *POINTS]


def test_a_first_row_with_its_units_typed_in_is_not_lost(read):
    with pytest.raises(TableError, match="Row 2 could be"):
        read("x,y\n1 kg,2 kg\n" + BODY)
    with pytest.raises(TableError, match="Row 2, column 'x'.*unit"):
        points(read("x,y\n1 kg,2 kg\n" + BODY, header_row=1))
    assert points(read("x,y\n1000 t,kg\n" + BODY)) == POINTS
    assert points(read(",Before,After\nname,2010,2020\n" + NAMED), 2010, 2020) == POINTS


@pytest.mark.parametrize("copies", [1, 300])
def test_years_may_head_a_second_table_with_no_empty_row_above_it(read, copies):
    text, row = f"name,x,y\n{NAMED * copies}place,2030,2031\nNorth,5,6\n", 5 * copies + 2
    with pytest.raises(TableError, match=rf"another table.*\[{row}, {row + 1}\].*keep_totals"):
        points(read(text))
    assert points(read(text, skip_rows=[row, row + 1])) == POINTS * copies
    assert points(read(text, keep_totals=True))[-2:] == [[2030, 2031], [5, 6]]


@pytest.mark.parametrize(
    "rows", ["2017,90\n2018,410\n2019,1900\n", "640,700\n1850,1855\n3100,4200\n"]
)
def test_data_that_passes_through_the_size_of_years_is_no_table(read, rows):
    assert len(points(read(f"x,y\n{rows}"))) == 3
