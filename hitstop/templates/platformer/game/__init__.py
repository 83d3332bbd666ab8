"""A platformer on Hitstop."""
