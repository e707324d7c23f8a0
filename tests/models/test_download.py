import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from hillock_desktop.domain.errors import ModelError
from hillock_desktop.models.download import fetch

CONTENT = bytes(range(256)) * 1000
SHA256 = hashlib.sha256(CONTENT).hexdigest()


@pytest.fixture
def server():
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            start = int(self.headers.get("Range", "bytes=0-")[6:-1]) * self.server.resumes
            self.server.starts.append(start)
            self.send_response(206 if start else 200)
            self.send_header("Content-Length", str(len(CONTENT) - start))
            self.end_headers()
            self.wfile.write(CONTENT[start : self.server.breaks_at])

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.starts, server.breaks_at, server.resumes = [], None, True
        server.url = f"http://127.0.0.1:{server.server_port}/weights"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("resumes", [True, False])
def test_an_interrupted_download_is_finished(server, tmp_path, resumes):
    path = tmp_path / "weights"
    server.breaks_at, server.resumes = 100_000, resumes
    with pytest.raises(ModelError, match="try again to resume"):
        fetch(server.url, path, SHA256, len(CONTENT))
    assert not path.exists()
    server.breaks_at = None
    fetch(server.url, path, SHA256, len(CONTENT))
    assert path.read_bytes() == CONTENT
    assert server.starts == [0, 100_000 * resumes]


def test_other_bytes_than_the_pinned_ones_are_discarded(server, tmp_path):
    with pytest.raises(ModelError, match="checksum"):
        fetch(server.url, tmp_path / "weights", "0" * 64, len(CONTENT))
    assert not list(tmp_path.iterdir())
