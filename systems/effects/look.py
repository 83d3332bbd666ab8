"""The marks on those who have a status."""

import numpy as np

from components.effect_look import StatusLook
from components.effects import Afflicted, Status
from ecs import Clock, Collider, Ids, Phase, Position, Sprite, Tick, system
from systems.look import layers


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_statuses(tick: Tick) -> None:
    world, look = tick.world, tick.world.resource(StatusLook)
    for _, (status, afflicted) in world.each(Status, Afflicted):
        if not (kind := status.kind) or not kind.mark:
            continue
        ids = _nearest_shown(tick, afflicted.target, look.most)
        at, sprite = world.read(ids, Position), world.read(ids, Sprite)
        phase = ids % 64  # so that a crowd does not blink as one
        wave = np.sin(look.flicker_rate * tick.time.raw_elapsed + phase)
        tick.canvas.sprites(
            (kind.mark,),
            0,
            at.x,
            at.y,
            angle=(angle := kind.spin * (tick.time.elapsed + phase)),
            scale=world.read(ids, Collider).radius / look.radius,
            tint=kind.color,
            opacity=1 - look.flicker * wave**2,
            layer=layers.OVER_SHIP,
            previous=(sprite.last_x, sprite.last_y, angle),
        )


def _nearest_shown(tick: Tick, ids: Ids, most: int) -> Ids:
    world, camera = tick.world, tick.camera
    for needed in Position, Sprite, Collider:
        ids = ids[world.has_batch(ids, needed)]
    if len(ids) > most:
        at = world.read(ids, Position)
        ids = ids[np.argpartition(np.hypot(at.x - camera.x, at.y - camera.y), most)[:most]]
    return ids
