"""Finds what moves in each frame, and chooses the pictures to read. It runs no network."""
