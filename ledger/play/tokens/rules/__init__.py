"""What D6 Tokens allows, and what each of its events does to a sheet."""
