"""Values and errors that every layer shares. Imports nothing from the layers above."""
