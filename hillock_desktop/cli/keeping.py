"""`hillock backup`, `restore`, `export` and `passphrase`."""

import argparse
from pathlib import Path

from hillock_desktop.cli.common import (
    Subparsers,
    can_prompt,
    counted,
    open_engine,
    prompt_secret,
    read_secret,
    show,
    unlocked,
)
from hillock_desktop.domain.errors import BadRequest


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "backup",
        help="copy the vault, even while it is in use",
        description="Writes a checked copy of the vault, under the same passphrase, even while the vault is in use.",
    )
    parser.add_argument("file", type=Path, metavar="FILE", help="a file that does not exist yet")
    parser.set_defaults(run=backup)

    parser = subparsers.add_parser(
        "restore",
        help="bring back a backup",
        description="Makes the vault a copy of a backup, under the backup's passphrase. "
        "The vault as it was is kept beside it.",
    )
    parser.add_argument("file", type=Path, metavar="FILE", help="the backup")
    parser.set_defaults(run=restore)

    parser = subparsers.add_parser("export", help="write text, facts, notes and conversations as JSON lines")
    parser.add_argument("file", type=Path, metavar="FILE", help="a file that does not exist yet")
    parser.set_defaults(run=export)

    parser = subparsers.add_parser(
        "passphrase",
        help="encrypt the vault, or change or remove its passphrase",
        description="Encrypts the vault, or changes or removes its passphrase. A lost passphrase cannot be recovered.",
    )
    how = parser.add_mutually_exclusive_group()
    how.add_argument("--new-passphrase-file", type=Path, metavar="FILE", help="read it from this file, without asking")
    how.add_argument("--remove", action="store_true", help="store the vault unencrypted")
    parser.set_defaults(run=passphrase)


def backup(args: argparse.Namespace) -> None:
    with open_engine(args) as engine:
        engine.keeping.backup(args.file)
        kind = "an encrypted" if engine.keeping.is_encrypted else "an unencrypted"
    show(f"Wrote {kind} backup to {args.file}. What you forget later stays in it.")


def restore(args: argparse.Namespace) -> None:
    from hillock_desktop.domain.locations import default_vault
    from hillock_desktop.engine import keeping

    vault = args.vault or default_vault()
    kept = unlocked(args, lambda passphrase: keeping.restore(args.file, vault, passphrase))
    show(f"Restored {vault} from {args.file}. It is encrypted only if that backup is.")
    if kept:
        show(f"The vault as it was is now {kept}. Delete it when you no longer need it.")


def export(args: argparse.Namespace) -> None:
    with open_engine(args) as engine:
        count = engine.keeping.export(args.file)
    show(f"Wrote {counted(count, 'record')} to {args.file}, unencrypted.")


def passphrase(args: argparse.Namespace) -> None:
    given = read_secret(args.new_passphrase_file) if args.new_passphrase_file else None
    if not (given or args.remove or can_prompt()):
        raise BadRequest("There is no terminal to ask on. Use --new-passphrase-file.")
    with open_engine(args, create=not args.remove) as engine:
        engine.keeping.set_passphrase(None if args.remove else given or _ask_twice())
    if args.remove:
        show(f"{engine.vault.path} is not encrypted.")
    else:
        show(f"{engine.vault.path} is encrypted. A lost passphrase cannot be recovered. Backups are unchanged.")


def _ask_twice() -> str:
    typed = prompt_secret("New passphrase: ")
    if typed != prompt_secret("The same again: "):
        raise BadRequest("The two differ, so nothing was changed. Try again.")
    return typed
