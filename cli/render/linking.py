"""Event numbers as links to their pages."""

import re

from markupsafe import Markup

_NUMBER = re.compile(r"(?<![\w@])@([1-9][0-9]{0,14})(?![\w@]|\.\w)")
_LINK = Markup('<a class="ref" href="event?n={0}">@{0}</a>')


def linked(text: str, head: int | None = None) -> Markup:
    """Link each @N up to `head`. A later one is only previewed, or is a user's own."""
    pieces = _NUMBER.split(text)  # Text and numbers in turn.
    for index in range(1, len(pieces), 2):
        number = int(pieces[index])
        pieces[index] = _LINK.format(number) if head is None or number <= head else f"@{number}"
    return Markup().join(pieces)
