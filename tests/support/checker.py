"""The players' checker, opened from disk."""

import re
from contextlib import contextmanager

from tests.support.browsing import PHONE
from tests.support.checker_policy import CHECKER

JARGON = re.compile("hash|chain|original|salvage", re.IGNORECASE)
CLEAR = """pasted => {
    document.querySelector("#receipts").value = pasted;
    document.querySelector("#verdict").className = "";
}"""
VERDICT = """async () => {
    const verdict = document.querySelector("#verdict");
    for (let tries = 0; !verdict.className && tries < 6000; tries++)
        await new Promise(resolve => setTimeout(resolve, 10));
    return `${verdict.className}: ${verdict.textContent}`;
}"""


@contextmanager
def open_checker(browser):
    page, faults = browser.new_context(**PHONE).new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda r: r.url == CHECKER.as_uri() or faults.append(r.url))
    page.goto(CHECKER.as_uri())
    # With no script, each test would wait a minute for its verdict.
    assert not faults, f"docs/checker.html does not start. Run `make docs` after an edit. {faults}"
    yield page
    assert faults == []


def verdict_on(page, folder, backup, *receipts):
    """The verdict's tone and sentence."""
    file = folder / "given.jsonl"
    file.write_bytes(backup if isinstance(backup, bytes) else backup.encode())
    page.evaluate(CLEAR, "\n".join(receipts))
    page.set_input_files("#backup", file)
    verdict = page.evaluate(VERDICT)
    in_sight = page.inner_text("main")
    assert "What to do: " in in_sight
    assert not JARGON.search(in_sight), "That belongs under “How this works”."
    return verdict


def findings_of(page):
    """What the page says of a backup's faults, under “How this works”."""
    return page.text_content("#findings")
