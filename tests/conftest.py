import io
import os

import pytest
from hypothesis import HealthCheck, settings

from hillock_desktop.domain.locations import models_folder
from hillock_desktop.engine.engine import Engine
from hillock_desktop.store.vault import Vault

# Pinned before any test moves the data folder, so that all of them share the installed models.
os.environ["HILLOCK_MODELS"] = str(models_folder())
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("HILLOCK_HOME", str(tmp_path_factory.mktemp("home")))


@pytest.fixture(scope="session")
def models():
    from hillock_desktop.models.runtime import Models

    return Models()


@pytest.fixture
def vault(tmp_path):
    vault = Vault(tmp_path / "bare.hillock")
    yield vault
    vault.close()


@pytest.fixture
def engine(tmp_path, models):
    with Engine(tmp_path / "vault.hillock", models=models) as engine:
        yield engine


@pytest.fixture
def make_pdf(tmp_path):
    """make_pdf("Page one.", "Page two.", name="a.pdf", password=None) -> Path. A blank line starts a paragraph."""

    def make(*pages, name="document.pdf", password=None):
        from reportlab.lib.utils import simpleSplit
        from reportlab.pdfgen.canvas import Canvas

        buffer = io.BytesIO()
        canvas = Canvas(buffer, encrypt=password, invariant=True)
        canvas.setTitle("")
        for page in pages:
            text = canvas.beginText(72, 760)
            text.setFont("Helvetica", 11)
            for paragraph in page.split("\n\n"):
                for line in [*simpleSplit(paragraph, "Helvetica", 11, 450), ""]:
                    text.textLine(line)
            canvas.drawText(text)
            canvas.showPage()
        canvas.save()
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(buffer.getvalue())
        return path

    return make


@pytest.fixture
def hillock(tmp_path, capsys):
    """hillock("ingest", path) -> (exit status, standard output, standard error), on the `engine` fixture's file."""
    from hillock_desktop.cli.main import main

    def run(*arguments):
        try:
            status = main(["--vault", str(tmp_path / "vault.hillock"), *map(str, arguments)])
        except SystemExit as exit:
            status = exit.code
        return (status, *capsys.readouterr())

    return run
