"""What the rules let one seat conclude about the other hands."""

from hearts_engine.cards import HEARTS, Card, Cards
from hearts_engine.masks import ALL_CARDS, SUIT_MASKS, mask_of
from hearts_engine.rules import Rules
from hearts_engine.view import View

OPPONENTS = (1, 2, 3)  # places: left, across, right


def ruled_out(rules: Rules, card: Card, trick: Cards, *, first_trick: bool, broken: bool) -> int:
    """The cards that a player cannot hold, if it may play ``card`` on ``trick``."""
    if not trick:
        forced = card.suit is HEARTS and rules.must_break_hearts and not broken
        return ALL_CARDS & ~SUIT_MASKS[HEARTS] if forced else 0
    if card.suit is trick[0].suit:
        return 0
    if first_trick and card in rules.penalty_cards and not rules.points_on_first_trick:
        return ALL_CARDS & ~mask_of(rules.penalty_cards)
    return SUIT_MASKS[trick[0].suit]


def possible_holdings(view: View, unseen: int) -> list[int]:
    """By place, those of ``unseen`` that the plays and the viewer's pass allow it to hold."""
    rules, may_hold, broken = view.rules, [unseen] * 4, False
    tricks = [(trick.leader, trick.cards) for trick in view.tricks] + [(view.leader, view.trick)]
    for number, (leader, cards) in enumerate(tricks):
        for turn, card in enumerate(cards):
            breaking = not broken and rules.breaks_hearts(card)
            if breaking or card.suit is not cards[0].suit:
                lacks = ruled_out(rules, card, cards[:turn], first_trick=not number, broken=broken)
                may_hold[view.place(leader + turn)] &= ~lacks
                broken |= breaking
    for place in OPPONENTS:
        if place != view.pass_direction.offset:
            may_hold[place] &= ~mask_of(view.passed)
    may_hold[0] = 0
    return may_hold
