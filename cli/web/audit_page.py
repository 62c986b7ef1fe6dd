"""The audit, the receipts that anyone pastes into it, and the files for a check of their own."""

from functools import lru_cache
from pathlib import PurePath
from urllib.parse import urlencode

from starlette.responses import Response

from cli.render.audit import LIMITS, integrity_lines, record_lines
from cli.render.checker import CHECKER_NAME, checker_bytes
from cli.render.lines import Line, Lines, styled
from cli.web.audit_verdict import audit_verdict, pasted_lines
from cli.web.downloads import download
from cli.web.page_request import PageRequest
from cli.web.replays import file_state
from cli.web.site import Site
from ledger.model.errors import Refusal
from ledger.storage.backup import backup_lines
from projections.auditing.audits import audit
from projections.auditing.report import Audit
from projections.auditing.seals import SHOWS_LATER, seals_verdict


def audit_page(request: PageRequest) -> str:
    site, state = request.site, file_state(request)
    found = with_receipts = _audit(site, None, state)
    pasted = request.query.get("receipts")
    answer, unreadable = [], False
    if pasted is not None:
        try:
            with_receipts = _audit(site, pasted, state)
            answer = list(pasted_lines(with_receipts))
        except Refusal as refusal:
            answer, unreadable = [Line(refusal.cause, "warn")], True
    record = _for_a_page(record_lines(found))
    if found.seals:
        record += [Line("Sealed dice", "title"), Line(f"  {seals_verdict(found.seals)}")]
        record.append(Line(f"  {SHOWS_LATER}", "dim"))
    if request.seat.gm and (found.disputes or found.loose_ends):
        record.insert(0, Line("Settle what is open, one question at a time", "settle"))
    return request.render(
        "audit",
        audit=found,
        verdict=audit_verdict(with_receipts, unreadable),
        pasted=pasted or "",
        asked=urlencode({"receipts": pasted}) if answer else "",
        answer=answer,
        record=record,
        workings=_for_a_page([*integrity_lines(with_receipts), Line(LIMITS, "dim")]),
    )


def backup(request: PageRequest) -> Response:
    history = request.view.history
    text = b"".join(backup_lines(request.view.store, history.head))
    return download(text, history.table.title, "jsonl", suffix=f"-{history.head}")


def checker(_request: PageRequest) -> Response:
    return download(checker_bytes(), PurePath(CHECKER_NAME).stem, "html")


@lru_cache(maxsize=4)
def _audit(site: Site, pasted: str | None, _state: object) -> Audit:
    return audit(site.path, receipt=pasted)


def _for_a_page(lines: Lines) -> list[Line]:
    """Only the verdict may be green, since only the browser knows whether there is an alarm."""
    return [
        line._replace(
            text=line.on_a_page or line.text, style="" if line.style == "good" else line.style
        )
        for line in styled(lines)
    ]
