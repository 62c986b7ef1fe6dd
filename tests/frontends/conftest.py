"""A real Chromium, for the tests of the web table."""

import os

import pytest
from playwright.sync_api import sync_playwright

from tests.support.browsing import PHONE
from tests.support.programs import program

NAMES = ("chromium", "chromium-browser", "google-chrome")
QUIET = ("background-networking", "component-update", "sync", "quic", "gpu")


@pytest.fixture(scope="module")
def browser():
    found = os.environ.get("MOTH_BROWSER") or program(*NAMES)
    with sync_playwright() as playwright:
        flags = ["--no-first-run", *(f"--disable-{each}" for each in QUIET)]
        yield playwright.chromium.launch(executable_path=found, args=flags)


@pytest.fixture
def visit(browser):
    contexts, faults = [], []

    def open_page(guest, device=PHONE, **options):
        contexts.append(browser.new_context(**device, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("request", lambda r: r.url.startswith(guest.url) or faults.append(r.url))
        page.goto(guest.url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
