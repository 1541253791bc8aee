"""Serves ``module:function`` as a program, so that its crashes, hangs and prints harm no match."""

import json
import os
import pickle
import pkgutil
import sys
from collections.abc import Iterable

from hearts_engine.cards import Card
from hearts_engine.view import View


def host_command(name: str) -> list[str]:
    # -c puts the current folder on the import path.
    return [sys.executable, "-c", f"from {__name__} import serve; serve({name!r})"]


def packed_view(view: View) -> str:
    return pickle.dumps(view).hex()


def serve(name: str) -> None:
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    function = pkgutil.resolve_name(name)
    for line in sys.stdin:
        answer = function(pickle.loads(bytes.fromhex(line)))
        print(json.dumps(_written(answer), default=repr), file=answers, flush=True)


def _written(answer: object) -> object:
    """JSON would take a card for the number that it also is."""
    if isinstance(answer, Iterable) and not isinstance(answer, str):
        return [_written(part) for part in answer]
    return answer.code if isinstance(answer, Card) else answer
