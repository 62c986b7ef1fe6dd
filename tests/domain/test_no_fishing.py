"""Whether a journal or a batch is stored never tells how its real dice fell."""

from itertools import count
from random import Random
from types import SimpleNamespace

import pytest

from cli.terminal import progress
from ledger import (
    AddTo,
    Batch,
    Campaign,
    Challenge,
    Correct,
    Die,
    Join,
    NeedsConfirmation,
    Note,
    Rebirth,
    Refusal,
    Roll,
    Stored,
    Undo,
    highest_only,
)
from ledger.deciding import decision
from ledger.deciding.draft import Draft
from ledger.deciding.stand_ins import STAND_INS
from ledger.model.dice import Pool, rolled
from ledger.play.moments.rules.death import judge_death
from ledger.play.moments.rules.fate import judge_roll
from ledger.play.tokens.rules.challenge import judge_challenge
from tests.support.helpers import bodies
from tests.support.sealing import (
    indexes,
    listed,
    seal_with_the_known_secret,
    sides_of,
    spent,
    thrown,
)

LEAPS, RUNS = Roll("Ana", "Leapt", 4), Roll("Bo", "Ran", 4)
FALLS = Die("Ana", "Fell", highest_only(1), highest_only(6))
ANA, BO = "roll Ana Leapt --target 4", "roll Bo Ran --target 4"
DIE = "die Ana Fell --highest 1 --gm-highest 6"


@pytest.fixture
def pair(moth):
    """Ana (@2) succeeded at @4, and Bo (@3) at @6. Each has one die, and one moment."""
    moth.play("""
        init Test
        join Ana --moment Born --skill rope
        join Bo --moment Born
        roll Ana Swam --target 4 --dice 6
        roll Bo Dived --target 4 --dice 6
    """)
    return moth


@pytest.fixture
def campaign(pair):
    with Campaign.open(pair.path) as opened:
        yield opened


@pytest.fixture
def real_dice(monkeypatch):
    """Put the faces that are to fall in this list. Each throw that is no stand-in takes one."""
    faces = []
    roller = lambda pool: rolled([faces.pop(0)] * pool.size)  # noqa: E731
    monkeypatch.setattr(decision, "fair_roller", lambda: roller)
    return faces


def refusal_of(campaign, batch):
    head = campaign.history().head
    with pytest.raises(Refusal) as refused:
        campaign.execute(batch, confirmed=True)
    assert campaign.history().head == head
    return refused.value


def test_the_stand_ins_meet_every_outcome_of_every_throw():
    throws = [(each(Pool(2)), each(Pool(3, for_the_gm=True))) for each in STAND_INS]
    assert len(throws) == 8
    for target in (2, 3, 4, 5):
        assert {judge_roll(own, target) for own, _ in throws} == {"miss", "mixed", "success"}
    assert {judge_death(own, gms) for own, gms in throws} == {"gain", "tie", "lose"}
    assert {judge_challenge(own) for own, _ in throws} == {"mishap", "clean", "opportunity"}


@pytest.mark.parametrize(
    ("lines", "line", "throw"),
    [
        (["correct 6 --reroll", "die Bo Slipped --highest 1 --gm-highest 6"], 2, 1),
        ([ANA, "die Ana Fell", "rebirth Ana --add-to Born"], 2, 1),
        (["die Ana Fell --story", "rebirth Ana --add-to Born"], 2, 1),
        (["challenge Ana Climbed", "opportunity Ana token"], 2, 1),
        ([ANA, BO, BO, "# A comment", "note Rain", DIE], 6, 1),
        ([BO, BO, ANA, BO, BO, DIE], 6, 3),
        ([BO, ANA, ANA, DIE], 4, 3),
        ([BO, "die Ana Fell --story", BO, "rebirth Ana --add-to Born"], 4, 2),
        ([f"{BO} --after 7", f"{ANA} --after 7", f"{DIE} --after 7"], 3, 2),
        ([f"{ANA} --after 7", f"{BO} --after 7", "note Rain", DIE], 4, 1),
        ([ANA, "note Late --after 3", f"{BO} --after 3", DIE], 4, 1),
        # No dice would mend line 3, but line 2 comes first.
        ([ANA, DIE, "roll Nobody Hid --target 4"], 2, 1),
    ],
)
@pytest.mark.parametrize("flag", ["--yes", "--yes --dry-run"])
def test_a_journal_is_told_which_line_rests_on_which_throw(
    pair, real_dice, lines, line, throw, flag
):
    said = " ".join(pair.refused(f"play {flag}", pair.journal("\n".join(lines))).split())
    assert f"Line {line} rests on how the dice of line {throw} fall." in said
    assert f"Nothing was thrown or stored. Split it before line {line}," in said


