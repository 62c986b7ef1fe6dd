"""The Jinja2 environment. Every value is escaped for the format that it lands in."""

import json
import re
from base64 import b64encode
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from cli.render import chronicle_text, dice_key, drawing, picture, timeline_text
from cli.render.direction import page_in_reading_order
from cli.render.footer import WHAT_A_RECEIPT_IS, Footer
from cli.render.lines import plain, printable
from cli.render.linking import linked
from cli.render.lives_picture import lives_picture
from cli.render.log import around_dice
from ledger.model.dice import DiceSource
from ledger.model.text import count, dice_count, numbers, series
from ledger.play.moments.events import CharacterDied, FateTempted
from ledger.play.party.events import NoteWritten
from ledger.play.tokens.events import ChallengeFaced
from ledger.play.tokens.rules.purse import is_full
from projections.log import remarks
from projections.stories.chronicles import Chronicle
from projections.stories.passages import PassageKind
from projections.wording.events import percent_text
from projections.wording.story import as_sentence, capitalised

TEMPLATES = Path(__file__).parent / "templates"

_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
# Markdown's marks, then Obsidian's, then what would start a list or become a link by itself.
_MARKS = re.compile(
    r"[\\`*_\[\]|~#$^]|%(?=%)|=(?==)|^[-+]|(?<=\d)[.)](?= )|:(?=//|\w+:)|(?<=www)\."
)


class Raw(str):
    """Text that has been escaped for its place in a Markdown file already."""


def markdown(text: object) -> str:
    if isinstance(text, Raw):
        return text
    return _MARKS.sub(lambda mark: f"\\{mark[0]}", plain(str(text))).translate(_ENTITIES)


def yaml_text(text: str) -> Raw:
    """A JSON string is a YAML string. Brackets are spelled out, or Obsidian would link them."""
    quoted = json.dumps(printable(text), ensure_ascii=False)
    return Raw(re.sub(r"[<>\[\]]", lambda found: f"\\u{ord(found[0]):04x}", quoted))


def mermaid_text(text: str) -> Raw:
    """Mermaid trips over most punctuation, even in quotes, so it gets numeric entities."""
    short = drawing.clip(printable(text), 60)
    return Raw(re.sub(r"[^\w ,.'’…]|_", lambda found: f"#{ord(found[0])};", short))


def dice_html(faces: Sequence[int], source: str | None, thrown: int | None) -> Markup:
    """Each face as a die, with the highest marked."""
    return _dice_html(tuple(faces), source, thrown)


@lru_cache(maxsize=4096)  # A long campaign repeats the same few throws.
def _dice_html(faces: tuple[int, ...], source: str | None, thrown: int | None) -> Markup:
    if not faces:
        return Markup("no dice")
    best = faces.index(max(faces))
    drawn = Markup(
        "".join(
            f'<span class="{"die top" if index == best else "die"}">{face:d}</span> '
            for index, face in enumerate(faces)
        )
    )
    return drawn + f"(highest of {thrown})" if source == DiceSource.HIGHEST else drawn


def lives_svg(story: Chronicle, footer: Footer | None = None) -> str:
    """With a footer it stands alone, on its own paper and under the campaign's title."""
    return render("lives.svg", title=story.title, footer=footer, **lives_picture(story)._asdict())


def lives_html(story: Chronicle) -> Markup:
    return Markup(lives_svg(story))


@cache
def environment(for_markdown: bool = False) -> Environment:
    templates = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=not for_markdown,
        finalize=markdown if for_markdown else None,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= {
        "yaml": yaml_text,
        "mermaid": mermaid_text,
        "clip": drawing.clip,
        "fitted": drawing.fitted,
        "outcome": timeline_text.outcome_word,
        "raw": Raw,
        "base64": lambda content: b64encode(content).decode(),
        "sentence": as_sentence,
        "capitalised": capitalised,
        "linked": linked,
    }
    templates.globals |= {"count": count, "dice_count": dice_count, "series": series}
    templates.globals |= {"numbers": numbers, "say": timeline_text, "CHART": picture.CHART}
    templates.globals |= {"tell": chronicle_text, "PassageKind": PassageKind}
    templates.globals |= {"MARKED": picture.MARKED, "key_of": picture.key_of}
    templates.globals |= {"WHAT_A_RECEIPT_IS": WHAT_A_RECEIPT_IS, "dice_key": dice_key}
    templates.globals |= {
        "COLOURS": drawing.COLOURS,
        "TYPEFACES": drawing.TYPEFACES,
        "DEATH_KEY": drawing.DEATH_KEY,
        "in_rows": drawing.in_rows,
        "lives_picture": lives_html,
    }
    templates.globals |= {
        "ROLL": FateTempted.TAG,
        "CHALLENGE": ChallengeFaced.TAG,
        "DEATH": CharacterDied.TAG,
        "NOTE": NoteWritten.TAG,
    }
    templates.globals |= {
        "dice_html": dice_html,
        "is_full": is_full,
        "remarks": remarks,
        "around_dice": around_dice,
        "percent_text": percent_text,
    }
    return templates


def render(template: str, **values: object) -> str:
    text = printable(environment(template.endswith(".md")).get_template(template).render(values))
    return page_in_reading_order(text) if template.endswith((".html", ".svg")) else text
