"""Runs Hillock from a checkout, and is the entry point of the packaged file."""

import sys

from hillock_desktop.launch import main

if __name__ == "__main__":
    sys.exit(main())
