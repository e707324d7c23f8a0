"""Deciding whether a passage answers a question, and whether a wording keeps to its evidence."""
