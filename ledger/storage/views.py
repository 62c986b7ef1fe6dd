"""Read-only views for sqlite-utils and Datasette.

They show all events as first recorded, not the story: SQL does not replay. Their `outcome`
columns restate three comparisons from the games' rules, and a test holds the two together.
"""


def _fact(path: str) -> str:
    return f"json_extract(e.body, '$.facts.{path}')"


def _highest(side: str) -> str:
    return f"(SELECT coalesce(max(value), 0) FROM json_each(e.body, '$.facts.{side}.faces'))"


_STAMP = "json_extract(e.body, '$.by') AS author, json_extract(e.body, '$.recorded') AS recorded"
_CHARACTER = (
    "(SELECT json_extract(j.body, '$.facts.name') FROM events j "
    f"WHERE j.number = {_fact('character')}) AS character"
)
_RULED = """
    e.number IN (
        SELECT t.value FROM events u, json_each(u.body, '$.facts.targets') t
        WHERE u.type = 'undo' AND (u.number, t.value) NOT IN (
            SELECT json_extract(r.body, '$.facts.undo'), back.value
            FROM events r, json_each(r.body, '$.facts.targets') back WHERE r.type = 'redo')
    ) AS undone,
    e.number IN (
        SELECT json_extract(body, '$.facts.target') FROM events WHERE type = 'correct'
    ) AS corrected"""

VIEWS = {
    "rolls": f"""
SELECT e.number, {_CHARACTER}, {_fact("action")} AS action, {_fact("target")} AS target,
    {_fact("dice.faces")} AS dice, {_fact("dice.source")} AS source, {_highest("dice")} AS highest,
    CASE WHEN {_highest("dice")} > {_fact("target")} THEN 'success'
        WHEN {_highest("dice")} = {_fact("target")} THEN 'mixed' ELSE 'miss' END AS outcome,
    {_RULED}, {_STAMP}
FROM events e WHERE e.type = 'roll'""",
    "deaths": f"""
SELECT e.number, {_CHARACTER}, {_fact("how")} AS how, {_fact("miss")} AS miss,
    {_fact("dice.faces")} AS dice, {_fact("gm_dice.faces")} AS gm_dice,
    CASE WHEN {_highest("dice")} < {_highest("gm_dice")} THEN 'gain'
        WHEN {_highest("dice")} = {_highest("gm_dice")} THEN 'tie' ELSE 'lose' END AS outcome,
    {_RULED}, {_STAMP}
FROM events e WHERE e.type = 'death'""",
    "challenges": f"""
SELECT e.number, {_CHARACTER}, {_fact("action")} AS action, {_fact("skill")} AS skill,
    coalesce({_fact("no_gear")}, 0) AS no_gear, {_fact("helpers")} AS helpers,
    {_fact("dice.faces")} AS dice, {_fact("dice.source")} AS source,
    CASE WHEN {_highest("dice")} = 6 THEN 'mishap'
        WHEN {_highest("dice")} <= 2 THEN 'opportunity' ELSE 'clean' END AS outcome,
    {_RULED}, {_STAMP}
FROM events e WHERE e.type = 'challenge'""",
    "rulings": f"""
SELECT e.number, e.type, t.value AS target, {_fact("reason")} AS reason, {_STAMP}
FROM events e, json_each(coalesce({_fact("targets")}, json_array({_fact("target")}))) t
WHERE e.type IN ('dispute', 'uphold', 'undo', 'redo', 'correct', 'move', 'merge', 'prefer')""",
}

# Each view as every release has made it, oldest first, by `schema.view_digest`. The audit accepts
# only these, so a change to a view adds its digest here.
RELEASED = {
    "rolls": ("24f6bd3e5713b7f435a46a7e04d334e6", "32e65a34f6730a98b49a05a62fca979f"),
    "deaths": ("664536a1c0709819f25f0e5941d17cea", "96e74cf828cf412006a68b9eb7d1dc0c"),
    "challenges": ("538edad5f731826884054a875026a690", "53b7e65d6ec5d5c5b75e8cb51d6c1c6e"),
    "rulings": ("9cf20d3d1b51247aed895b58d8499d02", "74521b27ac9481d9ce6efe94bfeffc4c"),
}