def test_a_journal_that_is_split_where_it_was_told_is_stored(pair, real_dice):
    real_dice += [6, 1]
    pair.play(f"{BO}\n{ANA}")
    pair.play(DIE)
    assert not pair.sheet("Ana")["alive"]


@pytest.mark.parametrize(
    ("commands", "step", "throw"),
    [
        ([Correct(4, reroll=True), FALLS], "command 2", "command 1"),
        ([LEAPS, Die("Ana", "Fell"), Rebirth("Ana", AddTo("Born"))], "command 2", "command 1"),
        ([RUNS, LEAPS, RUNS, FALLS], "command 4", "command 2"),
        ([LEAPS, Batch([FALLS])], "command 1 of command 2", "command 1"),
        ([Batch([RUNS, LEAPS]), FALLS], "command 2", "command 2 of command 1"),
        ([Batch([LEAPS], after=7), Note("Rain"), FALLS], "command 3", "command 1 of command 1"),
    ],
)
def test_a_batch_is_told_which_command_rests_on_which(campaign, real_dice, commands, step, throw):
    refusal = refusal_of(campaign, Batch(commands))
    assert refusal.cause.startswith(f"{step.capitalize()} rests on how the dice of {throw} fall.")
    assert f"Split it before {step}," in refusal.next_step


@pytest.mark.parametrize(
    "slip",
    [
        "roll Nobody Hid --target 4",
        "rol Ana Hid",
        "roll Bo Hid --target 9",
        "undo 99",
        "die Ana Fell --story --dice 1 --gm-dice 1111",  # How many are due rests on the roll.
    ],
)
def test_a_plain_slip_gets_its_plain_refusal(pair, real_dice, slip):
    after_a_throw = pair.refused("play", pair.journal(f"{ANA}\n{slip}"))
    without_one = pair.refused("play", pair.journal(f"{ANA} --dice 1\n{slip}"))
    assert after_a_throw.replace("journal-2", "journal-3") == without_one


@pytest.mark.parametrize("face", [1, 4, 6])
def test_a_journal_that_every_outcome_accepts_is_stored_with_its_real_dice(pair, real_dice, face):
    real_dice += [face, 2, 3, 5, 6]
    pair.play(f"{ANA}\nchallenge Ana Climbed\ndie Bo Fell --story\ncorrect 4 --reroll --yes")
    sides = [dice for event in bodies(pair.path)[7:] for dice in sides_of(event).values()]
    assert [dice["faces"] for dice in sides] == [[face], [2, 2], [3], [5], [6]]


@pytest.mark.parametrize(
    ("lines", "times"),
    [(f"{ANA} --dice 1\n{DIE}", 1), (f"{ANA} --unaided\n{DIE}", 1), (ANA, 9)],
)
def test_only_the_products_dice_cost_rehearsals(pair, monkeypatch, lines, times):
    batches, play_batch = [], Draft._play_batch
    monkeypatch.setattr(Draft, "_play_batch", lambda *given: batches.append(play_batch(*given)))
    pair.play(lines)
    assert len(batches) == times


def test_an_import_never_makes_the_product_throw(pair, real_dice):
    rows = pair.folder / "rows.csv"
    for row in ("Ana,roll,Leapt,4,", "Ana,death,Fell,,yes", "Ana,challenge,Climbed,,"):
        rows.write_text(f"Character,Kind,What,Target,Story\n{row}\n")
        assert "no Dice column" in pair.refused("import", rows)


def test_needing_confirmation_for_some_dice_is_needing_it_for_all(campaign, real_dice):
    # A miss or a success has its moment at @9, and then the undo is of the note. After a mixed
    # success it is of Cy's joining, and takes her roll with it.
    joining = [Note("Rain"), Join("Cy", moment="Born"), Roll("Cy", "Hid", 4, dice=[4])]
    real_dice += [6, 6]
    preview = campaign.execute(Batch([LEAPS, *joining, Undo(10)]))
    assert (type(preview), preview.throws, campaign.history().head) == (NeedsConfirmation, 1, 7)
    assert (type(campaign.confirm(preview)), real_dice) == (Stored, [])


def test_a_line_that_some_dice_would_make_need_confirming_rests_on_them(pair, real_dice):
    lines = f"{ANA}\nnote Rain\njoin Cy --moment Born\nroll Cy Hid --target 4 --dice 4\nundo 10"
    assert "Line 5 rests on how the dice of line 1" in pair.refused("play", pair.journal(lines))
    real_dice += [4]
    pair.play(f"{lines} --yes")


