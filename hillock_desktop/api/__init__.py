"""Access for other programs: the `Hillock` class, and the HTTP and MCP servers built on it."""
