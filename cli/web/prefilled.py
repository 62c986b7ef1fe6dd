"""Forms that start with an event's present values, and send only what was changed.

Each carries those values in its field `was`. A field that still matches counts as left out.
"""

import json
from collections.abc import Iterable, Mapping

from attrs import evolve

from cli.render.lines import printable
from cli.web.forms import Fields, Form, UnknownForm


def prefilled(form: Form, values: Mapping[str, list[str]]) -> Form:
    """The form, starting from these values. One that comes back keeps only its changes."""
    shown = {name: [printable(value) for value in each] for name, each in values.items()}
    form = evolve(form, hidden=form.hidden | {"was": json.dumps(shown)})
    if form.typed is None:
        return form
    # The event may have been corrected since. Its old values would pass for changes, and undo that.
    left_alone = unchanged(form.typed)
    typed = [(name, value) for name, value in form.typed.multi_items() if name not in left_alone]
    present = [(name, value) for name in left_alone for value in shown.get(name, [])]
    return evolve(form, typed=Fields([*typed, *present]))


def unchanged(fields: Fields) -> set[str]:
    return {
        name
        for name, shown in as_it_was(fields).items()
        if sorted(filled(fields.getlist(name))) == sorted(filled(shown))
    }


def as_it_was(fields: Fields) -> dict[str, list[str]]:
    try:
        shown = json.loads(fields.get("was", "{}"))
        return {name: [str(value) for value in values] for name, values in shown.items()}
    except (ValueError, TypeError, AttributeError, RecursionError):
        raise UnknownForm from None


def filled(values: Iterable[str]) -> list[str]:
    return [value for value in values if value.strip()]
