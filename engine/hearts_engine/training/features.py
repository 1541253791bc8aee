"""Network inputs. Seats are relative to the seat to move: itself, left, across, right."""

import torch
import torch.nn.functional as F
from torch import Tensor

from hearts_engine.training import table as rules
from hearts_engine.training.table import PASS_STEPS, Setting, Table, one_hot
from hearts_engine.training.utility import win_chances

SEEN_SIZE = 1088
HIDDEN_SIZE = 256


def from_seat(by_seat: Tensor, seat: Tensor) -> Tensor:
    """Rotate dimension 1 so that ``seat`` comes first; ``-seat`` rotates it back."""
    order = (seat[:, None] + torch.arange(4, device=seat.device)) % 4
    return by_seat.gather(1, order.view(-1, 4, *[1] * (by_seat.dim() - 2)).expand_as(by_seat))


def relative_holders(setting: Setting, table: Table) -> Tensor:
    return (rules.holders(setting, table) - table.turn[:, None]) % 4


def _by_suit(cards: Tensor) -> Tensor:
    return cards.view(-1, 4, 13)


def _join(parts: list[Tensor], size: int, dtype: torch.dtype) -> Tensor:
    joined = torch.cat([part.reshape(len(part), -1).to(dtype) for part in parts], 1)
    return F.pad(joined, (0, size - joined.shape[1]))


def seen(setting: Setting, table: Table, legal: Tensor, dtype: torch.dtype) -> Tensor:
    """Everything the seat to move knows, and nothing else."""
    turn, step = table.turn, table.step.expand_as(table.turn)
    card = torch.arange(52, device=turn.device)
    holder, hand = relative_holders(setting, table), rules.hand(setting, table)
    played = table.played_at >= 0
    out = ~played & ~hand
    in_trick = played & (table.taken_by < 0)
    out_count = _by_suit(out).sum(2, keepdim=True)
    out_below = (_by_suit(out)[:, :, None, :] & (card[:13, None] > card[:13])).sum(3)
    planes = [
        hand,
        out,
        *(played & (holder == seat) for seat in range(4)),
        in_trick,
        one_hot(table.best_card, 52),
        played & (table.played_at % 4 == 0),
        table.won_trick,
        table.discarded,
        played * (table.played_at // 4 + 1) / 13,
        table.picked & (table.dealt_to == turn[:, None]),
        table.picked & (holder == 0) & (table.step >= PASS_STEPS),
        legal,
        4 * setting.points * (table.taken_by < 0),
        _by_suit(hand) * out_below / 6,
        _by_suit(hand) * (out_count - out_below) / 6,
        hand & (card // 13 == table.led_suit[:, None]) & (card > table.best_card[:, None]),
    ]

    play = step - PASS_STEPS
    penalty = from_seat(rules.points_taken(setting.points.relu(), table), turn)
    bonus = from_seat(rules.points_taken((-setting.points).relu(), table), turn)
    has_penalty = penalty > 0
    others_clean = has_penalty.sum(1, keepdim=True) == has_penalty.long()
    best_seat = ((holder + 1) * one_hot(table.best_card, 52)).sum(1) - 1
    scores, shown = from_seat(setting.scores, turn), setting.has_scoreboard[:, None]
    counts = [
        from_seat(table.voids, turn)[:, 1:],
        _by_suit(hand).sum(2) / 6,
        ~_by_suit(hand).any(2),
        out_count / 6,
        2 * penalty,
        has_penalty,
        bonus > 0,
        others_clean & (setting.moon != rules.NO_MOON)[:, None],
        4 * (setting.points * in_trick).sum(1),
        one_hot(play // 4, 13),
        one_hot(play % 4, 4) & (play >= 0)[:, None],
        one_hot(step // 4, 3),
        one_hot(setting.pass_offset, 4),
        one_hot(table.led_suit, 4),
        one_hot(best_seat, 4),
        rules.hearts_broken(setting, table),
        setting.black_maria,
        setting.spot,
        setting.moon == rules.OLD_MOON,
        setting.moon == rules.NEW_MOON,
        setting.queen_breaks,
        setting.first_trick_points,
        shown,
        shown * (scores - scores[:, :1]).clamp(-3, 3),
        shown * (2 - (setting.target[:, None] - scores)).clamp(0, 2),
        shown * 2 * win_chances(scores, setting.target),
    ]
    return _join(planes + counts, SEEN_SIZE, dtype)


def hidden(setting: Setting, table: Table, dtype: torch.dtype) -> Tensor:
    """The other seats' cards. Only the critic reads this."""
    holder = relative_holders(setting, table)
    hands = [(holder == seat) & (table.played_at < 0) for seat in (1, 2, 3)]
    their_picks = table.picked & (holder != 0) & (table.step < PASS_STEPS)
    lengths = [_by_suit(hand).sum(2) for hand in hands]
    counts = [length / 6 for length in lengths] + [length == 0 for length in lengths]
    return _join([*hands, their_picks, *counts], HIDDEN_SIZE, dtype)
