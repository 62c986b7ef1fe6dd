"""Pictures of the characters, from a folder. They are made small, and lose their metadata."""

import re
import warnings
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageOps

from ledger.model.errors import Refusal
from ledger.model.names import Misspelt
from ledger.model.state import Character, Table
from ledger.replay.lookup import find_character

FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif")
MOST_MEGABYTES = 50
MOST_MEGAPIXELS = 64
SIZE = (560, 700)
"""Over 300 dots to the inch at the largest that one is printed."""


class Portraits(NamedTuple):
    by_character: dict[int, bytes]
    """Each is a JPEG file."""
    left_out: dict[str, str]
    """Why, by the file's name."""


def read_portraits(folder: Path, table: Table) -> Portraits:
    if not folder.is_dir():
        step = "Give --portraits a folder of pictures that are named after the characters."
        raise Refusal(f"There is no folder {folder}.", step)
    paths: dict[int, Path] = {}
    left_out = {}
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or not path.is_file():
            continue
        try:
            character = _sitter(path, table)
        except Refusal as refusal:
            guess = f" {refusal.next_step}" if isinstance(refusal, Misspelt) else ""
            left_out[path.name] = refusal.cause + guess
            continue
        if character.number in paths:
            both = f"{paths[character.number].name} and {path.name}"
            raise Refusal(f"{both} are both of {character.name}.", f"Take one out of {folder}.")
        paths[character.number] = path
    if not paths and not left_out:
        step = "Put pictures in it that are named after the characters."
        raise Refusal(f"There is no picture in {folder}.", step)
    return Portraits({number: _as_jpeg(path) for number, path in paths.items()}, left_out)


def _sitter(path: Path, table: Table) -> Character:
    if path.suffix.lower() not in SUFFIXES:
        raise Refusal("It is not a PNG, JPEG, WebP or GIF file.", "Convert it.")
    try:
        return find_character(table, path.stem)
    except Refusal:
        return find_character(table, re.sub("[-_]", " ", path.stem))


def _as_jpeg(path: Path) -> bytes:
    too_large = Refusal(
        f"{path} is too large for a portrait.",
        f"Scale it down to under {MOST_MEGAPIXELS} megapixels and {MOST_MEGABYTES} MB.",
    )
    if path.stat().st_size > MOST_MEGABYTES * 1_000_000:
        raise too_large
    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        try:
            picture = Image.open(file, formats=FORMATS)
            if picture.width * picture.height > MOST_MEGAPIXELS * 1_000_000:
                raise too_large
            return _cropped(picture)
        except Image.DecompressionBombError:
            raise too_large from None
        except (OSError, SyntaxError, ValueError) as error:  # Pillow raises all three for damage.
            step = "Save it again as PNG or JPEG, or take it out of the folder."
            raise Refusal(f"{path} is damaged, or is not a picture.", step) from error


def _cropped(picture: Image.Image) -> bytes:
    upright = ImageOps.exif_transpose(picture).convert("RGBA")
    fitted = ImageOps.fit(upright, SIZE, centering=(0.5, 0.25))  # A face is near the top.
    paper = Image.new("RGB", SIZE, "white")
    paper.paste(fitted, mask=fitted)
    saved = BytesIO()
    paper.save(saved, "JPEG", quality=88)
    return saved.getvalue()
