"""Answering a browser that watches the ledger: at a glance after each change, and then by audit."""

import re
import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from itertools import islice
from typing import NamedTuple
from weakref import WeakKeyDictionary

from attrs import asdict
from starlette.responses import JSONResponse

from cli.web.findings import SealCounts, finding, seal_notices
from cli.web.forms import Fields, number_in
from cli.web.page_request import PageRequest
from cli.web.replays import file_state
from cli.web.site import Site
from cli.web.view import View
from ledger.model.errors import Damage, Refusal
from ledger.model.text import same_person
from ledger.proof.receipts import Receipt, read_receipts, receipt_for
from ledger.proof.verdicts import may_be_back, only_grew
from ledger.proof.verification import verifying
from projections.auditing.trail import MARK_LENGTH, Mark, trail_of
from projections.auditing.witness import Seen, Testimony, testimony

REST = 10
"""Audits that only renew receipts take at most one part in this many of the server's time."""
LONGEST_WAIT = 5
"""In seconds. A rewrite during the wait is noticed only when the witness asks again."""
MOST_LOST = 10
SEARCHED = 1_000
"""How many of the latest events are read to learn whether a player has played before."""
AN_EVENING = timedelta(hours=12)
_TIP_LENGTH = 32


class _LastAudit(NamedTuple):
    state: object
    rests_until: float


_last_audits: WeakKeyDictionary[Site, _LastAudit] = WeakKeyDictionary()


def glance(request: PageRequest) -> JSONResponse:
    """Answer with the new tip, if the ledger only grew. Without an audit there is no receipt."""
    held = _held(request)
    tip = _tip_if_only_grown(request.view, held)
    if not tip:
        return JSONResponse({})
    answer = _place(tip, trail_of(request.view.store, tip.number))
    if not held.tip and _played_another_evening(request):
        answer["afresh"] = True
    return JSONResponse(answer)


def audited(request: PageRequest) -> JSONResponse:
    """Answer with a receipt and any finding, or with how long to wait for them."""
    site, view, held = request.site, request.view, _held(request)
    state = file_state(request)
    grown = _tip_if_only_grown(view, held)
    if not grown or any(may_be_back(view.store, view.head, each) for each in held.lost):
        own = _testimony(site, held, state)
        answer = _answer(own, held, request.query)
        if own:
            answer["unchanged"] = own.parting.unchanged
        return JSONResponse(answer)
    last = _last_audits.get(site)
    changed = last is None or last.state != state
    began = time.monotonic()
    if last and changed and began < last.rests_until:
        return JSONResponse({"wait": min(last.rests_until - began, LONGEST_WAIT)})
    found = _testimony(site, Seen(), state)  # One audit serves every such witness.
    if changed:
        _last_audits[site] = _LastAudit(state, began + REST * (time.monotonic() - began))
    with site.viewing() as afterwards:
        if found and not _tip_if_only_grown(afterwards, Seen(found.tip, held.tip)):
            return JSONResponse({"wait": 0})  # The file was swapped meanwhile.
    return JSONResponse(_answer(found, held, request.query))


def _held(request: PageRequest) -> Seen:
    """What the browser says that it holds."""
    query, campaign = request.query, request.site.links.identity[:8]

    def tips(name: str) -> list[Receipt]:
        return [Receipt(campaign, *mark) for mark in _marks(query.get(name, ""), _TIP_LENGTH)]

    receipt = query.get("receipt")
    return Seen(
        tip=next(iter(tips("tip")), None),
        receipt=read_receipts([receipt]).receipts[0] if receipt else None,
        trail=_marks(query.get("trail", ""), MARK_LENGTH),
        lost=tuple(tips("lost")[-MOST_LOST:]),
    )


def _marks(written: str, length: int) -> tuple[Mark, ...]:
    marks = []
    for each in written.split():
        parts = re.fullmatch(f"([1-9][0-9]{{0,14}}):([0-9a-f]{{{length}}})", each)
        if not parts:
            raise Refusal("That is not what a witness holds.", "Go back to the table.")
        marks.append(Mark(int(parts[1]), parts[2]))
    return tuple(marks)


def _written(mark: Receipt | Mark) -> str:
    """Not in a receipt's form, since no audit need have covered it."""
    return f"{mark.number}:{mark.digest}"


def _place(tip: Receipt, trail: Iterable[Mark]) -> dict[str, object]:
    return {"tip": _written(tip), "trail": " ".join(map(_written, trail))}


def _played_another_evening(request: PageRequest) -> bool:
    """Then a browser that holds nothing has probably forgotten."""
    seat, earlier = request.seat, datetime.now(UTC) - AN_EVENING
    return not seat.gm and any(
        same_person(entry.by, seat.name) and datetime.fromisoformat(entry.recorded) < earlier
        for entry in islice(request.view.history.backwards(), SEARCHED)
    )


def _tip_if_only_grown(view: View, held: Seen) -> Receipt | None:
    # A ledger that cannot be replayed is left to the audit, which tells damage from a rewrite.
    with suppress(Damage):
        history, store = view.history, view.store
        if only_grew(store, history.head, held.pins):
            return receipt_for(store, history.table.identity, history.head)
    return None


@lru_cache(maxsize=16)
def _testimony(site: Site, held: Seen, _state: object) -> Testimony | None:
    with verifying(site.path) as verified:
        return testimony(verified, held)


def _answer(found: Testimony | None, held: Seen, query: Fields) -> dict[str, object]:
    if found is None:
        return {"failing": True}
    answer = _place(found.tip, found.trail)
    answer |= {"failing": not found.receipt, "counts": SealCounts.of(found.seals)._asdict()}
    if found.receipt:
        answer["receipt"] = str(found.receipt)
    if found.back:
        answer["back"] = [_written(each) for each in found.back]
    if told := finding(found, held, played_on=query.get("adopted") != query.get("tip")):
        answer["finding"] = asdict(told)
    if "seals" in query:
        before = SealCounts(number_in(query, "seals"), number_in(query, "missing"))
        answer["notices"] = [asdict(each) for each in seal_notices(found.seals, before)]
    return answer
