"""The pages that read every event."""

from functools import lru_cache

from markupsafe import Markup

from cli.render.audit import audit_lines
from cli.render.keepsake import Keepsake, foot_of
from cli.render.lines import styled
from cli.render.templating import render
from cli.web.forms import number_in
from cli.web.site import Site
from cli.web.visit import Visit
from ledger.replay.lookup import find_character
from projections.audits import audit
from projections.death_counts import deaths
from projections.timelines import timelines


def replayed(visit: Visit) -> str:
    return visit.render("replayed", body=Markup(body(visit)))


def body(visit: Visit) -> str:
    """These pages read every event. Twenty phones that ask for one get one replay."""
    # The audit must see damage, which leaves the version as it was.
    file = visit.site.path.stat()
    state = (visit.version, file.st_ino, file.st_mtime_ns, file.st_ctime_ns, file.st_size)
    who = number_in(visit.query, "who")
    return _replay(visit.site, visit.page, 0 if visit.page in ("audit", "deaths") else who, state)


@lru_cache(maxsize=16)
def _replay(site: Site, page: str, who: int, _state: object) -> str:
    if page == "audit":
        return render("web/audit.html", lines=styled(audit_lines(audit(site.path))))
    with site.apart() as campaign:
        history = campaign.history()
        table = history.table
        if page == "deaths":
            return render("web/deaths.html", counts=deaths(history))
        shown = [find_character(table, f"@{who}")] if who or page == "keepsake" else table.party
        told = timelines(history, [each.number for each in shown]) if shown else []
        kept = Keepsake(told, foot_of(campaign.path, history, past=False))
        if page == "keepsake":
            return kept.document("html")
        return render("web/lives.html", who=who, table=table, kept=kept.values() if told else None)
