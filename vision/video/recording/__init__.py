"""Keeps the last minute of observations, so that a misread can be replayed."""
