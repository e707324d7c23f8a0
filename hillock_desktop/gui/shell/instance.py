"""One window for each user: a second launch hands over its files and leaves."""

import hashlib
import json
import os
import time
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from hillock_desktop.domain.locations import data_folder

PATIENCE_MS = 10_000


class Instance(QObject):
    """It speaks over a Unix socket or a named pipe that only this user can open; no network is involved."""

    summoned = Signal(object, object)  # the files, and the vault or None

    def __init__(self) -> None:
        super().__init__()
        name = f"hillock-{hashlib.sha256(os.fsencode(data_folder().resolve())).hexdigest()[:16]}"
        self._name = os.path.join(os.environ.get("XDG_RUNTIME_DIR", ""), name)
        self._lock = QLockFile(str(data_folder() / "window.lock"))
        self._lock.setStaleLockTime(0)  # stale only once its process is gone
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._accept)

    def hand_over(self, files: list[Path], vault: Path | None) -> bool:
        """True if a running window took them. Otherwise this process is the window from now on."""
        request = {
            "files": [str(file.absolute()) for file in files],
            "vault": vault and str(vault.expanduser().absolute()),
        }
        deadline = time.monotonic() + PATIENCE_MS / 1000
        # The holder of the lock may be just starting or just leaving.
        while not self._lock.tryLock(0):
            if self._lock.error() != QLockFile.LockError.LockFailedError or time.monotonic() > deadline:
                return False
            if self._send(json.dumps(request).encode() + b"\n"):
                return True
            time.sleep(0.05)
        QLocalServer.removeServer(self._name)
        self._server.listen(self._name)
        return False

    def close(self) -> None:
        self._server.close()
        self._lock.unlock()

    def _send(self, line: bytes) -> bool:
        socket = QLocalSocket()
        socket.connectToServer(self._name)
        return socket.waitForConnected(500) and socket.write(line) > 0 and socket.waitForReadyRead(PATIENCE_MS)

    def _accept(self) -> None:
        socket = self._server.nextPendingConnection()
        socket.disconnected.connect(socket.deleteLater)
        socket.readyRead.connect(lambda: self._read(socket))
        self._read(socket)

    def _read(self, socket: QLocalSocket) -> None:
        if socket.canReadLine():
            request = json.loads(bytes(socket.readLine().data()))
            socket.write(b"\n")
            socket.flush()
            self.summoned.emit([Path(name) for name in request["files"]], request["vault"] and Path(request["vault"]))
