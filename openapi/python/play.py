"""Plays a whole game by following the hints, on a client generated from the document."""

import os
from typing import TypeVar
from uuid import uuid4

from hearts_client import AuthenticatedClient, Client
from hearts_client.api.games import create_game, pass_cards, play_card
from hearts_client.api.hints import get_hint
from hearts_client.models import (
    Action,
    CreatedGame,
    CreateGameRequest,
    Game,
    PassRequest,
    Phase,
    PlayRequest,
    Problem,
    RulesRequest,
    Variant,
)

T = TypeVar("T")
URL = os.environ.get("HEARTS", "http://127.0.0.1:8000")


def ok(answer: T | Problem | None) -> T:
    if answer is None or isinstance(answer, Problem):
        raise SystemExit(answer.detail if answer else "The service gave an unknown status.")
    return answer


request = CreateGameRequest(rules=RulesRequest(variant=Variant.OMNIBUS, target=50))
created = ok(create_game.sync(client=Client(URL), body=request))
me = AuthenticatedClient(URL, token=created.tokens[created.host] or "")

game: CreatedGame | Game = created
while game.phase is not Phase.FINISHED:
    hint, key = ok(get_hint.sync(game.id, client=me)), str(uuid4())
    if hint.action is Action.PASS:
        passed = PassRequest(cards=hint.cards)
        game = ok(pass_cards.sync(game.id, client=me, body=passed, idempotency_key=key))
    else:
        played = PlayRequest(card=hint.cards[0])
        game = ok(play_card.sync(game.id, client=me, body=played, idempotency_key=key))

print("Final scores:", ", ".join(f"{player.name} {player.score}" for player in game.players))
