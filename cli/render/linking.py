"""Event numbers as links to their pages."""

import re
from collections.abc import Mapping
from urllib.parse import urlencode

from markupsafe import Markup

_NUMBER = re.compile(r"(?<![\w@])@([1-9][0-9]{0,14})(?![\w@]|\.\w)")
_LINK = Markup('<a class="ref" href="event?{}">@{}</a>')


def linked(text: str, head: int | None = None, query: Mapping[str, object] | None = None) -> Markup:
    """Link each @N up to `head`. A later one is only previewed, or is a user's own.

    Each link also carries `query`.
    """
    pieces = _NUMBER.split(text)  # Text and numbers in turn.
    for index in range(1, len(pieces), 2):
        number = int(pieces[index])
        if head is None or number <= head:
            pieces[index] = _LINK.format(urlencode({"n": number, **(query or {})}), number)
        else:
            pieces[index] = f"@{number}"
    return Markup().join(pieces)
