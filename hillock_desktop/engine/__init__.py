"""The one facade that every front uses. Wiring only."""
