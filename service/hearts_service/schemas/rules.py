"""House rules, as asked for and as resolved, and the catalogue for a settings page."""

from marshmallow import fields

from hearts_engine import Level, Moon, Variant
from hearts_engine.rules import HIGHEST_TARGET, LONGEST_PASS_CYCLE, QUEEN_POINTS
from hearts_service.present.rules import BONUS_CHOICES, OPTIONS
from hearts_service.schemas.fields import (
    Answer,
    EngineChecked,
    Request,
    Value,
    choice,
    growing,
    list_of,
    many,
    nested,
    out,
    ref,
    switch,
    whole,
)

_ABOUT = {name: description for name, (_, description) in OPTIONS.items()}
_CYCLE = list_of(ref("PassDirection")) | {"minItems": 1, "maxItems": LONGEST_PASS_CYCLE}
_SETTING = {"type": ["string", "integer", "boolean", "array"], "items": {"type": "string"}}


class RulesRequest(Request):
    """A variant's preset, then any options that override it. `GET /v1/rules` has the defaults."""

    variant = choice(Variant, _ABOUT["variant"])
    target = whole(1, HIGHEST_TARGET, _ABOUT["target"])
    bonus_card = Value({"type": "string", "enum": BONUS_CHOICES}, _ABOUT["bonus_card"])
    moon = choice(Moon, _ABOUT["moon"])
    queen_points = Value({"type": "integer", "enum": list(QUEEN_POINTS)}, _ABOUT["queen_points"])
    queen_breaks_hearts = switch(_ABOUT["queen_breaks_hearts"])
    must_break_hearts = switch(_ABOUT["must_break_hearts"])
    points_on_first_trick = switch(_ABOUT["points_on_first_trick"])
    pass_cycle = Value(_CYCLE, _ABOUT["pass_cycle"])


def rules_in() -> fields.Nested:
    return EngineChecked(RulesRequest)


class Rules(Answer):
    """Every option, resolved."""

    variant = out(growing(Variant), _ABOUT["variant"])
    target = out("integer", _ABOUT["target"])
    bonus_card = out(growing(BONUS_CHOICES), _ABOUT["bonus_card"])
    moon = out(growing(Moon), _ABOUT["moon"])
    queen_points = out("integer", _ABOUT["queen_points"])
    queen_breaks_hearts = out("boolean", _ABOUT["queen_breaks_hearts"])
    must_break_hearts = out("boolean", _ABOUT["must_break_hearts"])
    points_on_first_trick = out("boolean", _ABOUT["points_on_first_trick"])
    pass_cycle = out(_CYCLE, _ABOUT["pass_cycle"])


class Described(Answer):
    title = out("string", "A label to show.")
    description = out("string")


class VariantInfo(Described):
    name = out(growing(Variant))
    default = out("boolean")
    rules = nested(Rules, "What the variant presets.")


class LevelInfo(Described):
    name = out(growing(Level))
    default = out("boolean")


class OptionValue(Answer):
    value = out({"type": ["string", "integer"]})
    title = out("string", "A label to show.")


class OptionInfo(Described):
    name = out("string", "The field in `rules`.")
    type = out(growing(["choice", "integer", "boolean", "list"]), "The control to draw.")
    default = out(_SETTING, "Its value in the `standard` variant.")
    choices = many(OptionValue, "The values of a `choice`, or of a `list`'s items.")
    minimum = out("integer", "Of an `integer`, or of a `list`'s length.", null=True)
    maximum = out("integer", "Of an `integer`, or of a `list`'s length.", null=True)


class RulesCatalogue(Answer):
    variants = many(VariantInfo)
    options = many(OptionInfo)
    levels = many(LevelInfo)
