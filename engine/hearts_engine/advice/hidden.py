"""Counts the ways to deal the hidden hands, given the cards that each may hold."""

from collections.abc import Sequence
from itertools import combinations
from math import comb

from hearts_engine.cards import Card
from hearts_engine.inference import OPPONENTS

_GROUPS = [group for size in (1, 2, 3) for group in combinations(OPPONENTS, size)]


def short_of_cards(may_hold: Sequence[int], sizes: Sequence[int]) -> tuple[int, ...]:
    """Opponents who hold more cards between them than are open to them, if there are any.

    Otherwise their hands can be dealt (Hall's theorem). Both arguments are by place.
    """
    for group in _GROUPS:
        open_to_them = held = 0
        for place in group:
            open_to_them |= may_hold[place]
            held += sizes[place]
        if open_to_them.bit_count() < held:
            return group
    return ()


def holder_chances(card: Card, may_hold: Sequence[int], sizes: Sequence[int]) -> tuple[float, ...]:
    """The share of all fitting deals in which left, across and right hold a hidden card."""
    deals = []
    for holder in OPPONENTS:
        fits = may_hold[holder] >> card & 1
        rest = [may_hold[place] & ~(1 << card) for place in OPPONENTS]
        needs = [sizes[place] - (place == holder) for place in OPPONENTS]
        deals.append(_count_deals(rest, needs) if fits else 0)
    return tuple(count / sum(deals) for count in deals)


def _count_deals(may_hold: Sequence[int], sizes: Sequence[int]) -> int:
    """Fill the hand with the fewest cards open to it; the other two then split what is left."""
    (first, need), (second, need_second), (third, _) = sorted(
        zip(may_hold, sizes, strict=True), key=lambda hand: hand[0].bit_count()
    )
    need -= (first & ~second & ~third).bit_count()
    with_second = (first & second & ~third).bit_count()
    with_third = (first & third & ~second).bit_count()
    with_both = (first & second & third).bit_count()
    need_second -= (second & ~third).bit_count()
    shared = (second & third).bit_count()
    deals = 0
    for from_second in range(min(with_second, need) + 1):
        for from_third in range(min(with_third, need - from_second) + 1):
            from_both = need - from_second - from_third
            if from_both <= with_both and need_second + from_second >= 0:
                deals += (
                    comb(with_second, from_second)
                    * comb(with_third, from_third)
                    * comb(with_both, from_both)
                    * comb(shared - from_both, need_second + from_second)
                )
    return deals
