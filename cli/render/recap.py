"""A session's chapter, cut to fit a chat."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from cli.render.chat import LONGEST_ITEM, inert, inert_and_whole, packed_posts, receipt_line
from cli.render.chronicle_text import helped, last_state, lead, long_date
from cli.render.footer import Footer
from ledger.model.outcomes import OUTCOME_WORDS
from ledger.model.text import count, series
from ledger.proof.seals import SealReport
from projections.auditing.seals import missing_throws, seals_verdict
from projections.stories.chronicles import Chronicle
from projections.stories.passages import Passage, PassageKind
from projections.stories.plain_rulings import PlainRulings
from projections.stories.recap import Recap
from projections.wording.seals import WHY_MISSING, not_in_this_ledger
from projections.wording.story import as_sentence, capitalised

ROOM_FOR_ACTIONS = 1_000
"""In characters, so that most nights fit one message."""
ROOM_FOR_A_NAME = 2 * LONGEST_ITEM + 10
"""Escaped, and with the marks around it."""
LONGEST_TOLD = 600
"""Of a ruling. Escaped, it fits a message together with its reason."""
WHAT_FOLLOWS = "*The receipt is a fingerprint of the record. Keep it, to show any tampering later.*"
_MAY_BE_CUT = (PassageKind.ACTION, PassageKind.ASIDE)


def messages(recap: Recap, story: Chronicle, footer: Footer) -> list[str]:
    """`story` is the chronicle of that one session."""
    return packed_posts([*before_the_receipt(recap, story, footer), receipt_line(footer.receipt)])


def before_the_receipt(recap: Recap, story: Chronicle, footer: Footer) -> list[str]:
    explained = [WHAT_FOLLOWS] if footer.receipt else []
    return packed_posts([*_lines(recap, story), *_seal_lines(footer.seals), *explained])


def _seal_lines(seals: Sequence[SealReport]) -> Iterator[str]:
    # Typed dice count too: they may stand in for a sealed throw that was discarded.
    if any(seal.throws or seal.entered or seal.irregular for seal in seals):
        yield f"Sealed dice. {seals_verdict(seals)}"
    if missing := missing_throws(seals):
        yield f"{not_in_this_ledger(missing)}. {WHY_MISSING}"


def _lines(recap: Recap, story: Chronicle) -> Iterator[str]:
    session = f", session {recap.session}" if recap.session else ""
    title = f": {inert(capitalised(recap.title))}" if recap.title else ""
    yield f"**{inert(recap.campaign)}{session}{title}** ({long_date(recap.date)})"
    passages = [passage for chapter in story.chapters for passage in chapter.passages]
    cut = _to_cut(passages)
    yield from (
        line for each in passages if each.number not in cut for line in _passage_lines(each)
    )
    untold = Counter(each.who for each in passages if each.number in cut and each.outcome)
    if untold:
        whose = inert(series(f"{who} {times:,}" for who, times in untold.items()))
        yield f"*And {count(untold.total(), 'more action')}: {whose}.*"
    if not story.dead:
        yield "Nobody died."
    if party := [sheet for sheet in story.sheets if not sheet.retired]:
        yield "**Where everyone stands**"
        yield from (f"• {inert(sheet.name)}: {inert(last_state(sheet))}" for sheet in party)
    yield from _ruling_lines(recap.in_plain_words, recap.date)


def _ruling_lines(rulings: PlainRulings, played: str) -> Iterator[str]:
    for day, of_that_day in groupby(rulings.told, key=lambda each: each.date):
        yield "**Rulings**" if day == played else f"**Rulings** (typed in on {long_date(day)})"
        for each in of_that_day:
            reason = f" “{inert(as_sentence(each.reason))}”" if each.reason else ""
            yield f"• {inert(each.text, LONGEST_TOLD)}{reason}"
    untold = (
        (rulings.rewordings, "rewording", "rewordings"),
        (rulings.undone_notes, "undone note", "undone notes"),
        (rulings.others, "piece of bookkeeping", "pieces of bookkeeping"),
    )
    if counted := series(count(*each) for each in untold if each[0]):
        yield f"*The audit{' also' if rulings.told else ''} lists {counted}.*"


def _passage_lines(passage: Passage) -> list[str]:
    """A note or a farewell is kept whole. A note is the narrator's, and so is set as a quote."""
    if passage.kind is PassageKind.NOTE:
        about = f"**{inert(lead(passage))}**: " if lead(passage) else ""
        first, *rest = inert_and_whole(passage.text, spare=ROOM_FOR_A_NAME)
        return [f"> {piece}" for piece in (about + first, *rest)]
    if passage.kind is PassageKind.TURN:
        first, *rest = inert_and_whole(_told(passage), spare=ROOM_FOR_A_NAME)
        return [f"**{inert(passage.who)}**: {first}", *rest]
    return [_line(passage)]


def _told(passage: Passage) -> str:
    return " ".join(filter(None, (passage.text, helped(passage), passage.narration)))


def _line(passage: Passage) -> str:
    who, told = inert(passage.who), inert(_told(passage))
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
