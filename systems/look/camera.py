"""The camera: centred on the ship, and shaken by what happens."""

import math

from components.combat import Hurt
from components.enemies import Killed
from components.look import Blast, CameraLook, Shake
from components.settings import Settings
from components.ship import Ship
from ecs import Clock, Phase, Position, Tick, drawn_position, system

# The two axes swing at rates with no common beat, so the shake never settles into a line.
_DETUNE = math.sqrt(2)


@system(clock=Clock.RAW)
def shake_camera(tick: Tick) -> None:
    """Shakes do not add up: the strongest wins."""
    look, shake = tick.world.resource(CameraLook), tick.world.resource(Shake)
    strengths = [0.0, shake.strength - look.settle * tick.dt]
    strengths += [look.kill_shake for _ in tick.read(Killed)]
    strengths += [look.blast_shake for _ in tick.read(Blast)]
    for hurt in tick.read(Hurt):
        on_ship = tick.world.has_batch(hurt.target, Ship)
        strengths.append(look.break_shake * hurt.broke[on_ship].any())
        if hurt.is_hit:
            strengths.append(look.shield_shake * hurt.shield[on_ship].any())
            strengths.append(look.hull_shake * hurt.hull[on_ship].any())
    shake.strength = float(max(strengths))
    shake.age += tick.dt


@system(clock=Clock.RAW, phase=Phase.RENDER)
def follow_ship(tick: Tick) -> None:
    """Add it before anything draws. With no ship, the camera stays where the ship was."""
    look, shake = tick.world.resource(CameraLook), tick.world.resource(Shake)
    for ship, _ in tick.world.each(Ship, Position):
        shake.x, shake.y = drawn_position(tick, ship)
    swing = math.tau * look.frequency * shake.age
    strength = shake.strength if tick.world.resource(Settings).shake else 0.0
    tick.camera.x = shake.x + strength * math.sin(swing)
    tick.camera.y = shake.y + strength * math.cos(swing * _DETUNE)
    tick.camera.zoom = look.zoom
