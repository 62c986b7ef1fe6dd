"""The checker's own code for sealed dice, against the format's vectors and against the audit."""

import json
import random
import re
import shutil
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from ledger import Campaign, Roll
from ledger.sealing import secret_files
from ledger.sealing.links import chain_from, faces_of
from tests.support.backups import receipt_in, rechained
from tests.support.checker import open_checker, verdict_on
from tests.support.helpers import bodies, forging, unguarded

SECRET = bytes(range(32))
FINDINGS = """async text => {
    const { header, lines } = await readBackup(new File([text], "backup"));
    return checkSeals(checkChain(header, await hashedRows(lines, () => {})), () => {});
}"""
CLIMB = "challenge Bo Climbed"
FIRST, SECOND, DEATH = 7, 8, 9


@pytest.fixture(scope="module")
def page(browser):
    with open_checker(browser) as opened:
        yield opened


@pytest.fixture
def sealed(moth):
    """The seal is @6. @7 and @8 spend links 1 and 2, and the death @9 links 3 and 4."""
    moth.play("""
        init Test
        join Ana --player Pat --moment "Rang the bell"
        join Bo --player Sam --tokens 40
        roll Ana Swam --target 4 --dice 6
    """)
    moth("seal")
    moth(f"{CLIMB} --word pike")
    moth(CLIMB)
    moth("die Ana Drowned --story --word 42")
    return moth


def backup_as_it_is(moth):
    """`moth backup` gives none of a ledger that fails its audit."""
    with closing(sqlite3.connect(moth.path)) as db:
        return rechained(body for (body,) in db.execute("SELECT body FROM events ORDER BY number"))


@pytest.fixture
def agreed(page, sealed):
    """The forged events and the seals, having checked that the page and the audit give the same."""

    def run():
        audit = json.loads(sealed.run("audit --json").out)
        backup = backup_as_it_is(sealed)
        if audit["intact"]:
            (sealed.folder / "out.jsonl").unlink(missing_ok=True)
            sealed("backup out.jsonl")
            backup = (sealed.folder / "out.jsonl").read_text()
        found = page.evaluate(FINDINGS, backup)
        forged = [each["number"] for each in found["forged"]]
        assert forged == sorted(problem["number"] for problem in audit["problems"])
        assert found["seals"] == audit["seals"]
        verdict = verdict_on(page, sealed.folder, backup, receipt_in(backup, 1))
        assert verdict.startswith("bad: The sealed dice were tampered with") == bool(forged)
        assert verdict.startswith("bad") != audit["intact"]
        if found["seals"]:
            remarks = page.locator("#seals > div li").all_inner_texts()
            words = ["Sealed dice", page.locator("#seals > p").inner_text(), *remarks]
            words.append(page.locator("#seals > small").inner_text())
            assert f"{' '.join(words)} Open disputes" in " ".join(sealed.run("audit").out.split())
            assert verdict.startswith("good") != any([forged, remarks, audit["gaps"]])
        return forged, found["seals"]

    return run


def whys(seal):
    return [(each["number"], each["why"]) for each in seal["irregular"]]


def dice_of(events, number, side="dice"):
    return events[number - 1]["facts"][side]


def throw_again(dice, index=None, word=None):
    """As a GM who has the secret could."""
    proof = dice["proof"]
    index, word = index or proof["index"], proof["word"] if word is None else word
    link = secret_files.load(proof["anchor"]).links[index]
    proof.update(index=index, link=link.hex(), word=word)
    dice["faces"] = faces_of(link, word, len(dice["faces"]))


def test_the_arithmetic_gives_the_formats_vectors(page):
    def earlier(link, steps):
        return page.evaluate("given => earlierLink(...given)", [link, steps])

    def faces(*given):
        return page.evaluate("given => facesOf(...given)", list(given))

    second = earlier(SECRET.hex(), 9998)
    first = earlier(second, 1)
    assert first == "ce3856354dfb5cdfba4299f6ad467abc1fb935b8ee3fdfde2f9b41ee48db4095"
    assert earlier(first, 1) == "0941efbe0559aba276cb23d0064518639a79d628d953948c4e29668dca3a475c"
    assert faces(first, "", 5) == [3, 3, 3, 5, 5]
    assert faces(first, "pike", 5) == [1, 2, 6, 2, 3]
    assert faces(first, "pike", 22)[16:] == [3, 6, 5, 6, 4, 2]
    assert faces(second, "42", 39)[29:] == [3, 4, 6, 1, 1, 2, 2, 1, 5, 3]


