"""How an event's class declares its facts.

Each fact's annotation says what it refers to, what corrects it, and which format brought it.
Renumbering in a merge, the ledger's format, a fact's wording and most of a correction follow.
"""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from functools import cache
from typing import Annotated, Any, NamedTuple, TypeVar, get_args, get_origin

import attrs

from ledger.model.text import LONGEST_NAME, as_name, required, tidy

Holder = TypeVar("Holder")

_PLAIN = (int, str, type(None))


class RefersTo(Enum):
    NOTHING = auto()
    EVENT = auto()
    CHARACTER = auto()
    """By the number of their joining."""
    DEFINING_MOMENT = auto()
    """By the number of the event that made it."""
    SUBJECT = auto()
    """Of a rebirth: a gathered moment if it promotes one, and otherwise a Defining Moment."""


Amount = Annotated[int, RefersTo.NOTHING]
EventNumber = Annotated[int, RefersTo.EVENT]
CharacterNumber = Annotated[int, RefersTo.CHARACTER]
DefiningNumber = Annotated[int, RefersTo.DEFINING_MOMENT]
SubjectNumber = Annotated[int, RefersTo.SUBJECT]


def as_given(value: Any) -> Any:
    return value


class Corrected(NamedTuple):
    by: str
    """The field of `Correct` that replaces this fact."""
    read: Callable[[Any], Any] | None = as_given
    """From that field's value to the fact's. None if the game's `correct.py` does it."""
    state: Callable[[Any], Any] = as_given
    """The way back, for filling in a form or taking a correction back."""


class Since(NamedTuple):
    """Marks a fact that was added later. Storing it raises the ledger to this format."""

    format: int


def any_text(typed: str) -> str:
    return tidy(typed, "text")


def needed_text(typed: str) -> str:
    return required(typed, "text")


def any_label(typed: str) -> str:
    return tidy(typed, "text", LONGEST_NAME)


def needed_label(typed: str) -> str:
    return required(typed, "text", LONGEST_NAME)


Wording = Annotated[str, Corrected("text", needed_text)]
"""What an event is about, such as a roll's action. It cannot be empty."""
Remark = Annotated[str, Corrected("text", any_text)]
Narration = Annotated[str, Corrected("result", any_text)]
NewName = Annotated[str, Corrected("rename", as_name)]


class Fact(NamedTuple):
    name: str
    default: object
    types: frozenset[type]
    """Of its value, or of each of its values if it holds several."""
    refers_to: RefersTo | None
    corrected: Corrected | None
    since_format: int

    @property
    def is_reference(self) -> bool:
        return self.refers_to not in (None, RefersTo.NOTHING)

    @property
    def is_nested(self) -> bool:
        """Does it hold things that have facts of their own, such as a correction's play?"""
        return not all(issubclass(each, _PLAIN) for each in self.types)

    def values_in(self, holder: object) -> tuple[Any, ...]:
        """None, one or several."""
        value = getattr(holder, self.name)
        if isinstance(value, tuple):
            return value
        return () if value is None else (value,)


def declared_facts(holder: type) -> tuple[Fact, ...]:
    """Of an event's class, or of a class that one of its facts holds."""
    return _declared(holder)


def with_facts(holder: Holder, **facts: Any) -> Holder:
    """`attrs.evolve`, for a caller that does not know the event's exact class."""
    return attrs.evolve(holder, **facts)  # type: ignore[misc]


@cache
def _declared(holder: type) -> tuple[Fact, ...]:
    return tuple(_fact(field) for field in attrs.fields(holder) if field.init)


def _fact(field: Any) -> Fact:
    parts = list(_parts(field.type))
    marks: dict[type, Any] = {type(part): part for part in parts}
    return Fact(
        name=field.name,
        default=field.default,
        types=frozenset(part for part in parts if isinstance(part, type)),
        refers_to=marks.get(RefersTo),
        corrected=marks.get(Corrected),
        since_format=marks.get(Since, Since(1)).format,
    )


def _parts(annotation: object) -> Iterator[object]:
    """The plain types and the marks in an annotation, at any depth."""
    if get_origin(annotation) is None:
        yield annotation
    for part in get_args(annotation):
        yield from _parts(part)
