"""The Notes, Timeline and Review views."""
