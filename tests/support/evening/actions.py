"""All that is done in an evening: one entry for each way to use a form."""

from collections.abc import Callable
from typing import NamedTuple

from ledger.play.moments.rules.death import killing_miss
from tests.support.evening.filling import (
    a_word,
    all_of,
    any_friend,
    any_of,
    between,
    dice_against_death,
    earlier_event,
    first_of,
    other_dice,
    whole_pool,
    words,
)
from tests.support.evening.places import (
    PLAYERS,
    dead,
    disputed,
    event_page,
    gm_page,
    gm_panel,
    late_page,
    late_page_after_death,
    newcomer_desk,
    once,
    own_panel,
    recent,
    undos,
)

NOTHING = "nothing"
ANYTHING = "anything"


class Action(NamedTuple):
    places: Callable
    form: str
    """Its id or its kind. `{who}` stands for the place's character."""
    stores: str
    """The type of its first event, or NOTHING, or ANYTHING."""
    typed: dict = {}  # noqa: RUF012 - it is only read
    button: str = ""
    """The name of the button to press, if it is not the form's last."""
    first: str = ""
    """An action that must come just before, for the same character."""
    share: int = 1
    """How often it is played, beside the others."""

    def form_at(self, place):
        return self.form.format(who=place.character and place.character.number)


def _has_dice(character):
    return character.alive and character.dice > 0


def _has_tokens(character):
    return character.alive and (character.tokens or 0) >= 2


def _can_be_killed(character):
    return character.alive and killing_miss(character)


def _has_an_opportunity(character):
    return character.alive and character.opportunities


def _is_sealed(table):
    return table.seal


def _has_loose_ends(table):
    return table.loose_ends


_ROLL = {"using": all_of("using")}
_REAL_ROLL = _ROLL | {"dice": whole_pool()}
_MISS = _ROLL | {"dice": whole_pool(highest=3), "target": "6"}
_JOIN = {"game": "both", "moment": "Came late", "skill": ["sailing", ""]}
_PAPER = {"defining": "Kept the gate = 2", "misses": "Fell asleep"}
_ALL = {"names": all_of("names")}
_TRIGGER = {"tokens": between(1, 3)}
_RULE = {"value": between(5, 12)}
_OTHER_RULE = {"other-value": between(13, 30)}
_GIFT = {"using": all_of("using"), "reroll": "on"}
_MISCOUNT = {"dice": "1" * 9, "as-played": "on"}
_SCRAPE = {"dice": "2", "skill": first_of("skill")}
_WORDED = {"what": words}
_ASK = "ask for a death"
_THROWS = recent("roll", "challenge")

