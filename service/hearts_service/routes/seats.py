from flask import Response

from hearts_service.routes.games import COMMAND
from hearts_service.schemas.games import JoinedGame, JoinRequest
from hearts_service.table import seating
from hearts_service.table.credentials import new_token
from hearts_service.web import answers
from hearts_service.web.call import Call
from hearts_service.web.operations import Resource

resource = Resource("Seats", "Several people at one table.")


@resource.operation(
    "POST /games/<game_id>/join",
    "joinGame",
    JoinedGame,
    body=JoinRequest,
    etag=True,
    errors=["forbidden", "table_full", "game_over"],
)
def join(call: Call, game_id: str) -> Response:
    """Take an open seat

    The last join deals the cards.
    """
    body = call.body
    token = body.get("token") or new_token()
    reading = call.games.join(game_id, body["invite"], token, body.get("name"), body.get("seat"))
    return answers.game(call.request, reading, token=token)


@resource.operation(
    "POST /games/<game_id>/start",
    "startGame",
    **COMMAND,
    errors=["forbidden", "wrong_phase", "game_over"],
)
def start(call: Call, game_id: str) -> Response:
    """Fill the open seats with bots, and deal

    For the host.
    """
    return answers.game(call.request, call.games.command(game_id, call.caller, seating.start))


@resource.operation("POST /games/<game_id>/leave", "leaveGame", **COMMAND, errors=["game_over"])
def leave(call: Call, game_id: str) -> Response:
    """Give up your seat

    Your token is revoked, and the answer is the spectator's view. The seat reopens before the deal
    and goes to a bot after it. A host's role goes to the next person clockwise. A game with
    nobody left is over, and nobody wins it.
    """
    return answers.game(call.request, call.games.command(game_id, call.caller, seating.leave))


@resource.operation(
    "POST /games/<game_id>/seats/<number:seat>/replace",
    "replacePlayer",
    **COMMAND,
    errors=["forbidden", "game_over"],
)
def replace(call: Call, game_id: str, seat: int) -> Response:
    """Give a vanished player's seat to a bot

    For the host. The player's token is revoked.
    """
    reading = call.games.command(game_id, call.caller, seating.replace, seat)
    return answers.game(call.request, reading)
