"""A round's events as bytes, one entry for each, so that event ids never depend on later code.

This is part of the stored format (docs/stored-format.md): tags may be added, never changed.
"""

from io import BytesIO
from typing import NamedTuple

import msgpack

from hearts_engine import DECK, PassDirection, Rules
from hearts_engine.cards import Cards
from hearts_engine.deals import PACKED_DEAL_SIZE, Deal, pack_deal, unpack_deal
from hearts_engine.events import (
    CardPlayed,
    CardsPassed,
    CardsReceived,
    GameOver,
    HeartsBroken,
    RoundScored,
    RoundStarted,
    TrickWon,
)
from hearts_engine.scoring import ScoreRow
from hearts_engine.tricks import Trick
from hearts_service.table.events import SEAT_CHANGES, Event, MoveUndone, SeatChanged, Told

DIRECTIONS = (PassDirection.HOLD, PassDirection.LEFT, PassDirection.ACROSS, PassDirection.RIGHT)

# A tag below 208 is a card played: 52 * seat + card. Each of these has a seat or offset added.
_TRICK_WON, _BROKEN, _PASSED, _RECEIVED, _STARTED = range(208, 228, 4)
_AUTO, _SCORED, _GAME_OVER, _SEAT_CHANGED, _UNDONE = range(228, 233)


class Page(NamedTuple):
    """The journal of one round. ``row`` is there once the round is scored."""

    round: int
    first_event_id: int
    journal: bytes
    row: ScoreRow | None = None


def entry(event: Event) -> bytes:
    match event:
        case CardPlayed():
            return bytes([_AUTO] * event.auto + [52 * event.seat + event.card])
        case TrickWon():
            return bytes([_TRICK_WON + event.trick.winner])
        case HeartsBroken():
            return bytes([_BROKEN + event.seat])
        case CardsPassed():
            return bytes([_AUTO] * event.auto + [_PASSED + event.seat, *event.cards])
        case CardsReceived():
            return bytes([_RECEIVED + event.seat])
        case RoundStarted():
            return bytes([_STARTED + event.pass_direction.offset]) + pack_deal(event.deal)
        case RoundScored():
            return bytes([_SCORED])
        case GameOver():
            return _with_fields(_GAME_OVER, event.winner, event.totals)
        case SeatChanged():
            change = SEAT_CHANGES.index(event.change)
            return _with_fields(_SEAT_CHANGED, change, event.seat, event.name)
        case MoveUndone():
            return _with_fields(_UNDONE, event.seat, event.back_to_event_id)


def _with_fields(tag: int, *fields: object) -> bytes:
    packed = msgpack.packb(fields)
    return bytes([tag, len(packed)]) + packed


def tell(page: Page, rules: Rules) -> list[Told]:
    told = []
    stream = BytesIO(page.journal)
    deal: Deal = ()
    offset, auto = 0, False
    passes: dict[int, Cards] = {}
    plays: list[tuple[int, CardPlayed]] = []  # with their event ids, less those undone
    event_id = page.first_event_id
    while byte := stream.read(1):
        tag = byte[0]
        kind, seat = tag - tag % 4, tag % 4
        event: Event
        if tag == _AUTO:
            auto = True
            continue
        if tag < _TRICK_WON:
            event = CardPlayed(tag // 52, DECK[tag % 52], auto)
            plays.append((event_id, event))
        elif kind == _TRICK_WON:
            cards = tuple(play.card for _, play in plays[-4:])
            points = sum(rules.card_points[card] for card in cards)
            event = TrickWon(Trick(plays[-4][1].seat, cards, seat, points))
        elif kind == _BROKEN:
            event = HeartsBroken(seat)
        elif kind == _PASSED:
            passes[seat] = tuple(DECK[card] for card in stream.read(3))
            event = CardsPassed(seat, (seat + offset) % 4, passes[seat], auto)
        elif kind == _RECEIVED:
            giver = (seat - offset) % 4
            event = CardsReceived(seat, giver, passes[giver])
        elif kind == _STARTED:
            offset, deal = tag - _STARTED, unpack_deal(stream.read(PACKED_DEAL_SIZE))
            event = RoundStarted(page.round, DIRECTIONS[offset], deal)
        elif tag == _SCORED and page.row:
            event = RoundScored(page.row, deal)
        else:
            event = _from_fields(tag, stream.read(stream.read(1)[0]))
            if isinstance(event, MoveUndone):
                plays = [play for play in plays if play[0] <= event.back_to_event_id]
        told.append(Told(event_id, page.round, event))
        event_id, auto = event_id + 1, False
    return told


def _from_fields(tag: int, packed: bytes) -> Event:
    fields = msgpack.unpackb(packed, use_list=False)
    if tag == _SEAT_CHANGED:
        return SeatChanged(SEAT_CHANGES[fields[0]], *fields[1:])
    return GameOver(*fields) if tag == _GAME_OVER else MoveUndone(*fields)
