"""The screens that interrupt a run, and the phase that they put it in."""

from components.screens import RunPhase, Screen
from ecs import Tick, TimeEffect, World


def open_screen(world: World, phase: RunPhase, label: str, *components: object) -> int:
    """Spawn an entity that holds the run frozen in `phase` until it is despawned."""
    return world.spawn(Screen(phase), TimeEffect(factor=0, label=label), *components)


def phase_of(world: World) -> RunPhase:
    return max((screen.phase for _, (screen,) in world.each(Screen)), default=RunPhase.PLAYING)


def hud_is_visible(tick: Tick) -> bool:
    """The HUD is hidden during a death, the victory and the results."""
    return phase_of(tick.world) < RunPhase.COMPLETE
