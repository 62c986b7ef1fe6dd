"""What a guest does in a browser."""

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESK = {"viewport": {"width": 1280, "height": 800}}
expect.set_options(timeout=30_000)


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()


def write(page, label, text):
    page.get_by_role("textbox", name=label).fill(text)


def sees(text, *pages, within="#rows"):
    for page in pages:
        expect(page.locator(within)).to_contain_text(text)
