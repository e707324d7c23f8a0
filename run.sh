#!/bin/sh
# Starts Hillock from this checkout, after setting up whatever is missing. Arguments are passed on.
root=$(dirname "$(readlink -f "$0")")
[ -x "$root/.venv/bin/python" ] && exec "$root/.venv/bin/python" "$root/build/start.py" "$@"

# onnxruntime has no build for Python 3.15.
for python in python3 python3.14 python3.13 python3.12 python3.11 python; do
    if "$python" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' 2>/dev/null; then
        exec "$python" "$root/build/start.py" "$@"
    fi
done
echo "Hillock needs Python 3.11 to 3.14. Install it from python.org, or with: sudo apt install python3 python3-venv" >&2
exit 1
