"""One round, as an immutable value: a move gives a new round or raises ``IllegalMove``."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from hearts_engine.cards import TWO_OF_CLUBS, Card, Cards, first_repeat
from hearts_engine.deals import Deal
from hearts_engine.errors import illegal
from hearts_engine.rules import HAND_SIZE, PASS_SIZE, SEATS, PassDirection, Rules
from hearts_engine.scoring import Outcome, Scores, score_round
from hearts_engine.tricks import Trick, finish_trick, playable_cards, why_not_playable
from hearts_engine.view import View

NO_PASSES: tuple[Cards, ...] = ((), (), (), ())


class Round(NamedTuple):
    rules: Rules
    pass_direction: PassDirection
    deal: Deal
    passes: tuple[Cards, ...]  # by seat, sorted; empty until chosen
    passing: bool
    hands: tuple[Cards, ...]
    tricks: tuple[Trick, ...]
    leader: int  # of the trick on the table; 0 while passing
    trick: Cards
    hearts_broken: bool

    @classmethod
    def start(cls, rules: Rules, deal: Deal, pass_direction: PassDirection) -> Round:
        return cls.restore(rules, deal, pass_direction, NO_PASSES, ())

    @classmethod
    def restore(
        cls,
        rules: Rules,
        deal: Deal,
        pass_direction: PassDirection,
        passes: tuple[Cards, ...],
        plays: Cards,
    ) -> Round:
        """Rebuild a round from moves already checked; ``record`` checks outside ones."""
        offset = pass_direction.offset
        passing = bool(offset) and not all(passes)
        held = [set(deal[seat]).difference(passes[seat]) for seat in SEATS]
        leader = 0
        if not passing:
            for seat in SEATS:
                held[seat].update(passes[seat - offset])
                if TWO_OF_CLUBS in held[seat]:
                    leader = seat
        tricks = []
        on_table = len(plays) - len(plays) % 4
        for start in range(0, on_table, 4):
            tricks.append(trick := finish_trick(rules, leader, plays[start : start + 4]))
            leader = trick.winner
        played = set(plays)
        hands = tuple([tuple(sorted(cards - played)) for cards in held])
        broken = any(map(rules.breaks_hearts, played & rules.penalty_cards))
        play = (hands, tuple(tricks), leader, plays[on_table:], broken)
        return cls(rules, pass_direction, deal, passes, passing, *play)

    @property
    def finished(self) -> bool:
        return len(self.tricks) == HAND_SIZE

    @property
    def turn(self) -> int | None:
        """The seat to play a card, if play is under way."""
        if self.passing or len(self.tricks) == HAND_SIZE:
            return None
        return (self.leader + len(self.trick)) % 4

    @property
    def waiting_for(self) -> tuple[int, ...]:
        if self.passing:
            return tuple(seat for seat in SEATS if not self.passes[seat])
        turn = self.turn
        return () if turn is None else (turn,)

    @property
    def plays(self) -> Cards:
        return (*[card for trick in self.tricks for card in trick.cards], *self.trick)

    def received(self, seat: int) -> Cards:
        return () if self.passing else self.passes[seat - self.pass_direction.offset]

    def legal_cards(self, seat: int) -> Cards:
        """The whole hand for a pass, the playable cards for a play, or none."""
        if self.passing:
            return () if self.passes[seat] else self.hands[seat]
        if seat != self.turn:
            return ()
        return playable_cards(
            self.rules,
            self.hands[seat],
            self.trick,
            first_trick=not self.tricks,
            hearts_broken=self.hearts_broken,
        )

    def view(self, seat: int, scores: Scores | None = None) -> View:
        return View(
            self.rules,
            seat,
            self.pass_direction,
            self.passing,
            self.hands[seat],
            self.legal_cards(seat),
            self.passes[seat],
            self.received(seat),
            self.tricks,
            self.leader,
            self.trick,
            self.hearts_broken,
            scores,
        )

    def outcome(self) -> Outcome:
        if not self.finished:
            raise illegal("wrong_phase", "The round is not over yet.")
        return score_round(self.rules, self.tricks)

    def pass_cards(self, seat: int, cards: Iterable[Card]) -> Round:
        chosen, legal = tuple(sorted(cards)), self.legal_cards(seat)
        if not self.passing:
            why = "The cards have been passed" if any(self.passes) else "This round has no pass"
            raise illegal("wrong_phase", f"{why}: it is time to play.", legal)
        if not legal:
            raise illegal("already_passed", "You have already passed your three cards.")
        for card in chosen:
            if card not in legal:
                raise illegal("card_not_in_hand", f"You do not hold the {card.name}.", legal)
        if (twice := first_repeat(chosen)) is not None:
            detail = f"Pass three different cards: the {twice.name} is there twice."
            raise illegal("pass_three_cards", detail, legal)
        if len(chosen) != PASS_SIZE:
            detail = f"Pass exactly three cards, not {len(chosen)}."
            raise illegal("pass_three_cards", detail, legal)
        passes = (*self.passes[:seat], chosen, *self.passes[seat + 1 :])
        return self.restore(self.rules, self.deal, self.pass_direction, passes, ())

    def play(self, seat: int, card: Card) -> Round:
        rules, direction, deal, passes, passing, hands, tricks, leader, trick, broken = self
        hand, legal = hands[seat], self.legal_cards(seat)
        if passing:
            raise illegal("wrong_phase", "Play starts once everyone has passed three cards.", legal)
        if not legal:
            if self.finished:
                raise illegal("wrong_phase", "The round is over.")
            raise illegal("not_your_turn", f"It is not your turn: seat {self.turn} is to play.")
        if card not in legal:
            raise why_not_playable(card, hand, trick, legal)

        place = hand.index(card)
        hands = (*hands[:seat], hand[:place] + hand[place + 1 :], *hands[seat + 1 :])
        trick += (card,)
        if len(trick) == len(SEATS):
            finished = finish_trick(rules, leader, trick)
            tricks, leader, trick = (*tricks, finished), finished.winner, ()
        broken = broken or rules.breaks_hearts(card)
        return Round(rules, direction, deal, passes, False, hands, tricks, leader, trick, broken)

    def move(self, seat: int, cards: Cards) -> Round:
        """Pass or play, whichever is due: what a bot's choice is given to."""
        if self.passing:
            return self.pass_cards(seat, cards)
        return self.play(seat, only_card(cards))


def only_card(cards: Cards) -> Card:
    if len(cards) != 1:
        raise illegal("wrong_phase", f"It is time to play one card, not {len(cards)}.")
    return cards[0]
