"""The overlays that show what the game goes by."""

import math

import numpy as np

from components.boss_look import BossShow
from components.bosses import Duel
from components.chunks import Chunk, Pinned, TerrainRules
from components.combat import Health
from components.enemies import Brute, Charger, ForceField, Mortar, Racer, Shooter, Sniper
from components.experience import Orbs
from components.look import Palette
from components.rocks import HullShape, Rock
from components.sandbox_look import Views
from components.ship import Ship
from components.terrain import Trap
from ecs import Array, Clock, Collider, Columns, Phase, Position, Tick, Velocity, system
from systems.geometry import ship_position
from systems.look import layers
from systems.ship.lookup import ship_stats
from systems.weapons.offers import mounted

# How far ahead a line of motion reaches, in seconds.
FORESIGHT = 0.4
# Text is drawn one piece at a time.
MOST_LABELS = 150
RING = np.exp(1j * np.linspace(0, math.tau, 49))
_ATTACKERS = Charger, Shooter, Mortar, Sniper, Racer, Brute, ForceField


@system(clock=Clock.RAW, run_while_paused=True)
def drop_boss_bar(tick: Tick) -> None:
    """A boss that was taken away had no death to end its show."""
    show = tick.world.resource(BossShow)
    if show.since_defeat is None and not tick.world.count(Duel):
        show.fight = None


@system(clock=Clock.RAW, phase=Phase.RENDER, run_if=lambda tick: _views(tick).colliders)
def draw_colliders(tick: Tick) -> None:
    world, palette = tick.world, tick.world.resource(Palette)
    bodies, traps = tick.gather(Collider, Position), tick.gather(Trap, Position)
    draw_paths(tick, palette.xp, _rings(tick, bodies[Position], bodies[Collider].radius))
    draw_paths(tick, palette.danger, _rings(tick, traps[Position], traps[Trap].radius))
    shapes = [(rock.outline, rock.angle, at) for _, (rock, at) in world.each(Rock, Position)]
    for _, (hull, ship, at) in world.each(HullShape, Ship, Position):
        shapes.append((hull.outline, ship.heading, at))
    outlines = (
        complex(at.x, at.y) + np.append(outline.points, outline.points[0]) * np.exp(1j * angle)
        for outline, angle, at in shapes
        if outline
    )
    draw_paths(tick, palette.streak, *(corners[None] for corners in outlines))


@system(clock=Clock.RAW, phase=Phase.RENDER, run_if=lambda tick: _views(tick).ranges)
def draw_ranges(tick: Tick) -> None:
    """From how far each enemy attacks, each weapon aims, and the ship draws orbs in."""
    world, palette = tick.world, tick.world.resource(Palette)
    attackers = ((tick.gather(kind, Position), kind) for kind in _ATTACKERS)
    rings = (_rings(tick, found[Position], found[kind].reach) for found, kind in attackers)
    draw_paths(tick, palette.hull, *rings)
    if (ship := ship_position(world)) is None:
        return
    stats = ship_stats(world)
    reaches = [(world.resource(Orbs).draw_radius * stats.magnet, palette.xp)]
    for weapon in mounted(world):
        if kind_of := weapon.kind:
            size = kind_of.at(weapon.level).size * stats.area if kind_of.reach_grows else 1.0
            reaches.append((kind_of.reach * size, kind_of.color))
    for reach, color in reaches:
        tick.canvas.circle(ship.x, ship.y, reach, color=color, width=0.8, layer=layers.OVER_SHIP)


@system(clock=Clock.RAW, phase=Phase.RENDER, run_if=lambda tick: _views(tick).motion)
def draw_motion(tick: Tick) -> None:
    movers = tick.gather(Position, Velocity)
    at = movers[Position].x + 1j * movers[Position].y
    ahead = at + (movers[Velocity].x + 1j * movers[Velocity].y) * FORESIGHT
    draw_paths(tick, tick.world.resource(Palette).accent, np.stack([at, ahead], axis=1))


@system(clock=Clock.RAW, phase=Phase.RENDER, run_if=lambda tick: _views(tick).hulls)
def draw_hulls(tick: Tick) -> None:
    """Under those nearest the middle of the screen."""
    bodies, camera = tick.gather(Health, Position, Collider), tick.camera
    at, health, color = bodies[Position], bodies[Health], tick.world.resource(Palette).text
    x, y = camera.to_screen(at.x, at.y + bodies[Collider].radius, tick.canvas.size)
    for row in np.hypot(at.x - camera.x, at.y - camera.y).argsort()[:MOST_LABELS]:
        tick.canvas.text(
            f"{math.ceil(health.hull[row]):,}", x[row], y[row] + 3, size=12, color=color,
            anchor="midtop", layer=layers.HUD - 1, screen=True,
        )  # fmt: skip


@system(clock=Clock.RAW, phase=Phase.RENDER, run_if=lambda tick: _views(tick).chunks)
def draw_chunks(tick: Tick) -> None:
    world, canvas = tick.world, tick.canvas
    side, color = world.resource(TerrainRules).chunk, world.resource(Palette).shield
    for entity, (chunk,) in world.each(Chunk):
        x, y = chunk.column * side, chunk.row * side
        canvas.rect(x, y, side, side, color=color, width=1, layer=layers.OVER_SHIP)
        label = f"{chunk.column}, {chunk.row}{' pinned' * world.has(entity, Pinned)}"
        # At its point nearest the ship, so that it is in view whenever the chunk is.
        x = min(max(tick.camera.x, x + 60), x + side - 60)
        y = min(max(tick.camera.y - 60, y + 16), y + side - 16)
        canvas.text(label, x, y, size=10, color=color, anchor="center", layer=layers.OVER_SHIP)


OVERLAYS = draw_chunks, draw_ranges, draw_motion, draw_colliders, draw_hulls


def _views(tick: Tick) -> Views:
    return tick.world.resource(Views)


def _rings(tick: Tick, at: Columns[Position], radius: Array) -> Array:
    camera, (width, height) = tick.camera, tick.canvas.size
    seen = np.abs(at.x - camera.x) < width / 2 / camera.zoom + radius
    seen &= np.abs(at.y - camera.y) < height / 2 / camera.zoom + radius
    rings: Array = (at.x + 1j * at.y)[seen, None] + radius[seen, None] * RING
    return rings


def draw_paths(tick: Tick, color: int, *groups: Array) -> None:
    """Each group has a row of x + iy for each path. A call is a pass over the whole screen."""
    if paths := [np.stack([each.real, each.imag], axis=-1) for each in groups if len(each)]:
        tick.canvas.hairlines(*paths, color=color, layer=layers.OVER_SHIP)
