"""How a life ends and begins, in every format."""

import pytest

from tests.support.reading import FORMATS, in_order, read

DIES = "die Ana Fell --story --dice 6"


@pytest.mark.parametrize("kind", FORMATS)
def test_what_came_after_a_death_is_told_after_it_and_before_the_rebirth(ana, kind):
    ana.play(f"session\nnote Feared --about Ana\n{DIES}\nsession Wake\nnote Buried --about Ana")
    told = ("Feared", "Threw 6", "Session 2: Wake", "Buried")
    assert in_order(read(ana, "timeline Ana", kind), *told, "Not yet reborn")
    ana("rebirth Ana --lose-from @2")
    assert in_order(read(ana, "timeline Ana", kind), *told, "Reborn, with")


def test_rows_are_in_story_order_and_a_lifes_events_keep_what_followed_its_death(ana):
    ana.play(f"{DIES}\nnote Buried --about Ana")
    assert in_order(read(ana, "timeline Ana", "csv"), "Fell", "Buried")
    assert ana.json("timeline Ana")["lives"][0]["events"][-1]["text"] == "Buried"
