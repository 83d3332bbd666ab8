"""The script that flies the ship in both games."""

from math import cos, sin

SPEED, TURN_RATE = 120.0, 0.6


def velocity_at(seconds: float) -> tuple[float, float]:
    """Round a circle, so that enemies keep coming near and falling behind."""
    return SPEED * cos(TURN_RATE * seconds), SPEED * sin(TURN_RATE * seconds)
