"""Writes docs/commands.md from the commands themselves: `make docs`."""

import inspect

from cli.listing import COMMANDS, SUBCOMMANDS
from cli.shell import registry

HEAD = """\
# Commands

`make docs` generates this page from the code. `moth COMMAND --help` says the same.
[Scripting](scripting.md) has the JSON keys and exit codes.

- Name a character, Defining Moment, moment, skill or trigger by any part of its text that fits
  only one, in any letter case and with or without accents, or by its event number, as `@12`.
- Where a command takes an event, give `12`, `@12`, or `last` for the latest play that stands.
- Write dice as `3,5`, `35`, `"3 5"` or `"[3, 5]"`, or
  [paste a chat bot's line](files.md#dice-from-a-chat-bot).
"""


def cell(text):
    return " ".join(text.split()).replace("|", "\\|")


def spelled(parameter):
    if parameter.param_type_name == "argument":
        return parameter.metavar or parameter.name.upper()
    flags = ", ".join((*parameter.opts, *parameter.secondary_opts))
    if parameter.is_flag:
        return flags
    return f"{flags} {parameter.metavar or parameter.name.upper()}"


def in_usage(argument):
    name = spelled(argument)
    return name if argument.required or name.startswith("[") else f"[{name}]"


def table(parameters):
    yield from ("| Give | Meaning |", "|---|---|")
    yield from (f"| `{cell(spelled(each))}` | {cell(each.help or '')} |" for each in parameters)
    yield ""


def is_shared(parameter):
    return parameter.name in registry.SHARED


def section(name, flags=True):
    command = registry.command(name)
    own = [each for each in command.params if not is_shared(each)]
    arguments = [in_usage(each) for each in own if each.param_type_name == "argument"]
    yield from (f"### {name}", "", f"    {' '.join(['moth', name, *arguments])}", "")
    yield from (inspect.cleandoc(command.help).replace("\b\n", ""), "")
    if own and flags:
        yield from table(own)
    shared = ", ".join(f"`{each.opts[0]}`" for each in command.params if is_shared(each))
    yield from (f"Shared options: {shared}.", "")


def page():
    groups = {}
    for name, listing in COMMANDS.items():
        groups.setdefault(listing.group, []).append(name)
    lines = [HEAD, "| Group | Commands |", "|---|---|"]
    for group, names in groups.items():
        lines.append(f"| {group} | {', '.join(f'[{name}](#{name})' for name in names)} |")
    commands = map(registry.command, COMMANDS)
    shared = {each.name: each for command in commands for each in command.params if is_shared(each)}
    lines += ["", "## Shared options", "", *table(shared.values())]
    for group, names in groups.items():
        lines += [f"## {group}", ""]
        for name in names:
            own = [each for each in SUBCOMMANDS if each.startswith(f"{name} ")]
            lines += section(name, flags=not own)
            lines += [line for each in own for line in section(each)]
    return "\n".join(lines)


if __name__ == "__main__":
    print(page(), end="")
