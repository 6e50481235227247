"""Reads the chosen pictures, and follows each die from one reading to the next."""
