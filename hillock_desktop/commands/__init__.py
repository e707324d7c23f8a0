"""Slash commands, for the window and the terminal."""
