"""The pages' forms leave out no command, no field and no fact, except on purpose."""

import attrs
import pytest

from cli.seats.staleness import CHECKED_FORMS, THROW, subject_of
from cli.web import correction_form
from cli.web.form_commands import COMMANDS_LEFT_OUT, command_of
from cli.web.forms import Fields
from cli.web.house_rule_forms import WORDED, rule_forms
from ledger import Campaign
from ledger.facade import PLAY_COMMANDS
from ledger.model import house
from ledger.model.commands import PlayCommand
from ledger.model.facts import RefersTo
from ledger.model.text import series
from ledger.play.moments.commands import Die, Rebirth, Roll
from ledger.play.party.commands import Edit
from ledger.play.tokens.commands import Challenge, Rest
from ledger.rulings.commands import Correct
from projections.log import Log
from tests.support.kinds import all_facts
from tests.support.serving import serving

pytestmark = pytest.mark.kinds

TEMPLATES = "cli/render/templates/web"
NO_LATE_FORM = {*COMMANDS_LEFT_OUT, Edit}
NO_INPUT = {
    # A refusal offers `as_played` as a button. The rest is told afterwards, or corrected.
    Roll: {"as_played", "moment", "result"},
    Challenge: {"as_played", "result"},
    Die: {"as_played"},
    Rebirth: {"as_played"},
    Rest: {"everyone"},
}
# A command's first text is asked for as `what`. Other inputs bear their field's name, but these.
INPUTS = {
    "character": "who",
    "characters": "names",
    "skills": "skill",
    "helpers": "helper",
    "add_skills": "add-skill",
    "drop_skills": "drop-skill",
    "retired": "retire",
    "gathered": "successes",
}
PLAY = """
join Ana --moment Swam --skill Rope --archetype Scout
join Bo --skill Oar
join Cy --moment Sang
trigger Meal --tokens 1
roll Ana Leapt --target 4 --dice 1
challenge Bo Climbed --dice 11
roll Cy Ran --target 4 --dice 1
die Cy Fell --dice 1 --gm-dice 6
"""


def inputs_by_command(guest, pages):
    """The names of the inputs of each command's forms on these pages."""
    found = {}
    for address in pages:
        page, names = guest.get(address), {}
        for tag, has in page.tags:
            if tag == "form":
                form = has.get("id", "")
            elif "name" in has and tag in ("input", "textarea", "select"):
                names.setdefault(form, set()).add(has["name"])
        for form, typed in page.forms.items():
            if kind := kind_of(typed.get("command", [""])[0]):
                found.setdefault(kind, set()).update(names[form])
    return found


def kind_of(name):
    if name in ("", "call", "offer"):  # These store no event.
        return None
    tap = [("unaided", "on")] if name == "roll" else []
    return type(command_of(Fields([("command", name), *tap])))


def lacking(kind, inputs):
    own = [f for f in attrs.fields(kind) if f.name not in attrs.fields_dict(PlayCommand)]
    what = next((f.name for f in own if f.type is str), None) if "what" in inputs else None
    return {
        f.name
        for f in own
        if f.name != what and INPUTS.get(f.name, f.name.replace("_", "-")) not in inputs
    }


def test_each_command_of_play_has_a_form_with_each_of_its_fields(moth):
    moth("init Forms")
    for line in PLAY.strip().splitlines():
        moth(line)
    last = moth.json("log")[-1]["number"]
    moth("seal")
    with serving() as table:
        now = inputs_by_command(table.gm, ["gm", *(f"?who={who}" for who in (2, 3, 4))])
        late = inputs_by_command(table.gm, [f"late?after={last}&who={who}" for who in (2, 3, 4)])
    kinds = set(PLAY_COMMANDS)
    advice = f"A form belongs in panel.html or desk.html of {TEMPLATES}"
    assert kinds - set(now) == COMMANDS_LEFT_OUT, advice
    assert kinds - set(late) == NO_LATE_FORM, f"A form belongs in {TEMPLATES}/late_play.html"
    for kind in kinds - COMMANDS_LEFT_OUT:
        left_out = lacking(kind, now[kind] | late.get(kind, set()))
        assert left_out == NO_INPUT.get(kind, set()), f"{kind.__name__}'s form in {TEMPLATES}"


def test_no_form_loses_its_staleness_check_by_its_name(moth):
    moth("init Forms")
    for line in PLAY.strip().splitlines():
        moth(line)
    moth("edit Ana --player Pat")
    moth("roll Ana Dived --target 4 --dice 11 --as-played")
    moth("dispute 2 --reason Unfair")
    pages = ["gm", "event?n=2", *(f"?who={who}" for who in (2, 3, 4))]
    with serving() as table:
        forms = [form for page in pages for form in table.gm.get(page).forms.values()]
        table.gm.does("die-2", "?who=2", what="Fell", ask="on")
        forms.append(table.gm.form(f"{THROW}-2", "?who=2"))
    by_name = {form["command"][0]: form for form in forms if "command" in form}
    assert by_name.keys() >= CHECKED_FORMS, "cli/seats/staleness.py names a form that no page has."
    for name in CHECKED_FORMS - {THROW}:
        sent = [(field, by_name[name][field][0]) for field in ("command", "who", "n")]
        tap = [("unaided", "on")] if name == "roll" else []
        with Campaign.open(moth.path) as campaign:
            assert subject_of(campaign.history(), command_of(Fields([*sent, *tap]))).form == name


def test_each_house_rule_has_a_list_of_values_that_it_can_take():
    rules = house.HouseRules(tokens=40)
    for form in rule_forms(rules):
        assert form.present in form.options
        for value in form.options:
            assert rules.with_rule(form.name, value).value(form.name) == value
    for name in WORDED.keys() - {"targets"}:
        assert series(WORDED[name], "or") == house.values(name)


def test_a_fact_that_is_neither_text_nor_a_character_has_a_control_to_correct_it():
    assert correction_form.CONTROLS.keys() <= attrs.fields_dict(Correct).keys()
    for holder, fact in all_facts():
        if fact.corrected and fact.corrected.by not in correction_form.CONTROLS:
            plain = fact.types == {str} or fact.refers_to is RefersTo.CHARACTER
            assert plain, f"cli/web/correction_form.py lacks {holder.__name__}.{fact.name}"


@pytest.mark.parametrize(
    ("field", "label", "typed"), [("result", "Result", "Soaked"), ("about", "About", "@3")]
)
def test_a_fact_without_a_control_is_corrected_under_its_own_name(
    moth, ana, monkeypatch, field, label, typed
):
    moth("join Bo --moment Sang")
    moth("note Rain --about Ana" if field == "about" else "roll Ana Leapt --target 4 --dice 5")
    monkeypatch.delitem(correction_form.CONTROLS, field)
    with Campaign.open(moth.path) as campaign:
        history = campaign.history()
        row = Log(history).row(history.entry(4))
        shown = {
            each.name: each
            for each in correction_form.correction_inputs(history, history.table, row)
        }
    assert shown[field].label == label
    assert shown[field].options == ({"@2": "Ana", "@3": "Bo"} if field == "about" else None)
    sent = Fields([("command", "correct"), ("n", "4"), (field, typed)])
    assert command_of(sent) == Correct(4, **{field: typed})
