"""The pane that shows a citation in its document."""
