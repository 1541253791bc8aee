"""The stored format (docs/stored-format.md). Every later release must read what this writes."""

from functools import lru_cache
from typing import Any
from zlib import crc32

import msgpack

from hearts_engine import DECK, Game, Level, Round, Rules
from hearts_engine.cards import Cards
from hearts_engine.deals import Dealer, pack_deal, unpack_deal
from hearts_engine.scoring import ScoreRow
from hearts_engine.tricks import Trick
from hearts_service.problems import Problem
from hearts_service.store.base import Stored, damaged
from hearts_service.table.journal import DIRECTIONS, Page
from hearts_service.table.state import LastRound, PlayerKind, Seat, Setup, Table

FORMAT = 1

_RULE_ORDER = (
    "variant",
    "target",
    "bonus_card",
    "moon",
    "queen_points",
    "queen_breaks_hearts",
    "must_break_hearts",
    "points_on_first_trick",
    "pass_cycle",
)
_KINDS = {kind.value: kind for kind in PlayerKind}
_LEVELS = {level.value: level for level in Level}


def dump_table(table: Table) -> Stored:
    game, round, last = table.game, table.game.round, table.last_round
    head = (
        table.version,
        _dump_rules(round.rules),
        table.setup,
        table.seats,
        table.host,
        (game.dealer, game.max_rounds, game.totals, game.round_number),
        (game.tiebreak, game.finished, game.winner),
        (pack_deal(round.deal), [bytes(cards) for cards in round.passes], bytes(round.plays)),
        (table.dealt_version, table.deadline, table.undos, table.round_undos),
        last and (last.row.round, _dump_row(last.row), _dump_trick(last.last_trick)),
        (table.first_event_id, table.last_event_id, table.journal),
    )
    return Stored(FORMAT, table.version, _seal(head))


def load_table(stored: Stored) -> Table:
    if stored.format > FORMAT:
        detail = (
            f"This game is stored in format {stored.format}, and this release reads up to"
            f" {FORMAT}. It is left untouched: upgrade the service to open it."
        )
        raise Problem("game_too_new", detail)
    version, rules, setup, seats, host, standing, ending, moves, counts, last, events = _unseal(
        stored.head
    )
    if (stored.format, stored.version) != (FORMAT, version):
        raise damaged()
    rules = _load_rules(rules)
    dealer, max_rounds, totals, number = standing
    deal, passes, plays = moves
    direction = rules.pass_direction(number)
    passes = tuple(map(_cards, passes))
    round = Round.restore(rules, unpack_deal(deal), direction, passes, _cards(plays))
    game = Game(Dealer(*dealer), max_rounds, totals, number, round, *ending)
    seats = tuple(
        [Seat(_KINDS[kind], name, _LEVELS[level], *rest) for kind, name, level, *rest in seats]
    )
    last = last and LastRound(_load_row(last[0], last[1]), _load_trick(*last[2]))
    return Table._make((version, Setup(*setup), seats, host, game, *counts, last, *events))


def dump_page(page: Page) -> bytes:
    assert page.row
    return _seal((page.first_event_id, page.journal, *_dump_row(page.row)), page.round)


def load_page(round_number: int, stored: bytes | None) -> Page:
    first_event_id, journal, *row = _unseal(stored or b"", round_number)
    return Page(round_number, first_event_id, journal, _load_row(round_number, tuple(row)))


def _seal(fields: tuple[object, ...], round_number: int = 0) -> bytes:
    packed = msgpack.packb(fields)
    return crc32(packed, round_number).to_bytes(4) + packed


def _unseal(sealed: bytes, round_number: int = 0) -> Any:
    packed = sealed[4:]
    if not packed or crc32(packed, round_number).to_bytes(4) != sealed[:4]:
        raise damaged()
    return msgpack.unpackb(packed, use_list=False)


def _cards(packed: bytes) -> Cards:
    return tuple([DECK[index] for index in packed])


@lru_cache(maxsize=256)
def _dump_rules(rules: Rules) -> tuple[object, ...]:
    options = rules.to_json()
    return tuple(options[name] for name in _RULE_ORDER)


@lru_cache(maxsize=256)
def _load_rules(values: tuple[object, ...]) -> Rules:
    return Rules.from_json(dict(zip(_RULE_ORDER, values, strict=True)))


def _dump_row(row: ScoreRow) -> tuple[int | None, ...]:
    return (row.pass_direction.offset, *row.points, *row.totals, row.moon_shooter, row.bonus_taker)


def _load_row(round_number: int, row: tuple[Any, ...]) -> ScoreRow:
    return ScoreRow(round_number, DIRECTIONS[row[0]], row[1:5], row[5:9], *row[9:])


def _dump_trick(trick: Trick) -> tuple[int, bytes, int, int]:
    return trick.leader, bytes(trick.cards), trick.winner, trick.points


def _load_trick(leader: int, cards: bytes, winner: int, points: int) -> Trick:
    return Trick(leader, _cards(cards), winner, points)
