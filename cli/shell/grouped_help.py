"""The help of a command with so many flags that they need headings."""

from typing import Any

from typer.core import TyperCommand

FLAG_GROUPS = {
    "correct": {
        "Any event": ("--text", "--played-on", "--reason"),
        "A roll, a death or a challenge": (
            "--dice",
            "--highest",
            "--reroll",
            "--word",
            "--as-played",
        ),
        "A roll or a challenge": ("--character", "--result"),
        "A roll": ("--target", "--using", "--all", "--unaided", "--moment", "--keep-rebirth"),
        "A death": ("--gm-dice", "--gm-highest", "--story"),
        "A rebirth": ("--promote", "--as", "--add-to", "--lose-from", "--pass"),
        "A challenge": ("--skill", "--no-skill", "--gear", "--helper", "--no-helpers"),
        "An opportunity, a recovery or a note": ("--benefit", "--trigger", "--about"),
        "A joining, an edit or a trigger": (
            *("--rename", "--player", "--archetype", "--tokens", "--no-purse", "--deaths"),
        ),
        "A house rule, a paper sheet or the campaign": (
            "--value",
            "--outcome",
            "--why-death-fails",
        ),
    }
}


class GroupedHelp(TyperCommand):
    def format_options(self, ctx: Any, formatter: Any) -> None:
        groups = FLAG_GROUPS[str(self.name)]
        records = {each.opts[0]: each.get_help_record(ctx) for each in self.get_params(ctx)}
        arguments = [each.opts[0] for each in self.params if each.param_type_name == "argument"]
        grouped = {*arguments, *(flag for flags in groups.values() for flag in flags)}
        others = [flag for flag in records if flag not in grouped]
        for heading, flags in {"Arguments": arguments, **groups, "Options": others}.items():
            with formatter.section(heading):
                formatter.write_dl([records[flag] for flag in flags if records[flag]])
