"""Long-term memory: notes, the four kinds of recall, and reflection."""
