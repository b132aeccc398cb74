import pytest
from playwright.sync_api import sync_playwright

from .lab import chromium


def pytest_addoption(parser):
    parser.addoption(
        "--complete",
        action="store_true",
        help="also test fresh installs, and fail where a missing tool would skip a test",
    )


@pytest.fixture(scope="session")
def unavailable(request):
    """Skips a test and says why, except in a complete run."""
    return pytest.fail if request.config.getoption("--complete") else pytest.skip


@pytest.fixture(scope="module")
def browser(unavailable):
    with sync_playwright() as playwright:
        path = chromium(playwright)
        if not path:
            unavailable("No Chromium. Put it on PATH, or set CHROMIUM to the program's path.")
        yield playwright.chromium.launch(executable_path=path)
