"""Measures a reader against labels, and dice against their odds."""
