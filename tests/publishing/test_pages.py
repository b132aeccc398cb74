"""What holds in every edition: its words, links and formulas. And what holds on paper."""

import io
import re
from urllib.parse import unquote

import numpy as np
import pytest
from bs4 import BeautifulSoup, SoupStrainer
from PIL import Image

from lessonkit.checker import Choice
from lessonkit.checker.feedback import solution_code
from regression_course import originals
from regression_course.publishing.export import pages
from regression_course.publishing.layout import style
from regression_course.publishing.lesson import exercise_in, parsed, starter
from regression_course.publishing.markup import to_html

from ..course import NUMBERS
from ..editions import MISSING, UNSTRETCHED, missing_controls
from .invented import code, invented, prose


def tree_of(path):
    return BeautifulSoup(path.read_bytes(), "html.parser", parse_only=SoupStrainer("main"))


@pytest.mark.parametrize("number", NUMBERS)
def test_no_edition_names_a_control_that_it_lacks(site, lessons, number):
    for edition in MISSING:
        page = (site / edition / lessons[number].page).read_bytes()
        assert missing_controls(edition, page) == [], edition


@pytest.mark.parametrize("number", NUMBERS)
def test_the_handout_has_no_answer_and_the_key_has_them_all(site, lessons, number):
    lesson = lessons[number]
    handout, key = (tree_of(site / edition / lesson.page) for edition in ("handout", "answers"))
    summaries = [summary.text for summary in handout.select("summary")]
    assert [text for text in summaries if re.search("Answer|Solution|Worked|Hint", text)] == []
    assert not handout.select(".gives-answer") and not key.select("details:not([open])")
    cells = [cell for cell in lesson.cells if "only-jupyter" not in cell.metadata.get("tags", [])]
    for cell in (cell for cell in cells if exercise_in(cell)):
        exercise = exercise_in(cell)
        place = key.select_one(f'[data-cell="{cell.id}"]')
        assert place.summary.text == "Solution"
        if not isinstance(exercise, Choice):
            solution = solution_code(exercise).strip()
            assert solution in place.text
            # What follows the exercise must not hold every line that its solution adds.
            below = handout.text.partition(starter(cell))[2]
            added = {line.strip().removeprefix("return ") for line in solution.splitlines()[1:]}
            added = [line for line in added if len(line) > 12 and line not in starter(cell)]
            assert not added or not all(line in below for line in added), exercise.name


def test_each_mark_takes_text_out_of_its_editions(tmp_path):
    lesson = invented(
        tmp_path,
        prose(
            'Always. <span class="only-jupyter">Menus.</span> <span class="only-live">Drag.</span>'
        ),
        prose("Kernels.", tags=["only-jupyter"]),
        code("finished = 1", tags=["gives-answer"]),
        prose("<details><summary>Answer</summary>\n\nFolded.\n\n</details>"),
        prose("<details><summary>Why?</summary>\n\nDepth.\n\n</details>"),
        code("name = 'mine.csv'", tags=["needs-jupyter"]),
    )
    files = pages([lesson], with_python=False)
    words = {"Always", "Menus", "Drag", "Kernels", "finished", "Folded", "Depth", "JupyterLab"}
    for edition, absent in {
        "web": [],
        "answers": ["Drag"],
        "handout": ["Drag", "finished", "Folded"],
    }.items():
        text = parsed(files[f"{edition}/{lesson.page}"].decode()).main.text
        assert {word for word in words if word not in text} == {"Menus", "Kernels", *absent}
    assert not [name for name in files if re.search("python|worker|exercises", name)]


