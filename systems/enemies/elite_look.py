"""How rare enemies and elites stand out: outlines, halos, hull bars and zones."""

import math
from typing import NamedTuple

import numpy as np

from components.affixes import Elite, GravityWell, Phasing, Reflective, Scorching, Summoner
from components.clutter import ClutterLook
from components.combat import Health
from components.enemies import Enemy, EnemyRarity
from components.enemy_look import EliteLook
from components.look import Palette
from ecs import Batch, Clock, Collider, Image, Phase, Position, Prefab, Sprite, Tick, system
from ecs.i18n import tr
from systems.combat.causes import title_of
from systems.enemies.culling import drawn_positions, visible_rows
from systems.look import layers
from systems.look.overlays import draw_overlays

_RIPPLES = 3
_MOST_PORTALS = 24
# From the centre to the bar, in radii of the body: just clear of the halo.
_BAR_LIFT = 2.6


class _Name(NamedTuple):
    affix: Prefab
    place: complex
    color: int


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_rarity_outlines(tick: Tick) -> None:
    world = tick.world
    outlines = world.catalog(EnemyRarity).column("outline")
    batches = world.batches(Enemy, Position, Sprite)
    rare = [batch.entities[outlines[batch[Enemy].rarity] > 0] for batch in batches]
    if any(map(len, rare)):
        ids = np.concatenate(rare)
        at, sprite = world.read(ids, Position), world.read(ids, Sprite)
        tint, layer = outlines[world.read(ids, Enemy).rarity], layers.UNDER_SPRITES
        draw_overlays(tick, "outline", at, sprite, layer=layer, tint=tint, opacity=sprite.opacity)


@system(clock=Clock.RAW)
def fade_phased(tick: Tick) -> None:
    for batch in tick.batches(Phasing, Sprite):
        faint = tick.world.resource(EliteLook).spent
        batch[Sprite].opacity[:] = np.where(batch[Phasing].is_gone, faint, 1)


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_elites(tick: Tick) -> None:
    """Each wears its affix's halo, under a hull bar that names it. A spent mirror is dim."""
    world, canvas = tick.world, tick.canvas
    look, images = world.resource(EliteLook), world.catalog(Image)
    names = []
    for batch in tick.batches(Elite, Position, Health, Collider):
        elite, radius, (x, y) = batch[Elite], batch[Collider].radius, drawn_positions(tick, batch)
        spent = batch[Reflective].cooldown > 0 if batch.has(Reflective) else False
        canvas.sprites(
            images.items,
            np.where(elite.halo > 0, elite.halo, images.index(images["halo"])),
            x,
            y,
            angle=tick.time.elapsed * look.spin,
            scale=radius / look.halo_radius,
            tint=elite.color,
            opacity=np.where(spent, look.spent, 1.0),
            layer=layers.UNDER_SPRITES,
        )
        for row in visible_rows(tick, x, y, radius):
            place = complex(x[row], y[row] - radius[row] * _BAR_LIFT)
            _draw_bar(tick, batch, row, place.real, place.imag)
            if affix := world.catalog(Prefab).items[elite.affix[row]]:
                names.append(_Name(affix, place, int(elite.color[row])))
    _draw_names(tick, names)


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_affix_zones(tick: Tick) -> None:
    """Where heat scorches, where a well pulls, and where minions are about to appear."""
    look = tick.world.resource(EliteLook)
    ripples = (tick.time.elapsed * look.ripple_rate + np.arange(_RIPPLES) / _RIPPLES) % 1

    def ring(x: float, y: float, radius: float, color: int, opacity: float, width: float) -> None:
        layer = layers.UNDER_SPRITES
        tick.canvas.circle(
            x, y, radius, width=width, color=int(color), opacity=opacity, layer=layer
        )

    for batch in tick.batches(Scorching, Elite, Position):
        radius = batch[Scorching].radius
        color = batch[Elite].color
        x, y = drawn_positions(tick, batch)
        for row in visible_rows(tick, x, y, radius):
            ring(x[row], y[row], radius[row], color[row], look.zone / 4, 0)
            ring(x[row], y[row], radius[row], color[row], look.zone, 1.2)
    for batch in tick.batches(GravityWell, Elite, Position):
        radius = batch[GravityWell].radius
        color = batch[Elite].color
        x, y = drawn_positions(tick, batch)
        for row in visible_rows(tick, x, y, radius):
            ring(x[row], y[row], radius[row], color[row], look.zone / 2, 1)
            for fallen in ripples:
                ring(x[row], y[row], radius[row] * (1 - fallen), color[row], look.zone * fallen, 1)
    for batch in tick.batches(Summoner, Elite, Position):
        call, color, (x, y) = batch[Summoner], batch[Elite].color, drawn_positions(tick, batch)
        for row in visible_rows(tick, x, y, call.radius, (call.clock > 0) & (call.wind_up > 0)):
            size = look.halo_radius * call.clock[row] / call.wind_up[row]
            count = np.clip(call.count[row], 0, _MOST_PORTALS)
            for spot in call.radius[row] * np.exp(1j * np.linspace(0, math.tau, count, False)):
                ring(x[row] + spot.real, y[row] + spot.imag, size, color[row], 1, 1.2)


def _draw_bar(tick: Tick, batch: Batch, row: int, x: float, y: float) -> None:
    look, canvas, layer = tick.world.resource(EliteLook), tick.canvas, layers.OVER_SHIP
    health, color = batch[Health], int(batch[Elite].color[row])
    left, width, height = x - look.bar_width / 2, look.bar_width, look.bar_height
    canvas.rect(left, y, width, height, color=tick.world.resource(Palette).edge, layer=layer)
    if health.hull[row] > 0:
        share = health.hull[row] / max(health.maximum[row], health.hull[row])
        canvas.rect(left, y, width * share, height, color=color, layer=layer)


def _draw_names(tick: Tick, names: list[_Name]) -> None:
    """The nearest first. A name stands for those close to it, and counts the ones that match."""
    look, size = tick.world.resource(ClutterLook), tick.world.resource(EliteLook).name_size
    middle = complex(tick.camera.x, tick.camera.y)
    names = sorted(names, key=lambda name: abs(name.place - middle))
    for _ in range(look.most_names):
        if not names:
            return
        (affix, place, color), *others = names
        near = [each for each in others if abs(each.place - place) < look.name_gap]
        names = [each for each in others if each not in near]
        title = title_of(tick.world, affix.name).upper()
        count = 1 + sum(each.affix is affix for each in near)
        tick.canvas.text(
            tr("{title} x{count}", title=title, count=count) if count > 1 else title,
            place.real, place.imag, size=size, color=color, anchor="midbottom",
            layer=layers.OVER_SHIP,
        )  # fmt: skip
