"""The readouts that are drawn over the world."""
