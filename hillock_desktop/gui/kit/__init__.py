"""What every view is built from: the theme, icons, small widgets, dialogs and the bridge to worker threads."""