def test_honest_throws_are_counted_once_and_a_player_finds_their_word(sealed, agreed, page):
    one, other = dice_of(bodies(sealed.path), FIRST)["faces"]
    for line in (
        "correct 4 --text Waded --yes",
        f"correct {FIRST} --text Scaled --yes",
        f"correct {FIRST} --dice {one % 6 + 1},{other} --yes",
        f"correct {FIRST} --dice {one},{other} --yes",
        f"correct {FIRST} --reroll --word again --yes",
        f"correct {DEATH} --gm-highest 1 --reroll --yes",
        f"undo {SECOND} --yes",
        f"{CLIMB} --dice 2,3",
    ):
        sealed(line)
    forged, (seal,) = agreed()
    assert (forged, seal["missing"], seal["irregular"]) == ([], [], [])
    assert (seal["throws"], seal["with_word"], seal["entered"]) == (6, 4, 3)
    page.get_by_text("Find your words").click()
    expect(page.locator("#seals li").last).to_contain_text(
        "with the word “pike”", use_inner_text=True
    )
    expect(page.locator("#seals")).to_contain_text("The GM, at Ana's death “Drowned”")
    expect(page.locator("#rulings")).to_contain_text("sealed with the word “again”")
    expect(page.locator("#rulings")).not_to_contain_text("sealed the dice")


def other_faces(dice):
    dice["faces"][0] = dice["faces"][0] % 6 + 1


def under_another_secret(dice):
    chain, proof = chain_from(SECRET), dice["proof"]
    link = chain[proof["index"]]
    proof.update(anchor=chain[0].hex(), link=link.hex())
    dice["faces"] = faces_of(link, proof["word"], len(dice["faces"]))


FORGERIES = {
    "faces": other_faces,
    "link": lambda dice: dice["proof"].update(link=SECRET.hex()),
    "no link": lambda dice: dice["proof"].update(link="pike"),
    "wrong index": lambda dice: dice["proof"].update(index=7),
    "index 0": lambda dice: dice["proof"].update(index=0, link=dice["proof"]["anchor"]),
    "index too high": lambda dice: dice["proof"].update(index=10**12),
    "no anchor": lambda dice: dice["proof"].update(anchor=dice["proof"]["anchor"].upper()),
    "unknown anchor": under_another_secret,
    "illegal word": lambda dice: throw_again(dice, word="Pike"),
    "word with a line break": lambda dice: throw_again(dice, word="pike\n"),
}


@pytest.mark.parametrize("forge", FORGERIES.values(), ids=FORGERIES)
def test_a_forged_throw_is_found_even_if_it_is_undone(sealed, agreed, page, forge):
    sealed(f"undo {FIRST} --yes")
    with forging(sealed.path) as events:
        forge(dice_of(events, FIRST))
    forged, (seal,) = agreed()
    assert (forged, seal["missing"]) == ([FIRST], [1])
    expect(page.locator("#forged")).to_contain_text(f"@{FIRST} ")


@pytest.mark.parametrize("change", [{"index": 5}, {"word": "other"}], ids=["index", "word"])
def test_a_death_whose_two_throws_do_not_pair_is_forged(sealed, agreed, change):
    with forging(sealed.path) as events:
        throw_again(dice_of(events, DEATH, "gm_dice"), **change)
    assert agreed()[0] == [DEATH]


def test_a_seal_must_have_a_new_anchor_and_come_before_its_throws(sealed, agreed):
    for _ in range(3):
        sealed("seal")
    with forging(sealed.path) as events:
        under_another_secret(dice_of(events, FIRST))
        events[-3]["facts"]["anchor"] = dice_of(events, FIRST)["proof"]["anchor"]
        events[-2]["facts"]["anchor"] = dice_of(events, SECOND)["proof"]["anchor"]
        events[-1]["facts"]["anchor"] = "pike"
    assert agreed()[0] == [FIRST, 11, 12]


def test_a_discarded_throw_and_a_programs_own_dice_are_listed(sealed, agreed, page):
    shutil.copyfile(sealed.path, "copy.db")
    sealed(f"{CLIMB} --ledger copy.db")
    sealed(CLIMB)
    sealed("join Cy --moment Fled")
    with Campaign.open(sealed.path, chance=random.Random(1)) as campaign:
        campaign.execute(Roll("Cy", "Leapt", 4))
    forged, (seal,) = agreed()
    assert (forged, seal["missing"], whys(seal)) == ([], [5], [(12, "unsealed")])
    expect(page.locator("#seals")).to_contain_text("is not in this ledger, just before @10.")
    expect(page.get_by_role("status")).to_contain_text(
        "1 sealed throw is missing (just before @10)"
    )


def test_a_second_seal_is_in_the_headline(sealed, agreed, page):
    sealed("seal")
    agreed()
    expect(page.get_by_role("status")).to_contain_text("sealed 2 times (at @6 and @10)")


