import os
import shutil
from pathlib import Path

import pytest
from filelock import FileLock

from regression_course import originals
from regression_course.publishing.export import export
from regression_course.publishing.lesson import read


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The whole course, exported once however many processes share the tests."""
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent
    with FileLock(shared / "site.lock"):
        if not (shared / "site/index.html").exists():
            export(shared / "site", with_python=bool(shutil.which("npm")))
    return shared / "site"


@pytest.fixture(scope="session")
def lessons():
    return {originals.number(path): read(path) for path in originals.lessons()}


@pytest.fixture(scope="session")
def axe(unavailable):
    """Gives what axe-core finds to be serious on a page."""
    if "AXE_CORE" not in os.environ:
        unavailable("Set AXE_CORE to the path of axe.min.js, from npm's axe-core.")
    script = Path(os.environ["AXE_CORE"]).read_text(encoding="utf-8")

    def violations(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(script)
        options = {"resultTypes": ["violations"], "preload": False}
        found = page.evaluate("options => axe.run(options).then(r => r.violations)", options)
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        return [(each["id"], each["nodes"][0]["html"][:200]) for each in serious]

    return violations
