"""The trained network."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from hearts_engine.bots.hard.inputs import encode
from hearts_engine.bots.hard.network import WEIGHTS, Network, actor, build
from hearts_engine.bots.judgement import Effort, Judgement, from_merits
from hearts_engine.cards import QUEEN_OF_SPADES, SPADES, Cards
from hearts_engine.view import View

__all__ = ["WEIGHTS", "bare_player", "choose", "encode", "judge", "load"]


def load() -> None:
    actor()


def _first_choice(network: Network, view: View) -> Cards:
    picks: Cards = ()
    for _ in range(3 if view.passing else 1):
        card = view.legal[network(encode(view)[None])[0, list(view.legal)].argmax()]
        picks = tuple(sorted((*picks, card)))
        hand, legal = (tuple(c for c in cs if c != card) for cs in (view.hand, view.legal))
        view = view._replace(hand=hand, legal=legal, passed=picks)
    return picks


def bare_player(path: Path | None = None) -> Callable[[View], Cards]:
    network = actor() if path is None else build(path)
    return lambda view: _first_choice(network, view)


def choose(view: View) -> Cards:
    return _first_choice(actor(), view)


def judge(view: View, effort: Effort = Effort.STANDARD) -> Judgement:
    out = actor()(encode(view)[None])[0].astype(float)
    merits: dict[Cards, float] = {(card,): float(out[card]) for card in view.legal}
    if view.passing:
        best = choose(view)
        rest = sorted(set(view.legal) - set(best), key=lambda card: -out[card])[:3]
        merits = {best: 0} | {tuple(sorted((*best[:2], c))): -1 - i for i, c in enumerate(rest)}
    quarter = view.rules.total_penalty / 4
    options = tuple(
        o._replace(expected_points=float(quarter * (out[313] + out[104 + o.cards[0]])))
        for o in from_merits(merits, 1).options
    )
    if QUEEN_OF_SPADES not in view.unseen():
        return Judgement(options)
    odds = np.exp(out[156:312].reshape(3, 52)[:, QUEEN_OF_SPADES] / 2)
    odds *= [1e-9 if SPADES in view.voids()[(view.seat + p) % 4] else 1 for p in (1, 2, 3)]
    left, across, right = (odds / odds.sum()).tolist()
    return Judgement(options, (left, across, right))
