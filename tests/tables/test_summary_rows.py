"""Summary rows are never fitted, and real rows that look like them stay."""

import ast
import re

import numpy as np
import pytest

from lessonkit.tables.errors import TableError
from lessonkit.tables.reading import read_table

STATISTICS = {
    "Total": np.sum,
    "Mean": np.mean,
    "Median": np.median,
    "Min": np.min,
    "Max": np.max,
    "SD": lambda values: np.std(values, ddof=1),
    "SE": lambda values: np.std(values, ddof=1) / np.sqrt(len(values)),
    "Count": len,
}
NAMES = ["Ash", "Birch", "Cedar", "Elm", "Fir", "Hazel", "Larch", "Oak", "Pine", "Rowan", "Yew"]


@pytest.fixture
def points(tmp_path):
    """The last two columns, once any advice is taken, and whether there was any."""

    def points(rows, cause="total or summary", **options):
        header = ["name", "x", "y"][-len(rows[-1]) :]
        lines = [",".join(map(str, row)) for row in [header, *rows]]
        (tmp_path / "t.csv").write_text("\n".join(lines), encoding="utf-8")
        try:
            table = read_table(tmp_path / "t.csv", **options).complete("x", "y")
            return np.c_[table.numbers("x"), table.numbers("y")].tolist(), bool(options)
        except TableError as doubt:
            assert not options and cause in str(doubt), lines
            advice = re.search(r"skip_rows=(\[.*?\])", str(doubt))[1]
            return points(rows, skip_rows=ast.literal_eval(advice))

    return points


def cases(random, count):
    x = random.integers(5, random.choice([40, 300, 90_000]), count)
    y = (random.lognormal(2, random.choice([0.3, 1]), count) + x / x.max()).round(2)
    return [[random.choice(NAMES), int(a), float(b)] for a, b in zip(x, y)]


def summary(label, rows, of_x="Total", of_y=None, digits=2):
    _, x, y = zip(*rows)
    return [label, round(STATISTICS[of_x](x), digits), round(STATISTICS[of_y or of_x](y), digits)]


def weighted(label, rows):
    _, x, y = zip(*rows)
    return [label, sum(x), round(np.average(y, weights=x), 2)]


def grouped(random, make, above=False):
    groups = [cases(random, random.integers(3, 7)) for _ in range(random.integers(2, 5))]
    rows = [row for g in groups for row in ([*make(g), *g] if above else [*g, *make(g)])]
    return [row for group in groups for row in group], rows


KINDS = {
    "sum": lambda label, rows: [summary(label, rows)],
    "rounded sum": lambda label, rows: [summary(label, rows, digits=0)],
    "sum and mean": lambda label, rows: [summary(label, rows, "Total", "Mean", 1)],
    "mean and sum": lambda label, rows: [summary(label, rows, "Mean", "Total")],
    "mean": lambda label, rows: [summary(label, rows, "Mean")],
    "sum, then mean": lambda label, rows: [summary(label, rows), summary("", rows, "Mean")],
}
LABELS = ["Total", "", "All regions", "Yhteensä", "合计", "Oak"]


def numbers_of(rows):
    return [row[-2:] for row in rows]


@pytest.mark.parametrize("place", ["foot", "apart", "top", "groups", "over groups", "and grand"])
@pytest.mark.parametrize("kind", KINDS)
def test_summaries_of_every_kind_and_place(points, kind, place):
    random = np.random.default_rng([*KINDS].index(kind))
    for label in LABELS:
        data = cases(random, random.integers(5, 30))
        extra = KINDS[kind](label, data)
        rows = {"foot": data + extra, "apart": [*data, [], *extra], "top": extra + data}.get(place)
        if not rows:
            make = lambda group: KINDS[kind](label, group)  # noqa: B023, E731
            data, rows = grouped(random, make, above=place == "over groups")
            rows += KINDS[kind](label, data) if place == "and grand" else []
        assert points(rows)[0] == numbers_of(data), rows


@pytest.mark.parametrize("seed", range(30))
def test_a_foot_of_statistics_in_any_order(points, seed):
    random = np.random.default_rng(seed)
    data, names = cases(random, random.integers(6, 30)), random.permutation([*STATISTICS])
    foot = [summary(name, data, name) for name in names[: random.integers(1, 7)]]
    assert points(data + foot)[0] == numbers_of(data)


