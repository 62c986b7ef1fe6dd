"""Death counts, and the history of dice and purses, in the terminal."""

from collections.abc import Iterator, Sequence

from cli.render.columns import aligned, bar
from cli.render.lines import Line
from ledger.model.text import count
from projections.death_counts import DeathCount
from projections.pools import PoolPoint, PursePoint

RECENT_CAUSES = 5
_MARKS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def death_lines(counts: Sequence[DeathCount], in_full: bool) -> Iterator[Line | str]:
    if not counts:
        yield "Nobody has joined, so nobody has died."
        return
    rows = [
        (f"{c.name} (retired)" if c.retired else c.name, c.deaths, c.gains, c.ties, c.losses)
        for c in counts
    ]
    yield from aligned(("Character", "Deaths", "Gains", "Ties", "Losses"), rows)
    for each in counts:
        if not each.deaths:
            continue
        yield ""
        yield Line(each.name, "title")
        if each.brought_in:
            yield f"  {count(each.brought_in, 'death')} brought in from a paper sheet"
        shown = each.causes if in_full else each.causes[-RECENT_CAUSES:]
        if earlier := len(each.causes) - len(shown):
            yield Line(f"  {earlier:,} earlier: name the character to see them all", "dim")
        for cause in shown:
            notes = [cause.outcome]
            if cause.story:
                notes.append("by story")
            if cause.session:
                notes.append(f"session {cause.session}")
            yield Line(f"  † {cause.how} (@{cause.number}: {', '.join(notes)})", hang=4)


def pool_lines(name: str, points: Sequence[PoolPoint]) -> Iterator[Line | str]:
    """Each die is drawn as the letter of the Defining Moment that holds it."""
    held = {each.number: each for point in points for each in point.defining_moments}
    marks = {number: _MARKS[n] if n < len(_MARKS) else "*" for n, number in enumerate(held)}
    widest = max(point.dice for point in points)
    yield Line(f"Dice of {name}", "title")
    for point in points:
        if widest <= 40:
            chart = "".join(marks[each.number] * each.dice for each in point.defining_moments)
        else:
            chart = bar(point.dice, widest, 40)
        yield _point(point, point.dice, chart.ljust(min(widest, 40)), last=points[-1].number)
    for number, each in held.items():
        yield Line(f"  {marks[number]} = {each.text} (now {each.dice})", "dim", 6)


def purse_lines(name: str, points: Sequence[PursePoint]) -> Iterator[Line | str]:
    if not points:
        yield f"{name} has no purse."
        return
    widest = max(point.tokens for point in points)
    yield Line(f"Purse of {name}", "title")
    for point in points:
        chart = "●" * point.tokens if widest <= 20 else bar(point.tokens, widest, 20)
        yield _point(point, point.tokens, chart.ljust(min(widest, 20)), last=points[-1].number)


def _point(point: PoolPoint | PursePoint, held: int, chart: str, last: int) -> Line:
    moved = f"{point.change:+}" if point.change else "="
    label = f"@{point.number}".rjust(len(f"@{last}"))
    lead = f"  {label} {held:>3} {moved:>3}  {chart}  "
    return Line(lead + point.reason, hang=len(lead))
