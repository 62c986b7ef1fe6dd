"""Writes the hashes of the checker's script and style into its policy: `make docs`."""

import base64
import hashlib
import re

from tests.support.helpers import ROOT

CHECKER = ROOT / "docs" / "checker.html"
HASHED = ("script", "style")


def directive(page, tag):
    """What the policy must say for a browser to accept the page's script, or its style."""
    content = re.search(f"(?s)<{tag}>(.*)</{tag}>", page)[1]
    digest = hashlib.sha256(content.encode()).digest()
    return f"{tag}-src 'sha256-{base64.b64encode(digest).decode()}'"


def with_current_hashes(page):
    for tag in HASHED:
        page = re.sub(f"{tag}-src 'sha256-[^']*'", directive(page, tag), page, count=1)
    return page


if __name__ == "__main__":
    current = with_current_hashes(CHECKER.read_text(encoding="utf-8"))
    CHECKER.write_text(current, encoding="utf-8", newline="\n")