@pytest.mark.parametrize("label", LABELS)
def test_a_total_beside_a_ratio_or_sorted_in_among_the_rest(points, label):
    random = np.random.default_rng(1)
    for _ in range(5):
        data = cases(random, random.integers(8, 30))
        assert points([*data, weighted(label, data)])[0] == numbers_of(data)
        assert points([*data[:4], summary(label, data), *data[4:]])[0] == numbers_of(data)


@pytest.mark.parametrize(
    "foot", [["Total", 900, 61], ["Average", 14, 6], ["Overall", 14, 5.1], ["Durchschnitt", 14, 6]]
)
def test_a_named_summary_that_is_out_of_date_is_asked_about(points, foot):
    data = [[name, 9 + k, 7.5 - k / 2] for k, name in enumerate(NAMES)]
    assert points([*data, foot]) == (numbers_of(data), True)


@pytest.mark.parametrize("statistic", ["Mean", "SD", "SE"])
def test_a_statistic_under_an_unknown_name(points, statistic):
    data = cases(np.random.default_rng(3), 12)
    assert points([*data, summary("Oak", data, statistic)])[0] == numbers_of(data)


def test_totals_of_groups_set_apart_at_the_foot(points):
    data = cases(np.random.default_rng(2), 12)
    rows = [*data, [], summary("North", data[::2]), summary("South", data[1::2])]
    assert points(rows, cause="another table")[0] == numbers_of(data)


FIBONACCI = [1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233]
LOOKALIKES = [
    *([[k, 2 * k] for k in range(1, n)] for n in range(4, 12)),
    *([[k, k * np.pi] for k in range(start, start + 4)] for start in (-1, 0, 1)),
    *([*map(list, zip(FIBONACCI[:n], FIBONACCI[1:]))] for n in range(3, 13)),
    *([*map(list, enumerate(FIBONACCI[:n], 1))] for n in range(3, 13)),
    *([[k, 2**k] for k in range(n)] for n in range(3, 14)),
    [[1, 1], [2, 2], [3, 3], [4, 6]],
    [[1, 100], [1, 100], [2, 200], [4, 400], [8, 800], [16, 1600]],
    [[10, 1.5], [20, 2.25], [30, 3.125], [40, 4], [50, 4.75]],
    [[10, 1.52], [30, 3.48], [20, 2.5], [45, 4.1], [50, 4.75], [12, 1.9]],
    [["Shell", 380, 86], ["Total", 260, 101], ["BP", 240, 67], ["Eni", 130, 32]],
    [["BP", 240, 67], ["Eni", 130, 32], ["Shell", 380, 86], ["Total", 260, 141]],
    [["Total", 410, 101], ["Shell", 380, 86], ["BP", 240, 67], ["Eni", 130, 32]],
    [["Ann", 4, 61], ["Bo", 7, 70], ["Min", 5, 58], ["Cy", 2, 49], ["Max", 9, 88]],
    [["good", 8, 9], ["average", 5, 6], ["poor", 1, 3], ["good", 9, 7], ["average", 6, 5]],
    [["Up", 96, 8.3], ["Total Recall", 113, 7.5], ["Mean Girls", 97, 7.1], ["Jaws", 124, 8.1]],
    [["Elm", 4, 61], ["All Rio Grande", 7, 70], ["Oak", 5, 52], ["Fir", 2, 49], ["Yew", 9, 88]],
    [["A", 3, 10], ["", 5, 14], ["", 8, 19], ["B", 2, 7], ["", 4, 15], ["", 9, 21]],
]


@pytest.mark.parametrize("rows", LOOKALIKES)
def test_rows_that_only_look_like_summaries_stay(points, rows):
    assert points(rows) == (numbers_of(rows), False)


@pytest.mark.parametrize("most", [3, 6, 10, 21, 100])
def test_small_whole_numbers_lose_no_row_and_are_seldom_asked_about(points, most):
    random, asked = np.random.default_rng(most), []
    for count in random.integers(3, 16, 100):
        x, y = random.integers(0, most, (2, count))
        rows = np.c_[x, y if count % 3 else (2.54 * x).round(2)].tolist()
        kept, was_asked = points(rows)
        assert was_asked or kept == rows
        asked += [rows] if was_asked else []
    assert len(asked) <= 1, asked


