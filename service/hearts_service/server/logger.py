"""gunicorn's own messages, as JSON like the rest."""

from typing import Any

from gunicorn import glogging

from hearts_service import logs


class Logger(glogging.Logger):  # type: ignore[misc]
    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        self.error_log.handlers = [logs.Handler()]
