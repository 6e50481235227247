"""Dice sets: teaching them, correcting them and keeping them as files."""
