from collections.abc import Mapping
from typing import Any

from flask import Response
from marshmallow import ValidationError

from hearts_engine import HeartsError, pacing
from hearts_engine.advice import advise, hint
from hearts_service import work
from hearts_service.present.problems import from_validation, problem
from hearts_service.schemas.hints import (
    BatchRequest,
    BatchResults,
    GameHint,
    Hint,
    LevelQuery,
    PassHintQuery,
    PassHintRequest,
    PlayHintQuery,
    PlayHintRequest,
    Position,
)
from hearts_service.table import moves
from hearts_service.web import answers
from hearts_service.web.call import Call
from hearts_service.web.operations import Resource

resource = Resource("Hints", "The best choice and why: in a game, or for any position.")

_LOOKUP = {
    "answer": Hint,
    "headers": ["X-Api-Key"],
    "errors": ["invalid_card", "impossible_position"],
}
_POSITION = Position()


@resource.operation(
    "GET /games/<game_id>/hint",
    "getHint",
    GameHint,
    query=LevelQuery,
    token="needed",
    headers=["X-Api-Key"],
    etag=True,
    errors=["game_over", "wrong_phase", "not_your_turn", "already_passed"],
)
def game_hint(call: Call, game_id: str) -> Response:
    """Get a hint for your move

    It knows only what your seat knows, and never makes the move.
    """
    table, seat = call.games.read_as_player(game_id, call.token)
    view = moves.view_to_act(table, seat)
    with call.limits.advising(call.client, work.of_hint(call.query)):
        advice = advise(view, **call.query).to_json()
    return answers.versioned(call.request, table.version, advice | {"version": table.version})


@resource.operation("POST /hints/pass", "advisePass", **_LOOKUP, body=PassHintRequest)
def advise_pass(call: Call) -> Response:
    """Ask what to pass"""
    return answers.answer(_look_up(call, "pass", call.body))


@resource.operation("GET /hints/pass", "lookUpPass", **_LOOKUP, query=PassHintQuery, etag=True)
def look_up_pass(call: Call) -> Response:
    """Ask what to pass, by a link that can be cached"""
    return answers.cacheable(call.request, _look_up(call, "pass", _from_query(call.query)))


@resource.operation("POST /hints/play", "advisePlay", **_LOOKUP, body=PlayHintRequest)
def advise_play(call: Call) -> Response:
    """Ask what to play

    Give `plays`, the whole round so far, or whatever you remember of `trick`, `gone`,
    `hearts_broken`, `voids` and `taken`. From memory, the answer is marked `partial`, says what it
    assumed, and never advises a card that could be illegal.
    """
    return answers.answer(_look_up(call, "play", call.body))


@resource.operation("GET /hints/play", "lookUpPlay", **_LOOKUP, query=PlayHintQuery, etag=True)
def look_up_play(call: Call) -> Response:
    """Ask what to play, by a link that can be cached"""
    return answers.cacheable(call.request, _look_up(call, "play", _from_query(call.query)))


@resource.operation(
    "POST /hints/batch", "adviseBatch", BatchResults, body=BatchRequest, headers=["X-Api-Key"]
)
def advise_batch(call: Call) -> Response:
    """Ask about up to 100 positions

    Each gets the answer that it would get alone. A bad one gets a `problem`, and spoils no other.
    A batch holds at most 20 `deep` hints.
    """
    positions = call.body["positions"]
    with call.limits.advising(call.client, work.of_batch(positions)):
        return answers.answer({"results": [_result(position) for position in positions]})


def _from_query(query: Mapping[str, Any]) -> dict[str, Any]:
    position = dict(query)
    if "variant" in position:
        position["rules"] = {"variant": position.pop("variant")}
    return position


def _look_up(call: Call, action: str, fields: Mapping[str, Any]) -> dict[str, Any]:
    position = {"action": action, **fields}
    with call.limits.advising(call.client, work.of_position(position)):
        return hint(**position).to_json()


def _result(position: object) -> dict[str, Any]:
    pacing.pause()
    try:
        return {"hint": hint(**_POSITION.load(position)).to_json()}
    except ValidationError as error:
        return {"problem": problem(from_validation(error))}
    except HeartsError as error:
        return {"problem": problem(error)}
