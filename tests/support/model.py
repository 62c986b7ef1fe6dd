"""A naive model of both games and of history, written from the rules and not from the product.

It works on stored events as plain JSON, shares no code with `ledger`, and recomputes everything
from nothing whenever it is asked.
"""

RULINGS = {"dispute", "uphold", "undo", "redo", "correct"}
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
    order = []
    anchors = {event["number"]: event.get("after") for event in events}

    def follows(number, anchor):
        return anchors[number] is not None and (
            anchors[number] == anchor or follows(anchors[number], anchor)
        )

    for event in events:
        anchor = event.get("after")
        index = len(order) if anchor is None else order.index(anchor) + 1
        hugs = event["type"] == "moment" and event["facts"]["roll"] == anchor
        while not hugs and index < len(order) and follows(order[index], anchor):
            index += 1
        order.insert(index, event["number"])
    return order


class Model:
    def __init__(self, events, stop_before=None):
        self.kinds = {event["number"]: event["type"] for event in events}
        self.facts = {event["number"]: event["facts"] for event in events}
        taken_back = {event["facts"]["undo"] for event in events if event["type"] == "redo"}
        self.undone = set()
        for event in events:
            if event["type"] == "undo" and event["number"] not in taken_back:
                self.undone.update(event["facts"]["targets"])
            if event["type"] == "correct":
                self.facts[event["facts"]["target"]] = event["facts"]["play"]["facts"]
        self.order = [n for n in story_order(events) if self.kinds[n] not in RULINGS]
        self.down = {number for number in self.order if self.is_down(number)}
        self.rules, self.sheets, self.triggers = dict(DEFAULTS), {}, {}
        self.used, self.loose = set(), set()
        for number in self.order:
            if number == stop_before:
                break
            if number not in self.down:
                getattr(self, self.kinds[number].replace("-", "_"))(number, self.facts[number])

    def is_down(self, number):
        kind, facts = self.kinds[number], self.facts[number]
        owners = facts.get("characters") or [facts.get("character")]
        if number in self.undone or all(owner in self.undone for owner in owners):
            return True
        if kind == "moment":
            return self.is_down(facts["roll"]) or roll_outcome(self.facts[facts["roll"]]) == "mixed"
        if kind == "death" and facts["miss"]:
            return self.is_down(facts["miss"]) or roll_outcome(self.facts[facts["miss"]]) != "miss"
        if kind == "opportunity":
            return (
                self.is_down(facts["challenge"]) or top(self.facts[facts["challenge"]]["dice"]) > 2
            )
        return kind == "rebirth" and self.is_down(facts["death"])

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
        self.once(facts["death"])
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
