"""A seat's knowledge of a round. Bots and hints work from this alone."""

from hashlib import blake2b
from typing import NamedTuple

from hearts_engine.cards import DECK, Card, Cards, Suit
from hearts_engine.rules import PassDirection, Rules
from hearts_engine.scoring import Scores
from hearts_engine.tricks import Trick, seated

PLACES = ("me", "left", "across", "right")  # by (seat - own seat) % 4


class View(NamedTuple):
    """Seats are the table's own, 0 to 3; ``place`` makes them relative to the viewer."""

    rules: Rules
    seat: int
    pass_direction: PassDirection
    passing: bool  # true until all four have passed
    hand: Cards
    legal: Cards  # the whole hand for a pass; empty when this seat is not to act
    passed: Cards
    received: Cards
    tricks: tuple[Trick, ...]
    leader: int  # of the trick on the table; 0 while passing
    trick: Cards
    hearts_broken: bool
    scores: Scores | None  # before this round; without them, a seat plays for the round alone
    told_voids: tuple[tuple[int, Suit], ...] = ()  # (seat, suit), beyond what the plays show

    def place(self, seat: int) -> int:
        """0 for the viewer, 1 left, 2 across, 3 right."""
        return (seat - self.seat) % 4

    def scores_by_place(self) -> Scores | None:
        """The scoreboard from the viewer clockwise."""
        return self.scores and (*self.scores[self.seat :], *self.scores[: self.seat])

    def plays(self) -> list[tuple[int, Card]]:
        """Every ``(seat, card)`` of the round so far, in order."""
        earlier = [play for trick in self.tricks for play in trick.plays]
        return earlier + seated(self.leader, self.trick)

    def played(self) -> list[Card]:
        return [*(card for trick in self.tricks for card in trick.cards), *self.trick]

    def unseen(self) -> list[Card]:
        """The cards in the other three hands, sorted."""
        seen = {*self.hand, *self.played()}
        return [card for card in DECK if card not in seen]

    def voids(self) -> list[set[Suit]]:
        """By seat, the suits that it failed to follow."""
        voids: list[set[Suit]] = [set(), set(), set(), set()]
        for seat, suit in self.told_voids:
            voids[seat].add(suit)
        finished = [(trick.leader, trick.cards) for trick in self.tricks]
        for leader, cards in (*finished, (self.leader, self.trick)):
            for place, card in enumerate(cards):
                if card.suit is not cards[0].suit:
                    voids[(leader + place) % 4].add(cards[0].suit)
        return voids

    def random_seed(self) -> int:
        """Randomness for a bot: the same for one position, from whichever seat it is seen."""
        parts = (self.hand, self.passed, self.received, self.played())
        digest = blake2b(b"\xff".join(map(bytes, parts)), digest_size=8).digest()
        return int.from_bytes(digest, "big")
