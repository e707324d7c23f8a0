import shutil

import pytest
from PySide6.QtCore import QSettings, Qt

from hillock_desktop.engine.engine import Engine
from hillock_desktop.gui.ask.welcome import SAMPLE
from hillock_desktop.gui.kit import theme
from hillock_desktop.gui.shell.window import MainWindow
from hillock_desktop.gui.workspace import Workspace
from tests.gui import driving

LEASE = """# Harbour lease

## Rent

The monthly rent for the boathouse is 2,400 euros. Invoices must be paid within 10 days.

## Keys

Odile Brasseur keeps the spare key to the boathouse.
"""


@pytest.fixture(autouse=True)
def _qts_own_dialogs(qapp, tmp_path_factory):
    QSettings.setPath(QSettings.Format.NativeFormat, QSettings.Scope.UserScope, str(tmp_path_factory.getbasetemp()))
    qapp.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)


@pytest.fixture(autouse=True)
def _no_fault_on_a_worker(caplog):
    """The window turns one into a message, which a test could overlook."""
    yield
    assert not [each.getMessage() for each in caplog.get_records("call") if each.name.endswith("kit.bridge")]


@pytest.fixture
def workspace(qapp, engine):
    """For testing one view without the window around it."""
    theme.apply(qapp, "light")
    workspace = Workspace(engine)
    yield workspace
    workspace.close()


@pytest.fixture
def open_window(qtbot, tmp_path, models):
    """open_window() -> the real window, on the same file as the `engine` fixture."""

    def open_(path=tmp_path / "vault.hillock"):
        window = MainWindow(path, models)
        qtbot.addWidget(window)
        window.resize(1280, 720)
        window.show()
        window.activateWindow()
        driving.until(window.isActiveWindow)
        if window.desk:
            driving.settle(window.desk.workspace)
        return window

    return open_


@pytest.fixture
def window(open_window):
    return open_window()


@pytest.fixture(scope="session")
def _stocked_vault(tmp_path_factory, models):
    folder = tmp_path_factory.mktemp("stocked")
    (folder / "lease.md").write_text(LEASE)
    with Engine(folder / "vault.hillock", models=models) as engine:
        engine.library.ingest([SAMPLE, folder / "lease.md"])
    (folder / "lease.md").unlink()
    return folder / "vault.hillock"


@pytest.fixture
def stocked(open_window, _stocked_vault, tmp_path):
    """The window on a vault that holds the sample and lease.md, whose original is gone."""
    return open_window(shutil.copy(_stocked_vault, tmp_path / "vault.hillock"))


@pytest.fixture
def settle():
    return driving.settle
