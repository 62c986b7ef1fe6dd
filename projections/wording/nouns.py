"""What a kind of play is called where it is counted. Most go by their tag."""

from typing import NamedTuple

from ledger.model.events import Event
from ledger.model.text import count
from ledger.play.party.events import CharacterJoined, HouseRuleSet, SheetEdited
from ledger.play.tokens.events import OpportunityTaken, TokensRecovered


class Noun(NamedTuple):
    one: str
    many: str = ""
    """Given only if it takes more than an s."""

    def counted(self, number: int) -> str:
        return count(number, self.one, self.many)


_NOUNS: dict[type, Noun] = {
    CharacterJoined: Noun("joining"),
    HouseRuleSet: Noun("house rule"),
    SheetEdited: Noun("hand adjustment"),
    OpportunityTaken: Noun("opportunity", "opportunities"),
    TokensRecovered: Noun("recovery", "recoveries"),
}


def noun_of(event: Event) -> Noun:
    return _NOUNS.get(type(event)) or Noun(event.TAG)
