"""Numbered migrations: the files of `migrations/NNNN/`, in name order, lead from format NNNN-1 to NNNN."""

from pathlib import Path

import apsw

APPLICATION_ID = int.from_bytes(b"Hlck")
MIGRATIONS = Path(__file__).parent / "migrations"


def latest_format() -> int:
    return max(int(folder.name) for folder in MIGRATIONS.glob("[0-9]*"))


def format_of(db: apsw.Connection) -> int:
    return int(db.pragma("user_version"))


def migrate(db: apsw.Connection) -> None:
    """Runs inside the caller's transaction, so a vault is in the old format or the new one, never between."""
    for number in range(format_of(db) + 1, latest_format() + 1):
        for script in sorted((MIGRATIONS / f"{number:04}").glob("*.sql")):
            db.execute(script.read_text(encoding="utf-8")).fetchall()
        db.pragma("user_version", number)
    db.pragma("application_id", APPLICATION_ID)


def problems(db: apsw.Connection) -> list[str]:
    """What SQLite's own checks find wrong, the full-text indexes included."""
    found = [str(line) for (line,) in db.execute("PRAGMA integrity_check(10)") if line != "ok"]
    orphaned = {table for table, *_ in db.execute("PRAGMA foreign_key_check")}
    return found + [f"rows of {table} have lost their source" for table in sorted(orphaned)]
