"""Bounds that keep arithmetic finite, whatever numbers a mod gives it."""

# Stands in for a length or a duration of 0 in a division.
TINY = 1e-12
# Caps a sum of gains, or a product of multipliers.
HUGE = 1e30
