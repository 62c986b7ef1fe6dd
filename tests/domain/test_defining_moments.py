"""Defining Moments: the published rules, then the rulings. Its house rules are with the others."""

import pytest

from ledger import AddTo, Die, Join, LoseFrom, Pass, Promote, Rebirth, Roll
from ledger.model.outcomes import DeathOutcome, RollOutcome
from ledger.play.moments.rules.rebirth import suggested_loss
from ledger.play.party.commands import Start
from tests.support.given import died, gathered, given, has, holds, recorded, rolled, shows, threw

SUCCESS, MIXED, MISS = RollOutcome.SUCCESS, RollOutcome.MIXED, RollOutcome.MISS
GAIN, TIE, LOSE = DeathOutcome.GAIN, DeathOutcome.TIE, DeathOutcome.LOSE
BELL = "Rang the bell"

wren_joined = Join("Wren", moment=BELL)
wren_succeeded = Roll("Wren", "Ran", 4, dice=[6])
wren_mixed = Roll("Wren", "Swam", 4, dice=[4])
wren_missed = Roll("Wren", "Leapt", 4, dice=[1])
wren_gained = Die("Wren", "Fell", dice=[2], gm_dice=[6])
wren_tied = Die("Wren", "Fell", dice=[3], gm_dice=[3])
wren_lost = Die("Wren", "Fell", dice=[6], gm_dice=[2])
bo_joined = Join("Bo", defining=[("Sang in a storm", 2), ("Climbed the tower", 1), ("Wept", 0)])
STORM, TOWER = 3, 4


# As published


def test_a_character_begins_with_one_defining_moment_that_holds_one_die():
    given().when(wren_joined).then(holds("Wren", {BELL: 1}), has("Wren", alive=True, deaths=0))


def test_there_is_no_limit_to_the_defining_moments_that_a_character_collects():
    life = [Roll("Wren", "Leapt", 4, using=[]), Die("Wren", "Fell")]
    many = Join("Wren", defining=[(f"Deed {n}", 0) for n in range(200)])
    given(many, *life).when(Rebirth("Wren", Promote("last"))).then(
        holds("Wren", {f"Deed {n}": 0 for n in range(200)} | {"Leapt": 1})
    )


def test_the_gm_must_set_a_target():
    given(wren_joined).when(Roll("Wren", "Leapt")).then_refused("needs a target", next_step="4")


@pytest.mark.parametrize(("using", "dice"), [("storm", 2), ("tower", 1), (["storm", "tower"], 3)])
def test_a_roll_throws_every_die_of_every_relevant_defining_moment(using, dice):
    given(bo_joined).when(Roll("Bo", "Leapt", 4, using=using)).then(threw(dice))


def test_a_player_cannot_hold_back_a_die():
    roll = Roll("Bo", "Leapt", 4, using="storm", dice=[6])
    given(bo_joined).when(roll).then_refused("has 2 dice", next_step="Enter 2 dice")


@pytest.mark.parametrize(("dice", "outcome"), [([4, 4, 4], MISS), ([1, 6, 1], SUCCESS)])
def test_only_the_highest_die_counts(dice, outcome):
    given(bo_joined).when(Roll("Bo", "Leapt", 5, using="all", dice=dice)).then(rolled(outcome))


def test_above_the_target_is_a_success_that_notes_a_moment():
    roll = Roll("Wren", "Ran", 4, dice=[5])
    given(wren_joined).when(roll).then(rolled(SUCCESS), gathered("Wren", "Ran"))


def test_equal_to_the_target_is_a_mixed_success_that_notes_nothing():
    given(wren_joined).when(wren_mixed).then(rolled(MIXED), gathered("Wren"))


def test_below_the_target_is_a_miss_that_notes_a_moment():
    roll = Roll("Wren", "Leapt", 4, dice=[3])
    given(wren_joined).when(roll).then(rolled(MISS), gathered("Wren", "Leapt"))


def test_a_target_of_six_never_gives_a_full_success():
    given(wren_joined).when(Roll("Wren", "Flew", 6, dice=[6])).then(rolled(MIXED))


