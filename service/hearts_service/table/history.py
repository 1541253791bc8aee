"""Rounds rebuilt from their journals, for undo, records and reviews."""

from collections.abc import Iterable

from hearts_engine import Round, Rules, pacing
from hearts_engine.events import CardPlayed, CardsPassed, RoundStarted
from hearts_engine.record import RoundRecord
from hearts_engine.round import NO_PASSES
from hearts_service.table.events import MoveUndone, Told
from hearts_service.table.journal import Page, tell
from hearts_service.table.state import Table


def open_page(table: Table) -> Page:
    return Page(table.game.round_number, table.first_event_id, table.journal)


def standing(page: Page, rules: Rules) -> list[Told]:
    """The page's events, less those that were undone."""
    kept: list[Told] = []
    for told in tell(page, rules):
        if isinstance(told.event, MoveUndone):
            kept = [earlier for earlier in kept if earlier.id <= told.event.back_to_event_id]
        else:
            kept.append(told)
    return kept


def round_after(events: Iterable[Told], rules: Rules) -> Round:
    passes, plays = list(NO_PASSES), []
    for _, _, event in events:
        if isinstance(event, CardPlayed):
            plays.append(event.card)
        elif isinstance(event, CardsPassed):
            passes[event.seat] = event.cards
        elif isinstance(event, RoundStarted):
            start = event
    return Round.restore(rules, start.deal, start.pass_direction, tuple(passes), tuple(plays))


def round_record(page: Page, rules: Rules) -> RoundRecord:
    """A finished round, with the points that it was given at the time."""
    assert page.row
    pacing.pause()  # a record may have a thousand of these
    points, totals = page.row.points, page.row.totals
    round = round_after(standing(page, rules), rules)
    scores = tuple(total - added for total, added in zip(totals, points, strict=True))
    return RoundRecord(scores, round.pass_direction, round.deal, round.passes, round.plays, points)
