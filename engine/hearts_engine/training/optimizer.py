"""Muon (orthogonalised momentum) for the square block matrices, AdamW for the rest."""

import torch
from torch import Tensor

from hearts_engine.training.networks import Trunk

WEIGHT_DECAY = 0.03
MOMENTUM = 0.95


def _orthogonalise(matrices: Tensor) -> Tensor:
    """Five Newton-Schulz steps, which push every singular value towards 1."""
    x: Tensor = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-12)
    x = x.bfloat16() if x.is_cuda else x
    for _ in range(5):
        gram = x @ x.mT
        polynomial = torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
        x = torch.baddbmm(x, polynomial, x, beta=3.4445)
    return x.float()


class Optimizer:
    def __init__(self, *networks: Trunk) -> None:
        self.networks = networks
        self.blocks = [layer.weight for net in networks for layer in (*net.up, *net.down)]
        self.momentum = torch.zeros_like(torch.stack(self.blocks))
        taken = {id(weight) for weight in self.blocks}
        rest = [p for net in networks for p in net.parameters() if id(p) not in taken]
        self.adam = torch.optim.AdamW(
            rest, betas=(0.9, 0.995), eps=1e-10, weight_decay=WEIGHT_DECAY, fused=True
        )

    @torch.no_grad()
    def step(self, rate: float) -> None:
        self.adam.param_groups[0]["lr"] = rate
        self.adam.step()
        gradient = torch.stack([weight.grad for weight in self.blocks])
        self.momentum.lerp_(gradient, 1 - MOMENTUM)
        update = _orthogonalise(gradient.lerp_(self.momentum, MOMENTUM))
        adam_sized = 0.2 * update.shape[1] ** 0.5
        torch._foreach_mul_(self.blocks, 1 - rate * WEIGHT_DECAY)
        torch._foreach_add_(self.blocks, update.unbind(), alpha=-rate * adam_sized)
        for net in self.networks:
            net.zero_grad()
