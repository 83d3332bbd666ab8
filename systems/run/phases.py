"""Changes of phase."""

from collections.abc import Collection

from components.run_look import Showing
from components.screens import PhaseChanged, RunPhase, Screen
from ecs import Ids, Scene, World
from systems.screens import open_screen, phase_of


def announce_phases(scene: Scene) -> None:
    """Send `PhaseChanged` from hooks, which see changes by steps, commands and mods alike."""
    world = scene.world

    def announce(was: RunPhase, now: RunPhase) -> None:
        if was is not now:
            scene.send(PhaseChanged(was, now))

    def opened(screens: Ids) -> None:
        announce(_phase_without(world, screens.tolist()), phase_of(world))

    def closing(screens: Ids) -> None:
        announce(phase_of(world), _phase_without(world, screens.tolist()))

    world.on_add(Screen, opened)
    world.on_remove(Screen, closing)


def replace_screens(world: World, phase: RunPhase, label: str, screen: object) -> None:
    """Open a screen and then cancel every other, so that the run is never playing in between."""
    others = world.gather(Screen).entities
    open_screen(world, phase, label, screen, Showing())
    world.despawn_batch(others)


def _phase_without(world: World, screens: Collection[int]) -> RunPhase:
    phases = (screen.phase for entity, (screen,) in world.each(Screen) if entity not in screens)
    return max(phases, default=RunPhase.PLAYING)
