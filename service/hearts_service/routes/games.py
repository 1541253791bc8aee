from flask import Response

import hearts_engine
from hearts_service.present import games as present
from hearts_service.present.rules import DEFAULT_LEVEL
from hearts_service.routes.events import read_or_wait
from hearts_service.schemas.events import AfterQuery, PollQuery
from hearts_service.schemas.games import (
    PREARRANGED,
    CreatedGame,
    CreateGameRequest,
    Game,
    PassRequest,
    PlayRequest,
    Score,
)
from hearts_service.table import moves, seating
from hearts_service.table.state import BOT, HUMAN
from hearts_service.web import answers
from hearts_service.web.call import Call
from hearts_service.web.operations import Resource

resource = Resource("Games", "Create a game, pass, play and read the score.")

# What every POST by a seat has in common.
COMMAND = {
    "answer": Game,
    "query": AfterQuery,
    "token": "needed",
    "headers": ["Idempotency-Key", "If-Match"],
    "etag": True,
}
_MOVE_ERRORS = ["game_over", "wrong_phase", "invalid_card", "card_not_in_hand"]
_DEFAULT_PLAYERS = [{"kind": kind} for kind in (HUMAN, BOT, BOT, BOT)]


@resource.operation(
    "POST /games",
    "createGame",
    CreatedGame,
    status=201,
    body=CreateGameRequest,
    headers=["X-Api-Key"],
    etag=True,
    errors=["invalid_card", "store_unavailable"],
)
def create(call: Call) -> Response:
    """Create a game

    With no body, you sit in seat 0 against three `normal` bots. The answer is the host's view.
    """
    body = call.body
    game = hearts_engine.Game.start(
        hearts_engine.Rules.from_json(body.get("rules", {})),
        **{name: body[name] for name in (*PREARRANGED, "max_rounds") if name in body},
    )
    table, tokens = seating.new_table(
        game,
        [seating.Player(**player) for player in body.get("players", _DEFAULT_PLAYERS)],
        body.get("level", DEFAULT_LEVEL),
        prearranged=tuple(name for name in PREARRANGED if body.get(name, []) != []),
        allow_undo=body.get("allow_undo", False),
        turn_seconds=body.get("turn_seconds"),
    )
    call.limits.spend(call.client, "games")
    reading = call.games.create(table)
    response = answers.game(call.request, reading, 201, tokens=tokens)
    response.location = f"{call.request.script_root}/v1/games/{reading.game_id}"
    return response


@resource.operation(
    "GET /games/<game_id>",
    "getGame",
    Game,
    query=PollQuery,
    token="optional",
    headers=["X-Api-Key"],
    etag=True,
)
def get(call: Call, game_id: str) -> Response:
    """Read a game, or wait for it to change

    With `wait`, the answer is held until there is an event after `after` (by default, a new one).
    """
    return answers.game(call.request, read_or_wait(call, game_id, call.after))


@resource.operation(
    "DELETE /games/<game_id>",
    "deleteGame",
    None,
    status=204,
    token="needed",
    headers=["If-Match"],
    errors=["forbidden", "others_still_playing"],
)
def delete(call: Call, game_id: str) -> Response:
    """Delete a game

    For the host, unless someone who joined by invite is in the middle of it.
    """
    call.games.delete(game_id, call.caller)
    return Response(status=204)


@resource.operation(
    "POST /games/<game_id>/pass",
    "passCards",
    **COMMAND,
    body=PassRequest,
    errors=[*_MOVE_ERRORS, "already_passed", "pass_three_cards"],
)
def pass_cards(call: Call, game_id: str) -> Response:
    """Pass three cards

    People pass in any order. The cards change hands with the fourth pass.
    """
    cards = tuple(sorted(call.body["cards"]))
    reading = call.games.command(game_id, call.caller, moves.pass_cards, cards)
    return answers.game(call.request, reading)


@resource.operation(
    "POST /games/<game_id>/play",
    "playCard",
    **COMMAND,
    body=PlayRequest,
    errors=[
        *_MOVE_ERRORS,
        *("not_your_turn", "must_lead_two_of_clubs", "must_follow_suit"),
        *("no_points_on_first_trick", "hearts_not_broken"),
    ],
)
def play(call: Call, game_id: str) -> Response:
    """Play a card

    The bots then play until a person is to act, into the next round if need be.
    """
    reading = call.games.command(game_id, call.caller, moves.play, call.body["card"])
    return answers.game(call.request, reading)


@resource.operation(
    "POST /games/<game_id>/undo",
    "undoMove",
    **COMMAND,
    errors=["game_over", "wrong_phase", "cannot_undo"],
)
def undo(call: Call, game_id: str) -> Response:
    """Take back a move

    Goes back to before your latest move in this round, up to 200 times a round. It needs
    `allow_undo`, as it shows you cards that you should not have seen.
    """
    return answers.game(call.request, call.games.command(game_id, call.caller, moves.undo))


@resource.operation("GET /games/<game_id>/score", "getScore", Score, token="optional", etag=True)
def score(call: Call, game_id: str) -> Response:
    """Read the score sheet"""
    table = call.games.read(game_id, call.token).table
    pages = call.games.finished_pages(game_id, table)
    return answers.versioned(call.request, table.version, present.score(table, pages))
