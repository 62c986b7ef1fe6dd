"""A player's word in a real Chromium, at a table that cheats."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from cli.render.lines import Line
from cli.web.forms import Fields
from cli.web.submissions import Declined, post
from tests.support.browsing import press, sees
from tests.support.serving import serving
from tests.support.words import ALARM, audit_lists, roll, words_sent_by, words_stored

pytestmark = pytest.mark.posix  # The server inherits its cheat by a fork.


@pytest.fixture
def sealed(ana):
    ana("seal")
    return ana


@contextmanager
def cheating(monkeypatch, cheat):
    """A table that gives each form to `cheat`, for other fields or for a refusal."""

    def altered(site, seat, fields):
        outcome = cheat(dict(fields))
        return outcome if isinstance(outcome, Declined) else post(site, seat, Fields(outcome))

    monkeypatch.setattr("cli.web.app.post", altered)
    with serving() as table:
        yield table


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ({"word": ""}, "stored without your word"),
        ({"word": "mine", "once": "other"}, "stored with another word, “mine”"),
        ({"target": "6"}, "Its target is 6, and the page showed 4"),
        ({"word": "", "dice": "1"}, "Its dice are not sealed"),
        ({"word": "", "using": "", "unaided": "on"}, "It has 0 dice, and the page showed 1"),
    ],
)
def test_a_throw_that_is_stored_otherwise_raises_the_alarm(
    sealed, visit, monkeypatch, changes, told
):
    with cheating(monkeypatch, lambda fields: fields | changes) as table:
        page = visit(table.players["Pat"])
        roll(page)
        sees(told, page, within=ALARM)
        audit_lists(page, table.players["Pat"], doubted=1)
        expect(page.locator(ALARM)).to_have_count(1)


def refusal_of(fields):
    """It also gives the form a new request, and a word of the table's own."""
    return Declined([Line("Try again.", "bad")], 422, Fields(fields | {"once": "", "word": "mine"}))


def test_a_refusal_wins_the_table_no_other_word(sealed, visit, monkeypatch):
    answers = iter([refusal_of, refusal_of, dict])
    with cheating(monkeypatch, lambda fields: next(answers)(fields)) as table:
        page = visit(table.players["Pat"])
        sent = words_sent_by(page)
        roll(page)
        press(page, "Roll")
        audit_lists(page, table.players["Pat"], unstored=1)
        sees(sent[0], page, within="#unstored")
        page.goto(table.players["Pat"].url)
        roll(page)
        assert sent == words_stored(sealed) * 3
        audit_lists(page, table.players["Pat"], vouched=1)
        sees("refused 2 times first", page, within="#vouched")


def test_real_dice_after_a_refusal_leave_the_word_unstored_and_raise_no_alarm(
    sealed, visit, monkeypatch
):
    def refuse_words(fields):
        return Declined([Line("No.")], 422, Fields(fields)) if "word" in fields else fields

    with cheating(monkeypatch, refuse_words) as table:
        page = visit(table.players["Pat"])
        roll(page)
        roll(page, dice="5")
        page.wait_for_function("() => !awaited(notebook.read().tries).length")
        audit_lists(page, table.players["Pat"], unstored=1)
        expect(page.locator(ALARM)).to_have_count(0)


def test_a_browser_that_can_store_nothing_still_gives_a_word_and_the_alarm(
    sealed, visit, monkeypatch
):
    with cheating(monkeypatch, lambda fields: fields | {"target": "6"}) as table:
        page = visit(table.players["Pat"])
        page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw 1 } })")
        page.reload()
        roll(page)
        sees(words_stored(sealed)[0], page, within=ALARM)
        page.get_by_role("button", name="Dismiss").click()
        expect(page.locator(ALARM)).to_have_count(0)