def rarely_refused(moth, words=("", "")):
    """Stand-in dice are all alike, so in no rehearsal are both rolls a mixed success.

    That has no moment, so if both really are, there is one event too few for the last line.
    """
    return moth.journal(f"""
        {ANA} --word '{words[0]}'
        roll Bo Ran --target 5 --word '{words[1]}'
        dispute {len(bodies(moth.path)) + 3} --reason Why
    """)


def test_real_dice_that_are_refused_all_the_same_are_discarded_unseen(pair, real_dice):
    real_dice += [4, 5]
    assert " ".join(pair.refused("play", rarely_refused(pair)).split()) == (
        "The dice fell in a way that this cannot store, so 2 throws had to be discarded unseen. "
        "Nothing was stored. Split it after each throw that later play rests on."
    )


def test_sealed_dice_that_were_discarded_are_missing_from_the_audit(pair):
    def word_for(index, face):
        return next(word for word in count() if thrown(index, str(word))["faces"] == [face])

    seal_with_the_known_secret(pair)
    said = pair.refused("play", rarely_refused(pair, [word_for(1, 4), word_for(2, 5)]))
    assert "The audit will count them as missing" in " ".join(said.split())
    pair(ANA)
    assert (spent(), indexes(pair.path), listed(pair)) == (3, [3], [([1, 2], [])])


def test_a_program_with_its_own_chance_is_not_rehearsed(pair):
    with Campaign.open(pair.path, chance=Random(1)) as campaign:  # Its first die is a 2.
        assert isinstance(campaign.execute(Batch([LEAPS, FALLS])), Stored)


def test_a_program_gets_the_dice_that_the_last_release_gave_it(pair):
    with Campaign.open(pair.path, chance=Random(7)) as campaign:
        campaign.execute(LEAPS)
        campaign.preview(RUNS)
        campaign.execute(Batch([RUNS, Challenge("Ana", "Climbed")]))
        campaign.confirm(campaign.execute(Correct(6, reroll=True)))
        campaign.execute(Correct(4, reroll=True), confirmed=True)
        campaign.confirm(campaign.execute(Roll("Ana", "Late", 5, after=3)))
        campaign.confirm(campaign.execute(Batch([RUNS, RUNS], after=3)))
        campaign.confirm(campaign.preview(Correct(4, reroll=True)))
        campaign.execute(Die("Ana", "Fell", story=True))
    sides = [dice for event in bodies(pair.path)[7:] for dice in sides_of(event).values()]
    faces = [face for dice in sides for face in dice["faces"]]
    assert faces == [3, 4, 6, 1, 5, 1, 5, 2, 1, 4, 4, 1]


@pytest.mark.parametrize(
    "line", [ANA, "challenge Ana Climbed", "die Ana Fell --story", "play 1.moth"]
)
def test_a_dry_run_says_that_its_dice_are_a_sample_and_keeps_its_keys(pair, line):
    (pair.folder / "1.moth").write_text(ANA)
    assert "only a sample" in pair(f"{line} --dry-run")
    dry, stored = pair.json(f"{line} --dry-run"), pair.json(line)
    assert (dry.pop("sample_dice"), dry.keys()) == (True, stored.keys())


def test_a_dry_run_of_typed_dice_is_no_sample(pair):
    assert "sample" not in pair(f"{ANA} --dice 6 --dry-run")


@pytest.mark.parametrize("flag", ["--yes", "--dry-run"])
@pytest.mark.parametrize(("last", "code"), [(BO, 0), (f"{BO} --after 3", 0), (DIE, 1), ("rol", 1)])
def test_all_of_a_long_journals_rehearsals_share_one_progress_bar(
    pair, monkeypatch, last, code, flag
):
    bars = []

    class Bar:
        def __init__(self, length, label, file):
            self.left, self.is_closed = length, False
            bars.append(self)

        def __enter__(self):
            return self

        def __exit__(self, *_):
            self.is_closed = True

        def update(self, steps):
            self.left -= steps

    monkeypatch.setattr(progress, "monotonic", count().__next__)
    monkeypatch.setattr(
        progress, "sys", SimpleNamespace(stderr=SimpleNamespace(isatty=lambda: True))
    )
    monkeypatch.setattr(progress.typer, "progressbar", Bar)
    assert pair.run("play", flag, pair.journal(f"{ANA}\n" * 5 + last)).code == code
    assert 1 <= len(bars) <= (4 if code else 2)  # A refused one is then checked to its end.
    assert all(bar.is_closed for bar in bars)
    assert code or [bar.left for bar in bars] == [0, 0]
