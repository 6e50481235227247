"""Pure game logic."""
