"""A naive model of both games and of history, written from the rules and not from the product.

It works on stored events as plain JSON, shares no code with `ledger`, and recomputes everything
from nothing whenever it is asked.
"""

from itertools import pairwise

RULINGS = {
    *("dispute", "uphold", "undo", "redo", "correct", "move", "narration"),
    *("merge", "prefer", "seal"),
}
DEFAULTS = {
    "dice": "either",
    "empty-pool": "miss",
    "keep-last-die": "no",
    "targets": "4-6",
    "tokens": "5",
    "skills": "2",
}


class Impossible(Exception):
    pass


def top(dice):
    return max([0, *dice["faces"]])


def thrown(dice):
    return len(dice["faces"]) + dice.get("unseen", 0)


def compare(mine, theirs, names):
    return names[(mine > theirs) - (mine < theirs) + 1]


def roll_outcome(facts):
    return compare(top(facts["dice"]), facts["target"], ("miss", "mixed", "success"))


def cost(facts):
    return 2 - ("skill" in facts) + facts.get("no_gear", False)


def story_order(events):
    """A list of pegs. Moved play leaves its old peg behind, with whatever was hung on it."""
    pegs, hangs_on, peg_of = [], {}, {}
    moments = {event["number"] for event in events if event["type"] == "moment"}

    def follows(peg, other):
        return peg is not None and other in (hangs_on[peg], follows(hangs_on[peg], other) and other)

    def hang(number, anchor, first):
        peg, parent = (number, len(pegs)), peg_of.get(anchor)
        index = len(pegs) if parent is None else pegs.index(parent) + 1
        while not first and index < len(pegs) and follows(pegs[index], parent):
            index += 1
        if index < len(pegs) and hangs_on[pegs[index]] == parent and pegs[index][0] in moments:
            index += 1  # Another copy may have given the roll its moment meanwhile.
        pegs.insert(index, peg)
        hangs_on[peg], peg_of[number] = parent, peg

    for event in events:
        anchor, facts = event.get("after"), event["facts"]
        earned = event["type"] == "moment" and facts["roll"] == anchor
        hang(event["number"], anchor, earned or event.get("ahead"))
        if event["type"] == "move":
            chain = [facts["after"], facts["target"], *facts.get("parts", ())]
            for anchor, number in pairwise(chain):
                hang(number, anchor, first=True)
    return [peg[0] for peg in pegs if peg_of[peg[0]] == peg]


