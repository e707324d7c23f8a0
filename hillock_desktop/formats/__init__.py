"""Files in, blocks out. Parsers run in a child process; see `sandbox`."""
