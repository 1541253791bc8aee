"""A finished round, decision by decision, judged only on what the seat knew at each."""

from __future__ import annotations

from typing import Any, NamedTuple

from hearts_engine import pacing
from hearts_engine.advice.hints import advise
from hearts_engine.advice.reasons import Reason
from hearts_engine.advice.wording import counted
from hearts_engine.bots import Effort, Level
from hearts_engine.cards import Cards, codes
from hearts_engine.choices import Choice
from hearts_engine.errors import invalid, quoted
from hearts_engine.record import RoundRecord
from hearts_engine.rules import SEATS, Rules
from hearts_engine.view import View


class Verdict(Choice):
    FORCED = "forced"
    BEST = "best"
    GOOD = "good"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


class Decision(NamedTuple):
    action: str  # pass or play
    trick_number: int | None
    cards: Cards
    best: Cards
    cost: float  # in expected points
    verdict: Verdict
    reason: Reason  # for the best choice

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {
            "cards": codes(self.cards),
            "best": codes(self.best),
            "verdict": self.verdict.value,
            "reason": self.reason._asdict(),
        }


class Review(NamedTuple):
    seat: int
    points: int
    decisions: tuple[Decision, ...]

    @property
    def total_cost(self) -> float:
        return round(sum(decision.cost for decision in self.decisions), 1)

    @property
    def summary(self) -> str:
        return f"You scored {counted(self.points, 'point')}."

    def to_json(self) -> dict[str, Any]:
        return {
            "seat": self.seat,
            "points": self.points,
            "total_cost": self.total_cost,
            "summary": self.summary,
            "decisions": [decision.to_json() for decision in self.decisions],
        }


def review(
    rules: Rules, round_record: RoundRecord, seat: int, effort: str = Effort.STANDARD
) -> Review:
    """Set each of a seat's choices beside the hint that ``hard`` would have given."""
    if type(seat) is not int or seat not in SEATS:
        raise invalid(f"seat must be 0, 1, 2 or 3, not {quoted(seat)}.", "seat")
    effort = Effort.parse(effort, "effort")
    decisions = [
        _decision(round.view(seat, round_record.scores), tuple(sorted(cards)), effort)
        for round, mover, cards in round_record.moves(rules)
        if mover == seat
    ]
    return Review(seat, round_record.points[seat], tuple(decisions))


def _decision(view: View, cards: Cards, effort: Effort) -> Decision:
    pacing.pause()
    hint = advise(view, Level.HARD, effort)
    points = {option.cards: option.expected_points or 0.0 for option in hint.options}
    cost = round(max(0.0, points.get(cards, 0.0) - points[hint.cards]), 1)
    if len(view.legal) == 1:
        verdict = Verdict.FORCED
    elif cards == hint.cards:
        verdict = Verdict.BEST
    else:
        verdict = Verdict.GOOD if cost < 1 else Verdict.MISTAKE if cost < 4 else Verdict.BLUNDER
    trick_number = None if view.passing else len(view.tricks) + 1
    return Decision(hint.action, trick_number, cards, hint.cards, cost, verdict, hint.reason)
