"""The only code that knows SQLite, cattrs or hashes."""
