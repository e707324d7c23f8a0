# PyInstaller's part of the packaged program. Run build/package.sh, which adds the weights and tests the result.
import sys

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

sys.path.insert(0, SPECPATH)
from build import contents
from hillock_desktop import __version__

ICON = f"{SPECPATH}/resources/icon.png"

analysis = Analysis(
    [f"{SPECPATH}/build/entry.py"],
    pathex=[SPECPATH],
    binaries=contents.llama_libraries(),
    datas=[
        (f"{SPECPATH}/resources", "hillock_desktop/resources"),
        *collect_data_files("hillock_desktop"),
        *(file for package in ("chardet", "fontpkg_inter", "lucide", "rapidocr") for file in collect_data_files(package)),
        # These find their parts through entry points.
        *copy_metadata("spacy"),
        *copy_metadata("spacy-legacy"),
        *copy_metadata("opentelemetry-api"),
    ],
    # Commands, pages and readers are imported by name, and compiled modules hide their imports.
    hiddenimports=[
        module
        for package in ("hillock_desktop", "chardet", "rapidocr", "spacy_legacy", "srsly", "uvicorn")
        for module in contents.modules_of(package)
    ],
    excludes=contents.LEFT_OUT,
)

# Qt finds its plug-ins without this hook, which would load it for every command.
scripts = [script for script in analysis.scripts if script[0] != "pyi_rth_pyside6"]
modules = PYZ(analysis.pure)
files = contents.trimmed(analysis.binaries + analysis.datas, workpath)

if sys.platform == "darwin":
    # One-file apps are deprecated on macOS, and an app's folder needs no unpacking.
    program = EXE(modules, scripts, exclude_binaries=True, name="hillock", console=False)
    BUNDLE(
        COLLECT(program, files, name="hillock"),
        name="Hillock.app",
        icon=ICON,
        version=__version__,
        bundle_identifier="org.hillock.desktop",
    )
else:
    EXE(
        modules,
        scripts,
        contents.set_large_packages_aside(files, workpath),
        name="Hillock" if sys.platform == "win32" else "hillock",
        icon=ICON if sys.platform == "win32" else None,
        # A windowed program has no standard output on Windows. This one hides the console if it is its own.
        console=True,
        hide_console="hide-early" if sys.platform == "win32" else None,
    )
