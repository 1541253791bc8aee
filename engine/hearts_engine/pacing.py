"""Lets a cooperative server run other requests between the steps of a long computation."""

from collections.abc import Callable

_pause: Callable[[], object] | None = None


def set_pause(function: Callable[[], object] | None) -> None:
    """Have ``function`` called between steps, for the whole process."""
    global _pause
    _pause = function


def pause() -> None:
    """Call this every few milliseconds of work, holding no shared buffer."""
    if _pause is not None:
        _pause()
