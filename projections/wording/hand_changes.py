"""A hand change in words, with the values that it replaced."""

from ledger.model.state import Replaced
from ledger.model.text import series
from ledger.play.party.events import SheetEdited
from ledger.replay.history import History


def was(history: History, number: int, fact: str, nothing: str = "none") -> str:
    replaced = _replaced(history, number, fact)
    before = replaced and (replaced.before or nothing)
    return f" (was {before})" if before else ""


def edit_text(history: History, number: int, edit: SheetEdited) -> str:
    name, skills = _replaced(history, number, "name"), _replaced(history, number, "skills")
    old_name = f' from "{name.before}"' if name else ""
    lessons = [
        edit.drop_skills and f"dropped {series(edit.drop_skills)}",
        edit.add_skills and f"learned {series(edit.add_skills)}",
    ]
    learned = "; ".join(str(each) for each in lessons if each)
    if skills:
        learned += f" (had {skills.before or 'no skill'}; now has {skills.after or 'none'})"
    made = [
        edit.name is not None and f'renamed{old_name} to "{edit.name}"',
        edit.player is not None
        and f"now played by {edit.player or 'nobody'}{was(history, number, 'player', 'nobody')}",
        edit.moment and f'took up Defining Moments with "{edit.moment}"',
        learned,
        edit.archetype is not None
        and f"archetype {edit.archetype or 'none'}{was(history, number, 'archetype')}",
        edit.tokens is not None and f"purse set to {edit.tokens}{was(history, number, 'tokens')}",
        edit.retired is not None and ("retired" if edit.retired else "returned"),
    ]
    return "; ".join(str(each) for each in made if each)


def _replaced(history: History, number: int, fact: str) -> Replaced | None:
    return next(
        (each for each in history.table.replaced.get(number, ()) if each.fact == fact), None
    )
