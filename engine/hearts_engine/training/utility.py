"""What a seat plays for: fewer points than the others and, given a scoreboard, the game."""

import torch
from torch import Tensor

from hearts_engine.bots.hard.worth import LOSER_SHARE, SCOREBOARD_WEIGHT
from hearts_engine.training.table import Setting

SCALE = 4.0  # network outputs are in quarters of a round's total penalty


def _temperature(scores: Tensor, target: Tensor) -> Tensor:
    """How far scores may still move: it grows with the root of the rounds left."""
    rounds_left = 0.8 + (target - scores.amax(1)).relu() / 0.3
    return 0.25 * rounds_left.sqrt()[:, None]


def win_chances(scores: Tensor, target: Tensor) -> Tensor:
    """A closed-form estimate of each seat's chance to win, with another round to come."""
    return (-scores / _temperature(scores, target)).softmax(1)


def reward(setting: Setting, points: Tensor) -> Tensor:
    """The worth of a round to each seat. Both terms agree to first order at level scores."""
    margin = (points.mean(1, keepdim=True) - points) * 4 / 3
    scores, target = setting.scores, setting.target
    after = scores + points
    over = (after.amax(1) >= target)[:, None]
    chances = torch.where(over, (-after / 1e-3).softmax(1), win_chances(after, target))
    gain = (chances - win_chances(scores, target)) * _temperature(scores, target) / (0.25 * 0.75)
    lost = over & (chances < 0.01) & setting.has_scoreboard[:, None]
    margin = torch.where(lost & (margin > 0), LOSER_SHARE * margin, margin)
    return torch.lerp(margin, gain, SCOREBOARD_WEIGHT * setting.has_scoreboard[:, None])
