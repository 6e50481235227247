"""Magic dice, their backlash, and spells as data."""
