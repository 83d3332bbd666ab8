"""Bosses and their arenas."""

from dataclasses import dataclass

from ecs import Component


class Boss(Component):
    """`phase` counts from 1."""

    phase: int = 1


@dataclass(frozen=True, slots=True)
class BossDefeated:
    """An event."""

    x: float
    y: float