ACTIONS = {
    # Defining Moments
    "roll": Action(own_panel(), "roll", "roll", _ROLL, share=2),
    "roll real dice": Action(own_panel(_has_dice), "roll", "roll", _REAL_ROLL, share=2),
    "roll with a word": Action(
        once(_is_sealed, own_panel(_has_dice)), "roll", "roll", _ROLL | {"word": a_word}
    ),
    "miss": Action(own_panel(_has_dice), "roll", "roll", _MISS),
    "call": Action(gm_panel(), "call", NOTHING),
    "answer a call": Action(own_panel(), "roll-called", "roll", _ROLL, first="call"),
    "withdraw a call": Action(gm_panel(), "call-off", NOTHING, first="call"),
    "kill": Action(gm_panel(_can_be_killed), "die", "death"),
    "kill by story": Action(gm_panel(), "die-story", "death"),
    _ASK: Action(gm_panel(), "die-story", NOTHING, button="ask"),
    "throw": Action(own_panel(), "throw", "death", {"dice": dice_against_death}, first=_ASK),
    "spare": Action(gm_panel(), "spare", NOTHING, first=_ASK),
    "be reborn": Action(own_panel(dead), "rebirth", "rebirth", share=4),
    # D6 Tokens
    "challenge": Action(
        own_panel(_has_tokens), "challenge", "challenge", {"helper": all_of("helper")}, share=2
    ),
    "scrape through": Action(own_panel(_has_tokens), "challenge", "challenge", _SCRAPE),
    "offer": Action(own_panel(_has_tokens), "offer", NOTHING, {"to": any_friend}),
    "take an opportunity": Action(
        own_panel(_has_an_opportunity), "opportunity", "opportunity", _WORDED
    ),
    "rest": Action(gm_page("gm"), "rest", "rest", _ALL | {"text": words}),
    "recover": Action(gm_page("gm"), "recover", "recover", {"names": any_of("names")}),
    "name a trigger": Action(gm_page("gm"), "trigger", "trigger", _TRIGGER),
    # The party
    "join": Action(own_panel(), "join", "join", _JOIN),
    "join from paper": Action(gm_page("gm"), "join-paper", "join", _PAPER),
    "edit": Action(gm_panel(), "edit", "edit", {"archetype": words}),
    "retire": Action(newcomer_desk, "edit-{who}-retire", "edit", {"note": words}, share=3),
    "begin a session": Action(gm_page("gm"), "session", "session", _WORDED),
    "note": Action(own_panel(), "note", "note"),
    "set a house rule": Action(gm_page("gm"), "rule-5", "rule", _RULE),
    "set an unusual rule": Action(gm_page("gm"), "rule-5", "rule", _OTHER_RULE),
    "seal": Action(gm_page("gm"), "seal", "seal"),
    "invite": Action(gm_page("links"), "invite", NOTHING, {"what": "Kim"}),
    "replace a link": Action(gm_page("links"), "invite-4", NOTHING, first="invite"),
    "withdraw a link": Action(gm_page("links"), "withdraw-4", NOTHING, first="invite"),
    # Rulings
    "narrate": Action(event_page(_THROWS), "narrate", "narration", {"text": words}),
    "dispute": Action(event_page(recent(), PLAYERS), "dispute", "dispute", share=2),
    "uphold": Action(event_page(disputed), "uphold", "uphold"),
    "undo": Action(event_page(recent()), "undo", "undo", share=2),
    "undo a death": Action(event_page(recent("death")), "undo", "undo"),
    "undo the latest": Action(gm_page("gm"), "undo", "undo"),
    "undo all since": Action(event_page(recent(within=3)), "undo-since", "undo"),
    "redo": Action(event_page(undos), "redo", "redo", share=2),
    "correct wording": Action(
        event_page(recent("roll", "note")), "correct", "correct", {"text": words}
    ),
    "correct dice": Action(event_page(_THROWS), "correct", "correct", {"dice": other_dice}),
    "roll again": Action(event_page(_THROWS), "correct-again", "correct"),
    "give a roll away": Action(event_page(recent("roll")), "correct-give", "correct", _GIFT),
    "give a challenge away": Action(
        event_page(recent("challenge")), "correct-give", "correct", {"reroll": "on"}
    ),
    "keep a miscount": Action(event_page(recent("roll")), "correct", "correct", _MISCOUNT, share=2),
    "move": Action(event_page(recent()), "move", "move", {"after-event": earlier_event}),
    "move a note": Action(event_page(recent("note")), "move", "move", {"after-event": "5"}),
    "accept loose ends": Action(gm_page("gm", _has_loose_ends), "accept", "uphold"),
    "settle": Action(gm_page("settle", _has_loose_ends), "remedy", ANYTHING),
    # Late entries
    "late roll": Action(late_page(), "roll-late", "roll", _ROLL),
    "late death": Action(late_page(within=3), "die-late", "death", {"choice": []}),
    "late rebirth": Action(late_page_after_death, "rebirth-late", "rebirth"),
    "late challenge": Action(late_page(_has_tokens), "challenge-late", "challenge"),
    "late opportunity": Action(
        late_page(_has_an_opportunity, within=2), "opportunity-late", "opportunity", _WORDED
    ),
    "late rest": Action(late_page(), "rest-late", "rest", _ALL),
    "late recovery": Action(late_page(), "recover-late", "recover", {"names": any_of("names")}),
    "late trigger": Action(late_page(), "trigger-late", "trigger", _TRIGGER),
    "late join": Action(late_page(), "join-paper-late", "join", _PAPER),
    "late session": Action(late_page(), "session-late", "session", _WORDED),
    "late note": Action(late_page(), "note-late", "note"),
    "late house rule": Action(late_page(), "rule-5-late", "rule", _RULE),
}
