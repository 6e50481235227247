"""Measure a tray, teach dice and score a rig, with no camera and no server."""
