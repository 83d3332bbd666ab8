"""Bounds that keep arithmetic finite, whatever numbers a mod gives it."""

# Stands in for a length or a duration of 0 in a division.
TINY = 1e-12
# Caps a sum of gains, or a product of multipliers.
HUGE = 1e30
# Gives two bodies of no size a weight each, so that they share a push evenly.
FEATHER = 1e-9
