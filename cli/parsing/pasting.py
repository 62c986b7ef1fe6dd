"""Command lines that bash, zsh, PowerShell and cmd all read alike.

Double quotes hold nearly anything in all four. A few characters have no common spelling, so a line
that needs one writes it by its code, as =24 for a dollar sign, and says so with --escaped.
"""

import re
from collections.abc import Sequence
from pathlib import PurePath

ESCAPED = "--escaped"
_BARE = re.compile(r"[\w./-]+|--[\w-]+=")
_UNQUOTABLE = re.compile(r'["$`%!\\“”„]')
_CODE = re.compile("(?:=[0-9A-F]{2})+")


def pasteable(*words: str | PurePath, ledger: PurePath | None = None) -> str:
    given = (*words, *(("--ledger", ledger) if ledger else ()))
    texts = [each.as_posix() if isinstance(each, PurePath) else each for each in given]
    if any(map(_UNQUOTABLE.search, texts)):
        texts = [*map(_escaped, texts), ESCAPED]
    quoted = (each if _BARE.fullmatch(each) else '"' + (each or " ") + '"' for each in texts)
    return " ".join(["moth", *quoted])


def unescaped(arguments: Sequence[str]) -> list[str]:
    if ESCAPED not in arguments:
        return list(arguments)
    return [_CODE.sub(_decoded, each) for each in arguments if each != ESCAPED]


def _escaped(text: str) -> str:
    def code(found: re.Match[str]) -> str:
        return "=" + found[0].encode().hex("=").upper()

    return re.sub(f"{_UNQUOTABLE.pattern}|=(?=[0-9A-F]{{2}})", code, text)


def _decoded(found: re.Match[str]) -> str:
    return bytes.fromhex(found[0].replace("=", "")).decode(errors="replace")
