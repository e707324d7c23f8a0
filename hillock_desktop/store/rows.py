"""Many rows in few steps.

SQLite gives up the interpreter's lock for every row, and has to queue for it again while the parser runs in another
thread. One statement for hundreds of rows queues once.
"""

import json
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import apsw

_BATCH_SIZES = (256, 32, 4, 1)  # few sizes, so that their statements stay cached


def to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def id_list(ids: Iterable[int]) -> str:
    """The parameter for `IN (SELECT value FROM json_each(?))`."""
    return str([int(number) for number in ids])


def insert_rows(db: apsw.Connection, into: str, rows: Sequence[Sequence[Any]], verb: str = "INSERT") -> None:
    """`into` is a table with its columns, as in "passages (id, part)"."""
    done = 0
    for size in _BATCH_SIZES:
        while len(rows) - done >= size:
            values = ",".join([f"({','.join('?' * len(rows[0]))})"] * size)
            db.execute(f"{verb} INTO {into} VALUES {values}", tuple(chain.from_iterable(rows[done : done + size])))
            done += size


def select_rows(db: apsw.Connection, columns: str, source: str, params: Sequence[Any] = ()) -> list[list[Any]]:
    """The rows of `SELECT columns FROM source`, in no promised order. No column may be a BLOB."""
    packed = db.execute(f"SELECT json_group_array(json_array({columns})) FROM {source}", params).get
    rows: list[list[Any]] = json.loads(packed)
    return rows


def next_id(db: apsw.Connection, table: str) -> int:
    """The first id that an AUTOINCREMENT table has never used. Holds until the transaction ends."""
    return int(db.execute("SELECT seq FROM sqlite_sequence WHERE name = ?", (table,)).get or 0) + 1
