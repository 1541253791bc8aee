"""The house rules and variants of one game."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields
from typing import Any

from hearts_engine.cards import (
    ACE_OF_SPADES,
    DECK,
    HEARTS,
    JACK_OF_DIAMONDS,
    KING_OF_SPADES,
    QUEEN_OF_SPADES,
    TEN_OF_DIAMONDS,
    Card,
)
from hearts_engine.choices import Choice
from hearts_engine.errors import UnreadableInput, invalid, quoted
from hearts_engine.notation import parse_card

SEATS = range(4)
HAND_SIZE = 13
PASS_SIZE = 3
BONUS_POINTS = -10
HIGHEST_TARGET = 1000
LONGEST_PASS_CYCLE = 8
QUEEN_POINTS = (13, 25)
BONUS_CARDS = (JACK_OF_DIAMONDS, TEN_OF_DIAMONDS)


class Variant(Choice):
    STANDARD = "standard"
    OMNIBUS = "omnibus"
    BLACK_MARIA = "black_maria"
    SPOT = "spot"
    RICKETY_KATE = "rickety_kate"


class Moon(Choice):
    OLD = "old"
    NEW = "new"
    OFF = "off"


class PassDirection(Choice):
    LEFT = "left"
    RIGHT = "right"
    ACROSS = "across"
    HOLD = "hold"

    @property
    def offset(self) -> int:
        """How many seats clockwise the cards travel."""
        return _OFFSETS[self]


_OFFSETS = {"hold": 0, "left": 1, "across": 2, "right": 3}
_PRESETS: dict[Variant, dict[str, Any]] = {
    Variant.OMNIBUS: {"bonus_card": JACK_OF_DIAMONDS},
    Variant.SPOT: {"target": 500},
    Variant.RICKETY_KATE: {"moon": Moon.OFF},
}


@dataclass(frozen=True, init=False)
class Rules:
    """``Rules("omnibus", target=50)``: a variant's preset, then the options that override it."""

    variant: Variant
    target: int
    bonus_card: Card | None
    moon: Moon
    queen_points: int
    queen_breaks_hearts: bool
    must_break_hearts: bool
    points_on_first_trick: bool
    pass_cycle: tuple[PassDirection, ...]

    card_points: tuple[int, ...] = field(compare=False, repr=False)  # indexed by card
    penalty_cards: frozenset[Card] = field(compare=False, repr=False)
    total_penalty: int = field(compare=False, repr=False)

    def __init__(
        self,
        variant: str = Variant.STANDARD,
        *,
        target: int | None = None,
        bonus_card: Card | str | None = None,
        moon: str | None = None,
        queen_points: int = 13,
        queen_breaks_hearts: bool = False,
        must_break_hearts: bool = True,
        points_on_first_trick: bool = False,
        pass_cycle: Sequence[str] = tuple(PassDirection),
    ) -> None:
        """``None`` takes the variant's value; ``bonus_card="none"`` removes its bonus card."""
        variant = Variant.parse(variant, "rules.variant")
        preset = _PRESETS.get(variant, {})
        vars(self).update(
            variant=variant,
            target=_target(preset.get("target", 100) if target is None else target),
            bonus_card=preset.get("bonus_card") if bonus_card is None else _bonus(bonus_card),
            moon=Moon.parse(preset.get("moon", Moon.OLD) if moon is None else moon, "rules.moon"),
            queen_points=_queen_points(queen_points),
            queen_breaks_hearts=_switch(queen_breaks_hearts, "queen_breaks_hearts"),
            must_break_hearts=_switch(must_break_hearts, "must_break_hearts"),
            points_on_first_trick=_switch(points_on_first_trick, "points_on_first_trick"),
            pass_cycle=_pass_cycle(pass_cycle),
        )
        points = tuple(self._points_of(card) for card in DECK)
        vars(self).update(
            card_points=points,
            penalty_cards=frozenset(card for card in DECK if points[card] > 0),
            total_penalty=sum(value for value in points if value > 0),
        )

    @classmethod
    def from_json(cls, options: object) -> Rules:
        if not isinstance(options, Mapping):
            raise invalid('The rules must be an object, like {"variant": "omnibus"}.', "rules")
        for name in options:
            if name not in OPTION_NAMES:
                known = ", ".join(OPTION_NAMES)
                raise invalid(f"Unknown rule {quoted(name)}. Choose from: {known}.", "rules")
            if options[name] is None:
                raise invalid(f"The rule {name} is null: give a value, or leave it out.", "rules")
        return cls(**options)

    def to_json(self) -> dict[str, Any]:
        """Every option, resolved."""
        return {name: getattr(self, name) for name in OPTION_NAMES} | {
            "variant": self.variant.value,
            "bonus_card": "none" if self.bonus_card is None else self.bonus_card.code,
            "moon": self.moon.value,
            "pass_cycle": [direction.value for direction in self.pass_cycle],
        }

    def pass_direction(self, round_number: int) -> PassDirection:
        return self.pass_cycle[(round_number - 1) % len(self.pass_cycle)]

    def breaks_hearts(self, card: Card) -> bool:
        return card.suit is HEARTS or (self.queen_breaks_hearts and card is QUEEN_OF_SPADES)

    def _points_of(self, card: Card) -> int:
        if card.suit is HEARTS:
            return card.rank.value if self.variant is Variant.SPOT else 1
        if card is QUEEN_OF_SPADES:
            return self.queen_points
        if self.variant is Variant.BLACK_MARIA and card in (KING_OF_SPADES, ACE_OF_SPADES):
            return 10 if card is KING_OF_SPADES else 7
        return BONUS_POINTS if card is self.bonus_card else 0


OPTION_NAMES = tuple(option.name for option in fields(Rules) if option.compare)


def _refusal(option: str, wanted: str, value: object) -> UnreadableInput:
    return invalid(f"The rule {option} must be {wanted}, not {quoted(value)}.", f"rules.{option}")


def _target(value: object) -> int:
    if type(value) is not int or not 1 <= value <= HIGHEST_TARGET:
        raise _refusal("target", f"a whole number from 1 to {HIGHEST_TARGET}", value)
    return value


def _queen_points(value: object) -> int:
    if type(value) is not int or value not in QUEEN_POINTS:
        raise _refusal("queen_points", "13 or 25", value)
    return value


def _switch(value: object, option: str) -> bool:
    if not isinstance(value, bool):
        raise _refusal(option, "true or false", value)
    return value


def _bonus(value: Card | str) -> Card | None:
    if isinstance(value, str) and value.strip().lower() == "none":
        return None
    with suppress(UnreadableInput):
        if (card := parse_card(value)) in BONUS_CARDS:
            return card
    raise _refusal("bonus_card", "none, JD or TD", value)


def _pass_cycle(value: object) -> tuple[PassDirection, ...]:
    names = re.findall(r"[^\s,;]+", value) if isinstance(value, str) else value
    if not isinstance(names, Sequence) or not 1 <= len(names) <= LONGEST_PASS_CYCLE:
        raise _refusal("pass_cycle", f"a list of 1 to {LONGEST_PASS_CYCLE} directions", value)
    return tuple(PassDirection.parse(name, "rules.pass_cycle") for name in names)


DEFAULT_RULES = Rules()
