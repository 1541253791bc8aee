"""What advice counts against a rate limit. The unit is one `hard` hint."""

from collections.abc import Mapping

from hearts_engine import Level

FROM_MEMORY = 10  # histories that fit must be searched for first
REVIEW = 15


def of_hint(level: object) -> int:
    return 0 if level in (Level.EASY, Level.NORMAL) else 1


def of_position(position: object) -> int:
    if not isinstance(position, Mapping):
        return 0
    if position.get("action") != "pass" and position.get("plays") is None:
        return FROM_MEMORY
    return of_hint(position.get("level"))
