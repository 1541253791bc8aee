"""The rules in words, for a front end's settings."""

from typing import Any

from hearts_engine import Level, PassDirection, Rules, Variant
from hearts_engine.rules import DEFAULT_RULES, HIGHEST_TARGET, LONGEST_PASS_CYCLE, QUEEN_POINTS

DEFAULT_LEVEL = Level.NORMAL

_VARIANTS = {
    Variant.STANDARD: ("Standard", "Each heart costs 1 and the queen of spades 13."),
    Variant.OMNIBUS: ("Omnibus", "Whoever takes the jack of diamonds scores −10."),
    Variant.BLACK_MARIA: ("Black Maria", "The king of spades costs 10 too, and the ace 7."),
    Variant.SPOT: ("Spot", "A heart costs its face value, up to 14 for the ace. Played to 500."),
    Variant.RICKETY_KATE: ("Rickety Kate", "There is no shooting the moon."),
}
_LEVELS = {
    Level.EASY: "Passes high cards and plays low ones. A beginner can beat it.",
    Level.NORMAL: "Sound club play: gets void, ducks, smokes out the queen and blocks a moon.",
    Level.HARD: "A trained network that tracks every card, looks ahead and minds the scoreboard.",
}
OPTIONS = {
    "variant": ("Variant", "A preset, which the other options override."),
    "target": ("Play to", "Once a player has this many points, that round is the last."),
    "bonus_card": ("Bonus card", "Whoever takes this card scores −10. A moon does not need it."),
    "moon": ("Shooting the moon", "What happens when one player takes every penalty card."),
    "queen_points": ("Queen of spades", "The points that the queen of spades costs."),
    "queen_breaks_hearts": ("Queen breaks hearts", "Once she is played, hearts may be led."),
    "must_break_hearts": ("Hearts must be broken", "No heart is led until one has been played."),
    "points_on_first_trick": ("Points on the first trick", "Penalty cards may be played to it."),
    "pass_cycle": (
        "Passing",
        "Where the cards go in each round, repeating. Hold is no pass.",
    ),
}
_CHOICES: dict[str, dict[Any, str]] = {
    "variant": {variant.value: title for variant, (title, _) in _VARIANTS.items()},
    "bonus_card": {"none": "None", "JD": "Jack of diamonds", "TD": "Ten of diamonds"},
    "moon": {
        "old": "Old moon: the others add the points",
        "new": "New moon: the shooter subtracts them",
        "off": "No moon",
    },
    "queen_points": {points: f"{points} points" for points in QUEEN_POINTS},
    "pass_cycle": {direction.value: direction.title() for direction in PassDirection},
}
_RANGES = {"target": (1, HIGHEST_TARGET), "pass_cycle": (1, LONGEST_PASS_CYCLE)}
_CONTROLS = {bool: "boolean", list: "list", int: "integer"}

BONUS_CHOICES = list(_CHOICES["bonus_card"])


def catalogue() -> dict[str, Any]:
    return {
        "variants": [
            {
                "name": variant.value,
                "title": title,
                "description": description,
                "default": variant is DEFAULT_RULES.variant,
                "rules": Rules(variant).to_json(),
            }
            for variant, (title, description) in _VARIANTS.items()
        ],
        "options": [_option(name, default) for name, default in DEFAULT_RULES.to_json().items()],
        "levels": [
            {
                "name": level.value,
                "title": level.title(),
                "description": description,
                "default": level is DEFAULT_LEVEL,
            }
            for level, description in _LEVELS.items()
        ],
    }


def _option(name: str, default: object) -> dict[str, Any]:
    choices = _CHOICES.get(name, {})
    minimum, maximum = _RANGES.get(name, (None, None))
    return {
        "name": name,
        "title": OPTIONS[name][0],
        "description": OPTIONS[name][1],
        "type": "choice" if choices and not minimum else _CONTROLS[type(default)],
        "default": default,
        "choices": [{"value": value, "title": title} for value, title in choices.items()],
        "minimum": minimum,
        "maximum": maximum,
    }
