"""Which of a text's characters no font can print, and what to install."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from unicodedata import category, east_asian_width, name

from ledger.model.errors import Refusal
from ledger.model.text import series

_EAST_ASIAN = "Japanese, Chinese or Korean"
_EMOJI, _SYMBOLS = "emoji", "symbols"
_EAST_ASIAN_NAMES = (
    *("CJK", "HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA", "HANGUL", "BOPOMOFO"),
    *("IDEOGRAPHIC", "FULLWIDTH", "HALFWIDTH"),
)
_FONTS = {
    _EAST_ASIAN: ("Noto Serif CJK", "fonts-noto-cjk"),
    _EMOJI: ("Noto Color Emoji", "fonts-noto-color-emoji"),
    _SYMBOLS: ("Noto Sans Symbols", "fonts-noto-core"),
}
_MOST_SHOWN = 3


def check_fonts(characters: Iterable[str], prints: Callable[[str], bool]) -> None:
    """`prints` says whether some text can be set with no glyph missing."""
    visible = sorted(each for each in characters if category(each)[0] != "Z")
    visible = [each for each in visible if category(each) != "Cf" and not each.isascii()]
    if prints(" ".join(visible)):
        return
    lacking: dict[str, list[str]] = defaultdict(list)
    for script, own in _by_script(visible).items():
        for each in own:
            if len(lacking.get(script, ())) < _MOST_SHOWN and not prints(each):
                lacking[script].append(each)
    if lacking:
        raise _lacking(lacking)


def _by_script(characters: Iterable[str]) -> dict[str, list[str]]:
    scripts = defaultdict(list)
    for each in characters:
        scripts[_script_of(each)].append(each)
    return scripts


def _script_of(character: str) -> str:
    """Unicode begins a letter's name with its script."""
    first_word = name(character, "unnamed").split()[0]
    if first_word in _EAST_ASIAN_NAMES or "\u3000" <= character <= "\u303f":
        return _EAST_ASIAN
    if category(character)[0] in "LMN":
        return first_word.title()
    is_emoji = character >= "\U0001f000" or east_asian_width(character) == "W"
    return _EMOJI if is_emoji else _SYMBOLS


def _lacking(by_script: dict[str, list[str]]) -> Refusal:
    scripts = [f"{script} ({' '.join(own)})" for script, own in by_script.items()]
    fonts = [_FONTS.get(each, (f"Noto Sans {each}", "fonts-noto-core")) for each in by_script]
    packages = " ".join(dict.fromkeys(package for _, package in fonts))
    return Refusal(
        f"No installed font can print the {series(scripts)}.",
        f"Install {series(family for family, _ in fonts)} (on Debian or Ubuntu: "
        f"sudo apt install {packages}), or write it as HTML.",
    )
