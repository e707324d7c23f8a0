"""The vault: one SQLite file. All SQL lives here."""
