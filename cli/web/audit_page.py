"""The audit, the receipts that anyone pastes into it, and the backup for a checker of their own."""

from collections.abc import Iterator
from functools import lru_cache

from starlette.responses import Response

from cli.render.audit import audit_lines
from cli.render.lines import Line, Lines, refusal_lines, styled
from cli.render.receipts import receipt_lines
from cli.web.downloads import download
from cli.web.page_request import PageRequest
from cli.web.replays import file_state
from cli.web.site import Site
from ledger.model.errors import Refusal
from ledger.model.text import count
from ledger.storage.backup import backup_lines
from projections.auditing.audits import audit
from projections.auditing.report import Audit

TELLING_APART = (
    "That is not yet proof of cheating. Paste it again from where it was posted, and ask who "
    "posted it for their copy: a side session's receipts match once the GM has merged it. If that "
    "copy only merged this one, everyone should go on with one of the two files."
)


def audit_page(request: PageRequest) -> str:
    site, state = request.site, file_state(request)
    found = _audit(site, None, state)
    pasted = request.query.get("receipts")
    verdict = []
    if pasted is not None:
        try:
            verdict = list(_verdict(_audit(site, pasted, state)))
        except Refusal as refusal:
            verdict = refusal_lines(refusal)
    lines = _for_a_page(audit_lines(found))
    if request.seat.gm and (found.disputes or found.loose_ends):
        lines.insert(0, Line("Settle what is open, one question at a time", "settle"))
    return request.render(
        "audit", lines=lines, verdict=verdict, pasted=pasted or "", sealed=bool(found.seals)
    )


def backup(request: PageRequest) -> Response:
    history = request.view.history
    text = b"".join(backup_lines(request.view.store, history.head))
    return download(text, history.table.title, "jsonl", suffix=f"-{history.head}")


@lru_cache(maxsize=4)
def _audit(site: Site, pasted: str | None, _state: object) -> Audit:
    return audit(site.path, receipt=pasted)


def _verdict(found: Audit) -> Iterator[Line]:
    if not found.receipts:
        yield Line("The ledger cannot be read, so no receipt was checked.", "bad")
        return
    yield Line(f"Checked against {count(found.events, 'event')}", "title")
    for line in _for_a_page(receipt_lines(found)):
        yield line._replace(text=line.text.removeprefix("  "))  # Here they are under no heading.
    if contradicted := [each.message for each in found.problems if each.kind == "receipt"]:
        yield from (Line(message, "bad") for message in contradicted)
        yield Line(TELLING_APART)
    if len(contradicted) < len(found.problems):
        yield Line("The ledger itself fails its audit: see below.", "bad")


def _for_a_page(lines: Lines) -> list[Line]:
    return [line._replace(text=line.on_a_page or line.text) for line in styled(lines)]
