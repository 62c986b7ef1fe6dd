"""What counts as a whole number, wherever a program gives one."""

from contextlib import suppress
from numbers import Number
from typing import Any


def is_whole_number(value: Any) -> bool:
    """3.0 is one, but True and "3" are not."""
    number: Any = value if isinstance(value, Number) and not isinstance(value, bool) else None
    with suppress(TypeError, ValueError, ArithmeticError):
        return bool(number == int(number))
    return False
