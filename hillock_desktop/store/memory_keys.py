"""The keys of the HTTP server. The vault holds their hashes, so a key opens that vault and no other."""

import hashlib
import json
import secrets
import time
from collections.abc import Collection
from typing import NamedTuple

from hillock_desktop.domain.errors import BadRequest, NotFound
from hillock_desktop.domain.scopes import scope_name
from hillock_desktop.store.rows import to_json
from hillock_desktop.store.vault import Vault


class Key(NamedTuple):
    name: str
    scopes: tuple[str, ...] | None  # None: the whole vault
    made_at: float


class Keys:
    def __init__(self, vault: Vault) -> None:
        self._vault = vault

    def create(self, name: str, scopes: Collection[str] | None = None) -> str:
        """Returns the secret, which cannot be had again."""
        names = None if scopes is None else sorted({scope_name(scope) for scope in scopes})
        if not name.strip() or (names is not None and not (names and all(names))):
            raise BadRequest("A key needs a name, and so does each of its scopes.")
        secret = f"hk_{secrets.token_urlsafe(32)}"
        with self._vault.write() as db:
            db.execute(
                "INSERT OR IGNORE INTO api_keys VALUES (?, ?, ?, ?)",
                (name, _hash(secret), names and to_json(names), time.time()),
            )
            if not db.changes():
                raise BadRequest(f"There is a key named {name!r} already. Choose another name, or revoke it first.")
        self._vault.sync()
        return secret

    def revoke(self, name: str) -> None:
        with self._vault.write() as db:
            db.execute("DELETE FROM api_keys WHERE name = ?", (name,))
            if not db.changes():
                raise NotFound(f"There is no key named {name!r}. `hillock serve --list-keys` shows them.")
        self._vault.sync()

    def listed(self) -> list[Key]:
        return self._where("1")

    def find(self, secret: str) -> Key | None:
        return next(iter(self._where("hash = ?", _hash(secret))), None)

    def _where(self, condition: str, *params: bytes) -> list[Key]:
        rows = self._vault.db.execute(
            f"SELECT name, scopes, made_at FROM api_keys WHERE {condition} ORDER BY 1", params
        )
        return [Key(name, scopes and tuple(json.loads(scopes)), made_at) for name, scopes, made_at in rows]


def _hash(secret: str) -> bytes:
    return hashlib.sha256(secret.encode(errors="replace")).digest()
