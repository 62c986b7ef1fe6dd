"""Answering a browser that watches the ledger: at a glance after each change, and then by audit."""

import re
import time
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

from starlette.responses import JSONResponse

from cli.web.page_request import PageRequest
from cli.web.replays import file_state
from cli.web.site import Site
from cli.web.view import View
from ledger.model.errors import Damage, Refusal
from ledger.model.text import count
from ledger.proof.receipts import Receipt, read_receipts, receipt_for
from ledger.proof.verdicts import only_grew
from ledger.proof.verification import verifying
from projections.auditing.witness import Breach, Seen, Testimony, testimony

REST = 10
"""Audits that only renew receipts take at most one part in this many of the server's time."""
LONGEST_WAIT = 5
"""In seconds. A rewrite during the wait is noticed only when the witness asks again."""
MOST_INSERTED = 20
_TIP = re.compile(r"([1-9][0-9]{0,14}):([0-9a-f]{32})")


class _LastAudit(NamedTuple):
    state: object
    rests_until: float


_last_audits: WeakKeyDictionary[Site, _LastAudit] = WeakKeyDictionary()


def glance(request: PageRequest) -> JSONResponse:
    """Answer with the new tip, if the ledger only grew. Without an audit there is no receipt."""
    held = _held(request)
    tip = _tip_if_only_grown(request.view, held)
    return JSONResponse({"tip": _written(tip)} if tip else {})


def audited(request: PageRequest) -> JSONResponse:
    """Answer with a receipt and any finding, or with how long to wait for them."""
    site, held = request.site, _held(request)
    state = file_state(request)
    if not _tip_if_only_grown(request.view, held):
        return JSONResponse(_answer(_testimony(site, held, state), held))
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
    return JSONResponse(_answer(found, held))


def _held(request: PageRequest) -> Seen:
    """What the browser says that it holds."""
    tip, receipt = request.query.get("tip"), request.query.get("receipt")
    pinned = None
    if tip:
        parts = _TIP.fullmatch(tip)
        if not parts:
            raise Refusal("That is not what a witness holds.", "Go back to the table.")
        pinned = Receipt(request.site.links.identity[:8], int(parts[1]), parts[2])
    return Seen(pinned, read_receipts([receipt]).receipts[0] if receipt else None)


def _written(tip: Receipt) -> str:
    """A tip as text. It is not in a receipt's form, so that nobody passes it on as one."""
    return f"{tip.number}:{tip.digest}"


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


def _answer(found: Testimony | None, held: Seen) -> dict[str, object]:
    if found is None:
        return {"failing": True}
    answer: dict[str, object] = {"tip": _written(found.tip), "failing": not found.receipt}
    if found.receipt:
        answer["receipt"] = str(found.receipt)
    if found.breach:
        answer["finding"] = {"alarm": True} | _alarm(found.breach, held, found.tip.number)
    elif inserted := found.inserted:
        listed = [f"@{each.number} {each.text} [entered by {each.by}]" for each in inserted]
        if len(listed) > MOST_INSERTED:
            listed = [*listed[:MOST_INSERTED], f"And {len(listed) - MOST_INSERTED:,} more."]
        why = "That is usual after a side session, but is also how play could be backdated."
        answer["finding"] = {
            "title": f"A merge put {count(len(inserted), 'event')} before play that you had seen",
            "lines": [f"{why} Did these happen?", *listed],
        }
    return answer


def _alarm(breach: Breach, held: Seen, head: int) -> dict[str, object]:
    seen = held.pins[-1]
    title = "The ledger was rewritten"
    lines = [f"Something at or before @{breach.number} is not as this device saw it."]
    if breach.verdict == "beyond":
        title = "The ledger was cut short"
        lines = [f"This device saw it reach @{seen.number}, and it now ends at @{head}."]
    elif breach.verdict == "unproven":
        title = "The ledger can no longer be verified"
        lines = [f"A salvage or a faulty merge hides whether @{breach.number} is as it was."]
    if held.receipt != seen:
        lines.append(f"No audit had yet covered @{seen.number}. Its hash began {seen.digest}.")
    if held.receipt and breach.receipt_holds:
        lines.append(f"The receipt for @{held.receipt.number} still matches.")
    lines.append("Tell the table. Another copy or an old backup put in its place does this too.")
    return {"title": title, "lines": lines}
