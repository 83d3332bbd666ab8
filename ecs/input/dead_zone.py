"""The part of a stick's or a trigger's travel that counts as none."""

# A resting stick wanders by a tenth or more. What is left of its travel is stretched to 0..1.
DEAD_ZONE = 0.2


def past_dead_zone(push: float, length: float) -> float:
    """One axis of a push of this whole `length`. The zone is round, so the direction is kept."""
    travel = max(min(length, 1) - DEAD_ZONE, 0) / (1 - DEAD_ZONE)
    return travel * (push / length)
