"""Sealed throws that are missing, in the words of the audit, the recap and a throw's notice."""

from ledger.model.text import count

WHY_MISSING = (
    "Either dice were thrown away, or there was a crash, a restored backup, or a copy that has not "
    "been merged."
)


def not_in_this_ledger(missing: int, noun: str = "sealed throw") -> str:
    were, are = ("was", "is") if missing == 1 else ("were", "are")
    return f"{count(missing, noun)} {were} made and {are} not in this ledger"
