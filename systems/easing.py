"""Curves from 0 to 1, for what fades, fills and slides."""


def ramp(value: float) -> float:
    """`value`, held between 0 and 1."""
    return min(max(value, 0.0), 1.0)


def ease_out(fraction: float) -> float:
    return 1 - (1 - ramp(fraction)) ** 3
