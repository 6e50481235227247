"""Fits the reader's regressions to newly trained networks, and writes them to the manifest."""
