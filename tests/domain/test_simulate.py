import pytest


@pytest.mark.parametrize(("draw", "dice"), [("one", 2.4), ("all", 3.8)])
@pytest.mark.long
def test_dice_after_100_rolls_are_as_worked_out(moth, draw, dice):
    last = moth.json(f"simulate moments --draw {draw} --runs 400")["dice"][-1]
    assert (last["rolls"], last["dice"]["mean"]) == (100, pytest.approx(dice, abs=0.25))


def test_a_seed_gives_the_same_play_whether_or_not_it_is_saved(moth):
    line = "simulate --rolls 60 --runs 1 --targets 2-6"
    kept = moth.json(f"{line} --save campaign.db")
    assert kept | {"saved": None} == moth.json(line)
    assert moth.json(f"{line} --seed 2")["dice"] != kept["dice"]
    assert moth.json("sheet")[0]["deaths"] == kept["deaths"]["mean"]
    assert moth.json("audit --strict")["intact"]
    assert "never overwritten" in moth.refused(f"{line} --save campaign.db")


def test_a_gm_who_never_kills_changes_nobody(moth):
    result = moth.json("simulate --lethality 0 --runs 3")
    assert (result["deaths"]["high"], result["life"], result["dice"][-1]["dice"]["mean"]) == (
        0,
        None,
        1,
    )


def test_a_forecast_starts_from_the_real_sheet_and_the_tables_habits(ferry):
    habits = ferry.json("simulate moments rourke --runs 1")["habits"]
    assert (habits["lethality"], habits["weights"]) == (7 / 9, [7, 7, 4])
    # He is dead with a gain, so he takes his first roll with 3 dice.
    forecast = ferry.json("simulate moments rourke --runs 5 --rolls 1 --lethality 0")
    assert forecast["dice"][0]["dice"]["mean"] == 3


def test_a_lone_purse_lasts_exactly_as_long_as_its_tokens(moth):
    line = "simulate tokens --party 1 --skill-rate 0 --no-gear-rate 0 --take-token 0 --runs 5"
    lasted = moth.json(f"{line} --tokens 5 --tokens 8")["purses"]
    assert [purse["challenges"]["mean"] for purse in lasted] == [2, 4]
    assert moth.json(f"{line} --tokens 4 --rest-every 2")["purses"][0]["lasted"] == 1
    assert moth.json(f"{line} --tokens 2 --recover 2 --recover-every 1")["purses"][0]["lasted"] == 1


def test_help_makes_a_party_last_longer(moth):
    alone, helped = (
        moth.json(f"simulate tokens --tokens 5 --runs 50 --help-rate {rate}")["purses"][0]
        for rate in (0, 1)
    )
    assert alone["challenges"]["mean"] + 2 < helped["challenges"]["mean"]


def test_a_simulated_campaign_has_rulings_and_retirements_and_passes_the_audit(moth):
    moth("simulate campaign --rolls 1500 --save campaign.db")
    assert len(moth.json("audit --strict")["rulings"]) >= 12
    assert (len(moth.json("sheet")), len(moth.json("deaths"))) == (4, 7)


def test_a_flag_of_another_subcommand_gets_a_notice_and_changes_nothing(moth):
    plain = moth.run("simulate --runs 2 tok")
    odd = moth.run("simulate --runs 2 tok --lethality 0")
    assert (odd.code, odd.out, plain.err) == (0, plain.out, "")
    assert "--lethality has no bearing on `simulate tokens`" in odd.err
    assert "--lethality" not in moth("simulate tokens --help")
