"""Replays recorded rounds with the tensor rules.

`python -m tests.training.tensors` writes inputs.npz anew, after a deliberate change of inputs.
"""

import json

import numpy as np
import torch

from hearts_engine import Moon, Variant
from hearts_engine.training import features
from hearts_engine.training import table as tensor_rules
from tests.training.rounds import STORED_INPUTS, sample_rounds, steps

MOONS = {
    Moon.OFF: tensor_rules.NO_MOON,
    Moon.OLD: tensor_rules.OLD_MOON,
    Moon.NEW: tensor_rules.NEW_MOON,
}


def setting_of(rounds):
    def row(rules, record):
        total = rules.total_penalty
        return tensor_rules.Setting(
            points=[points / total for points in rules.card_points],
            black_maria=rules.variant is Variant.BLACK_MARIA,
            spot=rules.variant is Variant.SPOT,
            moon=MOONS[rules.moon],
            queen_breaks=rules.queen_breaks_hearts,
            first_trick_points=rules.points_on_first_trick,
            pass_offset=record.pass_direction.offset,
            has_scoreboard=record.scores is not None,
            scores=[score / total for score in record.scores or (0, 0, 0, 0)],
            target=rules.target / total,
        )

    columns = zip(*(row(*round) for round in rounds), strict=True)
    return tensor_rules.Setting(*map(torch.tensor, columns))


def replay(rounds):
    """The setting, each step's `(table, views)`, and the finished table."""
    setting = setting_of(rounds)
    table = tensor_rules.deal(len(rounds), torch.device("cpu"))
    for index, (_, record) in enumerate(rounds):
        for seat, hand in enumerate(record.deal):
            table.dealt_to[index, list(map(int, hand))] = seat
    history = []
    for step in zip(*(steps(*round) for round in rounds), strict=True):
        history.append((table, [view for view, _ in step]))
        table = tensor_rules.advance(setting, table, torch.tensor([card for _, card in step]))
    return setting, history, table


def inputs(setting, table):
    legal = tensor_rules.legal_cards(setting, table)
    return features.seen(setting, table, legal, torch.float32).numpy()


if __name__ == "__main__":
    rounds = sample_rounds(10)
    setting, history, _ = replay(rounds)
    np.savez_compressed(
        STORED_INPUTS,
        rounds=json.dumps([[rules.to_json(), record.to_json()] for rules, record in rounds]),
        inputs=np.stack([inputs(setting, table) for table, _ in history], axis=1),
    )
