"""Sealing, and throwing under a seal. The seal is @3, and its secret is the manual's."""

from collections import Counter
from random import Random

import pytest

from ledger import AlreadyStored, Batch, Campaign, Challenge, Correct, Die, Refusal, Roll, Seal
from ledger.sealing.links import chain_from, faces_of
from tests.support.helpers import bodies, to_paste
from tests.support.sealing import (
    ANCHOR,
    DEATH,
    ROLL,
    SECRET,
    indexes,
    listed,
    on_machine,
    proofs,
    seal_with_the_known_secret,
    set_spent,
    sides_of,
    spent,
    thrown,
)

LINK_1 = "ce3856354dfb5cdfba4299f6ad467abc1fb935b8ee3fdfde2f9b41ee48db4095"


@pytest.fixture
def sealed(ana):
    seal_with_the_known_secret(ana)
    return ana


def dice_of(moth, number):
    return sides_of(bodies(moth.path)[number - 1])


def test_the_chain_and_the_faces_are_those_of_the_published_vectors():
    links = chain_from(SECRET)
    assert (links[0].hex(), links[1].hex(), links[10_000]) == (ANCHOR, LINK_1, SECRET)
    assert faces_of(links[1], "", 5) == (3, 3, 3, 5, 5)
    assert faces_of(links[1], "pike", 5) == (1, 2, 6, 2, 3)
    assert faces_of(links[1], "pike", 22)[16:] == (3, 6, 5, 6, 4, 2)
    assert faces_of(links[2], "42", 39)[29:] == (3, 4, 6, 1, 1, 2, 2, 1, 5, 3)


def chi_square(cases, kinds):
    counts, due = Counter(cases), len(cases) / kinds
    assert len(counts) == kinds
    return sum((seen - due) ** 2 / due for seen in counts.values())


def test_the_faces_are_uniform_over_links_words_and_places_in_a_throw():
    """The bounds are those that fair dice exceed once in a thousand times."""
    links = chain_from(SECRET)[1:]
    by_link = [faces_of(link, "", 2) for link in links]
    by_word = [faces_of(links[0], str(word), 2) for word in range(10_000)]
    for throws in (by_link, by_word):
        assert chi_square([throw[0] for throw in throws], 6) < 20.52
        assert chi_square(throws, 36) < 66.62
    # So many that the four bytes which are skipped would show if they were not.
    in_bulk = [face for link in links[:60] for face in faces_of(link, "pike", 10_000)]
    assert chi_square(in_bulk, 6) < 20.52


def test_a_seal_stores_its_anchor_and_ends_with_a_receipt(ana):
    receipt = seal_with_the_known_secret(ana)["receipt"]
    event = bodies(ana.path)[-1]
    assert (event["type"], event["facts"]) == ("seal", {"anchor": ANCHOR})
    assert ana.json("audit --receipt", receipt)["not_covered"] == 0
    assert ana("seal").split()[-1] == ana("receipt").strip()


def test_nothing_is_sealed_until_someone_asks(ana):
    ana(ROLL)
    assert (proofs(ana.path), ana.json("audit")["seals"]) == ([], [])
    assert "Sealed" not in ana("audit")


def test_each_throw_of_the_products_spends_the_next_link(sealed):
    assert '"pike"' in sealed(f"{ROLL} --word PIKE")
    assert dice_of(sealed, 4) == {"dice": thrown(1, "pike")}
    sealed.play(f"{ROLL} --dice 6\n{ROLL} --unaided\nedit Ana --tokens 3")
    challenge = sealed.json("challenge Ana Climbed")["number"]
    assert dice_of(sealed, challenge) == {"dice": thrown(2, count=2)}
    death = sealed.json(f"{DEATH} --word 42")["number"]
    assert dice_of(sealed, death) == {"dice": thrown(3, "42"), "gm_dice": thrown(4, "42", 3)}
    assert spent() == 4
    assert "One seal: 4 throws, 3 with a word, none missing. 1 more was typed." in sealed("audit")


@pytest.mark.parametrize("wording", ["Leapt --target 4", "Hid --target 6 --by Sam --moment Shh"])
def test_nothing_but_the_link_and_the_word_goes_into_the_dice(sealed, wording):
    sealed(f"roll Ana {wording} --word pike")
    assert dice_of(sealed, 4) == {"dice": thrown(1, "pike")}


