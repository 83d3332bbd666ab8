"""The camera, and what shakes it or flashes the screen."""

from components.combat import HitStops, Hurt
from components.enemies import Killed
from components.look import Blast, CameraLook, Palette
from components.settings import Settings
from components.ship import Ship
from ecs import (
    Clock,
    Flash,
    Invert,
    Phase,
    Position,
    ScreenEffects,
    Shake,
    Tick,
    drawn_position,
    system,
)


@system(clock=Clock.RAW)
def jolt_screen(tick: Tick) -> None:
    world, look = tick.world, tick.world.resource(CameraLook)
    if tick.read(Killed):
        tick.send(Shake(look.kill_shake))
    if tick.read(Blast):
        tick.send(Shake(look.blast_shake))
    for hurt in tick.read(Hurt):
        on_ship = world.has_batch(hurt.target, Ship)
        if hurt.broke[on_ship].any():
            tick.send(Shake(look.break_shake))
            tick.send(Invert(world.resource(HitStops).shield_break))
        if hurt.is_hit and hurt.shield[on_ship].any():
            tick.send(Shake(look.shield_shake))
        if hurt.is_hit and hurt.hull[on_ship].any():
            tick.send(Shake(look.hull_shake))
            tick.send(Flash(world.resource(Palette).danger, look.hull_flash, look.flash_time))


@system(clock=Clock.RAW, phase=Phase.RENDER)
def follow_ship(tick: Tick) -> None:
    """Add it before anything draws. With no ship, the camera stays where the ship was."""
    for ship, _ in tick.world.each(Ship, Position):
        tick.camera.x, tick.camera.y = drawn_position(tick, ship)
    tick.camera.zoom = tick.world.resource(CameraLook).zoom


@system(clock=Clock.RAW, phase=Phase.RENDER)
def honour_settings(tick: Tick) -> None:
    """Apply the player's settings here, so senders of `Shake`, `Flash` or `Invert` need not."""
    world = tick.world
    effects = world.resource(ScreenEffects)
    settings = world.resource(Settings)
    look = world.resource(CameraLook)
    effects.shakes, effects.flashes = settings.shake, settings.flashes
    effects.settle, effects.frequency = look.settle, look.frequency
