"""Measures a tray, and notices when its view has changed."""
