"""Seeded play through the real rules, on a bare table or into a ledger."""
