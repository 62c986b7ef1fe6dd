"""A real browser, for the tests of the web table."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import Locator, sync_playwright

from tests.support.browsing import PHONE, only_in_chromium
from tests.support.programs import program

# The headless shell draws no window around each page, and so takes half the time.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
QUIET = ("background-networking", "component-update", "sync", "quic", "gpu")
LOST_STREAM = ("Firefox can’t establish a connection", "The connection to ")
"""Firefox reports these as it does a script's errors."""


@pytest.fixture(scope="session")
def script_errors():
    """What any page of any context has thrown, since the last test ended."""
    return []


@pytest.fixture(autouse=True)
def _no_script_error(script_errors):
    yield
    thrown = script_errors.copy()
    script_errors.clear()
    assert not thrown, "\n".join(thrown)


@pytest.fixture(scope="module")
def browser(script_errors):
    found = os.environ.get("MOTH_BROWSER") or program(*NAMES)
    with sync_playwright() as playwright, pytest.MonkeyPatch.context() as patch:
        launched = _launch(playwright, found)
        if launched.browser_type.name == "firefox":
            patch.setattr(Locator, "tap", Locator.click)  # There a tap does nothing.
        new_context = launched.new_context

        def note_error(thrown):
            if not thrown.error.message.startswith(LOST_STREAM):
                script_errors.append(_described(thrown.error))

        def watched_context(**options):
            if options.get("java_script_enabled") is False:
                only_in_chromium(launched, "turn scripts off")
            context = new_context(**options)
            context.on("weberror", note_error)
            return context

        launched.new_context = watched_context
        yield launched


def _launch(playwright, path):
    if "firefox" in Path(path).name.lower():
        # This channel speaks WebDriver BiDi, and so needs no patched build.
        return playwright.firefox.launch(channel="moz-firefox", executable_path=path)
    flags = ["--no-first-run", *(f"--disable-{each}" for each in QUIET)]
    return playwright.chromium.launch(executable_path=path, args=flags)


def _described(error):
    return f"Script error: {error.stack or error.message}"


@pytest.fixture
def visit(browser):
    contexts, faults = [], []

    def open_page(guest, device=PHONE, **options):
        contexts.append(browser.new_context(**device, **options))
        page = contexts[-1].new_page()
        page.on("request", lambda r: r.url.startswith(guest.url) or faults.append(r.url))
        page.goto(guest.url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
