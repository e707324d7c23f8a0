"""The desktop window. Qt is imported here and nowhere else, and every action goes through the engine."""
