"""One self-play iteration: play rounds, work out targets, and the loss on a batch of decisions.

The critic's action values act as control variates (expected SARSA with Retrace's cut traces), which
takes most of the luck out of the policy gradient and lets a few random moves be mixed in, so that
the networks also learn what bad cards cost and how positions from weaker play look.
"""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor

from hearts_engine.training import features
from hearts_engine.training import table as rules
from hearts_engine.training.networks import Actor, Critic
from hearts_engine.training.table import Setting, Table, one_hot
from hearts_engine.training.utility import SCALE, reward

TRACE_DECAY = 0.92
FORCED_MOVES_KEPT = 0.1
TRUST_WEIGHT = 0.05
WHEREABOUTS_WEIGHT, ADVANTAGE_WEIGHT, VALUE_WEIGHT = 0.3, 0.05, 0.01


class Decision(NamedTuple):
    """One step of every round. ``value`` and ``card_value`` are by absolute seat."""

    inputs: Tensor
    legal: Tensor
    log_policy: Tensor
    advantage: Tensor
    whereabouts: Tensor  # relative seat less one for each card in another hand, else -1
    turn: Tensor
    card: Tensor
    card_chance: Tensor
    value: Tensor
    card_value: Tensor


def decide(
    actor: Actor, critic: Critic, setting: Setting, table: Table, noise: Tensor
) -> tuple[Table, Decision]:
    dtype = torch.bfloat16 if noise.is_cuda else torch.float32
    turn, legal = table.turn, rules.legal_cards(setting, table)
    seen = features.seen(setting, table, legal, dtype)
    inputs = torch.cat([seen, features.hidden(setting, table, dtype)], 1)
    log_policy = actor(seen, legal).log_policy
    policy = log_policy.exp()
    value, advantage = critic(inputs, policy)
    behaviour = policy.lerp(legal / legal.sum(1, keepdim=True), noise.gather(1, turn[:, None]))
    clocks = -torch.rand_like(behaviour).clamp(1e-9, 1 - 1e-7).log()
    card = (behaviour / clocks).argmax(1)
    chosen = one_hot(card, 52)
    holder = features.relative_holders(setting, table)
    return rules.advance(setting, table, card), Decision(
        inputs=inputs,
        legal=legal,
        log_policy=log_policy,
        advantage=advantage[:, 0].to(dtype).contiguous(),
        whereabouts=torch.where(table.played_at < 0, holder - 1, -1).to(torch.int8),
        turn=turn,
        card=card,
        card_chance=(behaviour * chosen).sum(1),
        value=features.from_seat(value, -turn),
        card_value=features.from_seat(value + (advantage * chosen[:, None, None]).sum(3), -turn),
    )


@torch.no_grad()
def play_rounds(
    step: Callable[..., tuple[Table, Decision]], actor: Actor, critic: Critic, rounds: int
) -> tuple[Decision, Tensor, Tensor, float]:
    """Return all decisions, their return targets, the rows worth training on, and the moon rate."""
    device = actor.head.weight.device
    setting, table = rules.random_setting(rounds, device), rules.deal(rounds, device)
    noise = torch.where(torch.rand(rounds, 4, device=device) < 0.05, 0.25, 0.02)
    steps = []
    for _ in range(rules.STEPS):
        table, decision = step(actor, critic, setting, table, noise)
        steps.append(decision)
    log = Decision(*map(torch.stack, zip(*steps, strict=True)))

    happened = torch.ones_like(log.card, dtype=torch.bool)
    happened[: rules.PASS_STEPS] = setting.pass_offset != 0
    choice = happened & (log.legal.sum(2) > 1)
    on_policy = log.log_policy.gather(2, log.card[..., None])[..., 0].exp() / log.card_chance
    carry = torch.where(choice, TRACE_DECAY * on_policy.clamp(max=1), 1.0)[..., None, None]
    correction = choice[..., None, None] * (log.value - carry * log.card_value)
    points = rules.round_points(setting, table)
    returns = [SCALE * torch.stack([reward(setting, points), points], 2)]
    for index in range(rules.STEPS - 1, 0, -1):
        returns.append(torch.addcmul(correction[index], carry[index], returns[-1]))

    kept = choice | (happened & (torch.rand_like(on_policy) < FORCED_MOVES_KEPT))
    rows = kept.flatten().nonzero()[:, 0]
    return (
        Decision(*(field.flatten(0, 1) for field in log)),
        torch.cat(returns[::-1]),
        rows[torch.randperm(len(rows), device=device)],
        rules.moon_shooter(setting, table).sum().item() / rounds,
    )


def loss(
    actor: Actor, critic: Critic, log: Decision, returns: Tensor, rows: Tensor, temperature: Tensor
) -> tuple[Tensor, Tensor]:
    """Return the loss on ``rows``, and critic error, entropy, drift and card-reading error."""
    batch = Decision(*(field[rows] for field in log))
    target = features.from_seat(returns[rows], batch.turn)
    chosen = one_hot(batch.card, 52)

    value, advantage = critic(batch.inputs, batch.log_policy.exp())
    critic_error = (value + (advantage * chosen[:, None, None]).sum(3) - target).square().mean()

    opinion = actor(batch.inputs[:, : features.SEEN_SIZE], batch.legal)
    policy = opinion.log_policy.exp()
    surprise = target[:, 0] - features.from_seat(batch.card_value, batch.turn)[:, 0]
    gain = batch.advantage[:, 0] + chosen * (surprise[:, :1] / batch.card_chance[:, None])
    entropy = -(policy * opinion.log_policy).sum(1).mean()
    drift = (policy * (opinion.log_policy - batch.log_policy)).sum(1).mean()
    policy_loss = -(policy * gain).sum(1).mean() - temperature * entropy + TRUST_WEIGHT * drift

    truth = one_hot(batch.whereabouts, 3).mT
    reading_error = -(opinion.whereabouts.log_softmax(1) * truth).sum(1).mean()
    advantage_error = ((opinion.advantage - batch.advantage).square() * batch.legal[:, None]).sum(2)
    own_value = features.from_seat(batch.value, batch.turn)[:, 0]
    total = (
        critic_error
        + policy_loss
        + WHEREABOUTS_WEIGHT * reading_error
        + ADVANTAGE_WEIGHT * advantage_error.mean()
        + VALUE_WEIGHT * (opinion.value - own_value).square().mean()
    )
    return total, torch.stack([critic_error, entropy, drift, reading_error]).detach()
