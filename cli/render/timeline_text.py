"""The timeline in the terminal, and the phrases that its other formats share."""

from collections.abc import Iterator

from cli.render.lines import Line
from cli.render.play import OUTCOME_STYLES
from ledger.text import count, dice_count, series
from projections.beats import Beat
from projections.timelines import Life, Timeline
from projections.wording import OUTCOMES

_DEATHS = {
    "gain": "Lower than the GM: a die is gained.",
    "tie": "A tie with the GM.",
    "lose": "Higher than the GM: a die is lost, if there is one to lose.",
}


def standing(timeline: Timeline) -> str:
    """Who the character is today, in one line."""
    sheet = timeline.sheet
    parts = [sheet.archetype, sheet.player and f"played by {sheet.player}"]
    parts += ["retired" * sheet.retired, "dead, awaiting rebirth" * (not sheet.alive)]
    if sheet.defining_moments:
        parts += [
            count(sheet.deaths, "death") if sheet.deaths else "no death yet",
            dice_count(sheet.dice),
        ]
    if sheet.tokens is not None:
        parts += [
            count(sheet.tokens, "token"),
            f"skilled in {series(sheet.skills)}" * bool(sheet.skills),
        ]
    line = " · ".join(filter(None, parts))
    return line[:1].upper() + line[1:]


def span(life: Life) -> str:
    """When a life was lived, and with how many dice."""
    first, last = life.first_date, life.last_date
    parts = [first if first == last else f"{first} to {last}"]
    if len(life.sessions) > 3:
        parts.append(f"sessions {life.sessions[0].number} to {life.sessions[-1].number}")
    else:
        parts += [f"session {s.number}" + (s.title and f", {s.title}") for s in life.sessions]
    return " · ".join(parts)


def throw(faces: tuple[int, ...], source: str | None, thrown: int | None) -> str:
    if source == "highest":
        return f"highest {faces[0]} of {thrown}"
    return " ".join(map(str, faces)) or "no dice"


def outcome_word(beat: Beat) -> str:
    return OUTCOMES.get(beat.outcome or "", beat.outcome or "")


def headline(beat: Beat) -> str:
    if beat.type == "note" or (beat.outcome and not beat.actor):
        return beat.text
    return f"Helped {beat.actor}: {beat.text}" if beat.actor else beat.summary


def terms(beat: Beat) -> str:
    """What a roll or challenge was made with, apart from its dice."""
    if beat.type == "roll":
        drawn = series((f"“{text}”" for text in beat.using), most=4)
        return f"against {beat.target}, " + (f"drawing on {drawn}" if drawn else "unaided")
    if beat.type != "challenge":
        return ""
    helped = beat.helpers and f"helped by {series(beat.helpers)}"
    parts = [
        f"for {count(beat.cost or 0, 'token')}",
        beat.skill and f"with {beat.skill}",
        "without gear" * beat.no_gear,
        helped,
    ]
    return ", ".join(str(part) for part in parts if part)


def particulars(beat: Beat) -> str:
    dice = throw(beat.dice, beat.dice_source, beat.dice_count)
    if beat.type == "death":
        gm = throw(beat.gm_dice, beat.gm_dice_source, beat.gm_dice_count)
        return f"{'A death by story. ' * beat.story}Threw {dice} against the GM's {gm}."
    return f"{outcome_word(beat).capitalize()}: {dice} {terms(beat)}." if beat.outcome else ""


def verdict(death: Beat) -> str:
    return _DEATHS[str(death.outcome)]


def keepsakes(beat: Beat) -> list[str]:
    """What is left of a beat: its narration, its moment, and what that became."""
    notes = [
        beat.result,
        f"Noted as “{beat.moment}”." if beat.moment and beat.moment != beat.text else "",
        f"This became the Defining Moment “{beat.became}”." if beat.became else "",
        beat.down[:1].upper() + beat.down[1:],
    ]
    return list(filter(None, notes))


def timeline_lines(timeline: Timeline) -> Iterator[Line | str]:
    yield Line(f"{timeline.name}, of {timeline.campaign}", "title")
    yield standing(timeline)
    if timeline.sheet.former_names:
        yield f"Formerly {series(timeline.sheet.former_names)}"
    if timeline.why_death_fails:
        yield Line(f"Why death fails: {timeline.why_death_fails}", "dim", 2)
    for life in timeline.lives:
        yield ""
        held = f" · {dice_count(life.dice)}" if timeline.defining_moments else ""
        yield Line(f"Life {life.number}{held} · {span(life)}", "title")
        for beat in life.events:
            style = OUTCOME_STYLES.get(beat.outcome or "", "") if beat.stands else "undone"
            yield Line(f"  · {headline(beat)} (@{beat.number})", style, 4)
            for detail in filter(None, (particulars(beat), *keepsakes(beat))):
                yield Line(f"      {detail}", "dim", 6)
        if life.death:
            yield Line(f"  † {life.death.text} (@{life.death.number})", "bad", 4)
            yield Line(f"      {particulars(life.death)} {verdict(life.death)}", "dim", 6)
            reborn = life.rebirth
            yield Line(
                f"  → {reborn.text} (@{reborn.number})" if reborn else "  Not yet reborn.",
                "good",
                4,
            )
        elif not life.events:
            yield "  Nothing has happened in this life yet."