class Model:
    def __init__(self, events, stop_before=None):
        self.kinds = {event["number"]: event["type"] for event in events}
        self.facts = {event["number"]: event["facts"] for event in events}
        self.undos, self.keeps = set(), []
        for event in events:
            self.take_in(event["number"], event["type"], event["facts"])
        self.order = [n for n in story_order(events) if self.kinds[n] not in RULINGS]
        self.down = {number for number in self.order if self.is_down(number)}
        self.rules, self.sheets, self.triggers = dict(DEFAULTS), {}, {}
        self.used, self.loose = set(), set()
        for number in self.order:
            # A keep has no effect while the death stands.
            if (
                number in self.kept
                and number not in self.down
                and self.facts[number]["death"] in self.down
            ):
                self.as_if_dead(number, self.kept[number][1])
            if number == stop_before:
                break
            if number not in self.down:
                getattr(self, self.kinds[number].replace("-", "_"))(number, self.facts[number])

    @property
    def undone(self):
        return {target for _, target in self.undos}

    @property
    def kept(self):
        return {kept["rebirth"]: (ruling, kept) for ruling, kept in self.keeps}

    def take_in(self, number, kind, facts):
        if kind == "undo":
            self.undos |= {(number, target) for target in facts["targets"]}
        elif kind == "redo":
            self.undos -= {(facts["undo"], target) for target in facts["targets"]}
        elif kind == "correct":
            self.facts[facts["target"]] = facts["play"]["facts"]
        if kind in RULINGS:
            self.keeps += [(number, each) for each in facts.get("kept", ())]
            self.keeps = [each for each in self.keeps if self.keep_lasts(*each, facts)]

    def keep_lasts(self, ruling, kept, latest):
        if kept["rebirth"] in latest.get("unkept", ()):
            return False
        if self.kinds[ruling] == "undo":
            return any(undo == ruling for undo, _ in self.undos)
        roll = self.facts[self.facts[ruling]["target"]]
        return (roll_outcome(roll), roll["character"]) != ("miss", kept["character"])

    def has_its_miss(self, death):
        roll = self.facts[self.facts[death]["miss"]]
        return roll_outcome(roll) == "miss" and roll["character"] == self.facts[death]["character"]

    def is_down(self, number):
        kind, facts = self.kinds[number], self.facts[number]
        owners = facts.get("characters") or [facts.get("character")]
        if number in self.undone or all(owner in self.undone for owner in owners):
            return True
        if kind == "moment":
            return self.is_down(facts["roll"]) or roll_outcome(self.facts[facts["roll"]]) == "mixed"
        if kind == "death" and facts["miss"]:
            return self.is_down(facts["miss"]) or not self.has_its_miss(number)
        if kind == "opportunity":
            faced = self.facts[facts["challenge"]]
            gives_one = top(faced["dice"]) <= 2 and faced["character"] == facts["character"]
            return self.is_down(facts["challenge"]) or not gives_one
        return kind == "rebirth" and self.is_down(facts["death"]) and number not in self.kept

    def as_if_dead(self, number, kept):
        sheet, death = self.sheets[kept["character"]], self.facts[self.facts[number]["death"]]
        if sheet["death"]:
            raise Impossible
        outcome = compare(top(death["dice"]), top(death["gm_dice"]), ("gain", "tie", "lose"))
        sheet["death"] = (self.facts[number]["death"], outcome)
        if "moment" in kept:
            sheet["moments"].setdefault(kept["subject"], "miss")

    def need(self, number, condition):
        if not condition:
            self.loose.add(number)

    def once(self, cause):
        if cause in self.used:
            raise Impossible
        self.used.add(cause)

    def acting(self, number, character):
        sheet = self.sheets[character]
        if sheet["death"]:
            raise Impossible
        self.need(number, not sheet["retired"])
        return sheet

    def throws(self, number, dice, due):
        self.need(number, thrown(dice) == due)
        source = "rolled" if dice["source"] == "rolled" else "entered"
        self.need(number, not thrown(dice) or self.rules["dice"] in ("either", source))

    def give(self, sheet, tokens):
        if sheet["tokens"] is not None:
            full = int(self.rules["tokens"])
            sheet["tokens"] = max(sheet["tokens"], min(sheet["tokens"] + tokens, full))

    def pay(self, number, sheet, tokens):
        self.need(number, sheet["tokens"] is not None and sheet["tokens"] >= tokens)
        if sheet["tokens"] is not None:
            sheet["tokens"] = max(0, sheet["tokens"] - tokens)

    def call(self, sheet, name):
        if any(other["name"] == name for other in self.sheets.values() if other is not sheet):
            raise Impossible
        sheet["name"] = name

    def rebirths(self, sheet):
        outcome, held = sheet["death"][1], sheet["defining"]
        options = []
        if outcome != "lose":
            options += [("promote", moment) for moment in sheet["moments"]]
        if outcome == "gain":
            options += [("add-to", defining) for defining in held]
        if outcome == "lose" and sum(held.values()) > (self.rules["keep-last-die"] == "yes"):
            options += [("lose-from", defining) for defining in held if held[defining]]
        return [*options, ("pass", None)] if outcome == "tie" or not options else options

    def init(self, number, facts):
        """The start, sessions and notes change no sheet."""

    session = note = init

    def rule(self, number, facts):
        self.rules[facts["name"]] = facts["value"]

    def join(self, number, facts):
        sheet = self.sheets[number] = {
            "defining": {number: 1} if "moment" in facts else {},
            "moments": {},
            "last": None,
            "death": None,
            "deaths": facts.get("deaths", 0),
            "retired": False,
            "tokens": facts.get("tokens"),
            "skills": facts.get("skills", []),
            "archetype": facts.get("archetype", ""),
            "open": [],
        }
        sheet["balance"] = len(sheet["defining"])
        self.call(sheet, facts["name"])
        self.need(number, len(sheet["skills"]) <= int(self.rules["skills"]))

    def paper_defining(self, number, facts):
        self.sheets[facts["character"]]["defining"][number] = facts["dice"]
        self.sheets[facts["character"]]["balance"] += facts["dice"]

    def paper_moment(self, number, facts):
        self.sheets[facts["character"]]["moments"][number] = facts["outcome"]

    def edit(self, number, facts):
        sheet = self.sheets[facts["character"]]
        self.call(sheet, facts.get("name", sheet["name"]))
        self.need(number, facts.get("retired") != sheet["retired"])
        if "moment" in facts:
            self.need(number, not sheet["defining"])
            if not sheet["defining"]:
                sheet["defining"], sheet["balance"] = {number: 1}, 1
        sheet |= {key: facts[key] for key in ("retired", "tokens", "archetype") if key in facts}
        dropped, added = facts.get("drop_skills", []), facts.get("add_skills", [])
        self.need(number, set(dropped) <= set(sheet["skills"]))
        skills = [skill for skill in sheet["skills"] if skill not in dropped] + added
        sheet["skills"] = list(dict.fromkeys(skills))
        if added:
            self.need(number, sheet["tokens"] is not None)
            self.need(number, len(sheet["skills"]) == len(skills) <= int(self.rules["skills"]))

    def roll(self, number, facts):
        sheet = self.acting(number, facts["character"])
        using = facts.get("using", [])
        self.need(number, sheet["defining"] and set(using) <= set(sheet["defining"]))
        pool = sum(sheet["defining"].get(defining, 0) for defining in using)
        self.throws(number, facts["dice"], pool or int(self.rules["empty-pool"] == "one-die"))
        lowest, highest = map(int, self.rules["targets"].split("-"))
        self.need(number, lowest <= facts["target"] <= highest)
        sheet["last"] = number

    def moment(self, number, facts):
        outcome = roll_outcome(self.facts[facts["roll"]])
        self.sheets[facts["character"]]["moments"][facts["roll"]] = outcome

    def death(self, number, facts):
        sheet = self.acting(number, facts["character"])
        self.need(number, sheet["defining"])
        if facts["miss"]:
            self.once(facts["miss"])
            self.need(number, sheet["last"] == facts["miss"])
        self.throws(number, facts["dice"], sum(sheet["defining"].values()))
        self.throws(number, facts["gm_dice"], len(sheet["moments"]))
        outcome = compare(top(facts["dice"]), top(facts["gm_dice"]), ("gain", "tie", "lose"))
        sheet["death"] = (number, outcome)
        sheet["deaths"] += 1

    def rebirth(self, number, facts):
        sheet = self.sheets[facts["character"]]
        self.once(number if number in self.kept else facts["death"])
        choice, subject = facts["choice"], facts.get("subject")
        if (choice, subject) not in self.rebirths(sheet):
            self.loose.add(number)
        elif choice != "pass":
            change = {"gain": 1, "tie": 0, "lose": -1}[sheet["death"][1]]
            holder = number if choice == "promote" else subject
            sheet["defining"][holder] = sheet["defining"].get(holder, 0) + change
            sheet["balance"] += change
        sheet |= {"death": None, "moments": {}, "last": None}

    def challenge(self, number, facts):
        sheet = self.acting(number, facts["character"])
        helpers = facts.get("helpers", [])
        self.need(number, "skill" not in facts or facts["skill"] in sheet["skills"])
        self.need(number, len(helpers) <= cost(facts))
        self.throws(number, facts["dice"], cost(facts))
        self.pay(number, sheet, max(0, cost(facts) - len(helpers)))
        for helper in helpers:
            self.need(number, helper in self.sheets)
            if helper in self.sheets:
                self.pay(number, self.acting(number, helper), 1)
        if top(facts["dice"]) <= 2:
            sheet["open"].append(number)

    def opportunity(self, number, facts):
        sheet = self.acting(number, facts["character"])
        self.once(facts["challenge"])
        sheet["open"].remove(facts["challenge"])
        self.give(sheet, facts["benefit"] == "token")

    def rest(self, number, facts, tokens=1000):
        for character in set(facts["characters"]) - self.down:
            sheet = self.acting(number, character)
            self.need(number, sheet["tokens"] is not None)
            self.give(sheet, tokens)

    def trigger(self, number, facts):
        self.triggers[facts["name"]] = number

    def recover(self, number, facts):
        trigger = self.facts[facts["trigger"]]
        self.need(number, facts["trigger"] in self.triggers.values())
        self.need(number, trigger["tokens"] == facts["tokens"])
        for character in set(facts["characters"]) - self.down:
            archetype = self.sheets[character]["archetype"]
            self.need(number, trigger.get("archetype", archetype) == archetype)
        self.rest(number, facts, facts["tokens"])
