"""Pieces of the sentences in reasons, assumptions and errors."""

from collections.abc import Sequence
from itertools import groupby

from hearts_engine.cards import Card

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


def counted(number: float, noun: str) -> str:
    """``1 point``, ``13 points``."""
    return f"{number:g} {noun}" if number == 1 else f"{number:g} {noun}s"


def capitalized(text: str) -> str:
    return text[0].upper() + text[1:]
