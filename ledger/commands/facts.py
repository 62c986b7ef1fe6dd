"""What a correction may give for each kind of play, and what those words resolve to."""

from collections.abc import Sequence
from typing import Any, TypedDict

from attrs import evolve, frozen

from ledger.commands.moments import Drawing, Wish, drawn_on, fatal_miss, wished_for
from ledger.commands.party import as_skills
from ledger.commands.tokens import as_benefit, find_trigger
from ledger.commands.turn import find_character
from ledger.dice import Dice
from ledger.errors import Refusal
from ledger.events.moments import CharacterReborn, Choice, RollOutcome
from ledger.events.party import HouseRuleSet
from ledger.events.play import Play
from ledger.history import History
from ledger.lookup import character_name, defining_text, moment_text
from ledger.names import pick, pick_word
from ledger.state import Character, Table
from ledger.text import LONGEST_NAME, as_name, required, series, tidy


class Facts(TypedDict, total=False):
    """The facts given to `correct`, with things still named as a person names them."""

    text: str
    result: str
    moment: str
    target: int
    using: Drawing
    dice: Dice
    gm_dice: Dice
    story: bool
    wish: Wish
    skills: Sequence[str]
    no_gear: bool
    helpers: Sequence[str]
    benefit: str
    trigger: str
    rename: str
    player: str
    archetype: str
    tokens: int | None
    deaths: int
    about: str
    value: str
    outcome: RollOutcome
    why_death_fails: str
    played_on: str | None
    """None goes back to the day that it had when it was stored."""


_SHEET = ("rename", "player", "moment", "archetype", "tokens")
CORRECTABLE = {
    "init": ("text", "why_death_fails"),
    "session": ("text",),
    "note": ("text", "about"),
    "rule": ("value",),
    "join": (*_SHEET, "skills", "deaths"),
    "edit": _SHEET,
    "roll": ("text", "target", "using", "dice", "moment", "result"),
    "moment": ("text",),
    "death": ("text", "dice", "gm_dice", "story"),
    "rebirth": ("wish", "text"),
    "paper-defining": ("text", "value"),
    "paper-moment": ("text", "outcome"),
    "challenge": ("text", "skills", "no_gear", "helpers", "dice", "result"),
    "opportunity": ("benefit", "text"),
    "rest": ("text",),
    "trigger": ("rename", "tokens", "archetype"),
    "recover": ("trigger",),
}
_TEXT_FIELDS = {
    "init": "title",
    "session": "title",
    "roll": "action",
    "challenge": "action",
    "death": "how",
}
_MAY_BE_BLANK = {"session", "rebirth", "opportunity", "rest"}
_FLAGS = {"wish": "promote, --add-to, --lose-from, --pass", "skills": "skill", "helpers": "helper"}


@frozen
class Scene:
    """The place in the story at which play is being corrected."""

    history: History
    table: Table
    versions: list[Play]

    @property
    def play(self) -> Play:
        return self.versions[-1]

    @property
    def character(self) -> Character:
        return self.table.characters[self.play.owners[0]]

    def earlier(self, name: str) -> list[Any]:
        return [getattr(version, name) for version in self.versions]


def check_flags(number: int, play: Play, facts: Facts) -> None:
    allowed = (*CORRECTABLE[play.TAG], "played_on")
    for name in facts:
        if name not in allowed:
            raise Refusal(
                f"@{number} ({play.TAG}) has no fact that {_flag(name)} could change.",
                f"It takes {series(map(_flag, allowed), 'and')}.",
            )


def resolve(scene: Scene, facts: Facts) -> Play:
    """The play with the given facts in it. Dice come later, since their count depends on these."""
    changes: dict[str, Any] = _wording(scene, facts) | _references(scene, facts)
    for name in ("target", "no_gear", "tokens", "deaths", "outcome"):
        if name in facts:
            changes[name] = facts.get(name)
    if "benefit" in facts:
        changes["benefit"] = as_benefit(facts["benefit"])
    if "value" in facts:
        changes |= _value(scene, facts["value"])
    if "story" in facts:
        misses = [miss for miss in scene.earlier("miss") if miss is not None]
        changes["miss"] = (
            None if facts["story"] else misses[-1] if misses else fatal_miss(scene.character)
        )
    if "wish" in facts:
        changes |= _rebirth(scene, facts["wish"], changes.get("text"))
    play = evolve(scene.play, **changes)
    if isinstance(play, CharacterReborn) and play.text and play.choice is not Choice.PROMOTE:
        raise Refusal("Only a promoted moment has wording.", "Leave --text out, or add --promote.")
    return play


