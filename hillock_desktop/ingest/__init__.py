"""From files to text, vectors and facts."""
