"""The short forms, as help and errors teach them."""

FORMS = {
    "roll": "NAME what 4: 5 2",
    "challenge": "NAME what: 5 2",
    "die": "die NAME how: 2 vs 6 3",
    "rebirth": "rebirth NAME promote MOMENT",
    "opportunity": "opportunity NAME BENEFIT",
    "rest": "rest NAME",
    "recover": "recover NAME --trigger TRIGGER",
    "retire": "retire NAME",
    "join": "join NAME --moment TEXT --skill SKILL --archetype TEXT",
}
AIDS = "Add +SKILL for a skill, +NAME for a helper, or +nogear for missing gear."

THROWS = """\
  NAME what they do 4: 5 2     a roll: target 4, and real dice that show 5 and 2
  NAME what they do: 5 2       a challenge, which has no target
  NAME what they do 4:         nothing after the colon: the dice are rolled
  NAME swims 5: 6 barely       words after the dice are the narration"""
OTHERS = """\
  +rope  +all  +none           in a roll: the Defining Moments that apply
  +hunting  +Riya  +nogear     in a challenge: a skill, a helper, missing gear
  die NAME how: 2 vs 6 3       a death: the player's dice, then the GM's
  rebirth NAME promote gorge   or: add to rope, lose from rope, pass
  rest NAME                    or: rest all
  retire NAME                  they leave the party, until `return NAME`"""
