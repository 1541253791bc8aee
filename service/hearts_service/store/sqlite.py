"""Games in an embedded SQLite file, so that a first try needs no server."""

import json
import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Lock, Thread

from hearts_service import logs
from hearts_service.problems import Problem
from hearts_service.store.base import Stored, damaged, unavailable
from hearts_service.store.waiters import Waiters

FILE_NAME = "games.sqlite3"
POLL_SECONDS = 0.02

_SCHEMA = """
PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS games (
    id TEXT PRIMARY KEY, format INTEGER, version INTEGER, head BLOB, expires REAL
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS games_by_expiry ON games (expires);
CREATE TABLE IF NOT EXISTS pages (
    game TEXT REFERENCES games ON DELETE CASCADE, round INTEGER, page BLOB,
    PRIMARY KEY (game, round)
) WITHOUT ROWID;
"""


class SqliteStore:
    def __init__(self, folder: Path, game_seconds: float, timeout: float) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._db = sqlite3.connect(folder / FILE_NAME, timeout, check_same_thread=False)
        self._db.executescript(_SCHEMA + "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL;")
        self._game_seconds = game_seconds
        self._lock = Lock()
        self._closed = False
        self._watched = Event()
        self.waiters = Waiters(lambda _: self._watched.set())
        Thread(target=self._poll, daemon=True).start()

    def load(self, game_id: str) -> Stored | None:
        query = "SELECT format, version, head FROM games WHERE id = ? AND expires > ?"
        with self._transaction() as db:
            row = db.execute(query, (game_id, time.time())).fetchone()
        if row and tuple(map(type, row)) != (int, int, bytes):
            raise damaged()
        return Stored(*row) if row else None

    def load_pages(self, game_id: str, rounds: range) -> list[bytes | None]:
        query = (
            "SELECT round, CAST(page AS BLOB) FROM pages WHERE game = ? AND round BETWEEN ? AND ?"
        )
        with self._transaction() as db:
            pages = dict(db.execute(query, (game_id, rounds[0], rounds[-1])))
        return [pages.get(number) for number in rounds]

    def save(self, game_id: str, stored: Stored, pages: Mapping[int, bytes]) -> bool:
        now = time.time()
        values = (*stored, now, game_id, self._game_seconds)
        with self._transaction() as db:
            if stored.version == 1:
                expired = "SELECT id FROM games WHERE expires <= ? LIMIT 100"
                db.execute(f"DELETE FROM games WHERE id IN ({expired})", (now,))
                write = "INSERT OR IGNORE INTO games VALUES (?5, ?1, ?2, ?3, ?4 + ?6)"
            else:
                write = """UPDATE games SET format = ?1, version = ?2, head = ?3, expires = ?4 + ?6
                           WHERE id = ?5 AND version = ?2 - 1 AND expires > ?4"""
            if not db.execute(write, values).rowcount:
                return False
            rows = [(game_id, number, page) for number, page in pages.items()]
            db.executemany("INSERT INTO pages VALUES (?, ?, ?)", rows)
        self.waiters.wake(game_id)
        return True

    def delete(self, game_id: str, version: int) -> bool:
        with self._transaction() as db:
            done = db.execute("DELETE FROM games WHERE id = ? AND version = ?", (game_id, version))
        self.waiters.wake(game_id)
        return bool(done.rowcount)

    def count(self, counter: str, amount: int, seconds: int) -> None:
        """Not worth a write to disk: each worker counts for itself."""

    def ping(self) -> None:
        self.load("")

    def close(self) -> None:
        self._closed = True
        self._watched.set()
        with self._lock:
            self._db.close()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._db:
                yield self._db
        except sqlite3.DatabaseError as error:
            logs.write("WARNING", "store_unavailable", cause=str(error))
            raise unavailable() from None

    def _poll(self) -> None:
        """Notice other workers' writes, while anyone waits."""
        known: dict[str, int | None] = {}
        while self._watched.wait() and not self._closed:
            self._watched.clear()
            while (games := self.waiters.games()) and not self._closed:
                with suppress(Problem):
                    versions = self._versions(games)
                    for game_id in games:
                        if versions[game_id] != known.get(game_id, 0):
                            self.waiters.wake(game_id)
                    known = versions
                time.sleep(POLL_SECONDS * (1 + len(games) / 200))

    def _versions(self, games: set[str]) -> dict[str, int | None]:
        query = "SELECT value, version FROM json_each(?) LEFT JOIN games ON games.id = value"
        with self._transaction() as db:
            return dict(db.execute(query, (json.dumps(list(games)),)))
