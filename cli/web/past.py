"""Pages as they were after an earlier event."""

from collections.abc import Callable

from attrs import evolve

from cli.parsing.numbers import read_number
from cli.web.page_request import PageRequest
from cli.web.when import When


def with_a_past(
    present: Callable[[PageRequest], str], past: Callable[[PageRequest], str] | None = None
) -> Callable[[PageRequest], str]:
    """A page that also answers `?at=N`, by `past` if that is given."""

    def page(request: PageRequest) -> str:
        query = request.query
        if not query.get("at"):
            return present(request)
        now = request.view.history
        when = When(now.find(read_number(query["at"]), last=now.head), "corrected" in query)
        return (past or present)(evolve(request, when=when))

    return page
