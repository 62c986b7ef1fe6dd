"""One chronicle, in every format."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from cli.render.as_json import as_json, fields_of
from cli.render.chronicle_text import chronicle_lines
from cli.render.footer import Advance, Footer, footer_of
from cli.render.lines import Line, plain
from ledger.replay.history import History
from projections.stories.chronicles import Chronicle, Chronicler

FORMATS = ("text", "md", "html", "pdf", "svg", "png", "json")


class ChronicleDocument(NamedTuple):
    story: Chronicle
    footer: Footer

    def as_json(self) -> object:
        return fields_of(self.story) | {"receipt": self.footer.receipt, "view": self.footer.view}

    def lines(self) -> Iterator[Line | str]:
        yield from chronicle_lines(self.story)
        yield ""
        yield from self.footer.lines()

    def document(self, kind: str, portraits: Mapping[int, bytes] | None = None) -> str:
        """In any format but PDF and PNG. Portraits are JPEG files, by character."""
        if kind == "text":
            return "".join(plain(line) + "\n" for line in self.lines())
        if kind == "json":
            return as_json(self.as_json()) + "\n"
        from cli.render.templating import lives_svg, render

        if kind == "svg":
            return lives_svg(self.story, self.footer)
        return render(
            f"chronicle.{kind}", story=self.story, footer=self.footer, portraits=portraits or {}
        )


def chronicle_of(
    path: Path,
    history: History,
    past: bool,
    session: int | None = None,
    advance: Advance | None = None,
) -> ChronicleDocument:
    chronicler = Chronicler(history, session)
    footer = footer_of(path, history, past, chronicler.see, advance)
    return ChronicleDocument(chronicler.finish(), footer)