def test_a_new_seal_is_current_from_then_on(sealed):
    sealed(ROLL)
    sealed("seal")
    sealed(ROLL)
    first, second = proofs(sealed.path)
    assert (second["index"], spent()) == (1, 1)
    assert second["anchor"] not in (ANCHOR, first["link"])
    assert "2 seals: 2 throws" in sealed("audit")


@pytest.mark.parametrize("word", ["two words", "é", "a-b", "x" * 33, "pike\n", "\u212a", "\u0663"])
def test_a_word_is_only_letters_and_digits(sealed, word):
    assert "cannot be the word" in sealed.refused(f"{ROLL} --word", word)
    assert spent() == 0


@pytest.mark.parametrize(
    "line", [f"{ROLL} --dice 6", f"{ROLL} --unaided", f"{DEATH} --dice 1", "correct 4 --text Ran"]
)
def test_a_word_that_no_sealed_throw_would_use_is_refused(sealed, line):
    sealed(f"{ROLL} --dice 4")
    said = sealed.refused(f"{line} --word pike")
    assert "No sealed throw would use the word" in said
    (without,) = to_paste(said)
    sealed(without)


def test_a_word_is_refused_where_the_dice_are_not_sealed(ana):
    assert "Seal the dice first" in ana.refused(f"{ROLL} --word pike")


@pytest.mark.parametrize("command", [Roll, Die, Challenge, Correct])
def test_the_word_is_a_commands_last_field(command):
    assert command.__match_args__[-1] == "word"


@pytest.mark.parametrize(
    ("line", "code"),
    [
        (f"{ROLL} --word pike --dry-run", 0),
        (f"{DEATH} --dry-run", 0),
        ("correct 4 --reroll --dry-run", 0),
        ("play throws.moth --dry-run", 0),
        ("simulate moments --runs 2 --rolls 20", 0),
        (f"{ROLL} --request once", 0),
        ("correct 4 --reroll", 1),
        (f"{ROLL} --after 2", 1),
        ("roll Ana Leapt --target 9", 1),
        (f"{ROLL} --result {'x' * 20_000}", 1),
        ("play slip.moth", 1),
        ("play fishing.moth", 1),
    ],
    ids=lambda value: str(value)[:40],
)
def test_what_is_not_stored_reads_no_link(sealed, monkeypatch, line, code):
    sealed(f"{ROLL} --request once")
    for name, last in (("throws", ROLL), ("slip", "rol"), ("fishing", "die Ana Fell")):
        (sealed.folder / f"{name}.moth").write_text(f"{ROLL}\n{last}")
    monkeypatch.delattr("ledger.sealing.current.faces_of")
    before = bodies(sealed.path)
    assert sealed.run(line).code == code
    assert (spent(), bodies(sealed.path)) == (1, before)


def test_a_preview_holds_no_proof_and_its_confirmation_takes_the_next_link(sealed):
    with Campaign.open(sealed.path) as campaign:
        preview = campaign.preview(Roll("Ana", "Leapt", 4, word="pike"))
        assert (preview.entries[0].event.dice.proof, spent()) == (None, 0)
        campaign.confirm(preview)
    assert dice_of(sealed, 4) == {"dice": thrown(1, "pike")}


def test_a_dry_run_or_a_repeat_of_a_seal_draws_no_secret(ana, tmp_path):
    with on_machine(tmp_path / "home"), Campaign.open(ana.path) as campaign:
        campaign.preview(Seal())
        assert not (tmp_path / "home").exists()
        campaign.execute(Seal(), request="once")
        assert isinstance(campaign.execute(Seal(), request="once"), AlreadyStored)
    assert len(list(tmp_path.glob("home/seals/*.json"))) == 1


def test_at_the_end_of_the_chain_it_offers_a_new_seal_or_real_dice(sealed):
    sealed(f"{ROLL} --dice 6")
    set_spent(9_999)
    assert "used up its 10,000 throws" in sealed.refused(DEATH)  # A death needs two.
    assert "used up" in sealed.refused("play", sealed.journal(f"{ROLL}\n{ROLL}"))
    sealed(ROLL)
    assert proofs(sealed.path)[0]["link"] == SECRET.hex()
    again, real_dice = to_paste(sealed.refused(f"{ROLL} --word pike"))
    assert ("--dice" in real_dice, "pike" in real_dice) == (True, False)
    sealed(again)
    sealed(ROLL)
    assert indexes(sealed.path) == [10_000, 1]
    assert listed(sealed) == [(list(range(1, 10_000)), []), ([], [])]


