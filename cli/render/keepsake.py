"""One timeline projection, in every format."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from attrs import fields

from cli.files import safe_names
from cli.render.as_json import as_json, fields_of
from cli.render.cells import as_csv, dice_cell
from cli.render.footer import Advance, Footer, footer_of
from cli.render.lines import Line, plain
from cli.render.timeline_lines import note_lines, timeline_lines
from ledger.replay.history import History
from projections.stories.beats import Beat
from projections.stories.timelines import Biographer, CampaignNote, Timeline, timelines
from projections.wording.story import as_sentence

FORMATS = ("text", "md", "html", "pdf", "svg", "png", "csv", "json")
CSV_COLUMNS = ("character", "life", *(field.name for field in fields(Beat)))


class Keepsake(NamedTuple):
    timelines: Sequence[Timeline]
    footer: Footer
    party: bool = False
    """It is of several characters, or might have been."""
    player: str = ""
    """Whose characters they are, if they were chosen so."""
    numbers: bool = False
    """Show event numbers, who ruled, and other bookkeeping."""

    @property
    def notes(self) -> list[CampaignNote]:
        """They are about no one character, so only the whole party's keepsake has them."""
        return self.timelines[0].campaign_notes if self.party and not self.player else []

    def as_json(self) -> object:
        each = [
            fields_of(timeline) | {"receipt": self.footer.receipt, "view": self.footer.view}
            for timeline in self.timelines
        ]
        return each if self.party else each[0]

    def lines(self) -> Iterator[Line | str]:
        for timeline in self.timelines:
            yield from timeline_lines(timeline, self.numbers)
            yield ""
        if self.notes:
            yield from note_lines(self.notes, self.numbers)
            yield ""
        yield from self.footer.lines()

    def document(
        self, kind: str, purse: bool = False, portraits: Mapping[int, bytes] | None = None
    ) -> str:
        if kind == "text":
            return "".join(plain(line) + "\n" for line in self.lines())
        if kind == "json":
            return as_json(self.as_json()) + "\n"
        if kind == "csv":
            return as_csv(CSV_COLUMNS, self._rows())
        if kind == "svg":
            return self.picture(purse)
        from cli.render.templating import render

        if kind == "md":
            notes = [self._note(timeline, not self.party) for timeline in self.timelines]
            index = [render("index.md", links=None, **self.values())] if self.party else []
            return "\n".join(index + notes)
        return render("timeline.html", portraits=portraits or {}, **self.values())

    def picture(self, purse: bool = False, background: bool = True, named: bool = True) -> str:
        """As SVG. Without a background, it takes the colour of the page that it is put on."""
        from cli.render.templating import render

        return render("career.svg", background=background, named=named, **self.values(purse))

    def folder(self) -> dict[str, str]:
        """Markdown notes by file name: one for each character, and an index."""
        from cli.render.templating import render

        stems = safe_names([timeline.name for timeline in self.timelines], taken=["index"])
        notes = {
            f"{stem}.md": self._note(t, True) for stem, t in zip(stems, self.timelines, strict=True)
        }
        return notes | {"index.md": render("index.md", links=list(notes), **self.values())}

    def values(self, purse: bool = False) -> dict[str, object]:
        from cli.render.picture import pictures

        first = self.timelines[0]
        return {
            "campaign": first.campaign,
            "why": as_sentence(first.why_death_fails),
            "footer": self.footer,
            "timelines": self.timelines,
            "pictures": pictures(self.timelines, purse),
            "notes": self.notes,
            "player": self.player,
            "with_numbers": self.numbers,
        }

    def _note(self, timeline: Timeline, front_matter: bool) -> str:
        from cli.render.templating import render

        return render(
            "timeline.md",
            timeline=timeline,
            footer=self.footer,
            front_matter=front_matter,
            with_numbers=self.numbers,
        )

    def _rows(self) -> Iterator[list[object]]:
        for timeline in self.timelines:
            for life in timeline.lives:
                for beat in life.beats:
                    cells = [_cell(name, value) for name, value in fields_of(beat).items()]
                    yield [timeline.name, life.number, *cells]


def keepsake_of(
    path: Path,
    history: History,
    past: bool,
    characters: Sequence[int],
    undone: bool = False,
    advance: Advance | None = None,
) -> Keepsake:
    biographer = Biographer(history, characters, undone)
    footer = footer_of(path, history, past, biographer.see, advance)
    if footer.damage:  # The audit may have stopped short.
        return Keepsake(timelines(history, characters, undone), footer)
    return Keepsake(biographer.finish(), footer)


def _cell(name: str, value: object) -> object:
    if not isinstance(value, tuple):
        return value
    return dice_cell(value) if name in ("dice", "gm_dice") else "; ".join(map(str, value))
