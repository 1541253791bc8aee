"""Tries cards in sampled deals: the actor plays on for all, and the critic values the result."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearts_engine.bots.hard.guards import near_losing_moon
from hearts_engine.bots.hard.inputs import everything, forget_moon, seen
from hearts_engine.bots.hard.network import OUTPUT_SCALE, Floats, networks
from hearts_engine.bots.hard.reading import Reading
from hearts_engine.bots.hard.table import Doubles, Ints, Table, unpack
from hearts_engine.bots.hard.worth import face_values, own_moon_loses, round_points, worth
from hearts_engine.pacing import pause

POINTS_IN_A_ROUND = 26  # worth is scaled to the default rules' points in every variant
_MOST_DEALS_AT_ONCE = 192
_LEAST_SPREAD = 1.0  # a few deals that agree do not prove that all do
_PLAYED_OUT_FROM = 44  # plays; from there, finishing the round costs no more than the critic
_ROWS_AT_ONCE = 96  # a few milliseconds
_COST_OF_A_BATCH = 25  # in evaluations, beyond those of its rows


class Race(NamedTuple):
    budget: int  # network evaluations; no heat but the first may go over it
    first_deals: int = 16
    doubt: float = 0.9  # standard errors by which a card must trail to be dropped


def look_ahead(
    reading: Reading, cards: Ints, head_starts: Doubles, race: Race
) -> tuple[Doubles, Doubles]:
    """Race ``cards`` on the same deals, in heats, until one is clearly ahead.

    Returns each card's worth against the winner's, and its points as a share of the penalty.
    """
    rng = np.random.default_rng(reading.table.view.random_seed())
    racing, heat, budget = np.arange(len(cards)), race.first_deals, race.budget
    results = np.empty((2, len(cards), 0))  # worth and points, by card still racing and by deal
    behind = np.zeros((2, len(cards)))
    while True:
        pause()
        table = reading.draw(heat, rng).select(np.tile(np.arange(heat), len(racing)))
        table.play(np.repeat(cards[racing], heat))
        outcomes, batches = _play_on(table)
        results = np.concatenate([results, outcomes.reshape(2, len(racing), heat)], 2)

        best = (results[0].mean(1) + head_starts[racing]).argmax()
        gaps, deals = results - results[:, best, None], results.shape[2]
        behind = behind - behind[:, racing[best], None]  # dropped cards keep their distance
        behind[:, racing] = gaps.mean(2)
        error = np.sqrt((gaps[0].var(1) + _LEAST_SPREAD**2) / deals)
        hopes = behind[0, racing] + head_starts[racing] + race.doubt * error
        close = hopes > head_starts[racing[best]]

        spent, overhead = max(sum(batches), len(table)), _COST_OF_A_BATCH * (1 + len(batches))
        budget -= spent + overhead
        each_deal = close.sum() * spent / len(table)
        heat = min(3 * deals, _MOST_DEALS_AT_ONCE, int((budget - overhead) / each_deal))
        if close.sum() == 1 or heat < race.first_deals:
            return behind[0], behind[1] + results[1, best].mean()
        racing, results = racing[close], results[:, close]


def _play_on(table: Table) -> tuple[Doubles, list[int]]:
    """Each row's worth and points once the next trick is over, and the size of each batch run."""
    view, total = table.view, table.view.rules.total_penalty
    no_moon = own_moon_loses(view)

    def first_choices(rows: Ints) -> Ints:
        choosing = table.select(rows)
        inputs = seen(choosing, legal[rows])
        if no_moon:
            forget_moon(inputs, choosing, choosing.turn == 0)
        policy = networks().quick_policy(inputs)
        return np.asarray(np.where(unpack(legal[rows]), policy, -np.inf).argmax(1))

    def critic_values(rows: Ints) -> Floats:
        judged = table.select(rows)
        inputs = everything(judged)
        if no_moon:
            forget_moon(inputs, judged, True)
        return networks().quick_values(inputs)

    horizon = 4 * (len(view.tricks) + 2)
    if horizon >= _PLAYED_OUT_FROM or near_losing_moon(view):  # the critic likes any moon
        horizon = 52
    batches = []
    while table.plays < horizon:
        legal = table.legal()
        cards = np.bitwise_count((legal & -legal) - 1).astype(np.int64)  # the lowest
        if len(open_rows := np.flatnonzero(table.choice_matters(legal))):
            cards[open_rows] = _in_steps(first_choices, open_rows)
            batches.append(len(open_rows))
        table.play(cards)
    if table.plays == 52:
        points = round_points(view.rules, *face_values(view.rules, table.taken.T))
        return np.array([POINTS_IN_A_ROUND * worth(view, points), points[0]]) / total, batches
    rows = np.arange(len(table))
    own = _in_steps(critic_values, rows).reshape(-1, 4, 2)[rows, -table.turn & 3] / OUTPUT_SCALE
    return (own * (POINTS_IN_A_ROUND, 1)).T, [*batches, len(rows)]


def _in_steps(step: Callable[[Ints], NDArray[Any]], rows: Ints) -> NDArray[Any]:
    """A step builds its own inputs: they are large, and hundreds of hints may be paused at once."""
    outputs = []
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        outputs.append(step(rows[start : start + _ROWS_AT_ONCE]))
        pause()
    return np.concatenate(outputs)
