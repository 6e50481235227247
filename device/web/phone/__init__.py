"""A phone as the camera: pairing it, and the HTTPS port that takes its pictures."""
