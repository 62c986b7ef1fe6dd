"""Random commands for the state machine, each with the facts that the model expects of it."""

from tests.support.model import cost

NAMES = ["Ana", "Bo", "Cy", "Di"]
SKILLS = ["rope", "song", "lore"]
RULES = {
    "dice": ["either", "either", "entered", "rolled"],
    "empty-pool": ["miss", "one-die"],
    "keep-last-die": ["no", "yes"],
    "targets": ["4-6", "1-6", "5-6"],
    "tokens": ["2", "5", "7"],
    "skills": ["1", "2", "3"],
}


def some(chance, things, most=3):
    return sorted(chance.sample(list(things), chance.randint(0, min(most, len(things)))))


def dice(chance, due, side=""):
    """Usually the right number of dice."""
    due = max(0, due + chance.choice([0] * 12 + [1, -1]))
    faces = [chance.choice([1, 1, 2, 2, 3, 4, 5, 6]) for _ in range(due)]
    if due and chance.random() < 0.1:
        return f"--{side}highest {faces[0]}", {"faces": faces[:1], "source": "highest"}
    return f"--{side}dice [{','.join(map(str, faces))}]", {"faces": faces, "source": "entered"}


def counted(thrown, due):
    return thrown | {"unseen": due - 1} if thrown["source"] == "highest" and due > 1 else thrown


def join(chance, model):
    name = chance.choice(NAMES)
    game = chance.choice(["both", "both", "moments", "tokens"])
    line, facts = f"join {name}", {"name": name}
    if game != "tokens":
        line, facts = f"{line} --moment Born", facts | {"moment": "Born"}
    if game != "moments":
        skills, archetype = some(chance, SKILLS, 2), chance.choice(["ranger", "wizard"])
        line += f" --archetype {archetype}" + "".join(f" --skill {skill}" for skill in skills)
        facts |= {"archetype": archetype, "tokens": int(model.rules["tokens"])}
        facts |= {"skills": skills} if skills else {}
    if game == "moments" and chance.random() < 0.5:
        line += " --defining Old=2 --gathered Paper=miss --deaths 1"
        facts |= {"deaths": 1, "brought_in": True}
    return line, "join", facts


def table_move(chance, model):
    if chance.random() < 0.6:
        name = chance.choice(list(RULES))
        value = chance.choice(RULES[name])
        return f"rule {name} {value}", "rule", {"name": name, "value": value}
    facts = {"name": chance.choice(["meal", "study"]), "tokens": chance.randint(1, 2)}
    line = f"trigger {facts['name']} --tokens {facts['tokens']}"
    if facts["name"] == "study":
        return f"{line} --archetype wizard", "trigger", facts | {"archetype": "wizard"}
    return line, "trigger", facts


def roll(chance, model, who, sheet):
    using = some(chance, sheet["defining"]) or some(chance, sheet["defining"])
    pool = sum(sheet["defining"][n] for n in using) or int(model.rules["empty-pool"] == "one-die")
    flag, thrown = dice(chance, pool)
    target = chance.choice([3, 4, 4, 5, 5, 6])
    drawn = " ".join(f"--using @{n}" for n in using) or "--unaided"
    facts = {"action": "Leapt", "target": target, "dice": counted(thrown, pool)}
    line = f"roll @{who} Leapt --target {target} {drawn} {flag}"
    return line, "roll", facts | ({"using": using} if using else {})


def die(chance, model, who, sheet):
    own, gm = sum(sheet["defining"].values()), len(sheet["moments"])
    (flag, thrown), (gm_flag, gm_thrown) = dice(chance, own), dice(chance, gm, "gm-")
    missed = sheet["moments"].get(sheet["last"]) == "miss"
    miss = sheet["last"] if missed and chance.random() < 0.9 else None
    facts = {"how": "Fell", "dice": counted(thrown, own), "gm_dice": counted(gm_thrown, gm)}
    line = f"die @{who} Fell {flag} {gm_flag} {'' if miss else '--story'}"
    return line, "death", facts | {"miss": miss}


def rebirth(chance, model, who, sheet):
    options = model.rebirths(sheet)
    if chance.random() < 0.1:
        options = [("pass", None), *(("add-to", n) for n in sheet["defining"])]
    choice, subject = chance.choice(options)
    facts = {"death": sheet["death"][0], "choice": choice} | (
        {"subject": subject} if subject else {}
    )
    return f"rebirth @{who} --{choice} {f'@{subject}' if subject else ''}", "rebirth", facts


