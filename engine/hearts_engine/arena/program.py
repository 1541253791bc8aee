"""A player in a process of its own, which is asked and answers a line at a time."""

import json
import os
import signal
import subprocess
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any, cast

from hearts_engine.cards import codes
from hearts_engine.view import View

_LONGEST_ANSWER = 65536
_SECONDS_TO_EXIT = 1


class NoAnswer(Exception):
    """The message ends a sentence that starts with the player's name."""


def hint_request(view: View) -> str:
    """The view as one position of ``POST /v1/hints/batch``."""
    request: dict[str, Any] = {
        "action": "pass" if view.passing else "play",
        "hand": codes(view.hand),
        "pass_direction": view.pass_direction.value,
        "rules": view.rules.to_json(),
    }
    if not view.passing:
        request["passed"], request["received"] = codes(view.passed), codes(view.received)
        request["plays"], request["legal_cards"] = codes(view.played()), codes(view.legal)
    if view.scores is not None:
        request["scores"] = [*view.scores[view.seat :], *view.scores[: view.seat]]
    return json.dumps(request)


class Program:
    def __init__(
        self, command: Sequence[str], question: Callable[[View], str], timeout: float
    ) -> None:
        self._question, self._timeout = question, timeout
        # In a group of its own, so that whatever it starts can be stopped with it.
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, process_group=0
        )
        self._input = cast(IO[bytes], self._process.stdin)
        self._output = cast(IO[bytes], self._process.stdout)
        self._messenger = ThreadPoolExecutor(1)

    def __call__(self, view: View) -> object:
        """The answer, still unchecked: the ``cards`` of a JSON object, or else the whole line."""
        try:
            line = self._messenger.submit(self._ask, self._question(view)).result(self._timeout)
        except TimeoutError:
            self._kill()
            raise NoAnswer(f"gave no answer within {self._timeout:g} s") from None
        if not line:
            self.close()
            raise NoAnswer(f"ended with exit status {self._process.returncode} and no answer")
        text = line.decode("utf-8-sig", errors="replace").strip()
        with suppress(ValueError, RecursionError):
            answer = json.loads(text)
            return answer.get("cards", answer) if isinstance(answer, dict) else answer
        return text

    def close(self) -> None:
        if self._output.closed:
            return
        with suppress(BrokenPipeError):
            self._input.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_SECONDS_TO_EXIT)
        self._kill()
        self._process.wait()
        self._messenger.shutdown()
        self._output.close()

    def _ask(self, question: str) -> bytes:
        with suppress(BrokenPipeError):  # the empty answer reports it
            self._input.write(f"{question}\n".encode())
            self._input.flush()
        return self._output.readline(_LONGEST_ANSWER)

    def _kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):  # macOS refuses for a zombie
            os.killpg(self._process.pid, signal.SIGKILL)
