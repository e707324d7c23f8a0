#!/bin/sh
# Builds dist/Hillock.exe under Debian 12's Wine and smoke-tests it there, in strict mode and without a window.
# It checks the Windows code paths. A release is built on Windows itself, by the workflow.
# Needs: wine, wine64, gcc-mingw-w64-x86-64-win32, micromamba, uv, and models that ./run.sh has installed.
set -e
cd "$(dirname "$0")/.."
python=$PWD/.work/windows
export WINEPREFIX="$PWD/.work/wine" WINEDEBUG=-all

if [ ! -e "$python/ready" ]; then
    micromamba create --quiet --yes --prefix "$python" --platform win-64 --channel conda-forge python=3.11 ucrt
    # Wine 8 lacks the ICU that later versions of Qt take from Windows.
    cat requirements/run.txt requirements/develop.txt |
        sed -E 's/^(pyside6-essentials|shiboken6)==.*/\1==6.9.3/' |
        uv pip install --quiet --no-deps --python-version 3.11 --python-platform windows \
            --target "$python/Lib/site-packages" --requirements -
    wineboot --init
    system=$WINEPREFIX/drive_c/windows/system32
    # Rust's libraries take their random numbers from a function that Wine 8 lacks.
    printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$python/prng.def"
    x86_64-w64-mingw32-gcc -shared -nostdlib -Wl,-e,0 -o "$system/bcryptprimitives.dll" "$python/prng.def"
    # NumPy needs complex functions that Wine's C runtime lacks.
    cp "$python/ucrtbase.dll" "$system"
    wine reg add 'HKCU\Software\Wine\DllOverrides' /v ucrtbase /d native,builtin /f
    wine reg add 'HKCU\Software\Wine' /v Version /d win10 /f
    touch "$python/ready"
fi

models=$(.venv/bin/python -c 'from hillock_desktop.domain.locations import models_folder; print(models_folder())')
export HILLOCK_MODELS="Z:$models" WINEPATH="Z:$python;Z:$python/Library/bin" QT_QPA_PLATFORM=offscreen
wine "$python/python.exe" -m build.package --no-llama