def challenge(chance, model, who, sheet):
    facts, line = {"action": "Climbed"}, f"challenge @{who} Climbed"
    for skill in some(chance, sheet["skills"], 1):
        facts, line = facts | {"skill": skill}, f"{line} --skill {skill}"
    if chance.random() < 0.2:
        facts, line = facts | {"no_gear": True}, f"{line} --no-gear"
    if helpers := some(chance, model.sheets.keys() - {who}, chance.choice([0, 1, 2])):
        facts["helpers"] = helpers
        line += "".join(f" --helper @{helper}" for helper in helpers)
    flag, thrown = dice(chance, cost(facts))
    return f"{line} {flag}", "challenge", facts | {"dice": counted(thrown, cost(facts))}


def opportunity(chance, model, who, sheet):
    benefit = chance.choice(["token", "effect"])
    facts = {"challenge": sheet["open"][0], "benefit": benefit}
    return f"opportunity @{who} {benefit}", "opportunity", facts


def regain(chance, model, who, sheet):
    characters = sorted({who, *some(chance, model.sheets, 1)})
    names = " ".join(f"@{number}" for number in characters)
    if not model.triggers or chance.random() < 0.5:
        return f"rest {names}", "rest", {"characters": characters}
    trigger = chance.choice(list(model.triggers.values()))
    facts = {"characters": characters, "trigger": trigger, "tokens": model.facts[trigger]["tokens"]}
    return f"recover {names} --trigger @{trigger}", "recover", facts


def edit(chance, model, who, sheet):
    name, skill = chance.choice(NAMES), chance.choice(SKILLS)
    purse = {} if sheet["tokens"] is not None else {"tokens": int(model.rules["tokens"])}
    edits = [
        (f"--rename {name}", {"name": name}),
        ("--tokens 3", {"tokens": 3}),
        ("--moment Late", {"moment": "Late"}),
        (f"--add-skill {skill}", {"add_skills": [skill]} | purse),
        ("--retire", {"retired": True}),
        *((f"--drop-skill {held}", {"drop_skills": [held]}) for held in sheet["skills"]),
    ]
    flags, facts = ("--return", {"retired": False}) if sheet["retired"] else chance.choice(edits)
    return f"edit @{who} {flags}", "edit", facts


def any_play(chance, model):
    """Mostly what a table would do next, and sometimes what it may not."""
    if not model.sheets or chance.random() < 0.08:
        return join(chance, model)
    if chance.random() < 0.07:
        return table_move(chance, model)
    who, sheet = chance.choice(list(model.sheets.items()))
    moves = [roll] * 5 + [challenge] * 3 + [regain, edit, die]
    moves += [die] * 15 * (sheet["moments"].get(sheet["last"]) == "miss")
    moves += [rebirth] * 60 * bool(sheet["death"]) + [opportunity] * 8 * bool(sheet["open"])
    moves += [edit] * 20 * sheet["retired"]
    line, kind, facts = chance.choice(moves)(chance, model, who, sheet)
    return line, kind, facts if "characters" in facts else facts | {"character": who}


def products_throw(chance, who):
    return chance.choice(
        [
            f"roll @{who} Leapt --target {chance.randint(4, 6)} --all",
            f"challenge @{who} Climbed",
            f"die @{who} Fell --story",
        ]
    )


def any_correction(chance, model, number):
    """Flags for one fact of an event, given the model just before it."""
    kind, facts = model.kinds[number], model.facts[number]
    sheet = model.sheets.get(facts.get("character"))
    if kind == "roll":
        using = " ".join(f"--using @{n}" for n in some(chance, sheet["defining"])) or "--unaided"
        faces = dice(chance, len(facts["dice"]["faces"]))[0]
        return chance.choice(
            [f"--target {chance.randint(3, 6)}", faces, faces, using, "--text Ran"]
        )
    if kind == "death":
        own, gm = sum(sheet["defining"].values()), len(sheet["moments"])
        return chance.choice(
            [dice(chance, own)[0], dice(chance, gm, "gm-")[0], "--story", "--no-story"]
        )
    if kind == "rebirth":
        choice, subject = chance.choice(model.rebirths(sheet))
        return f"--{choice} {f'@{subject}' if subject else ''}"
    if kind == "challenge":
        helper = f"--helper @{chance.choice(list(model.sheets))}"
        faces = dice(chance, cost(facts))[0]
        return chance.choice(
            [faces, faces, helper, "--no-helpers", "--no-gear", "--no-skill", "--skill rope"]
        )
    return {
        "join": chance.choice([f"--rename {chance.choice(NAMES)}", "--tokens 1", "--skill song"]),
        "opportunity": "--benefit information",
        "rule": f"--value {chance.choice(RULES.get(facts.get('name'), [0]))}",
        "trigger": "--tokens 3",
        "recover": "--trigger meal",
        "paper-defining": "--value 1",
    }.get(kind, "--text Reworded")
