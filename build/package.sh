#!/bin/sh
# Builds the packaged program into dist/ and smoke-tests it. See --help and docs/packaging.md.
exec "$(dirname "$0")/../run.sh" --developer build.package "$@"
