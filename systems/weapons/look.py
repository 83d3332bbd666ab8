"""Trails, beams, jets of flame and the arcs of shells."""

import numpy as np

from components.areas import Strike
from components.clutter import Clutter, ClutterLook
from components.shots import Explodes, Fuse, Launched, Lobbed
from components.weapon_look import Gunfire, Jet, LitRay, Ray, Trail, WeaponLook
from ecs import Clock, ParticlePool, Phase, Position, Sprite, Tick, Velocity, system
from systems.limits import TINY
from systems.look import layers

_MOST_BEAMS = _MOST_RINGS = 32
# Strokes from the outside in: a share of the beam's width, its opacity, and if it is white.
_BEAM_STROKES = ((1.0, 0.35, False), (0.55, 0.9, False), (0.25, 1.0, True))


@system(clock=Clock.RAW)
def age_gunfire(tick: Tick) -> None:
    gunfire = tick.world.resource(Gunfire)
    if gunfire.embers:
        gunfire.embers.advance(tick.dt)
    for beam in gunfire.beams:
        beam.age += tick.dt
    gunfire.beams = [beam for beam in gunfire.beams if beam.age < beam.life]


@system(clock=Clock.SIM, phase=Phase.UPDATE)
def leave_trails(tick: Tick) -> None:
    gunfire = tick.world.resource(Gunfire)
    puffs, gunfire.owed = divmod(
        gunfire.owed + tick.dt * tick.world.resource(WeaponLook).trail_rate, 1
    )
    for batch in tick.batches(Trail, Sprite) if puffs else ():
        trail, sprite = batch[Trail], batch[Sprite]
        # The previous step's position is behind the interpolated sprite.
        rows = np.isfinite(sprite.last_x)
        scale = (trail.scale * sprite.scale)[rows]
        _embers(tick).emit(
            sprite.last_x[rows], sprite.last_y[rows], life=trail.life[rows], scale=scale,
            end_scale=scale / 3, opacity=0.8 * _strength(tick), tint=trail.color[rows],
        )  # fmt: skip


@system(clock=Clock.RAW)
def show_strikes(tick: Tick) -> None:
    for volley in tick.read(Launched):
        if (strike := volley.bullet.try_get(Strike)) is None:
            continue
        if ray := volley.bullet.try_get(Ray):
            start, width = complex(volley.x, volley.y), strike.width * volley.size
            ends = start + strike.radius * volley.size * np.exp(1j * volley.angle[:_MOST_BEAMS])
            beams = (LitRay(start, end, width, strike.color, ray.life) for end in ends.tolist())
            gunfire = tick.world.resource(Gunfire)
            gunfire.beams = [*gunfire.beams, *beams][-_MOST_BEAMS:]
        if jet := volley.bullet.try_get(Jet):
            _spray(tick, volley, strike, jet)


@system(clock=Clock.RAW)
def swell_shells(tick: Tick) -> None:
    """Seen from above, a shell is largest at the top of its arc."""
    for batch in tick.batches(Lobbed, Fuse, Sprite):
        lobbed, swell = batch[Lobbed], tick.world.resource(WeaponLook).swell
        to_go = np.clip(batch[Fuse].left / np.maximum(lobbed.flight, TINY), 0, 1)
        batch[Sprite].scale[:] = lobbed.size * (1 + swell * 4 * to_go * (1 - to_go))


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_gunfire(tick: Tick) -> None:
    canvas, gunfire = tick.canvas, tick.world.resource(Gunfire)
    if gunfire.embers:
        gunfire.embers.draw(canvas)
    strength = _strength(tick) ** 2  # its strokes overlap, and so add up
    for beam in gunfire.beams:
        left = 1 - beam.age / beam.life
        for share, opacity, white in _BEAM_STROKES:
            canvas.line(
                beam.start.real, beam.start.imag, beam.end.real, beam.end.imag,
                width=beam.width * share * left, color=0xFFFFFF if white else beam.color,
                opacity=opacity * strength, layer=layers.UNDER_ENEMIES,
            )  # fmt: skip


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_landing_rings(tick: Tick) -> None:
    for batch in tick.batches(Lobbed, Fuse, Explodes, Position, Velocity):
        left, blast = batch[Fuse].left, batch[Explodes]
        x = batch[Position].x + batch[Velocity].x * left
        y = batch[Position].y + batch[Velocity].y * left
        opacity = tick.world.resource(WeaponLook).ring_opacity
        for row in range(min(len(batch), _MOST_RINGS)):
            tick.canvas.circle(
                x[row], y[row], blast.radius[row], color=int(blast.color[row]), opacity=opacity,
                width=1, layer=layers.UNDER_SPRITES,
            )  # fmt: skip


def _spray(tick: Tick, volley: Launched, strike: Strike, jet: Jet) -> None:
    random, embers = tick.random("jets"), _embers(tick)
    aim = volley.angle[: max(embers.capacity // jet.count, 1)].repeat(jet.count)
    heading = np.exp(1j * (aim + strike.arc * random.uniform(-0.5, 0.5, len(aim))))
    way = heading * strike.radius * volley.size * random.uniform(0.45, 1, len(aim))
    # Each starts a part of the way along, so that volleys join into one stream.
    ahead = random.uniform(0.08, 0.6, len(aim))
    start, scale = complex(volley.x, volley.y) + way * ahead, jet.scale * volley.size
    embers.emit(
        start.real, start.imag, vx=way.real / jet.life, vy=way.imag / jet.life,
        life=jet.life * (1.2 - ahead), scale=scale * (0.3 + ahead), end_scale=scale * 1.5,
        opacity=_strength(tick), tint=strike.color,
    )  # fmt: skip


def _strength(tick: Tick) -> float:
    return tick.world.resource(Clutter).share(tick.world.resource(ClutterLook).shots)


def _embers(tick: Tick) -> ParticlePool:
    gunfire, look = tick.world.resource(Gunfire), tick.world.resource(WeaponLook)
    pool = gunfire.embers
    if pool is None or (pool.image, pool.capacity) != (look.ember, look.most_embers):
        pool = gunfire.embers = ParticlePool(
            look.most_embers, look.ember, layer=layers.UNDER_ENEMIES
        )
    return pool
