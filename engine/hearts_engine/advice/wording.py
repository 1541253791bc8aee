"""Pieces of the sentences in reasons, assumptions and errors."""

from collections.abc import Sequence
from itertools import groupby

from hearts_engine.cards import Card
from hearts_engine.rules import Rules

WHO = ("you", "the player on your left", "the player across", "the player on your right")


def listed(items: Sequence[str]) -> str:
    """``a``, ``a and b``, ``a, b and c``."""
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def named(cards: Sequence[Card]) -> str:
    """``the 4 of clubs and the king and ace of spades``."""
    return listed(
        [
            f"the {listed([card.rank.word for card in same_suit])} of {suit.plural}"
            for suit, same_suit in groupby(sorted(cards), key=lambda card: card.suit)
        ]
    )


def hand_shown(rules: Rules, card: Card, led: Card, *, first_trick: bool) -> str:
    """What a play that rules cards out says about its player's hand."""
    if card is led:
        return "a hand of nothing but hearts (hearts were not broken)"
    if first_trick and card in rules.penalty_cards and not rules.points_on_first_trick:
        return "a hand of nothing but penalty cards (the first trick bars them)"
    return f"a hand with no {led.suit.plural}"


def counted(number: float, noun: str) -> str:
    """``1 point``, ``13 points``."""
    return f"{number:g} {noun}" if number == 1 else f"{number:g} {noun}s"


def capitalized(text: str) -> str:
    return text[0].upper() + text[1:]
