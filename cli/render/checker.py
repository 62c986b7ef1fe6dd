"""The players' checker: one page, which is the same for every campaign."""

from pathlib import Path

CHECKER_NAME = "checker.html"


def checker_bytes() -> bytes:
    """A wheel carries it inside the package. A checkout has it in docs/."""
    package = Path(__file__).parent.parent
    packaged = package / CHECKER_NAME
    source = packaged if packaged.exists() else package.parent / "docs" / CHECKER_NAME
    return source.read_bytes()
