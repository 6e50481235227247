"""Hero dice."""
