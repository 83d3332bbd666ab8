"""Hubs, spokes, lanes, puddles and queued spawns as they are seen. Places are x + iy."""

import cmath
import math
from collections.abc import Iterator

import numpy as np

from components.enemies import Enemy
from components.light import Light
from components.look import Palette
from components.sectors import Sector
from components.terrain import Hub, HubLit, Incoming, PropsBroken, Puddle, RockHit, Spoke, Tripped
from components.terrain_hazards import RacerLane
from components.terrain_look import LaneLook, TerrainLook
from ecs import Array, Batch, Blend, Clock, Image, Phase, Position, Prefab, Tick, system
from systems.geometry import GOLDEN_ANGLE
from systems.limits import TINY
from systems.look import layers
from systems.look.particles import emit

PYLONS, MOTES, MOST_TRACKS = 12, 22, 200


@system(clock=Clock.RAW)
def spark_terrain(tick: Tick) -> None:
    look, palette = tick.world.resource(TerrainLook), tick.world.resource(Palette)
    for hub in tick.read(HubLit):
        emit(tick, look.lighting, hub.x, hub.y, color=look.lit)
    for trap in tick.read(Tripped):
        emit(tick, look.tripping, trap.x, trap.y, color=palette.danger)
    for props in tick.read(PropsBroken):
        emit(tick, look.breaking, props.x, props.y, color=props.color)
    for hits in tick.read(RockHit):
        emit(tick, look.chipping, hits.x, hits.y, color=look.rock)


