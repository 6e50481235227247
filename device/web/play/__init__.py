"""The pages and panels of a game in progress."""
