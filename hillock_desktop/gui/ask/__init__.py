"""The conversation: questions, answers and their quotes."""
