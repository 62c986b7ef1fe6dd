"""The rulings for both games, and every house rule."""

import pytest

from ledger import (
    Challenge,
    Die,
    Edit,
    Join,
    LoseFrom,
    Pass,
    Rebirth,
    Recover,
    Rest,
    Roll,
    SetHouseRule,
    SetTrigger,
    TakeOpportunity,
    Undo,
)
from ledger.model.dice import DiceSource, highest_only
from projections import deaths, party, timeline
from tests.support.given import gathered, given, has, purses, recorded, rolled, shows, threw

wren_joined = Join("Wren", moment="Rang the bell", tokens=4)
"""She plays both games."""
bo_joined = Join("Bo", tokens=2)
cy_joined = Join("Cy", moment="Woke")
wren_died = Die("Wren", "Gone", story=True, dice=[1])
wren_retired = Edit("Wren", retired=True)
ready_for_anything = (
    wren_joined,
    bo_joined,
    SetTrigger("Meal", 1),
    Challenge("Wren", "Vaulted", dice=[1, 1]),
    Roll("Wren", "Leapt", 4, dice=[1]),
)
ACTS = {
    "roll": Roll("Wren", "Ran", 4),
    "die": Die("Wren", "Fell", story=True),
    "face a challenge": Challenge("Wren", "Swam"),
    "help": Challenge("Bo", "Swam", helpers=["Wren"]),
    "rest": Rest(["Wren"]),
    "recover": Recover(["Wren"], "Meal"),
    "take an opportunity": TakeOpportunity("Wren", "token"),
}
THROWS = {
    "roll": (Roll("Wren", "Ran", 4), Roll("Wren", "Ran", 4, dice=[3])),
    "highest": (Roll("Wren", "Ran", 4), Roll("Wren", "Ran", 4, dice=highest_only(3))),
    "death": (Die("Wren", "Gone", story=True), wren_died),
    "challenge": (Challenge("Wren", "Swam"), Challenge("Wren", "Swam", dice=[3, 3])),
}
each_act = pytest.mark.parametrize("act", ACTS.values(), ids=ACTS)
each_throw = pytest.mark.parametrize(("left_out", "typed"), THROWS.values(), ids=THROWS)


def names(history):
    return [sheet.name for sheet in party(history)]


def product_rolled(expected):
    def check(scene):
        assert (scene.events[0].dice.source is DiceSource.ROLLED) == expected

    return check


# Both games


def test_a_challenge_does_not_affect_defining_moments():
    given(wren_joined).when(Challenge("Wren", "Swam", dice=[6, 6])).then(
        has("Wren", tokens=2, dice=1, moments=[], killing_miss=None)
    )


def test_death_and_rebirth_do_not_affect_the_purse_or_its_opportunities():
    dead = given(*ready_for_anything, Die("Wren", "Fell", dice=[6], gm_dice=[1]))
    dead.when(Rebirth("Wren")).then(has("Wren", dice=0, tokens=2, opportunities=[5]))


@each_act
def test_the_dead_cannot_act(act):
    dead = given(*ready_for_anything, Die("Wren", "Fell"))
    dead.when(act).then_refused("Wren is dead", next_step="reborn first")


@each_act
def test_the_retired_cannot_act(act):
    retired = given(*ready_for_anything, wren_retired)
    retired.when(act).then_refused("Wren has retired", next_step="return first")


@pytest.mark.parametrize("absence", [wren_died, wren_retired])
def test_the_party_rests_without_those_who_cannot_act(absence):
    given(wren_joined, bo_joined, absence).when(Rest(everyone=True)).then(purses(Wren=4, Bo=5))


def test_a_character_outside_defining_moments_has_no_dice():
    given().when(bo_joined).then(has("Bo", dice=0, defining_moments=[]))


@pytest.mark.parametrize("act", [Roll("Bo", "Ran", 4), Die("Bo", "Fell", story=True)])
def test_a_character_outside_defining_moments_cannot_roll_or_die(act):
    given(bo_joined).when(act).then_refused("does not play Defining Moments")


@pytest.mark.parametrize("act", [Challenge("Cy", "Swam"), Rest(["Cy"]), Recover(["Cy"], "Meal")])
def test_a_character_outside_d6_tokens_has_no_purse(act):
    given(cy_joined, SetTrigger("Meal", 1)).when(act).then_refused("has no purse")


def test_a_character_plays_at_least_one_game():
    given().when(Join("Cy")).then_refused("neither game")


def test_a_character_can_take_up_the_other_game():
    given(bo_joined).when(Edit("Bo", moment="Woke")).then(has("Bo", dice=1, tokens=2))
    given(cy_joined).when(Edit("Cy", add_skills=["song"])).then(has("Cy", dice=1, tokens=5))


def test_the_retired_leave_the_party_but_keep_their_deaths_and_timeline():
    given(wren_joined, bo_joined, wren_died, Rebirth("Wren")).when(wren_retired).then(
        shows(names, ["Bo"]),
        shows(lambda history: [count.deaths for count in deaths(history, "Wren")], [1]),
        shows(lambda history: len(timeline(history, "Wren").lives), 2),
    )


