"""The correction form: an event's present facts, and the correction that a change to them is."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from cli.parsing.dates import read_day
from cli.web.front_page import rebirth_labels
from cli.web.posted import Posted
from ledger.facade import as_correction, facts_in
from ledger.model.dice import DiceSource
from ledger.model.events import CharacterPlay
from ledger.model.state import Character, Table
from ledger.play.moments.events import CharacterReborn, DefiningMomentBrought, FateTempted
from ledger.play.moments.rules.rebirth import rebirth_options
from ledger.play.party.events import CharacterJoined
from ledger.play.tokens.commands import BENEFITS
from ledger.play.tokens.events import ChallengeFaced
from ledger.replay.history import History
from ledger.replay.lookup import character_name, defining_text, moment_of, trigger_name
from ledger.rulings.commands import Correct
from projections.log import LogRow
from projections.stories.as_played import choice_text

_LABELS = {
    "character": "Whose it was",
    "text": "Wording",
    "rename": "Name",
    "player": "Player",
    "dice": "Dice",
    "gm_dice": "The GM's dice",
    "target": "Target",
    "using": "Drew on",
    "story": "A death by story, from no miss",
    "choice": "The choice",
    "skills": "Skill",
    "no_gear": "The needed gear was missing",
    "helpers": "Helpers",
    "benefit": "What it gave",
    "trigger": "Trigger",
    "archetype": "Archetype",
    "tokens": "Tokens",
    "deaths": "Earlier deaths",
    "about": "About",
    "value": "Value",
    "outcome": "How it went",
    "moment": "The moment",
    "result": "Narration",
    "why_death_fails": "Why death fails",
    "played_on": "The day it was played",
}
_NAMES = {"skills": "skill", "helpers": "helper"}


class Fact(NamedTuple):
    name: str
    label: str
    kind: Literal["text", "numeric", "radio", "checkbox"]
    values: list[str]
    options: dict[str, str] | None = None
    hint: str = ""


def correction_in(f: Posted) -> Correct:
    day = f.new("played-on")
    return Correct(
        f.n,
        text=f.new("text"),
        result=f.new("result"),
        moment=f.new("moment"),
        target=f.count("target"),
        using=f.some("using", "unaided"),
        dice=f.dice(),
        gm_dice=f.dice("gm-dice"),
        story=f.either("story", "no-story"),
        choice=f.choice(),
        skills=f.some("skill", "no-skill"),
        no_gear=f.either("no-gear", "gear"),
        helpers=f.some("helper", "no-helpers"),
        benefit=f.given("benefit"),
        trigger=f.given("trigger"),
        rename=f.new("rename"),
        player=f.new("player"),
        archetype=f.new("archetype"),
        tokens="none" if f.cleared("tokens") else f.count("tokens"),
        deaths=0 if f.cleared("deaths") else f.count("deaths"),
        about=f.new("about"),
        value=f.new("value"),
        outcome=f.given("outcome"),
        why_death_fails=f.new("why-death-fails"),
        played_on=day and read_day(day),
        reroll=f.ticked("reroll"),
        as_played=f.ticked("as-played"),
        reason=f.text("reason"),
        character=f.given("character"),
        keep_rebirth=f.ticked("keep-rebirth"),
    )


def present_facts(history: History, table: Table, row: LogRow) -> Iterator[Fact]:
    """What can be chosen is what the table had at the event's place, and what the event names."""
    facts = facts_in(as_correction(history.current(history.entry(row.number))))
    facts["played_on"] = row.date
    if isinstance(row.facts, FateTempted):
        del facts["moment"]
        noted = moment_of(history, row.number)
        if noted and noted.number not in history.table.left_out:
            facts["moment"] = as_correction(noted).text
    if isinstance(row.facts, CharacterReborn) and row.facts.choice != "promote":
        del facts["text"]
    for field in filter(facts.__contains__, _LABELS):
        name = _NAMES.get(field, field.replace("_", "-"))
        fact = Fact(name, _LABELS[field], "text", [str(facts[field])])
        yield _shaped(history, table, row, fact, facts[field])


def _shaped(history: History, table: Table, row: LogRow, fact: Fact, value: Any) -> Fact:
    play = row.facts
    who = table.characters.get(play.character) if isinstance(play, CharacterPlay) else None

    def choose(options: dict[str, str], chosen: object = value) -> Fact:
        return fact._replace(kind="radio", values=[str(chosen)], options=options)

    def numbered(texts: dict[int, str], several: bool = False) -> Fact:
        options = {f"@{number}": text for number, text in texts.items()}
        if several:
            return fact._replace(kind="checkbox", values=[f"@{n}" for n in value], options=options)
        return choose(options, f"@{value}") if value else choose(options, "")

    def named(others: list[Character], *own: int) -> dict[int, str]:
        return {n: character_name(history, n) for n in (*(c.number for c in others), *own)}

    purses = [each for each in table.party if each.tokens is not None]
    match fact.name:
        case "dice" | "gm-dice":
            hint = "only the highest was kept" * (value.source is DiceSource.HIGHEST)
            return fact._replace(kind="numeric", values=["".join(map(str, value.faces))], hint=hint)
        case "tokens" | "deaths":
            return fact._replace(kind="numeric", values=["" if value == "none" else str(value)])
        case "story" | "no-gear":
            return Fact(fact.name, "", "checkbox", ["on"] * value, {"on": fact.label})
        case "target":
            lowest, highest = table.rules.targets
            return choose({str(n): str(n) for n in sorted({*range(lowest, highest + 1), value})})
        case "character":
            rolling = [each for each in table.party if each.defining]
            able = rolling if isinstance(play, FateTempted) else purses
            return numbered(named([each for each in able if each.alive], value))
        case "helper":
            return numbered(named([each for each in purses if each is not who], *value), True)
        case "about":
            about = numbered(named(table.party, *filter(None, [value])))
            return about._replace(options={"": "The campaign"} | (about.options or {}))
        case "trigger":
            return numbered({n: trigger_name(history, n) for n in (*table.triggers, value)})
        case "using" if who:
            held = (*who.defining, *value)
            return numbered({n: defining_text(history, who.number, n) for n in held}, True)
        case "choice" if who and isinstance(play, CharacterReborn):
            now = f"{play.choice}=@{play.subject}"
            options = rebirth_labels(who, rebirth_options(table, who))
            options.setdefault(now, f"As it is: {choice_text(history, play)}")
            return choose(options, now)
        case "skill" if isinstance(play, CharacterJoined):
            blanks = max(min(table.rules.skills, 5) - len(value), 0)
            return fact._replace(values=[*value, *[""] * blanks])
        case "skill" if who and isinstance(play, ChallengeFaced):
            skills = {skill: skill for skill in (*who.skills, *value)}
            return choose({"": "None applied"} | skills, play.skill)
        case "benefit":
            return choose({benefit.value: label for benefit, label in BENEFITS.items()})
        case "outcome":
            return choose({"success": "A success", "miss": "A miss"})
        case "value" if isinstance(play, DefiningMomentBrought):
            return fact._replace(label="The dice that it holds", kind="numeric")
        case "moment" if not isinstance(play, FateTempted):
            return fact._replace(label="First Defining Moment")
    return fact
