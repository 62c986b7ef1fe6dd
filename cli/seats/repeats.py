"""A form or a button that comes back after it was stored, and now asks for something else."""

from ledger.campaign import Campaign
from ledger.model.commands import Command
from ledger.model.errors import RequestReused
from ledger.replay.history import History
from projections.wording.events import describe


def explained(
    reused: RequestReused, campaign: Campaign, command: Command, request: str | None
) -> RequestReused:
    """The refusal, with what the request stored the first time. It may be this very play."""

    def store_nothing(_: History) -> None:
        raise reused

    # Without its content, a request is answered for whatever it stored.
    earlier = campaign.execute(command, request=request, precondition=store_nothing)
    first = earlier.entries[0]
    return RequestReused(
        f"An earlier try, with other details, was already stored as @{first.number}: "
        f"{describe(earlier.history, first)}",
        "Nothing was stored this time. Send it again only if it is new play.",
    )
