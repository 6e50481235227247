"""Turns a camera's frames into throws.

A frame passes once through `scene`, `tracks`, `deciding` and `recording`, and no stage asks a later
one anything. So a slow reader changes no answer, and what was recorded can be decided again.
"""
