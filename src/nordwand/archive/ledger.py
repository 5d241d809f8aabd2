"""The resume record: for each finished file, a digest of what it was made from.

SQLite makes every change survive a kill, keeps memory flat, and locks out a second run.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from nordwand.errors import InputError

NAME = ".nordwand-archive.db"
VERSION = 1


class Ledger:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def has(self, path: Path, digest: str) -> bool:
        query = "SELECT 1 FROM finished WHERE path = ? AND digest = ?"
        return self._database.execute(query, (_key(path), digest)).fetchone() is not None

    def add(self, path: Path, digest: str) -> None:
        self._database.execute("REPLACE INTO finished VALUES (?, ?)", (_key(path), digest))

    def forget(self, path: Path) -> None:
        self._database.execute("DELETE FROM finished WHERE path = ?", (_key(path),))


def _key(path: Path) -> bytes:
    return os.fsencode(path.as_posix())  # a name need not be valid Unicode


@contextmanager
def open_ledger(folder: Path) -> Iterator[Ledger]:
    path = folder / NAME
    try:
        with closing(sqlite3.connect(path, timeout=1, isolation_level=None)) as database:
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
            database.execute("BEGIN EXCLUSIVE")
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise InputError(
                    f"{path} is from a newer version of Nordwand. Upgrade Nordwand, or remove "
                    "that file to translate everything again."
                )
            database.execute(f"PRAGMA user_version = {VERSION}")
            database.execute(
                "CREATE TABLE IF NOT EXISTS finished (path BLOB PRIMARY KEY, digest TEXT NOT NULL)"
            )
            database.execute("COMMIT")
            yield Ledger(database)
    except sqlite3.Error as error:
        raise InputError(_advice(path, error)) from None


def _advice(path: Path, error: sqlite3.Error) -> str:
    if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
        return f"Another run is writing to {path.parent}. Wait for it, or choose another folder."
    if error.sqlite_errorcode in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
        return f"{path} is damaged. Remove it to translate everything again."
    return f"{path} cannot be written: {error}. Check the folder's rights and free space."
