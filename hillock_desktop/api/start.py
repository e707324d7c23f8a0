"""Running a server until it is stopped, for the commands `serve` and `mcp`."""

import argparse
import signal
from collections.abc import Callable
from contextlib import suppress

from hillock_desktop.api.hillock import Hillock
from hillock_desktop.engine.engine import Engine


def start(engine: Engine, args: argparse.Namespace, tell: Callable[[str], None]) -> None:
    if args.command == "mcp":
        from hillock_desktop.api import mcp

        hillock = Hillock(engine, scopes=args.scope or None)
        reach = f"scope {', '.join(args.scope)} and shared knowledge" if args.scope else "every scope"
        tell(f"Hillock hands text from {reach} to the program that started it, which may send it off this machine.")
        _work_behind(engine)
        mcp.server(hillock, allow_forget=args.allow_forget, allow_files=args.allow_files).run()
        return
    from hillock_desktop.api import http

    with http.listen(args.port) as listener, suppress(KeyboardInterrupt):
        port = listener.getsockname()[1]
        tell(f"Serving {engine.vault.path} at http://{http.LOOPBACK}:{port}/v1, with /openapi.json. Ctrl+C stops.")
        tell("Programs that hold a key get text from this vault, and may send it off this machine.")
        _work_behind(engine)
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that a service manager's stop closes the vault
        http.server(engine, port).run([listener])


def _work_behind(engine: Engine) -> None:
    engine.memory.keep_up()
    engine.lane.submit(lambda _: engine.library.resume())
