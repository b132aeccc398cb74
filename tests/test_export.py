"""The exported pages, in Chromium with no network."""

import html
import os
import re
from pathlib import Path

import pytest

from lessonkit.checker.declarations import Choice
from lessonkit.checker.feedback import solution_code
from regression_course import originals
from regression_course.editions import CHECK, catalogue
from regression_course.export import export

from .course import NUMBERS, read


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    export(folder)
    return folder


@pytest.fixture
def pages(browser, site):
    """Each page in turn, opened offline."""

    def visit():
        page, requests = browser.new_page(offline=True), []
        page.on("request", lambda request: requests.append(request.url))
        for path in sorted(site.rglob("*.html")):
            page.goto(path.as_uri())
            yield path, page
        assert all(url.startswith(("file:", "data:")) for url in requests)
        page.close()

    return visit()


@pytest.mark.parametrize("number", NUMBERS)
def test_only_the_key_has_answers(site, number):
    name = f"{originals.find(number).stem}.html"
    handout, key = ((site / e / name).read_text(encoding="utf-8") for e in ("handout", "answers"))
    exercises = [catalogue()[n] for c in read(number).code for n, _ in CHECK.findall(c.source)]
    assert key.count("<summary>Solution") == len(exercises)
    assert not re.search("<summary>(Solution|Worked|Answer|Hint)|answers/", handout)
    for exercise in (each for each in exercises if not isinstance(each, Choice)):
        assert solution_code(exercise).strip() in html.unescape(re.sub("<[^>]*>", "", key))
    stored = originals.find(number).read_text(encoding="utf-8")
    assert key.count("<img") == handout.count("<img") == stored.count("<img")


def test_pages_are_typeset_linked_and_fit_on_paper(pages):
    for path, page in pages:
        assert page.locator("script, merror").count() == 0
        assert page.evaluate("[...document.images].every(i => i.naturalWidth && i.alt)")
        for link in page.evaluate("[...document.links].map(a => a.getAttribute('href'))"):
            assert link.startswith(("https:", "#")) or (path.parent / link.split("#")[0]).is_file()
        page.emulate_media(media="print")
        page.set_viewport_size({"width": 658, "height": 900})  # A4, less the margins
        assert page.evaluate("document.documentElement.scrollWidth") <= 658, path
        page.evaluate("document.querySelectorAll('pre, code').forEach(e => e.remove())")
        assert not re.findall(r".*(?:\$|\\[a-z]+|\*\*).*", page.locator("main").text_content())


def test_axe_finds_no_serious_violation(pages, unavailable):
    if "AXE_CORE" not in os.environ:
        unavailable("Set AXE_CORE to the path of axe.min.js, from npm's axe-core.")
    script = Path(os.environ["AXE_CORE"]).read_text(encoding="utf-8")
    for path, page in pages:
        page.evaluate(script)
        found = page.evaluate("axe.run({resultTypes: ['violations']}).then(r => r.violations)")
        serious = [v for v in found if v["impact"] in ("serious", "critical")]
        assert [(v["id"], v["nodes"][0]["html"]) for v in serious] == [], path


def test_another_page_of_the_same_name_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("my class page")
    with pytest.raises(ValueError, match="not from an earlier export"):
        export(tmp_path)
    assert (tmp_path / "index.html").read_text() == "my class page"
