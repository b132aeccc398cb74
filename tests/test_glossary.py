"""The glossary is in order, and sends the reader to lessons that use its terms."""

import re

from regression_course import originals

from .course import NUMBERS, read

TEXT = originals.glossary().read_text(encoding="utf-8")
ROWS = [line[2:-2].split(" | ") for line in TEXT.partition("## Terms")[2].strip().splitlines()[2:]]


def test_it_is_in_order_and_every_term_has_its_chinese():
    terms = [term for term, _, _, _ in ROWS]
    assert terms == sorted(set(terms), key=str.lower) and len(terms) > 100
    assert all(re.search("[\u4e00-\u9fff]", chinese) for _, chinese, _, _ in ROWS)
    assert "model-written" in TEXT


def test_each_term_is_in_the_lesson_that_it_names():
    prose = {number: read(number).prose.lower().replace("*", "") for number in NUMBERS}
    stems = {term: re.split(r", | \(", term.lower())[0].removesuffix("ing") for term, *_ in ROWS}
    places = [(term, number) for term, _, _, numbers in ROWS for number in numbers.split(", ")]
    assert [(term, number) for term, number in places if stems[term] not in prose[number]] == []
