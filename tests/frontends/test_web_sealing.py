"""Sealed dice at the web table, by its forms alone, as on a page without scripts."""

import os
import shutil
from pathlib import Path

from cli.render.results import SAMPLE_DICE
from cli.seats.remedies import packed
from ledger import Batch, Roll
from ledger.model.commands import Remedy
from ledger.proof.verification import checked_receipt
from tests.support.helpers import bodies, forging, unguarded

LEAP = {"what": "Leapt", "target": "4"}


def last_proof(moth):
    throws = [each["facts"].get("play", each)["facts"] for each in bodies(moth.path)]
    return [each["dice"] for each in throws if "dice" in each][-1].get("proof")


def remedy_in(page, text):
    return next(form for form in page.forms.values() if text in form.get("remedy", [""])[0])


def test_the_gm_seals_once_and_gets_the_receipt(moth, table):
    form, other_tab = table.gm.form("seal", "gm"), table.gm.form("seal", "gm")
    assert table.players["Pat"].post(form).status == 403
    for answer in (table.gm.post(form, "gm"), table.gm.post(form, "gm")):
        assert f"Post this receipt to your group. {moth('receipt').strip()}" in answer.text
    assert "sealed in the meantime" in table.gm.post(other_tab, "gm").text
    assert [each["number"] for each in moth.json("audit")["seals"]] == [4]


def test_a_form_from_before_the_seal_is_thrown_under_it(moth, table):
    pat = table.players["Pat"]
    form = pat.form("roll-2", **LEAP)
    assert "word" not in form
    moth("seal")
    assert "with no player's word" in pat.post(form).text
    assert last_proof(moth)["word"] == ""


def test_a_word_is_not_taken_under_a_seal_that_came_after_it(moth, table):
    pat = table.players["Pat"]
    moth("seal")
    worded, plain = pat.form("roll-2", word="pike", **LEAP), pat.form("roll-2", **LEAP)
    moth("seal")
    refused = pat.post(worded)
    assert (refused.status, "needs a new word" in refused.text) == (409, True)
    assert (refused.forms["roll-2"]["word"], refused.forms["roll-2"]["what"]) == ([""], ["Leapt"])
    assert pat.post(plain).status == 200


def test_a_word_that_cannot_count_is_refused_and_comes_back(moth, table):
    pat = table.players["Pat"]
    moth("seal")
    refused = pat.send("roll-2", word="<b>two words", **LEAP)
    assert (refused.status, refused.forms["roll-2"]["word"]) == (422, ["<b>two words"])
    refused = pat.send("roll-2", word="pike", dice="5", **LEAP)
    assert "No sealed throw would use the word" in refused.text
    assert pat.post(remedy_in(refused, "Roll")).status == 200
    assert last_proof(moth) is None


def test_without_the_secret_the_gm_gets_a_button_that_seals_again(moth, table):
    moth("seal")
    shutil.rmtree(Path(os.environ["MOTH_HOME"], "seals"))
    assert "Seal the dice again" not in table.players["Pat"].send("roll-2", **LEAP).text
    sealed = table.gm.post(remedy_in(table.gm.send("roll-2", **LEAP), "Seal"))
    assert moth("receipt").strip() in sealed.text
    table.players["Pat"].does("roll-2", word=" Pike ", **LEAP)
    assert last_proof(moth)["word"] == "pike"


def test_the_gm_types_a_players_word_for_a_reroll_and_a_late_roll(moth, table):
    moth("seal")
    moth("roll Ana Leapt --target 4")
    for form, page, typed in (
        ("correct-5-again", "event?n=5", {"word": "pike"}),
        ("roll-3-late", "late?after=3&who=3", {"word": "eel", **LEAP}),
    ):
        stored = table.gm.post(table.gm.does(form, page, **typed).forms[""], page)
        assert f"the word “{typed['word']}”" in stored.text
        assert last_proof(moth)["word"] == typed["word"]


def test_a_retry_is_in_the_audit_and_links_its_two_throws(moth, table):
    moth("seal")
    first = moth.json("roll Ana Leapt --target 4")["number"]
    moth("undo --yes")
    second = moth.json("roll Ana Leapt --target 4")["number"]
    pat = table.players["Pat"]
    audit = pat.get("audit").text
    assert "Retries: 1" in audit
    assert "One seal: 2 throws, none with a word, none missing." in audit
    for here, there in ((first, second), (second, first)):
        retry = pat.http.get(f"event?n={here}").text.split("Thrown again")[1].split("</div>")[0]
        assert f'event?n={there}"' in retry


def test_dice_in_a_preview_are_called_a_sample(table):
    button = packed(Remedy("", Batch([Roll(2, "Leapt", 4), Roll(3, "Ran", 4)])))
    assert SAMPLE_DICE in table.gm.post({"remedy": button}).text
    assert SAMPLE_DICE not in table.gm.does("undo", "gm").text


def test_a_ledger_that_fails_its_audit_is_not_sealed(moth, table):
    moth("roll Ana Leapt --target 4 --dice 1")
    form = table.gm.form("seal", "gm")
    with forging(moth.path) as events:
        events[3]["facts"]["dice"]["faces"] = [1, 1]
    assert "fails its audit, so the dice cannot be sealed" in table.gm.post(form, "gm").text
    with unguarded(moth.path) as db:
        db.execute("UPDATE events SET body = replace(body, 'Rang', 'Sang') WHERE number = 2")
    assert "The audit lists every problem" in table.gm.post(form, "gm").text
    assert len(bodies(moth.path)) == len(events)


def test_play_goes_on_during_the_audits_before_and_after_a_seal(moth, table, monkeypatch):
    def audit_during_play(path, number):
        table.players["Pat"].does("note-2", what="Meanwhile")
        return checked_receipt(path, number)

    monkeypatch.setattr("cli.web.sealing.checked_receipt", audit_during_play)
    assert "Post this receipt" in table.gm.does("seal", "gm").text
    assert [each["type"] for each in bodies(moth.path)[3:]] == ["note", "seal", "note"]
