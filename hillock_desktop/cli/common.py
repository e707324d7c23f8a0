"""What the commands share: opening the vault, the options of a view, and printing."""

from __future__ import annotations

import argparse
import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from hillock_desktop.domain.errors import BadRequest, PassphraseNeeded, VaultError

if TYPE_CHECKING:
    from hillock_desktop.domain.documents import View
    from hillock_desktop.engine.engine import Engine

T = TypeVar("T")
Subparsers: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


@contextmanager
def open_engine(args: argparse.Namespace, *, create: bool = False) -> Iterator[Engine]:
    """Opens `--vault`. Only with `create` may that name a new file, so that a typing slip is not an empty vault."""
    from hillock_desktop.engine.engine import Engine
    from hillock_desktop.store.faults import explained

    if args.vault and not create and not args.vault.expanduser().exists():
        raise VaultError(f"There is no vault at {args.vault}. Check the path, or start one with `ingest`.")
    engine = unlocked(args, lambda passphrase: Engine(args.vault, passphrase))
    with engine, explained(engine.vault.path):
        if args.passphrase_file and not engine.vault.passphrase:
            raise VaultError(f"{engine.vault.path} is not encrypted. Leave out --passphrase-file and run `passphrase`.")
        _note_unknown_scopes(args, engine)
        yield engine


def _note_unknown_scopes(args: argparse.Namespace, engine: Engine) -> None:
    """A misspelt scope would otherwise look like a vault that does not know the answer, or start a twin."""
    from hillock_desktop.domain.scopes import scope_name

    given = getattr(args, "scope", None)
    if not given:
        return
    is_read = isinstance(given, list)
    known = engine.library.scopes()
    for name in map(scope_name, given if is_read else [given]):
        if not name or name in known:
            continue
        if twin := next((other for other in known if other.casefold() == name.casefold()), None):
            tell(f"Capitals count: scope {name} is not the existing scope {twin}.")
        elif is_read:
            tell(f"Nothing is in scope {name} yet. Check its spelling.")


def unlocked(args: argparse.Namespace, attempt: Callable[[str | None], T]) -> T:
    """Calls `attempt` with the passphrase from the file, or else asks for one if that turns out to be needed."""
    if args.passphrase_file:
        return attempt(read_secret(args.passphrase_file))
    try:
        return attempt(None)
    except PassphraseNeeded:
        if not can_prompt():
            raise
        return attempt(prompt_secret("Passphrase: "))


def can_prompt() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def prompt_secret(prompt: str) -> str:
    from getpass import getpass

    try:
        return getpass(prompt)
    except EOFError:
        return ""


def read_secret(path: Path) -> str:
    try:
        secret = path.read_text(encoding="utf-8-sig").partition("\n")[0]
    except UnicodeDecodeError:
        raise BadRequest(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    if not secret:
        raise BadRequest(f"The first line of {path} is empty. Put the secret there.")
    return secret


def add_view_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--scope", action="append", default=[], metavar="S", help="also see this scope; may be repeated")
    group.add_argument("--all-scopes", action="store_true", help="see every scope")
    parser.add_argument("--as-of", type=timestamp, metavar="DATE", help="see notes as they were then, e.g. 2024-03-01")


def view_of(args: argparse.Namespace) -> View:
    from hillock_desktop.domain.documents import View
    from hillock_desktop.domain.scopes import scope_name

    return View(frozenset(map(scope_name, args.scope)), args.all_scopes, as_of=args.as_of)


def timestamp(text: str) -> float:
    """A date or time, local unless it names a zone. A day, month or year counts to its end."""
    from hillock_desktop.domain import dates

    try:
        return dates.as_of(text)
    except BadRequest:
        raise argparse.ArgumentTypeError(f"{text!r} is not a date like 2024-03-01 or 2024-03-01T14:30") from None


def printable(text: str) -> str:
    """A document or a file name must not be able to steer the terminal."""
    return _CONTROL_CHARACTERS.sub("\ufffd", text)


def show(text: str) -> None:
    """A result, on standard output."""
    print(printable(text))


def tell(text: str) -> None:
    """A remark or an error, on standard error."""
    print(printable(text), file=sys.stderr)


def show_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
