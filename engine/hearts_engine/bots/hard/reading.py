"""Where the unseen cards lie: the hard facts, and deals drawn from the network's card reading."""

from functools import cached_property

import numpy as np

from hearts_engine.bots.hard.network import WHEREABOUTS, Floats
from hearts_engine.bots.hard.table import BIT, Doubles, Table, unpack
from hearts_engine.cards import QUEEN_OF_SPADES, SPADES, TWO_OF_CLUBS
from hearts_engine.errors import impossible
from hearts_engine.inference import possible_holdings
from hearts_engine.rules import HAND_SIZE, PASS_SIZE

# The card reading assumes strong opponents, so its logits are scaled down: a little for play,
# and more for the chances that a caller is told.
TRUST = 0.9
QUEEN_TRUST = 0.8
# Roughly how readily each card is passed: high ones, the 2 of clubs, and never a low spade.
PASS_ODDS = (np.arange(52) % 13 + 1.0) ** 2
PASS_ODDS[TWO_OF_CLUBS], PASS_ODDS[13 * SPADES : QUEEN_OF_SPADES] = PASS_ODDS.max(), 1


class Reading:
    """The odds that left, across and right hold each unseen card, given how many each holds."""

    def __init__(self, table: Table, outputs: Floats, trust: float = TRUST) -> None:
        self.table = table
        # The queen comes first, then the rest from the top: the first draws are the most even.
        self.cards = np.flatnonzero(unpack(np.array([table.unseen()])))[::-1]
        self.cards = self.cards[np.argsort(self.cards != QUEEN_OF_SPADES, kind="stable")]
        self.sizes = (HAND_SIZE - np.bitwise_count(table.played[0, 1:])).tolist()
        may_hold = np.array(possible_holdings(table.view, table.unseen())) & ~table.voids[0]
        self.possible = unpack(may_hold[1:]).T[self.cards]
        logits = outputs[WHEREABOUTS].reshape(3, 52).T[self.cards].astype(float)
        logits = (logits - logits.max(1, keepdims=True)).clip(min=-8)
        self.odds = np.exp(trust * logits) * self.possible

    @cached_property
    def ways(self) -> Doubles:
        """``ways[i, 1 + a, 1 + b]`` weighs the deals of cards i on: a to left, b to across."""
        left, across, _ = self.sizes
        ways = np.zeros((len(self.cards) + 1, left + 2, across + 2))
        ways[-1, 1, 1] = 1
        for index, (to_left, to_across, to_right) in reversed(list(enumerate(self.odds.tolist()))):
            rest = ways[index + 1]
            ways[index, 1:, 1:] = (
                to_left * rest[:-1, 1:] + to_across * rest[1:, :-1] + to_right * rest[1:, 1:]
            )
        if not ways[0, -1, -1]:
            raise impossible("The unseen cards cannot be dealt to hands with these voids.")
        return ways

    def draw(self, count: int, rng: np.random.Generator) -> Table:
        """``count`` whole deals that fit the facts, stratified card by card."""
        width = self.ways.shape[2]
        ways = self.ways.reshape(len(self.ways), -1)
        whole = np.where(ways[:-1], ways[:-1], np.inf)
        left_share = self.odds[:, :1] * np.roll(ways[1:], width, 1) / whole
        right_share = self.odds[:, 2:] * ways[1:] / whole
        strata = rng.random((len(self.cards), count)).argsort(1)
        luck = (strata + rng.uniform(1e-6, 1 - 1e-6, strata.shape)) / count
        wanted = np.full(count, ways.shape[1] - 1)
        to_left, to_right = np.empty((2, *luck.shape), bool)
        steps = np.array([1, width, 0])
        for index, (low, high) in enumerate(zip(luck, 1 - luck, strict=True)):
            to_left[index] = low < left_share[index][wanted]
            to_right[index] = high < right_share[index][wanted]
            wanted -= steps[to_left[index] + 2 * to_right[index]]
        table = self.table.select(np.zeros(count, np.int64))
        table.hands[:, 1:] = (BIT[self.cards] @ [to_left, ~(to_left | to_right), to_right]).T
        _guess_passes(table, rng)
        return table


def queen_chances(table: Table, outputs: Floats | None) -> tuple[float, float, float] | None:
    """Left, across and right, if she is unseen. Before the pass there is nothing to read."""
    if not table.unseen() >> QUEEN_OF_SPADES & 1:
        return None
    if outputs is None:
        return 1 / 3, 1 / 3, 1 / 3
    reading = Reading(table, outputs, QUEEN_TRUST)
    rest = reading.ways[1]
    odds = reading.odds[0] * (rest[-2, -1], rest[-1, -2], rest[-1, -1])
    left, across, right = (odds / odds.sum()).tolist()
    return left, across, right


def _guess_passes(table: Table, rng: np.random.Generator) -> None:
    """Fill in the two passes that the viewer did not see: the other seats play by them."""
    offset = table.view.pass_direction.offset
    for giver in range(1, 4) if offset else ():
        if table.passed[0, giver]:
            continue
        taker = (giver + offset) % 4
        held = unpack(table.hands[:, taker] | table.played[:, taker])
        keys = held * PASS_ODDS / rng.standard_exponential(held.shape)
        table.passed[:, giver] = BIT[keys.argpartition(-PASS_SIZE)[:, -PASS_SIZE:]].sum(1)
