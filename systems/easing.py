"""Curves from 0 to 1, for what fades, fills and slides."""


def ramp(value: float) -> float:
    """`value`, held between 0 and 1."""
    return min(max(value, 0.0), 1.0)


def ease_out(fraction: float) -> float:
    left = 1 - ramp(fraction)
    return 1 - left * left * left
