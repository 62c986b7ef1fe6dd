"""D6 Tokens: the published rules, then the rulings. Its house rules are with the others."""

import pytest

from ledger import Challenge, Die, Edit, Join, Note, Recover, Rest, SetTrigger, TakeOpportunity
from ledger.model.outcomes import ChallengeOutcome
from tests.support.given import faced, given, has, purses, recorded, threw

CLEAN, MISHAP = ChallengeOutcome.CLEAN, ChallengeOutcome.MISHAP
OPPORTUNITY = ChallengeOutcome.OPPORTUNITY

riya_joined = Join("Riya", archetype="ranger", skills=["acrobatics", "hunting"], tokens=4)
william_joined = Join("William", archetype="wizard", skills=["monster lore", "alchemy"], tokens=1)
bo_joined = Join("Bo", moment="Woke", tokens=2)
party = (riya_joined, william_joined, bo_joined)
riya_was_lucky = Challenge("Riya", "Vaulted", skills=["acrobatics"], dice=[1])
meal = SetTrigger("Shared meal", 2)
study = SetTrigger("Study", 1, archetype="Wizard")


# As published


def test_a_character_begins_with_some_tokens_and_some_skills():
    given().when(riya_joined).then(has("Riya", tokens=4, skills=("acrobatics", "hunting")))


@pytest.mark.parametrize(
    ("skills", "no_gear", "cost"),
    [([], False, 2), (["hunting"], False, 1), ([], True, 3), (["hunting"], True, 2)],
)
def test_a_challenge_costs_two_one_fewer_with_a_skill_and_one_more_without_gear(
    skills, no_gear, cost
):
    challenge = Challenge("Riya", "Climbed", skills, no_gear)
    given(riya_joined).when(challenge).then(purses(Riya=4 - cost), threw(cost))


def test_only_the_characters_own_skill_earns_the_discount():
    given(*party).when(Challenge("Riya", "Brewed", ["alchemy"])).then_refused("alchemy")


def test_a_friend_pays_one_token_in_the_characters_place_and_it_still_throws_a_die():
    challenge = Challenge("Riya", "Climbed", helpers=["Bo"])
    given(*party).when(challenge).then(purses(Riya=3, William=1, Bo=1), threw(2))


def test_a_friend_who_paid_shares_the_mishap():
    challenge = Challenge("Riya", "Climbed", helpers=["Bo"], dice=[6, 3])
    given(*party).when(challenge).then(faced(MISHAP), recorded(cast=(2, 4)))


def test_there_is_exactly_one_die_for_each_token_paid():
    given(riya_joined).when(Challenge("Riya", "Climbed", dice=[3])).then_refused("has 2 dice")


@pytest.mark.parametrize("dice", [[1, 6], [6, 6]])
def test_any_six_is_a_mishap(dice):
    given(riya_joined).when(Challenge("Riya", "Climbed", dice=dice)).then(faced(MISHAP))


@pytest.mark.parametrize("dice", [[1, 1], [2, 2]])
def test_nothing_above_two_is_an_opportunity(dice):
    given(riya_joined).when(Challenge("Riya", "Climbed", dice=dice)).then(
        faced(OPPORTUNITY), has("Riya", opportunities=[3])
    )


@pytest.mark.parametrize(("benefit", "tokens"), [("effect", 3), ("information", 3), ("token", 4)])
def test_an_opportunity_achieves_more_teaches_something_or_recovers_a_token(benefit, tokens):
    given(riya_joined, riya_was_lucky).when(TakeOpportunity("Riya", benefit)).then(
        recorded(benefit=benefit), purses(Riya=tokens)
    )


def test_the_published_example_leaves_riya_two_tokens_and_william_none():
    bridge = given(riya_joined, william_joined)
    bridge.when(Challenge("Riya", "Leapt", ["acrobatics"], dice=[3]))
    bridge.then(faced(CLEAN), purses(Riya=3, William=1))
    bridge.when(Challenge("William", "Leapt", helpers=["Riya"], dice=[4, 1]))
    bridge.then(faced(CLEAN), purses(Riya=2, William=0))


# Rulings


def test_a_character_joins_with_a_full_purse_of_five():
    given().when(Join("Cy", skills=["song"])).then(purses(Cy=5))


def test_a_character_has_at_most_two_skills():
    given().when(Join("Cy", skills=["song", "lore", "dance"])).then_refused("the house allows 2")


@pytest.mark.parametrize("dice", [[1, 3], [5, 5]])
def test_neither_a_mishap_nor_an_opportunity_is_clean(dice):
    given(riya_joined).when(Challenge("Riya", "Climbed", dice=dice)).then(
        faced(CLEAN), has("Riya", opportunities=[])
    )


