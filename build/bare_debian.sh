#!/bin/sh
# Opens dist/hillock's window in a minimal Debian 12, which has no Python and no X libraries. Needs root and debootstrap.
set -e
cd "$(dirname "$0")/.."
root=${1:-.work/debian}
[ -d "$root" ] || debootstrap --variant=minbase bookworm "$root"
[ ! -e "$root/usr/bin/python3" ]
cp dist/hillock "$root/hillock"
# The program finds itself through /proc. The mount ends with it, and the screen is reached by its abstract socket.
.venv/bin/python - "$root" <<'PYTHON'
import os, sys
from build import smoke

inside = 'mount -t proc proc "$0/proc" && exec chroot "$0" /hillock'
smoke.opens_its_window(["unshare", "--mount", "sh", "-c", inside, sys.argv[1]], {"PATH": os.environ["PATH"], "HOME": "/root"})
PYTHON
