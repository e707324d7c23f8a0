"""The documents of a vault: their state, their scopes, and search through them."""
