"""The game master's pages for dice sets, teaching and the tray."""