def test_a_program_with_its_own_chance_gets_unsealed_dice(sealed):
    with Campaign.open(sealed.path, chance=Random(1)) as campaign:
        campaign.execute(Roll("Ana", "Leapt", 4))
        with pytest.raises(Refusal, match="not sealed"):
            campaign.execute(Roll("Ana", "Leapt", 4, word="pike"))
    assert dice_of(sealed, 4) == {"dice": {"faces": [2], "source": "rolled"}}
    assert (spent(), listed(sealed)) == (0, [([], [(4, "unsealed")])])


def test_dice_that_a_correction_keeps_or_brings_back_are_the_same_throw(sealed):
    sealed("join Bo --moment Born")
    sealed(f"{ROLL} --word pike")
    for change in ("--text Ran", "--target 5", "--character Bo", "--dice 6", "--dice 1"):
        sealed(f"correct 5 {change} --yes")
    assert proofs(sealed.path) == [thrown(1, "pike")["proof"]] * 5
    (seal,) = sealed.json("audit")["seals"]
    assert (seal["throws"], seal["entered"], listed(sealed)) == (1, 1, [([], [])])


def test_a_throw_that_is_undone_or_replaced_still_counts(sealed):
    sealed.play(f"{ROLL}\nundo\n{ROLL} --dice 6")
    number = sealed.json(DEATH)["number"]
    sealed(f"correct {number} --reroll --word pike --yes")
    sealed(f"correct {number} --reroll --gm-dice {thrown(3)['faces'][0]} --yes")
    assert (sealed.json("audit")["seals"][0]["throws"], spent()) == (6, 6)
    assert listed(sealed) == [([], [])]


@pytest.mark.parametrize(
    "line",
    [
        "undo 3",
        "undo --since 3",
        "correct 3 --text Other",
        "correct 3 --played-on 2026-01-01",
        "move 3 --after 1",
        "dispute 3 --reason Why",
        "narrate 3 Loudly",
    ],
)
def test_a_seal_cannot_be_ruled_on(sealed, line):
    assert "@3 is" in sealed.refused(line)


def test_a_seal_cannot_be_entered_late_or_batched(sealed):
    sealed.refused("seal --after 2", code=2)
    assert "from the shell" in sealed.refused("play", sealed.journal("seal"))
    with Campaign.open(sealed.path) as campaign, pytest.raises(Refusal, match="part of a batch"):
        campaign.execute(Batch([Seal()]))


def test_an_undo_passes_over_a_seal(sealed):
    sealed("note One")
    sealed("seal")
    assert sealed.json("undo")["falls"] == [4]
    sealed("note Two")
    assert sealed.json("undo --since 2 --yes")["falls"] == [2, 7]
    sealed("redo --yes")
    sealed(ROLL)
    assert proofs(sealed.path)[0]["anchor"] == bodies(sealed.path)[4]["facts"]["anchor"]


def test_an_undo_after_a_seal_does_not_reach_past_a_correction(sealed):
    sealed.play("note One\ncorrect 4 --text Two")
    sealed("seal")
    assert "correction @5" in sealed.refused("undo")


def test_the_log_shows_a_seal_and_the_story_does_not(ana):
    ana("session")
    seal_with_the_known_secret(ana)
    ana(f"{ROLL} --dice 6")
    assert "sealed the dice" in ana("log")
    assert "sealed the dice" in ana("show 4")
    ana("export log.csv")
    told = [ana(f"timeline Ana --undone --format {kind}") for kind in ("text", "md", "html")]
    assert "sealed the dice" not in ana("recap")
    for text in (*told, (ana.folder / "log.csv").read_text(encoding="utf-8")):
        assert "seal" not in text.lower()


def test_an_export_of_sealed_play_imports_to_the_same_sheet(sealed):
    sealed.play(f"{ROLL} --word pike\n{ROLL}\n{DEATH}")
    assert sealed.json("export log.csv")["differing"] == []
    sealed("init Other --ledger other.db")
    sealed("import log.csv --ledger other.db")
    ours, theirs = sealed.sheet("Ana"), sealed.sheet("Ana", "--ledger", "other.db")
    for key in ("alive", "deaths", "dice"):
        assert ours[key] == theirs[key]
    assert len(ours["moments"]) == len(theirs["moments"])