def _flag(name: str) -> str:
    return f"--{_FLAGS.get(name, name).replace('_', '-')}"


def _wording(scene: Scene, facts: Facts) -> dict[str, Any]:
    tag = scene.play.TAG
    changes: dict[str, Any] = {}
    if "text" in facts:
        clean = tidy if tag in _MAY_BE_BLANK else required
        changes[_TEXT_FIELDS.get(tag, "text")] = clean(facts["text"], "text")
    if "rename" in facts:
        changes["name"] = as_name(facts["rename"])
    if "moment" in facts and tag != "roll":
        changes["moment"] = tidy(facts["moment"], "Defining Moment")
    for name in ("result", "why_death_fails"):
        if name in facts:
            changes[name] = tidy(str(facts.get(name)), "text")
    for name in ("player", "archetype"):
        if name in facts:
            changes[name] = tidy(str(facts.get(name)), name, LONGEST_NAME)
    for name in changes if tag == "edit" else ():
        if getattr(scene.play, name) is None:
            raise Refusal(f"That edit did not set the {name}.", "Make a new one with `moth edit`.")
    return changes


def _references(scene: Scene, facts: Facts) -> dict[str, Any]:
    """What the play has named before can be named again, even if it is gone from the sheets."""
    history, table = scene.history, scene.table
    changes: dict[str, Any] = {}
    if "using" in facts:
        before = {number for using in scene.earlier("using") for number in using}
        gone = {n: defining_text(history, scene.character.number, n) for n in before}
        changes["using"] = drawn_on(scene.character, facts["using"], gone)
    if "helpers" in facts:
        before = {number for helpers in scene.earlier("helpers") for number in helpers}
        names = {n: character_name(history, n) for n in (*table.characters, *before)}
        changes["helpers"] = tuple(pick(name, names, "character") for name in facts["helpers"])
    if "skills" in facts and scene.play.TAG == "join":
        changes["skills"] = as_skills(facts["skills"])
    elif "skills" in facts:
        known = tuple(
            filter(None, dict.fromkeys((*scene.character.skills, *scene.earlier("skill"))))
        )
        used = [pick_word(skill, known, "skill") for skill in facts["skills"]]
        changes["skill"] = used[0] if used else ""
    if "about" in facts:
        changes["about"] = find_character(table, facts["about"]).number if facts["about"] else None
    if "trigger" in facts:
        had = zip(scene.earlier("trigger"), scene.earlier("tokens"), strict=True)
        gave = {
            f"@{number}": (number, tokens) for number, tokens in had if number not in table.triggers
        }
        if facts["trigger"] in gave:
            changes["trigger"], changes["tokens"] = gave[facts["trigger"]]
        else:
            number = find_trigger(table, facts["trigger"])
            changes["trigger"], changes["tokens"] = number, table.triggers[number].tokens
    return changes


def _value(scene: Scene, typed: str) -> dict[str, Any]:
    play = scene.play
    if isinstance(play, HouseRuleSet):
        return {"value": scene.table.rules.with_rule(play.name, typed).value(play.name)}
    if not (typed.isascii() and typed.isdigit() and len(typed) < 10):
        raise Refusal(f'"{typed}" is not a number of dice.', "Give --value a whole number.")
    return {"dice": int(typed)}


def _rebirth(scene: Scene, wish: Wish, text: str | None) -> dict[str, Any]:
    history, character = scene.history, scene.character
    earlier = [
        v for v in scene.versions if isinstance(v, CharacterReborn) and v.choice is wish.choice
    ]
    gone = {
        version.subject: moment_text(history, version.subject)
        if wish.choice is Choice.PROMOTE
        else defining_text(history, character.number, version.subject)
        for version in earlier
        if version.subject
    }
    choice, subject = wished_for(character, wish, gone)
    if text is None:
        # Going back to an earlier promotion brings its wording back with it.
        text = next((v.text for v in reversed(earlier) if v.subject == subject), "")
    return {"choice": choice, "subject": subject, "text": text}
