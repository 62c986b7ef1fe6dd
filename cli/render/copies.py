"""Two copies: how they stand, and what a merge does."""

from collections.abc import Iterator, Sequence

from attrs import asdict

from cli.render.lines import Line, event_line, offered
from cli.render.preview import consequence_lines, consequences_json, stored_lines
from ledger.model.text import count, numbers, series
from ledger.play.moments.events import MomentNoted
from ledger.replay.change import Merging
from ledger.replay.history import History
from ledger.results import NeedsConfirmation, Result
from projections.copies.comparisons import Comparison, Contested, HeldEvent
from projections.copies.merges import Arrival, Double, arrivals, doubles, without_effect
from projections.copies.retellings import Divergence, divergence
from projections.rulings.consequences import Consequences, consequences
from projections.wording.events import describe

MOST_LISTED = 30
MOST_RUNS = 6
_STANDINGS = {
    "same": "This ledger and {} hold the same events.",
    "ahead": "This ledger is ahead: it has all that {} has, and more.",
    "behind": "This ledger is behind: {} has all that it has, and more.",
    "diverged": "The copies have diverged: this ledger and {} each have what the other lacks.",
}


def comparison_lines(found: Comparison, name: str) -> Iterator[Line | str]:
    yield Line(_STANDINGS[found.relation].format(name), "title")
    if found.one_chain:
        yield f"Their chains are the same up to @{found.shared}."
    else:
        yield f"Their chains part after @{found.shared}, so later numbers and receipts differ."
    for heading, held in (("Only here", found.only_ours), (f"Only in {name}", found.only_theirs)):
        if held:
            yield Line(f"{heading}: {count(len(held), 'event')}", "title")
            yield from _listed([each for each in held if each.type != MomentNoted.TAG] or held)
    yield from _conflict_lines(found.conflicts, name)
    if found.obstacle:
        yield Line(f"{found.obstacle} A merge says what to rule first.", "warn")
    if found.narrations:
        yield f"Both narrated {numbers(found.narrations)}. In a merge, the newer wording holds."
    if hidden := numbers(found.hidden_narrations):
        yield (
            f"One copy narrated {hidden}, and the other corrected the result. "
            "In a merge, the correction holds."
        )
    if not (found.only_theirs or found.one_chain):
        yield from _divergence_lines(found, name, merges_back=bool(found.only_ours))
    if found.lacks_originals and not found.only_theirs:
        yield f"Some of the receipts of {name} will not match here until it is merged."
    yield from _one_story_lines(found, "this file")


def _divergence_lines(
    apart: Divergence | Comparison, name: str, merges_back: bool
) -> Iterator[Line]:
    """Warn if the copies tell different stories, or would once the other `merges_back`."""
    found = []
    if apart.cannot_merge_back:
        found.append(f"{name} cannot merge this ledger: in its order the story is impossible.")
    elif apart.differing_sheets or not apart.same_story:
        opening = (
            "If the other copy merges this one, it will tell" if merges_back else f"{name} tells"
        )
        names = series(apart.differing_sheets)
        sheets = f"with a different sheet for {names}" if names else "though with the same sheets"
        found.append(f"{opening} the story differently, {sheets}.")
    if disputed := numbers(apart.differing_disputes, most=6):
        verb = "would be" if merges_back else "is"
        found.append(f"The dispute about {disputed} {verb} open in one copy only.")
    yield from (Line(each, "warn") for each in found)


def _one_story_lines(found: Comparison | Merging, ours: str) -> Iterator[Line]:
    """Neither file is named, since a ledger that was mailed usually has the same name."""
    if found.go_on_with == "ours":
        yield Line(
            f"To get back to one story, send {ours} to everyone. Each runs `moth compare` on it, "
            "which says whether to put it in place of their own."
        )
    elif found.go_on_with == "theirs":
        yield Line(
            "To get back to one story, go on with the other file, which holds all of this "
            "ledger's play and rulings. Close whatever has this ledger open, move this ledger "
            "aside, and copy the other file to its place, or restore it there if it is a backup."
        )
    if seal := found.seal_left_behind:
        yield Line(f"Your seal @{seal} does not hold in that file, so seal the dice again.", "warn")


def _conflict_lines(conflicts: Sequence[Contested], name: str) -> Iterator[Line | str]:
    if conflicts:
        yield Line(
            f"Both copies ruled, and differently, on {count(len(conflicts), 'event')}", "warn"
        )
    for each in conflicts[:MOST_LISTED]:
        yield event_line(each.number, each.text, indent="  ")
        for where, rulings in (("Here", each.ours), (f"In {name}", each.theirs)):
            yield from (Line(f"    {where}: @{r.number} {r.text}", hang=6) for r in rulings)


