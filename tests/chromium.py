"""Headless Chromium, for the tests of the map and the inspect page."""

import shutil
from contextlib import contextmanager

import pytest


@contextmanager
def chromium():
    playwright = pytest.importorskip("playwright.sync_api")
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    if not (program := next(found, None)):
        pytest.skip("the page's tests need Chromium on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=["--disable-gpu"])


@contextmanager
def watched_page(browser):
    """A tab whose pages must not fail, raise a dialog or ask for another file."""
    page, troubles = browser.new_page(viewport={"width": 1200, "height": 800}), []
    for event in ("pageerror", "dialog", "console"):
        page.on(event, lambda trouble: troubles.append(trouble))
    page.on("request", lambda r: r.is_navigation_request() or troubles.append(r.url))
    yield page
    page.close()
    assert not troubles
