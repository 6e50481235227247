"""Finds the dice in a picture, and how each one lies."""
