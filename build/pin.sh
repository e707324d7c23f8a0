#!/bin/sh
# Pins pyproject.toml's packages for Linux, Windows and macOS and for Python 3.11 and newer, then rewrites the notices.
# Needs uv. Versions stay as they are unless you pass --upgrade, or --upgrade-package NAME.
set -e
cd "$(dirname "$0")/.."
compile="uv pip compile --quiet --universal --python-version 3.11 --no-annotate --custom-compile-command build/pin.sh"
$compile pyproject.toml --output-file requirements/run.txt "$@"
$compile --group test --group lint --group package --constraints requirements/run.txt \
    --output-file requirements/develop.txt "$@"
./run.sh --developer build.notices
