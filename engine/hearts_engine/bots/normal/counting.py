"""Counting cards. Sets of them are masks."""

from functools import cache
from math import comb

from hearts_engine.masks import ALL_CARDS, BIT, SUIT_MASKS
from hearts_engine.view import View


def count_cards(view: View) -> tuple[int, int, list[int]]:
    """The seat's own cards, the cards still out, and by suit a bit for each seat known void."""
    mine = seen = 0
    for card in view.hand:
        mine |= BIT[card]
    voids = [0, 0, 0, 0]
    for seat, suit in view.told_voids:
        voids[suit] |= 1 << seat
    for leader, (first, second, third, fourth), _, _ in view.tricks:
        cards = BIT[first] | BIT[second] | BIT[third] | BIT[fourth]
        seen |= cards
        suit = first.suit
        if strays := cards & ~SUIT_MASKS[suit]:
            for card in (second, third, fourth):
                leader += 1
                if strays & BIT[card]:
                    voids[suit] |= 1 << leader % 4
    for seat, card in enumerate(view.trick, view.leader):
        seen |= BIT[card]
        if card.suit is not (suit := view.trick[0].suit):
            voids[suit] |= 1 << seat % 4
    return mine, ALL_CARDS ^ seen ^ mine, voids


@cache
def trick_odds(higher: int, lower: int, holders: int, followers: int) -> tuple[float, float]:
    """The chance that a card wins if all duck who can, and how many then turn out to be void.

    The suit's ``higher`` and ``lower`` cards lie at random among ``holders`` opponents, of whom
    ``followers`` have yet to play. The card wins unless one of those has only higher cards.
    """
    if not holders:
        return 1.0, 0.0
    wins = discards = 0.0
    for void in range(followers + 1):
        ducking = followers - void
        all_duck = sum(
            (-1) ** short * comb(ducking, short) * ((holders - void - short) / holders) ** lower
            for short in range(ducking + 1)
        )
        chance = comb(followers, void) * all_duck * ((holders - void) / holders) ** higher
        wins += chance
        discards += void * chance
    return (wins, discards / wins) if wins > 1e-9 else (0.0, 0.0)