@pytest.mark.parametrize("edition", MISSING)
def test_an_edition_stands_alone_with_its_glossary(site, edition):
    folder = site / edition
    texts = {path.name: path.read_text(encoding="utf-8") for path in folder.glob("*.html")}
    for name, text in texts.items():
        assert not re.search(r'src="(https?:)?//|<link[^>]*href="http', text)
        for link in re.findall(r'(?:href|src)="(?!data:|https:)([^"]*)"', text):
            file, _, anchor = link.partition("#")
            assert ".." not in file and (folder / (file or name)).is_file(), (name, link)
            if anchor and edition != "slides":
                assert f'id="{unquote(anchor)}"' in texts[file or name], (name, link)
    chinese = re.findall("[一-鿿]+", originals.glossary().read_text(encoding="utf-8"))
    assert chinese and all(term in texts["glossary.html"] for term in chinese)
    assert 'href="glossary.html"' in texts["index.html"]


def test_the_key_is_typeset_and_fits_on_paper(site, browser):
    page = browser.new_page(offline=True, viewport={"width": 658, "height": 900})  # A4's text
    page.emulate_media(media="print")
    for path in sorted(site.glob("answers/*.html")):
        page.goto(path.as_uri())
        page.evaluate("document.fonts.ready.then(() => {})")
        assert page.locator("script, merror").count() == 0
        assert page.evaluate("[...document.images].every(i => i.naturalWidth && i.alt)"), path
        assert page.evaluate("document.documentElement.scrollWidth") <= 658, path
        assert page.evaluate(UNSTRETCHED) == [], path
        page.evaluate("document.querySelectorAll('pre, code').forEach(e => e.remove())")
        assert not re.findall(r".*(?:\$|\\[a-z]+|\*\*).*", page.locator("main").text_content())
    page.close()


@pytest.mark.parametrize("name", ["index", "handout/index", "answers/02_least_squares"])
def test_axe_passes_the_paper_editions(site, browser, axe, name):
    page = browser.new_page(offline=True)
    page.goto((site / f"{name}.html").as_uri())
    assert axe(page) == []
    page.close()


@pytest.mark.parametrize("sheet", ["reading.css", "slides.css"])
def test_a_root_covers_its_fraction_in_the_font_that_we_ship(browser, sheet):
    page = browser.new_page(offline=True)
    formula = to_html(r"$$\sqrt{\frac{\sum (y - \hat y)^2}{n - 2}}$$")
    page.set_content(f"<style>{style(sheet)}</style><main>{formula}</main>")
    page.evaluate("document.fonts.load('1em Maths').then(() => {})")
    tools = page.context.new_cdp_session(page)
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    tools.send("CSS.enable")
    letter = tools.send("DOM.querySelector", {"nodeId": root, "selector": "mfrac mi"})
    [font] = tools.send("CSS.getPlatformFontsForNode", letter)["fonts"]
    assert font["isCustomFont"]

    def lowest_ink(hidden):
        page.add_style_tag(content=f"math * {{ visibility: visible; }} {hidden}")
        grey = Image.open(io.BytesIO(page.screenshot())).convert("L")
        return np.nonzero(np.asarray(grey) < 128)[0].max()

    whole = lowest_ink("")
    assert lowest_ink("mfrac, mfrac * { visibility: hidden !important; }") >= whole - 2
    page.close()


@pytest.mark.parametrize(
    "markdown, formulas, text",
    [
        (r"$a * b$ and $c * d$", 2, "a*b and c*d"),
        (r"It costs \$5, or `$x$`.", 0, "It costs $5, or $x$."),
        ("| $|r|$ |\n|---|\n| $1{,}000$ |", 2, "|r| 1,000"),
        ("$$a\n- b$$", 1, "a−b"),
        (r"$$a \qquad\qquad b$$", 2, "ab"),
        (r"$$\left(a \qquad b\right)$$", 1, "(ab)"),
        (r"$a < b$", 1, "a<b"),
    ],
)
def test_formulas_are_found_as_jupyter_finds_them(markdown, formulas, text):
    tree = parsed(f"<div>{to_html(markdown)}</div>")
    assert (len(tree.select("math")), " ".join(tree.text.split())) == (formulas, text)


def test_a_formula_keeps_its_full_stop_on_its_line():
    tree = parsed(to_html("It is $a$. So $b$ is too."))
    assert [part.text for part in tree.select(".unbroken")] == ["a."]
