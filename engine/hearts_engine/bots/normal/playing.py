"""What each legal card costs, in rough points: the trick it may win, less the trouble it sheds."""

from hearts_engine.bots.normal.counting import ABOVE, BELOW, BIT, SUIT, count_cards, trick_odds
from hearts_engine.cards import HEARTS, QUEEN_OF_SPADES, SPADES, Card
from hearts_engine.rules import Moon
from hearts_engine.tricks import winning_card
from hearts_engine.view import View

_QUEEN = BIT[QUEEN_OF_SPADES]


def play_costs(view: View) -> list[float]:
    rules, trick = view.rules, view.trick
    worth = rules.card_points
    mine, out, voids = count_cards(view)
    opponents = 15 ^ 1 << view.seat
    later = opponents
    on_table = penalties = 0
    for seat, card in enumerate(trick, view.leader):
        later ^= 1 << seat % 4
        on_table += worth[card]
        penalties += worth[card] > 0
    best = winning_card(trick) if trick else None
    queen = rules.queen_points if out & _QUEEN else 0
    heart = worth[33] if out & SUIT[HEARTS] else 0
    discard = 0.35 * queen + 0.8 * heart if view.tricks or rules.points_on_first_trick else 0
    takers = {each.winner for each in view.tricks if each.points}
    moon = 0.0
    if len(takers) == 1 and view.seat not in takers and rules.moon is not Moon.OFF:
        share = max(0, sum(each.points for each in view.tricks)) / rules.total_penalty
        moon = rules.total_penalty * share**4
    costs = []
    for card in view.legal:
        suit = card.suit
        higher, lower = (out & ABOVE[card]).bit_count(), (out & BELOW[card]).bit_count()
        cost = -_burden(view, card, mine, higher, lower, queen)
        if best is None or (suit is best.suit and card > best):
            holders = opponents & ~voids[suit] if higher + lower else 0
            followers = (holders & later).bit_count()
            wins, discards = trick_odds(higher, lower, holders.bit_count(), followers)
            points = on_table + worth[card] + (discards + 3 - len(trick) - followers) * discard
            if suit is HEARTS:
                points += (followers - discards) * heart
            elif suit is SPADES and queen:
                points += queen * followers / 3 if card > QUEEN_OF_SPADES else -1.5 * (not trick)
            if penalties or suit is HEARTS:
                points -= moon
            if worth[card] < 0 and higher and followers:
                points -= worth[card]
            cost += wins * (points + 0.1)
        costs.append(cost)
    return costs


def _burden(view: View, card: Card, mine: int, higher: int, lower: int, queen: int) -> float:
    points = view.rules.card_points[card]
    guards = (mine & BELOW[card]).bit_count()
    if points < 0:
        return -4
    if card.suit is SPADES and card >= QUEEN_OF_SPADES and (points or queen):
        return 0.5 * points + 0.3 * queen * 0.7**guards
    height = lower / (higher + lower) if lower else 0
    length = (mine & SUIT[card.suit]).bit_count()
    return height * (1.3 if card.suit is HEARTS else 1.0) + 0.3 / length + card.rank / 1000
