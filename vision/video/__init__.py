"""Turns a camera's frames into throws."""
