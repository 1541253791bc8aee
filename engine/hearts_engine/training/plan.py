"""The settings of a training run, and its schedule."""

import math
from dataclasses import dataclass
from pathlib import Path

from hearts_engine.errors import invalid


@dataclass(frozen=True)
class Plan:
    """The defaults are those of the shipped weights. ``None`` takes a size to suit the device."""

    out: Path
    resume: Path | None = None  # its weights set the width and depth
    seconds: float = 60
    span: tuple[float, float] = (0, 1)  # the part of the schedule that this leg covers
    rate: float = 4e-4
    temperature: tuple[float, float] = (0.04, 0.004)  # the entropy bonus, first and last
    width: int = 512
    depth: int = 4
    rounds: int | None = None  # played in each iteration
    batch: int | None = None  # decisions in each update
    seed: int | None = None
    eager: bool = False  # a CPU never compiles

    def __post_init__(self) -> None:
        for name in ("seconds", "rate", "temperature", "width", "depth", "rounds", "batch"):
            given = getattr(self, name)
            for value in given if isinstance(given, tuple) else (given,):
                if value is not None and not 0 < value < math.inf:
                    raise invalid(f"{name} must be a number above 0, not {value}.", name)
        if not 0 <= self.span[0] <= self.span[1] <= 1:
            raise invalid("span must be two rising numbers from 0 to 1, such as 0.5 1.", "span")

    def schedule(self, done: float) -> tuple[float, float]:
        """The learning rate and the temperature, once this share of the leg is ``done``."""
        progress = self.span[0] + done * (self.span[1] - self.span[0])
        hot, cold = self.temperature
        return self.rate * max(0.01, min(1, (1 - progress) / 0.8)), hot * (cold / hot) ** progress
