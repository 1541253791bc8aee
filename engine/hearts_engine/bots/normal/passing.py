"""Which three cards to pass: those that leave the least trouble behind."""

from itertools import accumulate, product

from hearts_engine.cards import HEARTS, QUEEN_OF_SPADES, SPADES, SUITS, Card, Cards
from hearts_engine.rules import PASS_SIZE, Rules
from hearts_engine.view import View

_SPLITS = [
    split for split in product(range(PASS_SIZE + 1), repeat=len(SUITS)) if sum(split) == PASS_SIZE
]
_VOID_WORTH = (1.0, 0.4, 0.1)  # by the cards left in the suit


def pass_costs(view: View) -> dict[Cards, float]:
    """For each way to split the pass between suits, its most troublesome cards."""
    worst_first, relief = [], []
    for suit in SUITS:
        held = [card for card in view.hand if card.suit is suit]
        trouble = {card: _trouble(view.rules, card, held) for card in held if card in view.legal}
        cards = sorted(trouble, key=trouble.__getitem__, reverse=True)[:PASS_SIZE]
        gains = [0.0, *accumulate(trouble[card] for card in cards)]
        if suit is not SPADES:
            for count in range(len(gains)):
                if len(held) - count < len(_VOID_WORTH):
                    gains[count] += _VOID_WORTH[len(held) - count]
        worst_first.append(cards)
        relief.append(gains)
    costs: dict[Cards, float] = {}
    for split in _SPLITS:
        chosen, cost = [], 0.0
        for suit, count in zip(SUITS, split, strict=True):
            if count > len(worst_first[suit]):
                break
            chosen += worst_first[suit][:count]
            cost -= relief[suit][count]
        else:
            costs[tuple(sorted(chosen))] = cost
    return costs


def _trouble(rules: Rules, card: Card, held: list[Card]) -> float:
    if card.suit is SPADES:
        if card < QUEEN_OF_SPADES:
            return card.rank / 20 - 2
        guards = sum(spade < QUEEN_OF_SPADES for spade in held)
        if card is QUEEN_OF_SPADES:
            return 8.0 if guards < 3 else 0.0
        return (4.0 if guards < 3 else 1.0) + rules.card_points[card] / 4 + card.rank / 100
    bonus = rules.bonus_card
    if bonus is not None and card.suit is bonus.suit and card >= bonus:
        return -1.0
    guards = sum(other.rank < 6 for other in held if other < card)
    return (card.rank - 4) * (0.25 if card.suit is HEARTS else 0.2) * 0.75**guards
