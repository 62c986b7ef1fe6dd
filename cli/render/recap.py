"""A session's chapter, cut to fit a chat."""

from collections import Counter
from collections.abc import Iterator

from cli.render.chat import LONGEST_ITEM, LONGEST_LINE, inert, packed_posts, receipt_line
from cli.render.chronicle_text import helped, last_state
from cli.render.footer import Footer
from ledger.model.outcomes import OUTCOME_WORDS
from ledger.model.text import count, series
from projections.auditing.seals import seals_verdict
from projections.stories.chronicles import Chronicle
from projections.stories.passages import Passage, PassageKind
from projections.stories.recap import Recap

ROOM_FOR_ACTIONS = 1_000
"""In characters, so that most nights fit one message."""
_MAY_BE_CUT = (PassageKind.ACTION, PassageKind.ASIDE)


def messages(recap: Recap, story: Chronicle, footer: Footer) -> list[str]:
    """`story` is the chronicle of that one session."""
    any_sealed = any(seal.throws for seal in footer.seals)
    dice = [f"Sealed dice. {seals_verdict(footer.seals)}"] if any_sealed else []
    return packed_posts([*_lines(recap, story), *dice, receipt_line(footer.receipt)])


def _lines(recap: Recap, story: Chronicle) -> Iterator[str]:
    session = f", session {recap.session}" if recap.session else ""
    title = f": {inert(recap.title)}" if recap.title else ""
    yield f"**{inert(recap.campaign)}{session}{title}** ({recap.date})"
    passages = [passage for chapter in story.chapters for passage in chapter.passages]
    cut = _to_cut(passages)
    yield from (_line(each) for each in passages if each.number not in cut)
    untold = Counter(each.who for each in passages if each.number in cut and each.outcome)
    if untold:
        whose = inert(series(f"{who} {times:,}" for who, times in untold.items()))
        yield f"*And {count(untold.total(), 'more action')}: {whose}.*"
    if not story.dead:
        yield "Nobody died."
    if party := [sheet for sheet in story.sheets if not sheet.retired]:
        yield "**Where everyone stands**"
        yield from (f"• {inert(sheet.name)}: {inert(last_state(sheet))}" for sheet in party)
    if recap.interventions:
        yield "**Rulings**"
    for each in recap.interventions:
        remarks = f" ({inert('; '.join(each.remarks))})" if each.remarks else ""
        yield f"• @{each.number}, {each.date}: {inert(each.text)}{remarks}"


def _line(passage: Passage) -> str:
    told = " ".join(filter(None, (passage.text, helped(passage), passage.narration)))
    who = inert(passage.who)
    told = inert(
        told, LONGEST_LINE - len(who) if passage.kind is PassageKind.NOTE else LONGEST_ITEM
    )
    if passage.kind is PassageKind.DEATH:
        return f"† **{who} died.** {told}"
    outcome = f" *({OUTCOME_WORDS[passage.outcome].in_full})*" if passage.outcome else ""
    return f"**{who}**: {told}{outcome}" if who else told


def _to_cut(passages: list[Passage]) -> set[int]:
    """Everyone keeps an action, and so does every death. Then narrated play goes first."""
    candidates = [each for each in passages if each.kind in _MAY_BE_CUT]
    candidates.sort(key=lambda each: (not each.narration, each.kind is PassageKind.ASIDE))
    kept = set(_last_before_a_death(passages))
    heard = {each.who for each in candidates if each.number in kept}
    for each in candidates:
        if each.kind is PassageKind.ACTION and each.who not in heard:
            heard.add(each.who)
            kept.add(each.number)
    room = ROOM_FOR_ACTIONS - sum(len(_line(each)) for each in candidates if each.number in kept)
    for each in candidates:
        if each.number not in kept and len(_line(each)) <= room:
            room -= len(_line(each))
            kept.add(each.number)
    return {each.number for each in candidates} - kept


def _last_before_a_death(passages: list[Passage]) -> Iterator[int]:
    latest: dict[str, int] = {}
    for each in passages:
        if each.kind is PassageKind.ACTION:
            latest[each.who] = each.number
        elif each.kind is PassageKind.DEATH and each.who in latest:
            yield latest.pop(each.who)