def test_a_second_table_with_no_names_is_asked_about(tmp_path):
    file, main = tmp_path / "two.csv", "site,staff,rate\nA,12,6.1\nB,15,4.9\nC,9,7.2\nD,20,3.1\n"
    file.write_text(f"{main}\nrent,900,1.5\nfuel,240,2.5\n")
    with pytest.raises(ValueError, match=r"another table.*skip_rows=\[7, 8\]"):
        read_table(file)["staff"]
    assert list(read_table(file, skip_rows=[7, 8])["staff"]) == [12, 15, 9, 20]
    file.write_text(f"{main}\nE,17,4.4\nF,22,2.9\n")
    assert list(read_table(file)["staff"]) == [12, 15, 9, 20, 17, 22]
    file.write_text("age,height\n4,103\n5,101\n6,116\n7,121\n\n9,135\n12,149\n")
    assert list(read_table(file)["age"]) == [4, 5, 6, 7, 9, 12]


def test_the_way_to_join_two_blocks_works(tmp_path):
    file = tmp_path / "two.csv"
    file.write_text("x,y\n12,6.1\n15,4.9\n9,7.2\n20,3.1\n\n900,1.5\n240,2.5\n")
    with pytest.raises(ValueError, match=r"one table, give skip_rows=\[6\]"):
        read_table(file)["x"]
    assert list(read_table(file, skip_rows=[6])["x"]) == [12, 15, 9, 20, 900, 240]


@pytest.mark.parametrize("seed", range(25))
def test_a_mean_rounded_like_the_data_under_an_ordinary_name(points, seed):
    random = np.random.default_rng(seed)
    count = random.choice([6, 10, 20])
    x, y = random.integers(8, 60, count), random.uniform(2, 9, count).round(1)
    data = [["Elm", *pair] for pair in zip(x.tolist(), y.tolist())]
    mean = ["Firm", round(x.mean()), y.mean().round(1)]
    total = ["Firm", x.sum(), np.average(y, weights=x).round(1)]
    for rows in ([*data, mean], [mean, *data], [*data, total]):
        assert points(rows)[0] == numbers_of(data), rows


@pytest.mark.parametrize("labels", [("Total", "Mean", "Max"), ("Oak", "Oak")])
def test_the_foot_of_a_long_table(points, labels):
    data = cases(np.random.default_rng(4), 3000)
    foot = [summary(label, data, name) for label, name in zip(labels, ["Total", "Mean", "Max"])]
    assert points(data + foot)[0] == numbers_of(data)


def test_a_halving_series_has_no_total(points):
    rows = [[k, round(7.5 / 2**k, 1)] for k in range(20)]
    assert points(rows) == (rows, False)


def test_the_world_bank_s_groups_are_no_countries(tmp_path):
    codes = ["ABW", "AFE", "AFG", "CHI", "EUU", "FRA", "KEN", "WLD", "XKX", "ZAR"]
    lines = [f"Place {k},{code},{k * k + 0.5},{40 - k**1.5:.2f}" for k, code in enumerate(codes)]
    (tmp_path / "t.csv").write_text("\n".join(["Country Name,Country Code,2030,2031", *lines]))
    table = read_table(tmp_path / "t.csv")
    assert list(table["Country Code"]) == ["ABW", "AFG", "CHI", "FRA", "KEN", "XKX", "ZAR"]
    assert table.left_out == {"a group of countries": [3, 6, 9]}
    assert len(read_table(tmp_path / "t.csv", keep_totals=True)) == 10


@pytest.mark.parametrize("count", [6, 1000])
def test_subtotals_of_groups_of_any_size(points, count):
    random = np.random.default_rng(count)
    groups = [cases(random, size) for size in np.resize([4, 6, 1, 9, 2], count)]
    rows = [row for k, g in enumerate(groups) for row in [*g, summary(f"Area {k} total", g)]]
    assert points(rows)[0] == numbers_of([row for group in groups for row in group])
