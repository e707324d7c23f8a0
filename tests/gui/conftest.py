import pytest
from PySide6.QtCore import Qt

from hillock_desktop.gui.kit import theme
from hillock_desktop.gui.shell.window import MainWindow
from hillock_desktop.gui.workspace import Workspace
from tests.gui import driving


@pytest.fixture(autouse=True)
def _no_native_dialogs(qapp):
    qapp.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)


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


@pytest.fixture
def settle():
    return driving.settle
