import pytest

from hillock_desktop import Hillock


@pytest.fixture
def api(engine):
    return Hillock(engine)


@pytest.fixture
def vault_bytes(engine):
    """Everything in the vault's files. Read in a child, since closing the file here would drop SQLite's locks."""

    def read():
        import subprocess
        import sys

        script = "import sys; sys.stdout.buffer.write(b''.join(open(p, 'rb').read() for p in sys.argv[1:]))"
        files = map(str, engine.vault.path.parent.glob(f"{engine.vault.path.name}*"))
        return subprocess.run(
            [sys.executable, "-S", "-c", script, *files], capture_output=True, check=True
        ).stdout.lower()

    return read
