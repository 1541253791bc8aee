"""Why a choice is good: one idea of the strategy, in a sentence that is true of the position."""

from typing import NamedTuple

from hearts_engine.advice.facts import Facts
from hearts_engine.cards import Cards

REASONS = {
    "forced": "There is only one card to choose from.",
    "best_chance": "No single idea explains the choice; it came out best overall.",
}


class Reason(NamedTuple):
    code: str
    text: str


def explain(facts: Facts, cards: Cards) -> Reason:
    if len(facts.legal) == 1:
        return Reason("forced", f"The {cards[0].name} is the only card you can play.")
    return Reason("best_chance", "This comes out best overall.")
