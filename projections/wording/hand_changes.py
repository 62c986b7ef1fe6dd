"""A hand change in words, with the values that it replaced."""

from ledger.model.state import Replaced, Settable
from ledger.model.text import series
from ledger.play.party.events import SheetEdited
from ledger.replay.history import History


def was(history: History, number: int, fact: str, nothing: str = "none") -> str:
    replaced = _replaced(history, number, fact)
    if replaced is None:
        return ""
    before = replaced.before or nothing
    return f" (was {before})" if before else ""


def edit_text(history: History, number: int, edit: SheetEdited) -> str:
    made = []
    if edit.name is not None:
        name = _replaced(history, number, Settable.NAME)
        old_name = f' from "{name.before}"' if name else ""
        made.append(f'renamed{old_name} to "{edit.name}"')
    if edit.player is not None:
        before = was(history, number, Settable.PLAYER, "nobody")
        made.append(f"now played by {edit.player or 'nobody'}{before}")
    if edit.moment:
        made.append(f'took up Defining Moments with "{edit.moment}"')
    if lessons := _lessons(edit, _replaced(history, number, Settable.SKILLS)):
        made.append(lessons)
    if edit.archetype is not None:
        before = was(history, number, Settable.ARCHETYPE)
        made.append(f"archetype {edit.archetype or 'none'}{before}")
    if edit.tokens is not None:
        made.append(f"purse set to {edit.tokens}{was(history, number, Settable.TOKENS)}")
    if edit.retired is not None:
        made.append("retired" if edit.retired else "returned")
    return "; ".join(made)


def _lessons(edit: SheetEdited, skills: Replaced | None) -> str:
    lessons = []
    if edit.drop_skills:
        lessons.append(f"dropped {series(edit.drop_skills)}")
    if edit.add_skills:
        lessons.append(f"learned {series(edit.add_skills)}")
    text = "; ".join(lessons)
    if skills:
        text += f" (had {skills.before or 'no skill'}; now has {skills.after or 'none'})"
    return text


def _replaced(history: History, number: int, fact: str) -> Replaced | None:
    return next(
        (each for each in history.table.replaced.get(number, ()) if each.fact == fact), None
    )