def test_each_throw_says_whose_it_was_and_whether_it_was_undone_or_replaced(sealed, agreed, page):
    for line in (
        f"correct {FIRST} --reroll --word again --yes",
        f"undo {SECOND} --yes",
        f"undo {DEATH} --yes",
        "redo 12 --yes",
        "edit Bo --player Kim",
        f"{CLIMB} --word last --by Kim",
        "correct 15 --text Scaled --yes",
        f"correct {DEATH} --gm-highest 1 --yes",
    ):
        sealed(line)
    agreed()
    page.get_by_text("Find your words").click()
    shown = [
        r"@15 · entered by Kim.*\(player: Kim\).*“last”\. $",
        r"@10, in place of @7 .*\(player: Sam\).*“again”\. $",
        r"@9 .*The GM, at Ana's.*“42”\. Replaced by @17\.$",
        r"@9 .*\(player: Pat\).*“42”\. $",
        r"@8 .*no word\. Undone by @11\.$",
        r"@7 .*“pike”\. Re-rolled by @10\.$",
    ]
    expect(page.locator("#seals details li")).to_have_text([re.compile(each) for each in shown])


def test_throws_out_of_turn_and_on_one_link_are_listed(sealed, agreed):
    sealed("seal")
    sealed(CLIMB)
    with forging(sealed.path) as events:
        throw_again(dice_of(events, SECOND), index=1)
        late = dice_of(events, 11)
        late["proof"]["anchor"] = dice_of(events, FIRST)["proof"]["anchor"]
        throw_again(late, index=5)
    forged, (old, new) = agreed()
    assert (forged, old["missing"], new["throws"]) == ([], [2], 0)
    assert whys(old) == [(7, "reused"), (8, "out_of_turn"), (8, "reused"), (11, "out_of_turn")]


def test_a_merged_side_session_is_listed_and_its_seal_is_never_current(sealed, agreed):
    shutil.copyfile(sealed.path, "side.db")
    for line in (CLIMB, "seal", f"{CLIMB} --word side", "join Cy --moment Fled"):
        sealed(f"{line} --ledger side.db")
    with Campaign.open("side.db", chance=random.Random(1)) as campaign:
        campaign.execute(Roll("Cy", "Leapt", 4))
    sealed("note Meanwhile")
    sealed("merge side.db --yes")
    sealed(CLIMB)
    forged, (ours, theirs) = agreed()
    assert (forged, ours["throws"], whys(theirs)) == ([], 6, [(14, "merged")])
    assert whys(ours) == [(12, "merged"), (16, "merged"), (16, "unsealed")]


def lose(moth, number):
    with unguarded(moth.path) as db:
        db.execute("UPDATE events SET body = 'rot' WHERE number = ?", [number])
    moth("salvage new.db --keep-later")
    (moth.folder / "new.db").replace(moth.path)


def test_dice_with_no_proof_count_against_the_latest_merged_or_lost_seal(sealed, agreed):
    sealed.path.unlink()
    sealed.play("init Test\njoin Bo --moment Born --tokens 9")
    shutil.copyfile(sealed.path, "side.db")
    for line in ("seal --ledger side.db", "note Here", "merge side.db --yes", CLIMB):
        sealed(line)
    sealed(f"{CLIMB} --dice 2,3")
    forged, (seal,) = agreed()
    assert (forged, seal["merged"], seal["entered"]) == ([], True, 1)
    assert whys(seal) == [(6, "unsealed")]

    sealed("seal")
    sealed(CLIMB)
    lose(sealed, 8)
    sealed(CLIMB)
    _, (_, lost) = agreed()
    assert whys(lost) == [(9, "unproven"), (10, "unsealed")]


def test_a_correction_that_outlives_its_throw_is_not_out_of_turn(sealed, agreed):
    sealed(f"correct {FIRST} --text Scaled --yes")
    lose(sealed, FIRST)
    forged, (seal,) = agreed()
    assert (forged, seal["missing"], whys(seal)) == ([], [], [])


def test_a_correction_that_outlives_its_death_need_not_hold_a_pair(sealed, agreed):
    gms = ",".join(map(str, dice_of(bodies(sealed.path), DEATH, "gm_dice")["faces"]))
    sealed(f"correct {DEATH} --reroll --gm-dice {gms} --yes")
    lose(sealed, DEATH)
    forged, (seal,) = agreed()
    assert (forged, seal["missing"], seal["missing_before"], whys(seal)) == ([], [3], [10], [])


def test_throws_under_a_seal_that_a_salvage_lost_are_unproven(sealed, agreed):
    lose(sealed, 6)
    forged, (seal,) = agreed()
    assert (forged, seal["number"], seal["lost"]) == ([], 6, True)
    assert whys(seal) == [(number, "unproven") for number in (FIRST, SECOND, DEATH)]
