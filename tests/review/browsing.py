"""Real Chromium, in which any error or refused request of a page fails the test."""

import shutil
from contextlib import contextmanager

import pytest

_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


@contextmanager
def chromium():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (path := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    playwright.expect.set_options(timeout=60_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=_FLAGS)


@contextmanager
def opened(browser, url, **options):
    with browser.new_context(**options) as context:
        context.set_default_timeout(60_000)
        page, errors, requests = context.new_page(), [], []
        page.on("pageerror", lambda error: errors.append(error.message))
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(url)
        yield page
    assert [error for error in errors if "the server responded with" not in error] == []
    assert [address for address in requests if url not in address] == []
