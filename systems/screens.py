"""Opening the screens that interrupt a run."""

from components.screens import RunPhase, Screen
from ecs import TimeEffect, World


def open_screen(world: World, phase: RunPhase, label: str, *components: object) -> int:
    """Spawn an entity that holds the run frozen in `phase` until it is despawned."""
    return world.spawn(Screen(phase), TimeEffect(factor=0, label=label), *components)


def phase_of(world: World) -> RunPhase:
    return max((screen.phase for _, (screen,) in world.each(Screen)), default=RunPhase.PLAYING)
