"""Pure, read-only views of a `History`, one to a module.

Each returns frozen data whose field names are the JSON keys. None holds a rule: they watch the one
fold in `ledger.story` as it runs.
"""
