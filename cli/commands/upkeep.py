from cli.desk import Desk
from ledger.text import count


def rebuild(desk: Desk) -> None:
    """Verify every event, then make the file's guards, SQL views and snapshot afresh."""
    events = desk.campaign.rebuild()
    desk.show({"events": events}, [f"{count(events, 'event')} verified. The rest is rebuilt."])