def test_the_retired_can_return_and_act():
    back = given(wren_joined, wren_retired, Edit("Wren", retired=False))
    back.when(Rest(["Wren"])).then(shows(names, ["Wren"]), purses(Wren=5))


# House rules


@each_throw
def test_by_default_either_the_product_or_the_table_rolls(left_out, typed):
    given(wren_joined).when(left_out).then(product_rolled(True))
    given(wren_joined).when(typed).then(product_rolled(False))


@each_throw
def test_with_entered_dice_the_product_never_rolls(left_out, typed):
    table = given(wren_joined, SetHouseRule("dice", "entered"))
    table.when(left_out).then_refused("real dice", remedies=[left_out])
    table.when(typed).then(product_rolled(False))


@each_throw
def test_with_rolled_dice_only_the_product_rolls(left_out, typed):
    table = given(wren_joined, SetHouseRule("dice", "rolled"))
    table.when(typed).then_refused("only the product rolls")
    table.when(left_out).then(product_rolled(True))


def test_with_entered_dice_a_roll_of_no_dice_needs_none():
    table = given(wren_joined, SetHouseRule("dice", "entered"))
    table.when(Roll("Wren", "Ran", 4, using=[])).then(rolled("miss"))


def test_a_house_rule_is_an_event_that_can_be_undone():
    table = given(wren_joined).when(SetHouseRule("targets", "2-6"))
    table.then(recorded(name="targets", value="2-6"))
    table.when(Undo(3)).then(shows(lambda history: history.table.rules.targets, (4, 6)))


def test_a_house_rule_applies_from_its_place_in_the_story_onward():
    table = given(wren_joined, SetHouseRule("targets", "2-6"))
    table.when(Roll("Wren", "Ran", 3, dice=[4])).then(rolled("success"))
    table.when(Roll("Wren", "Hid", 3, dice=[4], after=2)).then_refused("run from 4 to 6")


def test_a_house_rule_leaves_earlier_play_alone():
    table = given(wren_joined, Roll("Wren", "Ran", 4, dice=[5]))
    table.when(SetHouseRule("targets", "5-6")).then(
        gathered("Wren", "Ran"), has("Wren", loose_ends=[])
    )


def test_the_house_can_give_an_empty_pool_one_die():
    table = given(wren_joined, SetHouseRule("empty-pool", "one-die"))
    table.when(Roll("Wren", "Ran", 4, using=[], dice=[5])).then(rolled("success"))


def test_an_empty_pool_gets_no_die_at_death():
    empty = given(wren_joined, SetHouseRule("empty-pool", "one-die"), wren_died, Rebirth("Wren"))
    empty.when(Die("Wren", "Again", story=True)).then(threw(0, 0))


def test_when_the_house_keeps_the_last_die_a_loss_is_a_pass():
    dead = given(wren_joined, SetHouseRule("keep-last-die", "yes"), wren_died)
    dead.when(Rebirth("Wren", LoseFrom("bell")))
    dead.then_refused("not possible", remedies=[Rebirth("Wren", Pass())])
    dead.when(Rebirth("Wren")).then(recorded(choice="pass"), has("Wren", dice=1, alive=True))


def test_keeping_the_last_die_does_not_protect_the_one_before_it():
    kept = (SetHouseRule("keep-last-die", "yes"), Join("Di", defining=[("Old", 2)]))
    given(*kept, Die("Di", "Gone", story=True)).when(Rebirth("Di")).then(has("Di", dice=1))


def test_the_house_sets_the_range_of_targets():
    table = given(wren_joined, SetHouseRule("targets", "1-3"))
    table.when(Roll("Wren", "Ran", 1, dice=[2])).then(rolled("success"))
    table.when(Roll("Wren", "Ran", 4)).then_refused("run from 1 to 3")


@pytest.mark.parametrize("targets", ["0-6", "1-7", "6-4"])
def test_the_range_of_targets_lies_within_one_to_six(targets):
    given().when(SetHouseRule("targets", targets)).then_refused(targets, next_step="within 1-6")


def test_the_house_number_of_tokens_is_the_purse_on_joining_and_the_cap_on_recovery():
    table = given(SetHouseRule("tokens", "8"), bo_joined)
    table.when(Join("Di", skills=["song"])).then(purses(Di=8))
    table.when(Rest(["Bo"])).then(purses(Bo=8))


def test_a_lowered_purse_keeps_its_excess_until_it_is_spent():
    table = given(wren_joined, SetHouseRule("tokens", "3"))
    table.when(Rest(["Wren"])).then(purses(Wren=4))
    table.when(Challenge("Wren", "Swam")).then(purses(Wren=2))
    table.when(Rest(["Wren"])).then(purses(Wren=3))


def test_the_house_sets_the_number_of_skills():
    table = given(SetHouseRule("skills", "3"))
    table.when(Join("Di", skills=["a", "b", "c"])).then(has("Di", skills=("a", "b", "c")))
    table.when(Edit("Di", add_skills=["d"])).then_refused("the house allows 3")
