"""Which cards may go on a trick, and who wins it."""

from typing import NamedTuple

from hearts_engine.cards import HEARTS, TWO_OF_CLUBS, Card, Cards
from hearts_engine.errors import IllegalMove, illegal
from hearts_engine.rules import Rules


class Trick(NamedTuple):
    """A finished trick. ``cards`` are in the order played, starting with the leader's."""

    leader: int
    cards: Cards
    winner: int
    points: int

    @property
    def plays(self) -> list[tuple[int, Card]]:
        return seated(self.leader, self.cards)


def seated(leader: int, cards: Cards) -> list[tuple[int, Card]]:
    """Each card of a trick as ``(seat, card)``."""
    return [((leader + place) % 4, card) for place, card in enumerate(cards)]


def winning_card(cards: Cards) -> Card:
    best = cards[0]
    for card in cards:
        if card > best and card.suit is best.suit:
            best = card
    return best


def finish_trick(rules: Rules, leader: int, cards: Cards) -> Trick:
    worth = rules.card_points
    first, second, third, fourth = cards
    winner = (leader + cards.index(winning_card(cards))) % 4
    return Trick(leader, cards, winner, worth[first] + worth[second] + worth[third] + worth[fourth])


def playable_cards(
    rules: Rules, hand: Cards, trick: Cards, *, first_trick: bool, hearts_broken: bool
) -> Cards:
    """Each restriction falls away when it would leave no card."""
    if trick:
        led = trick[0].suit
        if following := [card for card in hand if card.suit is led]:
            return tuple(following)
        if first_trick and not rules.points_on_first_trick:
            return tuple(card for card in hand if card not in rules.penalty_cards) or hand
        return hand
    if first_trick:
        return (TWO_OF_CLUBS,)
    if rules.must_break_hearts and not hearts_broken:
        return tuple([card for card in hand if card.suit is not HEARTS]) or hand
    return hand


def why_not_playable(card: Card, hand: Cards, trick: Cards, legal: Cards) -> IllegalMove:
    """The rule that keeps ``card`` out of ``legal``."""
    if card not in hand:
        return illegal("card_not_in_hand", f"You do not hold the {card.name}.", legal)
    if trick and legal[0].suit is trick[0].suit:
        led = trick[0].suit
        detail = f"You must follow suit: {led.plural} were led, and you hold a {led.singular}."
        return illegal("must_follow_suit", detail, legal)
    if trick:
        detail = f"The {card.name} costs points, so it cannot be played to the first trick."
        return illegal("no_points_on_first_trick", detail, legal)
    if TWO_OF_CLUBS in hand:
        return illegal("must_lead_two_of_clubs", "The 2 of clubs must lead the first trick.", legal)
    detail = "You cannot lead a heart until hearts are broken, or you hold nothing else."
    return illegal("hearts_not_broken", detail, legal)
