"""The portable record of finished rounds: written by games, and read back from anywhere."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from hearts_engine.cards import Cards, codes
from hearts_engine.deals import Deal, parse_deal
from hearts_engine.errors import IllegalMove, impossible, invalid, quoted
from hearts_engine.notation import parse_cards
from hearts_engine.round import NO_PASSES, Round
from hearts_engine.rules import SEATS, PassDirection, Rules
from hearts_engine.scoring import Scores, parse_scores

RECORD_FORMAT = 1
_RECORD_FIELDS = ("format", "bot_version", "rules", "players", "rounds")


class RoundRecord(NamedTuple):
    scores: Scores | None  # before the round
    pass_direction: PassDirection
    deal: Deal
    passes: tuple[Cards, ...]
    plays: Cards
    points: Scores

    @classmethod
    def of(cls, finished: Round, scores: Scores | None) -> RoundRecord:
        moves = (finished.deal, finished.passes, finished.plays)
        return cls(scores, finished.pass_direction, *moves, finished.outcome().points)

    @classmethod
    def from_json(cls, rules: Rules, written: object, field: str = "round") -> RoundRecord:
        """Read a round, check every move and score it. The first illegal move is named."""
        given = _fields(written, field, known=cls._fields, needed=("deal", "plays"))
        scores = given.get("scores")
        scores = None if scores is None else parse_scores(scores, f"{field}.scores")
        passes = _parse_passes(given.get("passes") or NO_PASSES, f"{field}.passes")
        if "pass_direction" not in given and any(passes):
            raise invalid("A round with passes needs its pass_direction.", field)
        direction = given.get("pass_direction", PassDirection.HOLD)
        round = Round.start(
            rules,
            parse_deal(given["deal"], f"{field}.deal"),
            PassDirection.parse(direction, f"{field}.pass_direction"),
        )
        round = _checked_passes(round, passes, f"{field}.passes")
        plays = parse_cards(given["plays"], f"{field}.plays", ordered=True)
        record = cls.of(_checked_plays(round, plays, f"{field}.plays"), scores)
        claimed = given.get("points")
        if claimed is not None and parse_scores(claimed, f"{field}.points") != record.points:
            detail = f"Under these rules the round scores {list(record.points)}, not {claimed}."
            raise impossible(detail, f"{field}.points")
        return record

    def to_json(self) -> dict[str, Any]:
        return {
            "scores": None if self.scores is None else list(self.scores),
            "pass_direction": self.pass_direction.value,
            "deal": [codes(hand) for hand in self.deal],
            "passes": [codes(cards) for cards in self.passes],
            "plays": codes(self.plays),
            "points": list(self.points),
        }

    def moves(self, rules: Rules) -> Iterator[tuple[Round, int, Cards]]:
        """Each pass and play, as the round before it, the seat and its cards."""
        round = Round.start(rules, self.deal, self.pass_direction)
        for seat in SEATS if round.passing else ():
            yield round, seat, self.passes[seat]
            round = round.pass_cards(seat, self.passes[seat])
        for card in self.plays:
            seat = round.waiting_for[0]
            yield round, seat, (card,)
            round = round.play(seat, card)


def record_to_json(
    rules: Rules, players: Sequence[Mapping[str, Any]], rounds: Iterable[RoundRecord], version: str
) -> dict[str, Any]:
    """``players`` each have ``name``, ``kind`` and ``level``; ``version`` is the bots'."""
    return {
        "format": RECORD_FORMAT,
        "bot_version": version,
        "rules": rules.to_json(),
        "players": list(players),
        "rounds": [round.to_json() for round in rounds],
    }


def round_of_record(record: object, round_number: int) -> tuple[Rules, RoundRecord]:
    """Read and check one round of a game's record; the first is number 1."""
    given = _fields(record, "record", known=_RECORD_FIELDS, needed=("rounds",))
    if given.get("format", RECORD_FORMAT) != RECORD_FORMAT:
        found = quoted(given["format"])
        detail = f"This release reads records of format {RECORD_FORMAT}, not {found}."
        raise invalid(detail, "record.format")
    rules, rounds = Rules.from_json(given.get("rules", {})), given["rounds"]
    if not isinstance(rounds, list):
        raise invalid("A record's rounds must be a list.", "record.rounds")
    if not 1 <= round_number <= len(rounds):
        detail = f"There is no round {round_number}: the record holds {len(rounds)}."
        raise invalid(detail, "round_number")
    index = round_number - 1
    return rules, RoundRecord.from_json(rules, rounds[index], f"record.rounds.{index}")


def _fields(
    written: object, field: str, *, known: Sequence[str], needed: Sequence[str]
) -> Mapping[str, Any]:
    if not isinstance(written, Mapping):
        raise invalid(f"{field} must be an object with {' and '.join(needed)}.", field)
    for name in written:
        if name not in known:
            raise invalid(
                f"Unknown field {quoted(name)}. {field} takes: {', '.join(known)}.", field
            )
    for name in needed:
        if name not in written:
            raise invalid(f"{field} lacks its {name}.", f"{field}.{name}")
    return written


def _parse_passes(passes: object, field: str) -> tuple[Cards, ...]:
    if not isinstance(passes, list | tuple) or len(passes) != len(SEATS):
        raise invalid("passes must be four lists of cards, in seat order.", field)
    return tuple(parse_cards(passes[seat], f"{field}.{seat}") for seat in SEATS)


def _checked_passes(round: Round, passes: tuple[Cards, ...], field: str) -> Round:
    for seat in SEATS:
        if round.passing or passes[seat]:
            try:
                round = round.pass_cards(seat, passes[seat])
            except IllegalMove as error:
                detail = f"The pass by seat {seat} is illegal. {error.detail}"
                raise impossible(detail, f"{field}.{seat}") from None
    return round


def _checked_plays(round: Round, plays: Cards, field: str) -> Round:
    for index, card in enumerate(plays):
        seat = round.waiting_for[0]
        try:
            round = round.play(seat, card)
        except IllegalMove as error:
            which = f"Play {index + 1}, the {card.name} ({card}) by seat {seat}"
            detail = f"{which} in trick {index // 4 + 1}, is illegal. {error.detail}"
            raise impossible(detail, f"{field}.{index}") from None
    if not round.finished:
        raise invalid(f"A finished round has 52 plays; this one has {len(plays)}.", field)
    return round
