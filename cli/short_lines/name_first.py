"""`Bram dies, crushed: 2 vs 5`: a command that is told as a sentence, with the name first."""

import re

from cli.parsing.words import Word
from cli.shell.registry import shape
from cli.short_lines.deaths import expand_death, is_a_rebirth, with_its_colon
from cli.short_lines.phrases import A_THROW, is_flag, masked, runs_of, take_name
from ledger.model.state import Table

VERBS = {
    "die": r"dies|died|is dead|(?:is|was|gets) killed",
    "rebirth": r"(?:(?:is|was) )?(?:reborn|rebirth)",
    "opportunity": r"(?:(?:takes?|took|uses|used) (?:\w+ )?)?opportunity",
    "rest": r"rests?|rested|(?:takes|took) a rest",
    "recover": r"recover(?:s|ed)?",
    "retire": r"retire[sd]?",
}
EVERYONE = ("everyone", "everybody")
_PAUSE = r"[,.;:!]|\s[-–—:]"


def command_told(prose: list[Word]) -> str | None:
    """The command whose verb the words after a name begin with."""
    text = masked(prose)
    told = (command for command, verb in VERBS.items() if re.match(rf"(?i:{verb})\b", text))
    return next(told, None)


def as_a_command(words: list[Word], table: Table) -> tuple[str, list[Word]] | None:
    """The command and its words, where they cannot as well be a roll or a challenge."""
    rest = take_name(words, table)[1]
    name, prose = words[: len(words) - len(rest)], runs_of(rest)[0][1]
    command, flags = command_told(prose), rest[len(prose) :]
    if command is None or any(is_flag(w) and w.text not in shape(command).flags for w in flags):
        return None
    after, paused = _after_the_verb(command, prose)
    if command == "rest" and not after and ":" not in masked(prose):
        return command, [*name, *flags]
    if command == "rebirth" and is_a_rebirth(after) and not A_THROW.search(masked(after)):
        return command, [*name, *after, *flags]
    if command == "die":
        # The verb stays in "dies in the pit", and where no other cause is given.
        for how in (after, prose) if paused else (prose,):
            if _has_both_sides([*name, *how, *flags], table):
                return command, [*name, *how, *flags]
    return None


def _after_the_verb(command: str, prose: list[Word]) -> tuple[list[Word], bool]:
    """The other words, and whether punctuation parts them from it."""
    found = re.match(rf"(?i:{VERBS[command]})(?P<pause>{_PAUSE})?(?!\S)", masked(prose))
    return (prose[len(found[0].split()) :], bool(found["pause"])) if found else (prose, False)


def _has_both_sides(words: list[Word], table: Table) -> bool:
    flags = {word.text for word in expand_death(words, table)[0] if is_flag(word)}
    return {"--dice", "--gm-dice"} <= flags or with_its_colon(words) is not None
