"""PDF files: text with its structure, and pages as pictures."""