def merge_answer(result: Result, merging: Merging) -> tuple[dict[str, object], list[Line | str]]:
    """A merge as JSON, and as lines."""
    effects = consequences(result)
    landed = arrivals(result.change)
    twice = doubles(result.change)
    apart = divergence(result.history.table, merging.retelling)
    json = consequences_json(effects) | asdict(apart)
    json |= {
        "number": result.number if result.entries else None,
        "events": [entry.number for entry in result.entries],
        "relation": merging.relation,
        "shared": merging.shared,
        "taken": merging.taken,
        "twins": merging.twins,
        "conflicts": merging.conflicts,
        "narrations": merging.narrations,
        "hidden_narrations": merging.hidden_narrations,
        "go_on_with": merging.go_on_with,
        "seal_left_behind": merging.seal_left_behind,
        "sessions": [{"session": each.session, "events": each.events} for each in landed],
        "doubles": twice,
    }
    warnings = list(_divergence_lines(apart, merging.copy, merges_back=bool(merging.they_lack)))
    lines: list[Line | str]
    if result.entries:
        lines = [
            *_heading_lines(result, merging, effects),
            *_arrival_lines(landed),
            *_overlap_lines(result, merging),
            *consequence_lines(effects, isinstance(result, NeedsConfirmation)),
            *_double_lines(twice),
        ]
    else:
        lines = [f"This ledger has everything that {merging.copy} has. There is nothing to take."]
        if merging.go_on_with and not warnings:
            lines.append(
                "Their chains and receipts differ, and merging again will not change that."
            )
    ours = "the merged file" if result.entries else "this file"
    return json, [*lines, *warnings, *_one_story_lines(merging, ours)]


def _heading_lines(result: Result, merging: Merging, effects: Consequences) -> Iterator[Line | str]:
    previewed = isinstance(result, NeedsConfirmation)
    if previewed:
        yield "Preview:"
    if merging.copied:
        what = f"{count(merging.taken, 'event')} from {merging.copy}, byte for byte"
        verb = "Would copy" if previewed else "Copied"
        yield Line(f"{verb} {what}. Both then give one receipt.", "title")
    else:
        yield from stored_lines(effects.stored[:1])


def _arrival_lines(landed: list[Arrival]) -> Iterator[Line | str]:
    for run in landed[:MOST_RUNS]:
        where = f"in session {run.session}" if run.session else "before any session"
        yield Line(f"Lands {where}, {run.title}" if run.title else f"Lands {where}", "title")
        yield from (event_line(each.number, each.text, indent="  ") for each in run.told)
        if later := [n for n in run.events if run.told and n > run.told[-1].number + 1]:
            yield f"  and {count(len(later), 'more event')}, up to @{later[-1]}"
    if rest := landed[MOST_RUNS:]:
        more = count(sum(len(run.events) for run in rest), "more event")
        yield f"And {more}, up to @{rest[-1].events[-1]}."


def _overlap_lines(result: Result, merging: Merging) -> Iterator[Line | str]:
    """What came of both copies acting on the same thing."""
    if merging.twins:
        yield f"Both copies did this alike, so it counts once: {numbers(merging.twins, most=6)}"
    elif not merging.taken:
        yield f"It keeps the originals of {merging.copy}, so that its receipts match here."
    for number in merging.narrations[:MOST_LISTED]:
        yield Line(f"Both copies narrated @{number}, and the newer wording holds in both:", "warn")
        yield _as_it_reads(result.history, number)
    for number in merging.hidden_narrations[:MOST_LISTED]:
        text = f"One copy narrated @{number}, and the other corrected its result."
        yield Line(f"{text} The correction holds in both:", "warn")
        yield _as_it_reads(result.history, number)
    for ruling, target in without_effect(result.change)[:MOST_LISTED]:
        text = f"@{ruling} corrects @{target}, which does not stand here, so it changes nothing."
        yield Line(text, "warn")


def _as_it_reads(history: History, number: int) -> Line:
    told = describe(history, history.current(history.entry(number)))
    return event_line(number, told, indent="  ")


def _double_lines(twice: list[Double]) -> Iterator[Line | str]:
    if twice:
        yield Line("Seems to have been entered in both copies", "warn")
    for each in twice[:MOST_RUNS]:
        yield event_line(each.number, f"{each.text} [like our @{each.ours}]", indent="  ")
        yield from offered(each.remedies, "    ")
    if rest := twice[MOST_RUNS:]:
        yield f"  and {numbers((each.number for each in rest), most=20)}"


def _listed(held: Sequence[HeldEvent]) -> Iterator[Line | str]:
    yield from (event_line(each.number, each.text, indent="  ") for each in held[:MOST_LISTED])
    if len(held) > MOST_LISTED:
        yield f"  and more, up to @{held[-1].number}"