@system(clock=Clock.RAW)
def spread_hub_light(tick: Tick) -> None:
    look = tick.world.resource(TerrainLook)
    for batch in tick.batches(Hub, Light):
        light, full = batch[Light], batch[Hub].radius * look.light * batch[Hub].lit
        spread = np.minimum(light.radius + full * tick.dt / look.light_time, full)
        light.set(radius=spread, color=look.lit)


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_spokes(tick: Tick) -> None:
    """Pulses run out from both hubs, since a spoke is as fast either way."""
    look = tick.world.resource(TerrainLook)
    for batch in tick.batches(Spoke, Position, without=[RacerLane]):
        spoke = batch[Spoke]
        for row, start in _in_view(tick, batch, np.hypot(spoke.x, spoke.y)):
            way = complex(spoke.x[row], spoke.y[row])
            count = min(max(round(abs(way) / look.track_gap), 1), MOST_TRACKS)
            share = (np.arange(count) + 0.5) / count
            pulse = (2 * share - _pulses(tick)) % 1
            _glow(
                tick, look.track, start + way * share, look.spoke,
                opacity=(0.45 + 0.55 * pulse**3) * np.clip(6 * share - 1.4, 0, 1),
                angle=cmath.phase(way),
                scale=spoke.width[row] * look.track.density / look.track.pixels.shape[0],
            )  # fmt: skip


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_lanes(tick: Tick) -> None:
    """Arrows point the way that traffic runs, and light up while a convoy is coming."""
    look, elapsed = tick.world.resource(LaneLook), tick.world.resource(Sector).elapsed
    road_height, road_length = np.divide(look.road.pixels.shape[:2], look.road.density)
    for batch in tick.batches(RacerLane, Spoke, Position):
        lane, spoke = batch[RacerLane], batch[Spoke]
        since = (elapsed / np.maximum(lane.period, TINY) + lane.phase) % 1 * lane.period
        is_busy = lane.is_warning | (since < min(look.busy_time, elapsed))
        for row, start in _in_view(tick, batch, np.hypot(spoke.x, spoke.y)):
            way, scale = complex(spoke.x[row], spoke.y[row]), spoke.width[row] / road_height
            count = min(math.ceil(abs(way) / max(road_length * scale, 1)), MOST_TRACKS)
            places, angle = start + way * (np.arange(count) + 0.5) / max(count, 1), cmath.phase(way)
            tick.canvas.sprites(
                [look.road], 0, places.real, places.imag, angle=angle, scale=scale,
                layer=layers.DARKNESS,
            )  # fmt: skip
            pulse = (np.arange(0, count, 2) / 10 - _pulses(tick) * (1 + is_busy[row])) % 1
            color = look.busy if is_busy[row] else look.quiet
            _glow(
                tick, look.arrow, places[::2], color, opacity=0.5 + 0.5 * pulse, angle=angle,
                scale=scale,
            )  # fmt: skip


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_hubs(tick: Tick) -> None:
    """A ring of pylons round a pool of shadow, whose lamps come on in turn as the light spreads."""
    look, canvas = tick.world.resource(TerrainLook), tick.canvas
    share = np.arange(PYLONS) / PYLONS
    for batch in tick.batches(Hub, Light, Position):
        for row, middle in _in_view(tick, batch, 2 * batch[Hub].radius):
            radius, x, y = float(batch[Hub].radius[row]), middle.real, middle.imag
            lit = float(batch[Light].radius[row]) / (radius * look.light or 1)
            color, ring = look.lit if lit else look.dark, np.exp(1j * math.tau * share)
            canvas.sprite(
                look.halo, x, y, tint=look.lit if lit else 0, opacity=0.11 * lit if lit else 0.85,
                scale=3 * radius * look.halo.density / look.halo.pixels.shape[0], layer=layers.SKY,
            )  # fmt: skip
            canvas.circle(x, y, radius, width=1.2, color=color, layer=layers.UNDER_SPRITES)
            places = middle + radius * ring
            canvas.sprites(
                [look.pylon], 0, places.real, places.imag, angle=math.tau * share, tint=color,
                layer=layers.UNDER_SPRITES,
            )  # fmt: skip
            chase = (share - _pulses(tick) / 2) % 1
            shine = (share < lit) * (0.6 + 0.4 * chase) if lit else 0.4 * chase**8
            _glow(tick, look.lamp, places, look.lit, opacity=shine)


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_puddles(tick: Tick) -> None:
    """Motes wind in toward the middle."""
    look, mote = tick.world.resource(TerrainLook), np.arange(MOTES)
    for batch in tick.batches(Puddle, Position):
        for row, middle in _in_view(tick, batch, batch[Puddle].radius):
            sunk = (mote / MOTES + _pulses(tick) / 3) % 1
            turn = math.tau * sunk**2 - mote * GOLDEN_ANGLE
            places = middle + batch[Puddle].radius[row] * (1 - 0.9 * sunk) * np.exp(1j * turn)
            _glow(tick, look.mote, places, look.puddle, opacity=np.sin(math.pi * sunk))


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_incoming(tick: Tick) -> None:
    """A mark closes in on where each enemy will be, in its colour."""
    look, prefabs = tick.world.resource(TerrainLook), tick.world.catalog(Prefab).items
    for batch in tick.batches(Incoming, Position):
        incoming, at = batch[Incoming], batch[Position]
        share = incoming.age / np.maximum(incoming.delay, TINY)
        for kind in set(incoming.enemy.tolist()):
            if (prefab := prefabs[kind]) and (enemy := prefab.try_get(Enemy)):
                _glow(
                    tick, look.mark, at.x + 1j * at.y, enemy.color,
                    opacity=(0.4 + 0.6 * share) * (incoming.enemy == kind), scale=2 - share,
                )  # fmt: skip


def _pulses(tick: Tick) -> float:
    return tick.time.elapsed / tick.world.resource(TerrainLook).pulse_time


def _in_view(tick: Tick, batch: Batch, extent: Array) -> Iterator[tuple[int, complex]]:
    camera, (width, height), at = tick.camera, tick.canvas.size, batch[Position]
    seen = np.abs(at.x - camera.x) < width / 2 / camera.zoom + extent
    seen &= np.abs(at.y - camera.y) < height / 2 / camera.zoom + extent
    return ((row, complex(at.x[row], at.y[row])) for row in seen.nonzero()[0].tolist())


def _glow(
    tick: Tick,
    image: Image,
    places: Array,
    color: int,
    *,
    opacity: Array,
    angle: float = 0.0,
    scale: Array | float = 1.0,
) -> None:
    tick.canvas.sprites(
        [image], 0, places.real, places.imag, angle=angle, scale=scale, tint=color,
        opacity=opacity, blend=Blend.ADD, layer=layers.UNDER_SPRITES,
    )  # fmt: skip