@pytest.mark.parametrize(("roll", "was"), [(wren_succeeded, "a success"), (wren_mixed, "a mixed")])
def test_only_a_miss_can_kill(roll, was):
    given(wren_joined, roll).when(Die("Wren", "Fell")).then_refused(f"was {was}")


def test_a_miss_can_kill_but_need_not():
    given(wren_joined).when(wren_missed).then(has("Wren", alive=True, killing_miss=3))


def test_noted_moments_add_up_and_hold_no_dice():
    given(wren_joined, wren_succeeded).when(wren_missed).then(
        gathered("Wren", "Ran", "Leapt"), has("Wren", dice=1)
    )


def test_at_death_the_player_throws_all_dice_and_the_gm_one_for_each_moment():
    life = [Roll("Bo", "Ran", 4, using="tower", dice=[face]) for face in (6, 4, 1)]
    given(bo_joined, *life).when(Die("Bo", "Fell")).then(threw(3, 2), has("Bo", alive=False))


def test_the_gm_counts_only_the_moments_since_the_last_death():
    earlier = (wren_missed, wren_tied, Rebirth("Wren", Pass()))
    given(wren_joined, *earlier, wren_missed).when(Die("Wren", "Fell")).then(threw(1, 1))


def test_a_death_compares_the_highest_dice_and_not_the_totals():
    death = Die("Bo", "Fell", dice=[4, 4, 4], gm_dice=[5])
    given(bo_joined, Roll("Bo", "Leapt", 4, using=[])).when(death).then(died(GAIN))


def test_rolling_lower_than_the_gm_gains_a_die():
    given(wren_joined, wren_missed).when(wren_gained).then(died(GAIN))


def test_rolling_the_same_as_the_gm_is_a_tie():
    given(wren_joined, wren_missed).when(wren_tied).then(died(TIE))


def test_rolling_higher_than_the_gm_loses_a_die():
    given(wren_joined, wren_missed).when(wren_lost).then(died(LOSE))


def test_a_gained_die_may_go_on_an_existing_defining_moment():
    dead = given(wren_joined, wren_missed, wren_gained)
    dead.when(Rebirth("Wren", AddTo("bell"))).then(holds("Wren", {BELL: 2}))


def test_a_gained_die_may_go_on_a_new_defining_moment_made_from_a_gathered_one():
    dead = given(wren_joined, wren_missed, wren_gained)
    dead.when(Rebirth("Wren", Promote("Leapt"))).then(holds("Wren", {BELL: 1, "Leapt": 1}))


def test_a_tie_may_make_a_defining_moment_with_no_dice():
    dead = given(wren_joined, wren_missed, wren_tied)
    dead.when(Rebirth("Wren", Promote("Leapt"))).then(holds("Wren", {BELL: 1, "Leapt": 0}))


def test_a_tie_may_be_passed():
    dead = given(wren_joined, wren_missed, wren_tied)
    dead.when(Rebirth("Wren", Pass())).then(holds("Wren", {BELL: 1}))


@pytest.mark.parametrize(
    ("death", "allowed"),
    [
        (wren_gained, [Promote(3), AddTo(2)]),
        (wren_tied, [Promote(3), Pass()]),
        (wren_lost, [LoseFrom(2)]),
    ],
)
def test_a_choice_that_the_death_does_not_give_is_refused_with_those_that_it_does(death, allowed):
    remedies = [Rebirth("Wren", choice) for choice in allowed]
    for choice in {Promote(3), AddTo(2), LoseFrom(2), Pass()} - set(allowed):
        dead = given(wren_joined, wren_missed, death)
        dead.when(Rebirth("Wren", choice)).then_refused("not possible", remedies=remedies)


@pytest.mark.parametrize(
    ("death", "choice"), [(wren_gained, AddTo(2)), (wren_tied, Pass()), (wren_lost, LoseFrom(2))]
)
def test_whatever_the_outcome_rebirth_crosses_out_the_moments_and_gives_life(death, choice):
    dead = given(wren_joined, wren_missed, death)
    dead.when(Rebirth("Wren", choice)).then(has("Wren", alive=True, deaths=1, moments=[]))


def test_the_campaign_keeps_the_tables_reason_why_death_does_not_last():
    cursed = given(wren_joined, wren_missed, start=Start("Test", "The ferryman refuses them"))
    cursed.when(wren_tied).then(
        shows(lambda history: history.table.why_death_fails, "The ferryman refuses them")
    )


