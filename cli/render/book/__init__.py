"""The chronicle and the timelines as printed books. They need the `book` extra."""
