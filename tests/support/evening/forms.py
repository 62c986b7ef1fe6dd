"""The forms of a page, with the controls that a guest could use."""

import re
from html.parser import HTMLParser

from attrs import Factory, define

TICKS = ("radio", "checkbox")


@define
class Control:
    id: str
    name: str
    type: str
    value: str
    checked: bool
    required: bool


@define
class Form:
    id: str
    controls: list[Control] = Factory(list)

    @property
    def kind(self):
        """Its id, without what tells it from the same form of another character or event."""
        return "remedy" if self.id.startswith("remedy-") else re.sub(r"-\d+", "", self.id)

    def named(self, name):
        return [each for each in self.controls if each.name == name]

    def values(self, name):
        return [each.value for each in self.named(name)]

    def fields(self, typed, button=""):
        """What a browser sends. `typed` has a list of values for each name that was filled in."""
        fields = {}
        for each in self.controls:
            if each.type == "button" or (each.type in TICKS and not each.checked):
                continue
            fields.setdefault(each.name, []).append(each.value)
        if button:
            fields[button] = self.values(button)[:1]
        return fields | typed


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms = []

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        if tag == "form":
            self.forms.append(Form(has.get("id", "")))
        elif tag in ("input", "textarea", "select", "button") and "name" in has:
            control = Control(
                id=has.get("id", ""),
                name=has["name"],
                type=has.get("type", "text") if tag == "input" else tag,
                value=has.get("value", ""),
                checked="checked" in has,
                required="required" in has,
            )
            self.forms[-1].controls.append(control)


def forms_in(html):
    reader = _Reader()
    # Most of a page is not a form, and parsing that would take longer than serving it.
    reader.feed("".join(re.findall(r"(?s)<form\b.*?</form>", html)))
    return reader.forms


def find(forms, name):
    """The form with this id, or else those of this kind."""
    return [f for f in forms if f.id == name] or [f for f in forms if f.kind == name]