# Rulings


def bo_suggestion(history):
    return suggested_loss(history.table, history.table.characters[2])


@pytest.mark.parametrize("using", [[], "Wept"])
def test_a_roll_with_no_dice_is_a_miss(using):
    given(bo_joined).when(Roll("Bo", "Leapt", 4, using=using)).then(threw(0), rolled(MISS))


def test_the_fatal_miss_counts_as_a_moment():
    given(wren_joined, wren_missed).when(Die("Wren", "Fell")).then(threw(1, 1), recorded(miss=3))


def test_a_miss_cannot_kill_once_there_is_a_later_roll():
    given(wren_joined, wren_missed, wren_mixed).when(wren_tied).then_refused("latest roll (@5)")


def test_one_miss_gives_one_death():
    reborn = given(wren_joined, wren_missed, wren_tied, Rebirth("Wren", Pass()))
    reborn.when(wren_tied).then_refused("has not rolled in this life")


def test_a_death_by_story_must_be_asked_for_and_is_marked():
    sacrifice = Die("Wren", "Held the door", story=True)
    scene = given(wren_joined).when(Die("Wren", "Held the door"))
    scene.then_refused("only a miss can kill", remedies=[sacrifice])
    scene.when(sacrifice).then(recorded(miss=None), has("Wren", alive=False))


def test_with_no_moments_any_die_wins_and_one_is_lost():
    death = Die("Wren", "Held the door", story=True, dice=[1])
    given(wren_joined).when(death).then(threw(1, 0), died(LOSE))


def test_the_last_die_can_be_lost_and_its_defining_moment_stays_empty():
    dead = given(wren_joined, wren_missed, wren_lost)
    dead.when(Rebirth("Wren", LoseFrom("bell"))).then(holds("Wren", {BELL: 0}))


def test_with_no_dice_left_the_players_highest_is_zero():
    empty = given(wren_joined, wren_missed, wren_lost, Rebirth("Wren"), Roll("Wren", "Ran", 4))
    empty.when(Die("Wren", "Fell", gm_dice=[1])).then(threw(0, 1), died(GAIN))


def test_the_table_decides_where_a_die_is_lost_among_those_that_hold_one():
    dead = given(bo_joined, Die("Bo", "Gone", story=True))
    remedies = [Rebirth("Bo", LoseFrom(STORM)), Rebirth("Bo", LoseFrom(TOWER))]
    dead.when(Rebirth("Bo", LoseFrom("Wept"))).then_refused("not possible", remedies=remedies)
    dead.when(remedies[1]).then(
        holds("Bo", {"Sang in a storm": 2, "Climbed the tower": 0, "Wept": 0})
    )


@pytest.mark.parametrize(
    ("roll", "suggested"),
    [
        (Roll("Bo", "Fell from a tower", 4, using=[]), TOWER),
        (Roll("Bo", "Fell from a tower", 4, using="storm", dice=[1, 1]), STORM),
        (Roll("Bo", "Fell in a storm", 4, using="tower", dice=[1]), TOWER),
    ],
)
def test_the_suggested_loss_is_what_this_life_drew_on_or_else_shares_words_with(roll, suggested):
    death = Die("Bo", "Fell", dice=[6, 6, 6], gm_dice=[1])
    given(bo_joined, roll).when(death).then(shows(bo_suggestion, suggested))


def test_the_only_possible_rebirth_is_taken_without_asking():
    dead = given(wren_joined, wren_missed, wren_lost)
    dead.when(Rebirth("Wren")).then(recorded(choice="lose-from", subject=2))


def test_a_rebirth_with_several_possibilities_asks_which():
    remedies = [Rebirth("Wren", Promote(3)), Rebirth("Wren", Pass())]
    dead = given(wren_joined, wren_missed, wren_tied)
    dead.when(Rebirth("Wren")).then_refused("leaves a choice", remedies=remedies)


@pytest.mark.parametrize("target", [3, 7])
def test_a_target_outside_four_to_six_is_refused(target):
    given(wren_joined).when(Roll("Wren", "Leapt", target)).then_refused("run from 4 to 6")