def test_choosing_not_to_pay_is_a_note_and_costs_nothing():
    given(riya_joined).when(Note("Turned back", about="Riya")).then(
        recorded(text="Turned back"), purses(Riya=4)
    )


def test_two_relevant_skills_still_take_off_only_one_token():
    challenge = Challenge("Riya", "Pounced", ["acrobatics", "hunting"])
    given(riya_joined).when(challenge).then(purses(Riya=3), threw(1))


def test_friends_may_pay_all_of_it():
    challenge = Challenge("Riya", "Climbed", helpers=["William", "Bo"])
    given(*party).when(challenge).then(purses(Riya=4, William=0, Bo=1))


def test_there_are_never_more_helpers_than_tokens_to_pay():
    challenge = Challenge("Riya", "Climbed", ["hunting"], helpers=["William", "Bo"])
    given(*party).when(challenge).then_refused("costs only 1 token", next_step="at most 1 helper")


@pytest.mark.parametrize(("helpers", "cause"), [(["Bo", "Bo"], "twice"), (["Riya"], "own helper")])
def test_each_helper_is_a_different_character(helpers, cause):
    given(*party).when(Challenge("Riya", "Climbed", helpers=helpers)).then_refused(cause)


@pytest.mark.parametrize(
    ("earlier", "cause"),
    [(Die("Bo", "Gone", story=True), "Bo is dead"), (Edit("Bo", tokens=0), "Bo has no token")],
)
def test_a_helper_is_alive_and_has_a_token(earlier, cause):
    challenge = Challenge("Riya", "Climbed", helpers=["Bo"])
    given(*party, earlier).when(challenge).then_refused(cause, next_step="William could help")


def test_too_few_tokens_are_refused_with_how_many_helpers_it_takes_and_who_could_help():
    given(*party).when(Challenge("William", "Climbed", no_gear=True)).then_refused(
        "must pay 3 tokens, but has 1", next_step="2 helpers: Riya or Bo could help"
    )


def test_too_few_tokens_can_be_remedied_by_a_friend_or_by_rest():
    given(riya_joined, william_joined).when(Challenge("William", "Leapt")).then_refused(
        "must pay 2 tokens",
        remedies=[Challenge("William", "Leapt", helpers=["Riya"]), Rest(["William"])],
    )


def test_an_opportunity_is_the_acting_characters_and_not_a_helpers():
    lucky = given(*party, Challenge("Riya", "Climbed", helpers=["Bo"], dice=[1, 2]))
    lucky.when(TakeOpportunity("Bo", "token")).then_refused("no open opportunity")


def test_an_opportunity_is_taken_once():
    take = TakeOpportunity("Riya", "effect")
    given(riya_joined, riya_was_lucky, take).when(take).then_refused("no open opportunity")


def test_the_oldest_opportunity_is_taken_first():
    lucky = given(riya_joined, riya_was_lucky, riya_was_lucky)
    lucky.when(TakeOpportunity("Riya", "effect")).then(has("Riya", opportunities=[4]))


def test_an_open_opportunity_stays_on_the_sheet_and_blocks_nothing():
    later = given(riya_joined, riya_was_lucky, Rest(["Riya"]))
    later.when(Challenge("Riya", "Swam", dice=[3, 3])).then(has("Riya", opportunities=[3]))


def test_a_token_taken_at_a_full_purse_is_wasted():
    full = given(riya_joined, riya_was_lucky, Rest(["Riya"]))
    full.when(TakeOpportunity("Riya", "token")).then(has("Riya", tokens=5, opportunities=[]))


def test_rest_fills_the_purse_of_those_who_rest():
    given(*party).when(Rest(["William"])).then(purses(Riya=4, William=5, Bo=2))


def test_a_trigger_gives_its_number_of_tokens_up_to_a_full_purse():
    given(*party, meal).when(Recover(["Riya", "William"], "meal")).then(
        purses(Riya=5, William=3, Bo=2)
    )


def test_an_archetypes_trigger_works_for_that_archetype():
    given(*party, study).when(Recover(["William"], "study")).then(purses(William=2))


@pytest.mark.parametrize("name", ["Riya", "Bo"])
def test_an_archetypes_trigger_works_for_nobody_else(name):
    given(*party, meal, study).when(Recover([name], "study")).then_refused(
        "is for a Wizard", next_step='can use "Shared meal"'
    )


def test_a_campaign_has_only_the_triggers_that_it_set():
    given(*party).when(Recover(["Bo"], "meal")).then_refused("no triggers")
