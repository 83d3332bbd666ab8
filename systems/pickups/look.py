"""What draws the eye to a pickup: its beacon, its marker off screen, and its fly-in."""

import math

from components.look import Palette
from components.pickup_look import FlyIn, PickupLook
from components.pickups import Collected, GiftDef, Gives, Pickup
from ecs import (
    Blend,
    Clock,
    Lifetime,
    Phase,
    Position,
    Sprite,
    Tick,
    Velocity,
    drawn_position,
    system,
)
from ecs.easing import out_quad
from ecs.i18n import tr
from ecs.math import saturate
from systems.look import layers
from systems.look.markers import draw_marker
from systems.look.particles import emit

LABEL_DROP, LABEL_SIZE = 24, 8
# A fly-in ends this far above the middle of the screen, and swings this wide on its way.
FLY_RISE, FLY_SWING = 270, 130


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_pickups(tick: Tick) -> None:
    world, canvas = tick.world, tick.canvas
    for entity, (_, _, sprite) in world.each(Pickup, Position, Sprite):
        gives, (x, y) = world.try_get(entity, Gives), drawn_position(tick, entity)
        gift = gives.gift if gives else None
        color = _color(tick, gift)
        _draw_beacon(tick, entity, x, y, color)
        draw_marker(tick, sprite.image, x, y, color)
        if gift and not world.has(entity, Velocity):
            canvas.text(
                tr(gift.title).upper(), x, y + LABEL_DROP, size=LABEL_SIZE, color=color,
                anchor="center", layer=layers.OVER_SHIP,
            )  # fmt: skip


@system(clock=Clock.RAW)
def fly_in(tick: Tick) -> None:
    world = tick.world
    for entity, (flight,) in world.each(FlyIn):
        flight.age += tick.dt
        if flight.age >= world.resource(PickupLook).fly_time:
            world.despawn(entity)
    for collected in tick.read(Collected):
        color = _color(tick, collected.gift)
        emit(tick, world.resource(PickupLook).burst, collected.x, collected.y, color=color)
        if collected.image:
            world.spawn(FlyIn(collected.image, color, collected.x, collected.y))


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_fly_ins(tick: Tick) -> None:
    """Each swoops up over the reward that it opened, and bursts there."""
    canvas, look = tick.canvas, tick.world.resource(PickupLook)
    for _, (flight,) in tick.world.each(FlyIn):
        share = flight.age / look.fly_time
        flown, burst = out_quad(share / 0.7), saturate((share - 0.7) / 0.3)
        from_x, from_y = tick.camera.to_screen(flight.x, flight.y, canvas.size)
        to_x, to_y = canvas.size[0] / 2, canvas.size[1] / 2 - FLY_RISE
        swing = math.copysign(1, from_x - to_x) * math.sin(flown * math.pi)
        x = float(from_x + (to_x - from_x) * flown + FLY_SWING * swing)
        y = float(from_y + (to_y - from_y) * flown)
        scale = tick.camera.zoom + (look.fly_scale - tick.camera.zoom) * flown
        canvas.sprite(
            look.halo, x, y, scale=scale, tint=flight.color, opacity=1 - burst, blend=Blend.ADD,
            layer=layers.MENU, screen=True,
        )  # fmt: skip
        canvas.sprite(
            flight.image, x, y, angle=0.5 * swing, scale=scale * (1 + 0.4 * burst),
            opacity=1 - burst, layer=layers.MENU, screen=True,
        )  # fmt: skip
        if burst:
            canvas.circle(
                x, y, look.beacon * scale * (0.4 + 0.6 * burst), width=3, color=flight.color,
                opacity=1 - burst, layer=layers.MENU, screen=True,
            )  # fmt: skip


def _color(tick: Tick, gift: GiftDef | None) -> int:
    return gift.color if gift else tick.world.resource(Palette).text


def _draw_beacon(tick: Tick, entity: int, x: float, y: float, color: int) -> None:
    """The light of one that will not last dies down in its last pulse."""
    world, canvas, look = tick.world, tick.canvas, tick.world.resource(PickupLook)
    pulse, layer = tick.time.raw_elapsed / look.pulse_time % 1, layers.UNDER_SPRITES
    life = world.try_get(entity, Lifetime)
    lit = saturate(life.left / look.pulse_time) if life else 1.0
    glow = lit * (0.6 + 0.2 * math.cos(math.tau * pulse))
    canvas.sprite(look.halo, x, y, tint=color, opacity=glow, blend=Blend.ADD, layer=layer)
    if (velocity := world.try_get(entity, Velocity)) is None:
        radius = look.beacon * (0.4 + 0.6 * pulse)
        canvas.circle(x, y, radius, width=1.2, color=color, opacity=1 - pulse, layer=layer)
        return
    behind_x, behind_y = velocity.x * look.tail_time, velocity.y * look.tail_time
    canvas.sprite(
        look.tail, x - behind_x / 2, y - behind_y / 2, angle=math.atan2(velocity.y, velocity.x),
        scale=math.hypot(behind_x, behind_y) * look.tail.density / look.tail.pixels.shape[1],
        tint=color, opacity=lit, blend=Blend.ADD, layer=layer,
    )  # fmt: skip
