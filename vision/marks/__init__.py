"""Names the mark on a die, from a built-in set or from taught examples."""
