"""Duplicate matches between two actors under the default rules."""

import torch

from hearts_engine.training import features
from hearts_engine.training import table as rules
from hearts_engine.training.networks import Actor


@torch.no_grad()
def duel(first: Actor, second: Actor, deals: int) -> tuple[float, float]:
    """Points a round that ``first`` takes fewer than ``second``, and the standard error.

    Each deal is played twice, two seats each, with the seats swapped.
    """
    device = first.head.weight.device
    setting, start = rules.random_setting(deals, device, standard=True), rules.deal(deals, device)
    seats = torch.rand(deals, 4, device=device).argsort(1) < 2
    margin = torch.zeros(deals, device=device)
    for is_first in (seats, ~seats):
        table = start
        for _ in range(rules.STEPS):
            legal = rules.legal_cards(setting, table)
            seen = features.seen(setting, table, legal, torch.float32)
            one, other = (actor(seen, legal).log_policy.argmax(1) for actor in (first, second))
            to_move = is_first.gather(1, table.turn[:, None])[:, 0]
            table = rules.advance(setting, table, torch.where(to_move, one, other))
        margin += (26 * rules.round_points(setting, table) * (1 - 2 * is_first.float())).mean(1)
    return margin.mean().item(), margin.std().item() / deals**0.5
