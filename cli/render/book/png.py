"""What front ends call for a picture's bytes. It is refused if the extra or a font is lacking."""

from cli.render.book.extra import need_typst
from cli.render.chronicle import ChronicleDocument
from cli.render.keepsake import Keepsake
from ledger.model.errors import Refusal

MOST_CHARACTERS = 20


def chronicle_png(told: ChronicleDocument) -> bytes:
    need_typst("A PNG")
    from cli.render.book.typesetting import rasterised

    return rasterised(told.document("svg"))


def timelines_png(keepsake: Keepsake, purse: bool = False) -> bytes:
    need_typst("A PNG")
    if len(keepsake.timelines) > MOST_CHARACTERS:
        raise Refusal(
            f"A PNG of more than {MOST_CHARACTERS} characters would be too tall for a chat.",
            "Choose one character or one player, or write it as SVG.",
        )
    from cli.render.book.typesetting import rasterised

    return rasterised(keepsake.picture(purse))
