"""What a guest does in a browser."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESK = {"viewport": {"width": 1280, "height": 800}}
expect.set_options(timeout=30_000)


def only_in_chromium(browser, need):
    if browser.browser_type.name != "chromium":
        pytest.skip(f"only Chromium lets a test {need}")


@contextmanager
def next_page(page):
    """Wait for a form's answer. Firefox tells of no navigation when a script puts it in place."""
    page.evaluate("document.querySelector('main').dataset.left = ''")
    yield
    page.locator("main:not([data-left])").wait_for(state="attached")
    page.wait_for_load_state()


def press(page, name):
    with next_page(page):
        page.get_by_role("button", name=name, exact=True).click()


def write(page, label, text):
    page.get_by_role("textbox", name=label).fill(text)


def sees(text, *pages, within="#rows"):
    for page in pages:
        expect(page.locator(within)).to_contain_text(text)


def choose_move(page, title):
    """Open one of a character's moves, unless it leads already."""
    for closed in page.locator("[name=move]:not([open]) > summary", has_text=title).all():
        closed.click()
