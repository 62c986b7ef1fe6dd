"""Receipts as they are given on the command line."""

from pathlib import Path

from cli.parsing.text import decode, read_bytes


def read_pasted(given: list[str] | None) -> list[str]:
    """The text of each --receipt. A dash stands for standard input."""
    return [
        decode(read_bytes(Path(each)), "Standard input").text if each == "-" else each
        for each in dict.fromkeys(given or ())
    ]
