"""Showing that a ledger is what was written, and mending one that is not."""
