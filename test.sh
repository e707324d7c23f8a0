#!/bin/sh
# Runs the tests, after setting up whatever is missing. Arguments are passed on to pytest.
cd "$(dirname "$(readlink -f "$0")")" && exec ./run.sh --developer pytest "$@"
