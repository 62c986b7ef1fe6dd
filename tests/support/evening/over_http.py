"""Guests who send the pages' forms over HTTP, as impatiently as people on a poor network do."""

import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from tests.support.evening.actions import ACTIONS, ANYTHING, NOTHING
from tests.support.evening.filling import fill
from tests.support.evening.forms import find, forms_in
from tests.support.evening.tabs import ask

REFUSED = (409, 422)


def _was_taken(answer):
    """The server sends a guest onward only from a form that it has carried out."""
    return bool(answer.history)


def _is_a_repeat(answer):
    return re.search(r'<div id="answer"[^>]* data-repeat', answer.text) is not None


def _is_a_preview(answer):
    return 'id="preview"' in answer.text


class Guests:
    def __init__(self, evening):
        self._evening = evening
        self._chance = evening.chance
        self._reached = evening.reached
        self._failed = Counter()
        self._stored = []
        self.offered = set()
        """The kinds of form that any page gave."""
        self.taken = set()
        """The kinds of form, and the commands, that the server carried out."""

    def act(self):
        """Play whatever is furthest behind its share, of what can be played now."""

        def lead(name):
            tries = self._reached[name] + self._failed[name] / 4
            return tries / ACTIONS[name].share + self._chance.random()

        name = next(n for n in sorted(ACTIONS, key=lead) if self._evening.places(ACTIONS[n]))
        action = ACTIONS[name]
        place = self._chance.choice(self._evening.places(action))
        if action.first:
            before = self._evening.places(ACTIONS[action.first], place.character)
            self._play(action.first, before[0])
        self._play(name, place)
        if self._stored and self._chance.random() < 0.1:
            self._send_again("resent later", *self._chance.choice(self._stored))

    def _play(self, name, place):
        action = ACTIONS[name]
        forms = self._forms(self._ask(place))
        found = find(forms, action.form_at(place))
        if found and self._carry_out(name, action, place, self._chance.choice(found)):
            self._reached[name] += 1
            self._reached["actions"] += 1
        else:
            self._failed[name] += 1

    def _carry_out(self, name, action, place, form):
        """Fill in a form and send it, through its preview if it has one. Was it carried out?"""
        turn = self._evening.turn(name, place, form)
        typed = fill(turn, action.typed)
        fields, stores = form.fields(typed, action.button), action.stores
        answer = self._send(place, fields, stores)
        if _is_a_preview(answer) and (ways := find(forms_in(answer.text), "choices")):
            other = {"instead": [self._chance.choice(ways[0].values("instead"))]}
            answer, stores = self._ask(place, ways[0].fields(other)), ANYTHING
            self._reached["chose a way"] += 1
        if _is_a_preview(answer):
            self._evening.stored_nothing()
            self._reached["previewed"] += 1
            deciding = forms_in(answer.text)[-1]
            if self._chance.random() < 0.1:
                assert self._ask(place, deciding.fields({}, "back")).status_code == 200
                self._evening.stored_nothing()
                self._reached["went back"] += 1
                return False
            fields = deciding.fields({})
            answer = self._send(place, fields, stores)
        if not _was_taken(answer):
            assert answer.status_code in REFUSED, answer.text
            self._evening.stored_nothing()
            self._reached["refused"] += 1
            return False
        assert answer.status_code == 200, answer.text
        assert not _is_a_repeat(answer), f"{turn.words} was answered as another's repeat."
        self._evening.stored_once(turn, typed, stores)
        self.taken |= {form.kind, *form.values("command")}
        if stores != NOTHING:
            self._stored.append((place, fields))
            self._follow_up(turn, fields)
        return True

    def _send(self, place, fields, stores):
        """Post a form, now and then twice at once. Gives the answer that is no repeat."""
        if stores == NOTHING or self._chance.random() > 0.15:
            return self._ask(place, fields)
        with ThreadPoolExecutor() as threads:
            both = threads.map(self._ask, [place, place], [fields, fields])
            first, second = sorted(both, key=_is_a_repeat)
        if _was_taken(first) or _was_taken(second):
            assert _is_a_repeat(second), "Neither of two like requests was answered as a repeat."
            self._reached["sent twice at once"] += 1
        return first

    def _follow_up(self, turn, fields):
        luck = self._chance.random()
        if luck < 0.1:
            self._send_again("resent at once", turn.place, fields)
        elif luck < 0.3 and fields.get("what") == [turn.words]:
            answer = self._ask(turn.place, fields | {"what": ["Something else"]})
            self._evening.stored_nothing()
            cause = f"Other play with the request id of {turn.words} was answered, not refused."
            assert answer.status_code in REFUSED, cause
            self._reached["other play with a spent id"] += 1

    def _send_again(self, case, place, fields):
        answer = self._ask(place, fields)
        self._evening.stored_nothing()
        assert _is_a_repeat(answer), f"Not known as a repeat: {fields}\n{answer.text}"
        self._reached[case] += 1

    def _forms(self, answer):
        assert answer.status_code == 200, answer.text
        forms = forms_in(answer.text)
        self.offered |= {each.kind for each in forms if each.named("once")}
        return forms

    def _ask(self, place, fields=None):
        return ask(self._evening.guests[place.seat], place.page, fields)
