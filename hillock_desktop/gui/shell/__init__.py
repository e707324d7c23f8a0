"""The frame around the views: window, sidebar, menus and the vault that is open."""
