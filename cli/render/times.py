"""A time for a reader who may be in another zone."""

from datetime import datetime

from ledger.replay.sessions import local_time


def time_with_zone(recorded: str) -> str:
    """Such as 2026-10-01 21:30 UTC+02:00. A zone's own name may be ambiguous, or very long."""
    offset = datetime.fromisoformat(recorded).astimezone().strftime("%z")
    zone = "UTC" if offset == "+0000" else f"UTC{offset[:3]}:{offset[3:5]}"
    return f"{local_time(recorded)} {zone}"
