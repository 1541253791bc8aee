"""Named choices, such as variants and levels, read in any letter case."""

import re
from enum import StrEnum
from typing import Self

from hearts_engine.errors import invalid, quoted


class Choice(StrEnum):
    @classmethod
    def parse(cls, name: object, field: str | None = None) -> Self:
        """``Black Maria``, ``black-maria`` and ``BLACK_MARIA`` are one name."""
        if isinstance(name, str):
            if (exact := cls.__members__.get(name.upper())) and exact == name:
                return exact
            wanted = re.sub(r"[\s_-]+", "_", name.strip()).lower()
            for choice in cls:
                if choice.lower() == wanted:
                    return choice
        noun = re.sub(r"(?<!^)(?=[A-Z])", " ", cls.__name__).lower()
        raise invalid(f"Unknown {noun} {quoted(name)}. Choose from: {', '.join(cls)}.", field)
